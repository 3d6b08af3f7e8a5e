use linsep_automata::Spelling;
use linsep_learner::Hyperplane;

use super::plane;

#[test]
fn format_version_1_opens_whole() {
    let stored = include_str!("version-1.json");
    let opened = Hyperplane::from_json(stored).unwrap();
    assert_eq!(opened.alphabet().names(), ["close", "open", "unused"]);
    assert_eq!(opened.spelling(), Spelling::Tokens);
    assert_eq!(
        opened
            .score(&opened.alphabet().word("open close").unwrap())
            .to_string(),
        "-27/32"
    );
    assert_eq!(opened.to_json(), stored);
}

#[test]
fn a_file_keeps_its_spelling() {
    for spelling in [Spelling::Tokens, Spelling::Graphemes] {
        let saved = plane(2, &[("ab", 1)]).with_spelling(spelling);
        assert_eq!(Hyperplane::from_json(&saved.to_json()), Ok(saved));
    }
}

#[test]
fn numbers_are_exact() {
    let weight = |text| {
        let file = format!(r#"{{"weights": [{{"word": [], "weight": "{text}"}}]}}"#);
        Hyperplane::from_json(&file)
            .ok()
            .map(|plane| plane.score(&[]))
    };
    for (text, value) in [
        ("0.1", "1/10"),
        ("-.5", "-1/2"),
        ("+2", "2"),
        ("1E3", "1000"),
        ("6/4", "3/2"),
        (
            "123456789012345678901234567890",
            "123456789012345678901234567890",
        ),
    ] {
        assert_eq!(weight(text).unwrap().to_string(), value);
    }
    for text in ["", ".", "-", "1/0", "NaN", "1e99999", "1.-5", "1,5", "0x10"] {
        assert_eq!(weight(text), None, "{text}");
    }
}

#[test]
fn a_malformed_file_is_refused_at_its_place() {
    let cases = [
        (
            r#"{"weights": [{"word": "ab", "weight": 1}]}"#,
            r#""ab""#,
            "list of letters",
        ),
        (
            r#"{"weights": [{"word": [], "weight": "x"}]}"#,
            r#""x""#,
            "exact number",
        ),
        (
            r#"{"alphabet": ["a"], "weights": [{"word": ["b"], "weight": 1}]}"#,
            r#"["b"]"#,
            "not in the alphabet",
        ),
        (
            r#"{"weights": [{"word": [], "weight": 1}, {"word": [ ], "weight": 2}]}"#,
            "[ ]",
            "already",
        ),
        (
            r#"{"weights": [], "bias": 1}"#,
            "\"",
            "unknown field `bias`",
        ),
        (r#"{"weights": [], "weights": []}"#, "\"", "duplicate"),
    ];
    for (text, place, words) in cases {
        let error = Hyperplane::from_json(text).unwrap_err();
        assert_eq!(&text[error.span.clone().unwrap()], place, "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
    let newer = Hyperplane::from_json(r#"{"format_version": 99, "weights": 0}"#).unwrap_err();
    assert!(newer.cause.to_string().contains("format_version 99"));
}

#[test]
fn a_typed_file_may_have_numbers_for_letters_but_no_stray_epsilon() {
    let read = |alphabet: &str, word: &str, weight: &str| {
        let term = format!(r#"{{"word": {word}, "weight": "{weight}"}}"#);
        Hyperplane::from_json(&format!(r#"{{{alphabet} "weights": [{term}]}}"#))
    };
    assert_eq!(
        read(r#""alphabet": [0, 1],"#, "[1, 0]", r"1\/2").unwrap(),
        read("", r#"["1", "0"]"#, "1/2").unwrap()
    );
    assert!(read("", r#"["ε"]"#, "1").is_err());
    assert!(read(r#""alphabet": ["ε"],"#, r#"["ε"]"#, "1").is_ok());
}

#[test]
fn short_numbers_cannot_fill_the_memory() {
    let terms = (0..6_000).map(|letter| format!(r#"{{"word": [{letter}], "weight": "1e32767"}}"#));
    let text = format!(
        r#"{{"weights": [{}]}}"#,
        terms.collect::<Vec<_>>().join(",")
    );
    let error = Hyperplane::from_json(&text).unwrap_err();
    assert!(error.to_string().contains("64 MB"), "{error}");
}
