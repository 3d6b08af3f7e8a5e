//! The files that other tools wrote.

use itertools::Itertools;
use linsep_automata::format::read;
use linsep_automata::simon::is_piecewise_testable;

use super::{minimal, options};

fn file(name: &str) -> String {
    super::data(&format!("formats/{name}"))
}

fn figures(text: &str, flags: &str) -> String {
    let dfa = minimal(text, flags);
    let verdict = if is_piecewise_testable(&dfa) {
        "yes"
    } else {
        "no"
    };
    format!("{}\t{}\t{verdict}", dfa.alphabet().len(), dfa.state_count())
}

#[test]
fn each_has_its_recorded_figures_with_any_line_ends() {
    let table = file("expected.tsv");
    let rows = table
        .lines()
        .skip(1)
        .filter(|row| !row.contains("\terror\t"));
    assert_eq!(rows.clone().count(), 19);
    for (row, line_end) in rows.cartesian_product(["\n", "\r\n", "\r", "\n\n"]) {
        let name = row.split('\t').next().unwrap();
        let text = file(name).lines().join(line_end);
        assert_eq!(format!("{name}\t{}\t-", figures(&text, "")), row);
    }
}

#[test]
fn each_that_is_recorded_as_an_error_names_its_cause_and_line() {
    let causes = [
        ("aalpy-mealy.dot", "Mealy machine", Some(4)),
        ("foma-binary.att", "epsilon or a letter", Some(2)),
        ("foma-transducer.att", "transducer", Some(4)),
        ("jflap-comma-label.jff", "choice or a letter", Some(24)),
        ("jflap-no-initial.jff", "no initial state", None),
    ];
    assert_eq!(
        file("expected.tsv").matches("\terror\t").count(),
        causes.len()
    );
    for (name, cause, line) in causes {
        let text = file(name);
        let error = read(&text, &options("")).unwrap_err();
        assert!(error.cause.to_string().contains(cause), "{name}: {error}");
        assert_eq!(
            error
                .span
                .clone()
                .map(|span| text[..span.start].split('\n').count()),
            line,
            "{name}"
        );
    }
}

#[test]
fn an_option_settles_what_a_file_leaves_open() {
    assert_eq!(
        figures(&file("jflap-comma-label.jff"), "--commas literal"),
        "3\t5\tyes"
    );
    assert_eq!(
        figures(&file("jflap-comma-label.jff"), "--commas choice"),
        "2\t3\tyes"
    );
    assert_eq!(
        figures(&file("foma-binary.att"), "--epsilon none"),
        "2\t4\tyes"
    );
    assert_eq!(
        figures(&file("foma-binary.att"), "--epsilon 0"),
        "1\t2\tyes"
    );
}

#[test]
fn flexfringe_counts_are_positions_in_types() {
    let text = file("flexfringe-types-swapped.json");
    let zeros = |text: &str| {
        let dfa = minimal(text, "");
        ["", "0", "00", "000"].map(|word| dfa.accepts(&dfa.alphabet().word(word).unwrap()))
    };
    assert_eq!(zeros(&text), [false, true, true, false]);
    assert_eq!(
        zeros(&text.replacen("\"1\",\n\"0\"", "\"0\",\"1\"", 1)),
        [true, false, false, true]
    );
    super::refused(
        &text.replace(r#""target" : "9""#, r#""target" : "8""#),
        "--printwhite",
        "\"8\"",
    );
    super::refused(
        &text.replace("final_counts", "other_counts"),
        "does not count",
        "",
    );
}

#[test]
fn flexfringe_arcs_may_carry_a_count_but_no_guard() {
    let text = file("flexfringe.dot");
    assert_eq!(
        minimal(&text.replace("\"11 \"", "\"11 57 \""), ""),
        minimal(&text, "")
    );
    let guarded = r#""11 \n0 >= 2.5""#;
    super::refused(&text.replace("\"11 \"", guarded), "guard", guarded);
}

#[test]
fn no_list_of_words_passes_for_an_automaton() {
    let lists = [
        "abbadingo.txt",
        "mlregtest.txt",
        "pautomac.train",
        "stamina.txt",
    ]
    .map(file);
    let typed = [
        "ab\nba\n",
        "01\n10\n",
        "just some words\n",
        " \n",
        "# nothing\n",
    ];
    for text in lists.iter().map(String::as_str).chain(typed) {
        assert!(read(text, &options("")).is_err(), "{text}");
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused_if_its_format_has_an_end() {
    for name in [
        "automata-lib-nfa.json",
        "graphviz-by-hand.dot",
        "jflap-word-labels.jff",
    ] {
        let text = file(name);
        for end in 0..text.trim_end().len() {
            assert!(
                read(&text[..end], &options("")).is_err(),
                "{}",
                &text[..end]
            );
        }
    }
}
