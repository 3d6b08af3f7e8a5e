//! Each reader and writer at two sizes a factor of ten apart, and other programs' readers.

use std::fmt::Write;
use std::process::Command;

use itertools::Itertools;
use linsep::{Context, Dataset, Input};
use linsep_automata::format::{self, Format, ReadOptions};
use linsep_automata::{Dfa, Letter, State};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::inputs::random_dfa;
use crate::measure::{process_seconds, ratio, row, seconds, table, time};

const STATES: [usize; 2] = [20_000, 200_000];
const WORDS: [usize; 2] = [20_000, 200_000];

pub fn run() {
    let dfas = STATES.map(|states| random_dfa(states, 2));
    automata(&dfas);
    peers(&dfas[1]);
    samples();
}

fn written(dfa: &Dfa, format: Format) -> String {
    let mut text = Vec::new();
    format::write(dfa, format, &mut text).expect("plain letters");
    String::from_utf8(text).expect("text")
}

fn read_seconds(text: &str) -> f64 {
    seconds(|| format::read(text, &ReadOptions::default()).expect("a well-formed file"))
}

/// The file that has `head`, the accepting states, `middle`, the arcs, and `tail`.
fn laid_out(
    dfa: &Dfa,
    [head, middle, tail]: [&str; 3],
    separator: &str,
    state: fn(State) -> String,
    arc: fn(&str, &str, &str) -> String,
) -> String {
    let accepting = dfa
        .states()
        .filter(|&state| dfa.is_accepting(state))
        .map(state)
        .join(separator);
    let arcs = dfa.states().cartesian_product(dfa.alphabet().letters());
    let arc = |(from, letter)| {
        arc(
            &state(from),
            dfa.alphabet().name(letter),
            &state(dfa.next(from, letter)),
        )
    };
    format!(
        "{head}{accepting}{middle}{}{tail}",
        arcs.map(arc).join(&format!("{}\n", separator.trim()))
    )
}

