//! Drawings show the automaton, keep users' text as text, and refuse what is too large.

use std::process::Command;

use linsep_automata::format::{self, ReadOptions};
use linsep_automata::{Alphabet, Context, Dfa, Letter};
use linsep_verify::claims::{Run, Settings};
use linsep_verify::draw::{Diagram, DrawError, MAX_EDGES};
use linsep_verify::truth::generate;

fn assert_dot_reads_back(diagram: &Diagram, dfa: &Dfa) {
    let text = String::from_utf8(diagram.dot().unwrap()).unwrap();
    let read = format::read(&text, &ReadOptions::default()).unwrap().nfa;
    assert_eq!(
        read.determinize(&Context::default()).unwrap().minimize(),
        dfa.minimize()
    );
}

#[test]
fn every_state_is_drawn_and_only_a_witness_is_marked() {
    let automata = proptest::prop_oneof![generate::any_dfa(3, 9), generate::acyclic_dfa(3, 9)];
    let result =
        Run::new(Settings::default(), "drawings").random("automata", 300, automata, |dfa| {
            let dfa = dfa.minimize();
            let diagram = Diagram::with_witness(&dfa, MAX_EDGES)?;
            let (svg, tikz) = (diagram.svg(), diagram.tikz()?);
            let rings = dfa.state_count()
                + dfa
                    .states()
                    .filter(|&state| dfa.is_accepting(state))
                    .count();
            assert_eq!(
                (
                    svg.matches("<circle").count(),
                    tikz.matches("circle[").count()
                ),
                (rings, rings)
            );
            assert!(!svg.contains("NaN") && !svg.contains("inf"));
            assert_eq!(
                tikz.contains("very thick"),
                !linsep_automata::simon::is_piecewise_testable(&dfa)
            );
            assert_dot_reads_back(&diagram, &dfa);
            Ok(())
        });
    assert_eq!(result, Ok(()));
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
    assert!(matches!(
        Diagram::plain(&chain, 499),
        Err(DrawError::Edges(499))
    ));
    assert!(matches!(
        Diagram::plain(&chain, 500).unwrap().tikz(),
        Err(DrawError::TooLargeForTex)
    ));
}

#[test]
fn the_extension_names_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, part) in [
        ("a.svg", Some("<svg")),
        ("a.DOT", Some("digraph")),
        ("a.tex", Some("tikzpicture")),
        ("a.png", None),
    ] {
        let path = folder.path().join(name);
        let output = Command::new(env!("CARGO_BIN_EXE_verify"))
            .args(["draw", "re:(ab)*", "-o"])
            .arg(&path)
            .output()
            .unwrap();
        assert_eq!(
            output.status.code(),
            Some(if part.is_some() { 0 } else { 2 })
        );
        assert!(part.map_or(!path.exists(), |part| {
            std::fs::read_to_string(&path).unwrap().contains(part)
        }));
    }
}
