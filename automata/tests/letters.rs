//! Regular expressions have the letters that words have.

use linsep_automata::Notation::{self, Regex as Re, Textbook};
use linsep_automata::Spelling::{self, Graphemes, Tokens};
use linsep_automata::{Alphabet, Context, Regex};

/// The alphabet and the first words, or the place and the message of the error.
fn read(text: &str, notation: Notation, spelling: Spelling, letters: &str) -> String {
    let alphabet = Alphabet::parse(letters, Graphemes).unwrap();
    let alphabet = Some(&alphabet).filter(|_| !letters.is_empty());
    let regex = Regex::parse_open(text, notation, spelling, alphabet);
    match regex.and_then(|regex| regex.to_dfa(&Context::default())) {
        Ok(dfa) => {
            let words = dfa.minimize().first_accepted(3);
            let words = words
                .iter()
                .map(|word| dfa.alphabet().spell(word).join("."));
            format!(
                "{} : {}",
                dfa.alphabet().names().join("|"),
                Vec::from_iter(words).join(" ")
            )
        }
        Err(error) => format!("at {}: {error}", &text[error.span.clone().unwrap()]),
    }
}

#[test]
fn a_grapheme_is_one_letter() {
    for (text, notation, letters, expected) in [
        ("aɑ̃*", Textbook, "", "a|ɑ̃ : a a.ɑ̃ a.ɑ̃.ɑ̃"),
        ("aɑ̃*", Re, "", "a|ɑ̃ : a a.ɑ̃ a.ɑ̃.ɑ̃"),
        ("[ɑ̃ɑ]t̪{2}", Re, "", "t̪|ɑ|ɑ̃ : ɑ.t̪.t̪ ɑ̃.t̪.t̪"),
        ("e\u{301}|👩‍🔬", Re, "", "é|👩‍🔬 : é 👩‍🔬"),
        ("[^ɑ̃]", Re, "ɑ̃,ɔ̃,ɑ", "ɑ|ɑ̃|ɔ̃ : ɑ ɔ̃"),
        (".", Re, "sh,a", "a|sh : a sh"),
        (r#""s h"+\¬+#"#, Textbook, "s h,¬,#", "#|s h|¬ : # s h ¬"),
        (r"\¬[→]-\ε", Re, "", "-|¬|ε|→ : ¬.→.-.ε"),
        ("(?i:a)b", Re, "", "A|a|b : A.b a.b"),
        ("∅+c", Textbook, "", "c : c"),
    ] {
        assert_eq!(read(text, notation, Graphemes, letters), expected);
    }
}

#[test]
fn tokens_are_obeyed_or_refused() {
    assert_eq!(read("sh a+a", Textbook, Tokens, ""), "a|sh : a sh.a");
    assert_eq!(read("sh a|a", Re, Tokens, "a,sh"), "a|sh : a sh.a");
    assert_eq!(read("(?:ab){1}", Re, Tokens, "a,b"), "a|b : a.b");
    assert_eq!(read(r"a b|\x63{1,2}", Re, Tokens, ""), "a|b|c : c a.b c.c");
    assert!(read("(sh|a)*", Re, Tokens, "").starts_with("at sh: with `tokens"));
}

#[test]
fn what_would_be_misread_is_refused_at_its_place() {
    for (text, notation, letters, start) in [
        ("¬(ab)*", Textbook, "", "at ¬:"),
        ("(a+b)* - a*", Textbook, "", "at -:"),
        ("a³", Textbook, "", "at ³:"),
        ("a+Φ", Textbook, "", "at Φ:"),
        ("ɑ̃Σ*", Textbook, "", "at Σ: this does not say which letters"),
        ("ɑ̃b", Textbook, "ɑb", "at ɑ̃: the letter"),
        ("ɑ̃a³", Re, "", "at ³:"),
        ("ɑ̃(a", Re, "", "at (: unclosed"),
        ("[a-ɑ̃]", Re, "", "at a-ɑ̃: a range"),
        (r"ɑ̃\x{F0001}", Re, "", r"at \x{F0001}: a range or a code"),
        (r"\w", Re, "aɑ̃", r"at \w: this is not defined"),
        ("(?i)ɑ̃", Re, "", "at i: this is not defined"),
    ] {
        let outcome = read(text, notation, Graphemes, letters);
        assert!(outcome.starts_with(start), "{text}: {outcome}");
    }
}

#[test]
fn an_open_expression_ranges_over_any_larger_alphabet() {
    let wide = Alphabet::new(["a", "b", "ɑ̃"]);
    let closed = |regex: Regex| regex.to_dfa(&Context::default()).unwrap().minimize();
    for (text, notation, pattern) in [
        ("Σ*aΣ", Textbook, "[abɑ̃]*a[abɑ̃]"),
        ("[^a].", Re, "[bɑ̃][abɑ̃]"),
    ] {
        let open = Regex::parse_open(text, notation, Graphemes, None).unwrap();
        assert!(open.is_open() && open.alphabet().names() == ["a"]);
        assert_eq!(
            closed(open.over(&wide).unwrap()),
            closed(Regex::parse(pattern, None).unwrap())
        );
    }
}