fn json_triples(dfa: &Dfa) -> String {
    let frame = [
        r#"{"start": "0 of many", "accept": ["#,
        r#"], "transitions": ["#,
        "]}",
    ];
    laid_out(
        dfa,
        frame,
        ", ",
        |state| format!(r#""{} of many""#, state.index()),
        |from, letter, to| format!(r#"[{from}, "{letter}", {to}]"#),
    )
}

fn json_objects(dfa: &Dfa) -> String {
    let frame = [
        r#"{"start": 0, "accept": ["#,
        r#"], "transitions": ["#,
        "]}",
    ];
    laid_out(
        dfa,
        frame,
        ", ",
        |state| state.index().to_string(),
        |from, letter, to| format!(r#"{{"from": {from}, "symbol": "{letter}", "to": {to}}}"#),
    )
}

fn mata(dfa: &Dfa) -> String {
    let frame = ["@NFA-explicit\n%Initial q0\n%Final ", "\n", "\n"];
    laid_out(
        dfa,
        frame,
        " ",
        |state| format!("q{}", state.index()),
        |from, letter, to| format!("{from} {letter} {to}"),
    )
}

fn flexfringe(dfa: &Dfa) -> String {
    let node = |state: State| {
        format!(
            r#"{{"id": {}, "data": {{"final_counts": {{"{}": 1}}}}}}"#,
            state.index(),
            u8::from(dfa.is_accepting(state))
        )
    };
    let edge = |(from, letter): (State, Letter)| {
        format!(
            r#"{{"source": "{}", "target": "{}", "name": "{}"}}"#,
            from.index(),
            dfa.next(from, letter).index(),
            letter.0
        )
    };
    let edges = dfa
        .states()
        .cartesian_product(dfa.alphabet().letters())
        .map(edge)
        .join(",\n");
    format!(
        r#"{{"types": ["0", "1"], "nodes": [{}], "edges": [{edges}]}}"#,
        dfa.states().map(node).join(",\n")
    )
}

fn automata(dfas: &[Dfa; 2]) {
    table(
        "Reading and writing a random DFA of 200,000 states and 2 letters; growth is from a tenth of that",
        &["Format", "MB", "Read", "Growth", "Write"],
    );
    let report = |name: &dyn std::fmt::Display, texts: [String; 2], write: String| {
        let [small, large] = texts.each_ref().map(|text| read_seconds(text));
        row(&[
            name,
            &(texts[1].len() / 1_000_000),
            &time(large),
            &ratio(large, small),
            &write,
        ]);
    };
    for format in [Format::Att, Format::Json, Format::Dot, Format::Jflap] {
        let write = seconds(|| format::write(&dfas[1], format, &mut std::io::sink()));
        report(
            &format,
            dfas.each_ref().map(|dfa| written(dfa, format)),
            time(write),
        );
    }
    type Layout = fn(&Dfa) -> String;
    let others: [(_, Layout); 4] = [
        ("JSON triples, named states", json_triples),
        ("JSON objects", json_objects),
        ("FlexFringe JSON", flexfringe),
        ("Mata", mata),
    ];
    for (name, text) in others {
        report(&name, dfas.each_ref().map(text), String::new());
    }
}

fn peers(dfa: &Dfa) {
    table(
        "Other readers of the same automaton",
        &["Format", "Program", "Its time", "linsep", "Ratio"],
    );
    let folder = tempfile::tempdir().expect("a scratch folder");
    std::fs::write(folder.path().join("symbols"), "<eps> 0\na 1\nb 2\n").expect("a new file");
    for (format, program, arguments) in [
        (
            Format::Att,
            "fstcompile",
            &["--isymbols=symbols", "--osymbols=symbols"][..],
        ),
        (Format::Dot, "gc", &["-n"]),
    ] {
        if Command::new(program).arg("-?").output().is_err() {
            println!("skipped: {program} is not installed");
            continue;
        }
        let text = written(dfa, format);
        std::fs::write(folder.path().join("input"), &text).expect("a new file");
        let theirs = process_seconds(
            Command::new(program)
                .args(arguments)
                .arg("input")
                .current_dir(&folder),
        );
        let ours = read_seconds(&text);
        row(&[
            &format,
            &program,
            &time(theirs),
            &time(ours),
            &ratio(theirs, ours),
        ]);
    }
}

fn samples() {
    table(
        "Reading 200,000 words of 25 letters; growth is from a tenth of that",
        &["Layout", "Read", "Growth"],
    );
    type Line = fn(&[&str], u8) -> String;
    let layouts: [(_, Line); 6] = [
        ("plain", |word, _| word.concat()),
        ("MLRegTest", |word, label| {
            format!("{}\t{}", word.concat(), ["FALSE", "TRUE"][label as usize])
        }),
        ("quoted CSV", |word, label| {
            format!("\"{}\",{label}", word.concat())
        }),
        ("Abbadingo", |word, label| {
            format!("{label} 25 {}", word.join(" "))
        }),
        ("StaMinA", |word, label| {
            format!("{} {}", ["-", "+"][label as usize], word.join(" "))
        }),
        ("FASTA", |word, _| format!(">name\n{}", word.concat())),
    ];
    for (name, line) in layouts {
        let [small, large] = WORDS.map(|count| {
            let mut rng = ChaCha8Rng::seed_from_u64(1);
            let mut text = if name == "Abbadingo" {
                format!("{count} 4\n")
            } else {
                String::new()
            };
            for _ in 0..count {
                let word: [_; 25] =
                    std::array::from_fn(|_| ["a", "b", "c", "é"][rng.random_range(0..4)]);
                writeln!(text, "{}", line(&word, rng.random_range(0..2))).expect("a string");
            }
            let (inputs, context) = ([Input::new(name, text)], Context::default());
            seconds(|| Dataset::parse(&inputs, &Default::default(), &context).expect("well formed"))
        });
        row(&[&name, &time(large), &ratio(large, small)]);
    }
}
