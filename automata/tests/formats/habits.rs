//! Habits of other tools that are easily misread.

use super::{data, language, options, refused};

fn file(name: &str) -> String {
    data(&format!("tools/{name}"))
}

#[test]
fn each_file_means_what_its_tool_means() {
    for (name, expected) in [
        ("ltk-zeros.att", "{0|1} [] [0] [0.0] [0.0.0]"),
        (
            "ltk-mixed.att",
            "{0|1|a} [0.a] [0.1.a] [0.1.1.a] [0.1.1.1.a]",
        ),
        ("bed.dot", "{b|d|ɛ} [b.ɛ.d]"),
        ("fstdraw.dot", "{1} [1]"),
        ("bare-nfa.mata", "{97|98} [97]"),
        ("mata-trimmed-empty.mata", "{} "),
        (
            "jflap-8.jflap",
            "{a|b|c} [a.b] [a.b.a.b] [a.b.a.b.a.b] [a.b.a.b.a.b.a.b]",
        ),
    ] {
        assert_eq!(language(&file(name), ""), expected, "{name}");
    }
    assert_eq!(super::notes(&file("ltk-zeros.att"), ""), "");
    assert_eq!(language("@NFA\n%Initial p\n%Final q\np () q", ""), "{} []");
}

#[test]
fn a_range_or_a_guard_is_no_letter() {
    refused(&file("brics-starts-a.dot"), "several", r#""\u0000-\uffff""#);
    refused(&file("typed-two-ranges.dot"), "several", r#""a-zA-Z""#);
    let mona = file("mona-two-tracks.dot");
    refused(&mona, "several", r#""X\nX""#);
    refused(&mona.replace("MONA_DFA", ""), "several", r#""X\nX""#);
    refused(&mona.replace(r"X\n", ""), "several", r#""X""#);
}

#[test]
fn fstdraw_writes_two_sides_and_weights() {
    let with_label =
        |label: &str| file("fstdraw.dot").replace(r#""1", font"#, &format!("{label}, font"));
    for (label, expected) in [
        (r#""a:a/0.5""#, "{a} [a]"),
        (r#""a, b/-1e-3""#, "{a, b} [a, b]"),
        (r#"":::""#, "{:} [:]"),
        (r#""/""#, "{/} [/]"),
        (r#""<eps>:<eps>""#, "{} []"),
        (r#""a/Infinity""#, "{} "),
    ] {
        assert_eq!(language(&with_label(label), ""), expected, "{label}");
    }
    refused(&with_label(r#""a:b""#), "transducer", r#""a:b""#);
    refused(&with_label(r#""0:0""#), "epsilon or a letter", r#""0:0""#);
}

#[test]
fn the_user_says_what_the_wildcard_stands_for() {
    let text = file("foma-wildcard.att");
    refused(&text, "`wildcard`", "@_IDENTITY_SYMBOL_@");
    assert_eq!(
        language(&text, "--wildcard a,b"),
        "{S|a|b|s} [] [S] [a] [b]"
    );
    let mut options = options("--wildcard a,s");
    let error = super::read(&text, &options).unwrap_err();
    assert!(error.to_string().contains(r#"never stands for "s""#));
    options.wildcard = Some(Default::default());
    assert_eq!(super::read(&text, &options).unwrap().nfa.arcs.len(), 3);
}

#[test]
fn jflap_has_one_start_and_version_8_has_long_letters() {
    refused(&file("two-initial.jff"), "second initial", "<initial/>");
    let text = file("jflap-8.jflap");
    let long = text.replace(">c<", ">ab<");
    assert!(language(&long, "").starts_with("{a|ab|b} [ab] "));
    assert!(language(&long.replace("t>ab", "t>ab a"), "").starts_with("{a|ab|b} [ab.a] "));
    refused(
        &long.replace("t>ab", "t>aba"),
        "several ways",
        "<input>aba</input>",
    );
    let typed = text
        .replace(">c<", ">ε<")
        .replace("<input/>", "<input>ε</input>");
    refused(&typed, "epsilon or a letter", "<input>ε</input>");
    assert!(language(&typed, "--epsilon ε").starts_with("{a|b} [a.b] "));
    let error = super::read(&text.replace("\"fsa\"", "\"pda\""), &options("")).unwrap_err();
    assert!(error.to_string().contains(r#"the type "pda""#));
}

#[test]
fn a_setting_is_obeyed_in_every_format() {
    for text in [
        "0 1 a,b\n1",
        "@NFA-explicit\n%Initial p\n%Final q\np a,b q",
        "digraph linsep { s [shape=point]; s -> p; p -> q [label=\"a,b\"]; q [peripheries=2] }",
    ] {
        assert_eq!(language(text, "--commas choice"), "{a|b} [a] [b]");
        assert_eq!(language(text, "--commas literal"), "{a,b} [a,b]");
    }
    assert_eq!(
        language("0 1 e\n1\n* * *\ne 0", "--epsilon none"),
        "{e} [e]"
    );
    assert_eq!(
        language(&file("jflap-8.jflap"), "--epsilon ab"),
        "{a|b|c} []"
    );
}
