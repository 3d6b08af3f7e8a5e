//! The wording of the readers' errors.

use super::{data, options, read};

#[test]
fn each_names_the_place_the_cause_and_a_way_on() {
    let files = [
        "formats/aalpy-mealy.dot",
        "formats/foma-binary.att",
        "formats/foma-transducer.att",
        "formats/jflap-comma-label.jff",
        "formats/jflap-no-initial.jff",
        "formats/mlregtest.txt",
        "tools/brics-starts-a.dot",
        "tools/foma-wildcard.att",
        "tools/mona-two-tracks.dot",
        "tools/two-initial.jff",
    ];
    let typed = [
        "",
        "```dot\ndigraph {}\n```",
        "##foma-net 1.0##\n##props##\n",
        "digraph { 1a -> b }",
        "digraph { q [shape=DoubleCircle] }",
        "digraph { p -> q [label=a, dir=none] }",
        "strict digraph { p -> q [label=a]; p -> q [label=b] }",
        r#"{"start": "p", "acept": [], "transitions": {}}"#,
        r#"{"start": "Q1", "accept": [], "transitions": {"q1": {"a": "q1"}}}"#,
        r#"{"alphabet": "z-a", "start": 0, "accept": [], "transitions": {}}"#,
        "{'start': 0}",
        "@NFA-bits\n",
    ];
    let files = files.map(|name| (name, data(name)));
    let inputs = files
        .into_iter()
        .chain(typed.map(|text| ("typed", text.into())));
    let message = |(name, text): (&str, String)| {
        let error = read(&text, &options("")).unwrap_err().located(name, &text);
        format!(
            "{}\n  help: {}\n",
            error.title(),
            error.help.clone().unwrap_or_default()
        )
    };
    insta::assert_snapshot!(inputs.map(message).collect::<String>());
}
