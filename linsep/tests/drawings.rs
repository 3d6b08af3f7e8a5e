//! Drawings show the automaton, keep users' text as text, and refuse what is too large.

use linsep::draw::{Diagram, DrawOptions, MAX_EDGES, Picture};
use linsep::{Context, Input, Language};
use linsep_automata::format::{self, ReadOptions};
use linsep_automata::{Alphabet, Dfa, Letter, State};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn assert_dot_reads_back(diagram: &Diagram, dfa: &Dfa) {
    let read = format::read(&diagram.dot().unwrap(), &ReadOptions::default());
    let read = read.unwrap().nfa.determinize(&Context::default()).unwrap();
    assert_eq!(read.minimize(), dfa.minimize());
}

/// Every other seed gives one with no cycles but loops.
fn random_dfa(seed: u64, states: u32, alphabet: &Alphabet) -> Dfa {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let sources = (0..states).flat_map(|state| alphabet.letters().map(move |_| state));
    let table = sources.map(|from| State(rng.random_range(from * (seed % 2) as u32..states)));
    let table = table.collect();
    let accepting = (0..states).map(|_| rng.random()).collect();
    Dfa::new(alphabet.clone(), State(0), accepting, table)
}

fn drawn(language: &Language, to: Picture) -> linsep::Result<String> {
    let options = DrawOptions {
        to,
        ..Default::default()
    };
    Ok(language.draw(&options, &Context::default())?.text)
}

fn of_file(text: &str) -> Language {
    Language::from_input(
        &Input::new("file", text),
        &Default::default(),
        &Context::default(),
    )
    .unwrap()
}

#[test]
fn every_state_is_drawn_and_only_a_witness_is_marked() {
    for seed in 0..200 {
        let alphabet = Alphabet::latin(1 + seed as usize % 3);
        let dfa = random_dfa(seed, 1 + seed as u32 / 2 % 9, &alphabet).minimize();
        let diagram = Diagram::with_witness(&dfa, MAX_EDGES).unwrap();
        let (svg, tikz) = (diagram.svg(), diagram.tikz().unwrap());
        let accepting = dfa.states().filter(|&state| dfa.is_accepting(state));
        let rings = dfa.state_count() + accepting.count();
        assert_eq!(svg.matches("<circle").count(), rings);
        assert_eq!(tikz.matches("circle[").count(), rings);
        assert!(!svg.contains("NaN") && !svg.contains("inf"));
        let is_testable = linsep_automata::simon::is_piecewise_testable(&dfa);
        assert_eq!(tikz.contains("very thick"), !is_testable);
        assert_dot_reads_back(&diagram, &dfa);
    }
}

#[test]
fn a_cycle_between_named_states_in_each_format() {
    let language = of_file("shut open push\nopen shut pull\nopen open push\nshut\n");
    for (name, to) in [
        ("svg", Picture::Svg),
        ("tikz", Picture::Tikz),
        ("dot", Picture::Dot),
    ] {
        insta::assert_snapshot!(name, drawn(&language, to).unwrap().replace("><", ">\n<"));
    }
}

#[test]
fn letters_stay_text() {
    let dfa = Dfa::constant(
        &Alphabet::new(["<b>&", "\\input{x}%", "a,b", "\"", "\u{1}\n", "語"]),
        true,
    );
    let diagram = Diagram::plain(&dfa, MAX_EDGES).unwrap();
    let (svg, tikz) = (diagram.svg(), diagram.tikz().unwrap());
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains('\u{1}'));
    assert!(tikz.contains(r"\symbol{92}{}input\{x\}\%") && tikz.contains(r"\unichar{語}{8A9E}"));
    assert_dot_reads_back(&diagram, &dfa);
}

#[test]
fn states_keep_their_names_as_text_if_all_fit() {
    let dfa = Dfa::shuffle_ideal(&Alphabet::latin(1), &[Letter(0)]);
    let named = |names: [&str; 2]| {
        Diagram::plain(&dfa, MAX_EDGES)
            .unwrap()
            .named(|state| Some(names[state.index()].into()))
    };
    let diagram = named(["<script>$%\"\\", "q7"]);
    assert!(
        diagram.svg().contains(">&lt;script&gt;$%&quot;") && diagram.svg().contains(">7</tspan>")
    );
    assert!(
        diagram
            .tikz()
            .unwrap()
            .contains(r"\$\%\symbol{34}{}\symbol{92}{}")
    );
    assert_dot_reads_back(&diagram, &dfa);
    assert_dot_reads_back(&named(["fin: 1:2 path:", "a|b"]), &dfa);
    for names in [["twin", "twin"], ["a name too long for a circle", "b"]] {
        assert_eq!(named(names).svg(), named(["q0", "q1"]).svg());
    }
}

#[test]
fn a_long_list_of_letters_is_given_by_what_it_lacks() {
    let svg = Diagram::plain(
        &Dfa::shuffle_ideal(&Alphabet::latin(26), &[Letter(2)]),
        MAX_EDGES,
    )
    .unwrap()
    .svg();
    assert!(svg.contains(">Σ − {c}<") && svg.contains(">Σ<"));
}

#[test]
fn what_is_too_large_is_refused() {
    let chain = Dfa::shuffle_ideal(&Alphabet::latin(1), &[Letter(0); 499]);
    let error = Diagram::plain(&chain, 499).err().unwrap();
    assert!(error.to_string().contains("more than 499 edges"));
    let error = Diagram::plain(&chain, 500).unwrap().tikz().unwrap_err();
    assert!(error.to_string().contains("TeX cannot hold"));
}

#[test]
fn a_file_is_measured_by_its_minimal_automaton_without_building_it() {
    // The table of this one is past the limit, so only the count can have refused it.
    let chain: String = (0..9000)
        .map(|at| format!("{at} {} s{at}\n", at + 1))
        .collect();
    let error = drawn(&of_file(&(chain + "9000")), Picture::Svg).unwrap_err();
    assert!(error.to_string().contains("more than 500 edges"), "{error}");

    // A ring of equivalent states, each with an arc of its own kind into a chain that is dead.
    let arcs = |at| {
        format!(
            "{at} {} a\n{at}\n{at} {} x{}\n{} {} a\n",
            (at + 1) % 600,
            600 + at,
            at % 550,
            600 + at,
            601 + at
        )
    };
    let ring = of_file(&(0..600).map(arcs).collect::<String>());
    assert!(drawn(&ring, Picture::Svg).is_ok());
}
