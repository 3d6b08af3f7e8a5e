//! AT&T text.

use super::{AB_STAR, language, notes, refused, state_names};

#[test]
fn every_dialect_gives_the_same_language() {
    for text in [
        "0 1 a\n1 1 b\n1\n",
        "0\t1\ta\ta\n1\n1\t1\tb\tb",
        "0\t1\ta\ta\t0.5\n1\t1\tb\tb\n1\t-2e-3\n",
        "0\t1\ta\t3\n1\t1\tb\n1\n",
        "0 1 a 0.5\n1 1 b 1\n1\n",
        "  0   1   a  \n\n# a comment\n1\t\t1\t\tb\n01 \n",
        "0\t1\ta\t\t\n1\t1\tb \t\t\n1\t\t\t\t\n\t\t\t\t\n",
        "0 1 a\n1 1 b\n1 2 a\n1 1 c Infinity\n1\n2\n2 Infinity\n",
        "5 0 <eps>\n0 1 a\n1 2 @0@\n2 3 <EPS>\n3 1 b\n1\n",
        "one two a\ntwo two b\ntwo\n",
        "0 99999999999999999999 a\n99999999999999999999 99999999999999999999 b\n99999999999999999999",
        "0\t1\ta\ta\n1\t1\tb\tb\n1\n* * *\n<EPS>\t0\na\t1\nb\t2\n* * *\n<EPS>\t0\na\t1\nb\t2\n",
        "0 2 0\n2 1 1\n1 1 2\n1\n* * *\nnothing 0\na 1\nb 2\n",
        "0 2 e\n2 1 a\n1 1 b\n1\n* * *\ne 0\na 1\nb 2\n",
    ] {
        assert_eq!(language(text, ""), AB_STAR, "{text}");
    }
}

#[test]
fn symbols_are_kept_whole() {
    assert_eq!(language("0\t1\t \t   \n1  ", ""), "{ } [ ]");
    assert_eq!(
        language("0\t1\t \t \n1\t2\ta b\ta b\n2", ""),
        "{ |a b} [ .a b]"
    );
    assert_eq!(
        language("0 1 x@_SPACE_@y\n1 2 a,b\n2 3 #\n3", ""),
        "{#|a,b|x y} [x y.a,b.#]"
    );
    assert_eq!(language("0 1 0\n1 2 <eps>\n2", ""), "{0} [0]");
    assert_eq!(language("0 1 e\u{301}\n1 2 é\n2", ""), "{é} [é.é]");
    assert_eq!(
        language("0 1 1\n1\n* * *\n<EPS> 0\n0 1\n1 2\n", ""),
        "{0|1} [0]"
    );
}

#[test]
fn options_say_what_epsilon_is() {
    let text = "0 1 0\n1 2 1\n2";
    assert_eq!(language(text, "--epsilon 0"), "{1} [1]");
    assert_eq!(language(text, "--epsilon none"), "{0|1} [0.1]");
    assert_eq!(language(text, "--alphabet 0,1,2"), "{0|1|2} [0.1]");
    assert_eq!(language(text, "--alphabet 1"), "{1} [1]");
    let greek = "0 1 ε\n1 2 <eps>\n2";
    refused(greek, "`epsilon = ε` or `epsilon = <eps>`", "ε");
    assert_eq!(language(greek, "--epsilon ε"), "{} []");
    assert_eq!(language(greek, "--epsilon <eps>"), "{ε} [ε]");
    assert!(notes(greek, "--epsilon none").contains(r#""<eps>" is read as a letter"#));
}

#[test]
fn leaving_a_used_letter_out_of_the_alphabet_is_an_error() {
    let error = super::read("0 1 a\n1 1 b\n1", &super::options("--alphabet a,c")).unwrap_err();
    assert_eq!(
        (error.cause.to_string().as_str(), error.span.clone()),
        (r#"the letter "b" is not in `alphabet`"#, Some(10..11))
    );
}

#[test]
fn the_first_line_gives_the_start_and_states_keep_their_names() {
    let text = "7\n3 7 a\n7 4000000000 b\n";
    assert_eq!(language(text, ""), "{a|b} []");
    assert!(notes(text, "").contains("state 7"));
    assert_eq!(state_names(text), ["3", "7", "4000000000"]);
    assert_eq!(language("0\tInfinity\n", ""), "{} ");
}

#[test]
fn what_is_no_acceptor_is_refused() {
    for (text, cause, place) in [
        ("0 1 a b\n1", "transducer", "0 1 a b"),
        ("0 1 1 2\n1", "transducer", "0 1 1 2"),
        ("0 1 a b\n1 2 c\n2", "transducer", "0 1 a b"),
        ("0 1 a a 1\n1 2 b 2\n2 3 c\n3", "transducer", "1 2 b 2"),
        ("0 1 a <eps> 0.5\n1", "transducer", "0 1 a <eps> 0.5"),
        (
            "0 1 @_IDENTITY_SYMBOL_@\n1",
            "wildcard",
            "@_IDENTITY_SYMBOL_@",
        ),
        ("0 1 @P.case.up@\n1", "flag diacritic", "@P.case.up@"),
        ("0 1 a\n1\n--\n0 1 b\n1", "several automata", "--"),
        ("0 1 a\n1 NaN", "not a weight", "NaN"),
        ("0\t1\t\t\n1", "label is empty", "0\t1\t\t"),
        ("0 1 a\n1 2 b\n1 # final\n2", "comment", "#"),
        ("0 1 a\nfinal states: 1\n1", "no automaton", "final"),
        ("0 1 a a 1 1", "five columns", "0 1 a a 1 1"),
        ("0 a 1\n1 b 1\n1", "from to label", "a"),
        ("0 1 c\n1\n* * *\na 1", "not in the file's alphabet", "c"),
    ] {
        refused(text, cause, place);
    }
}
