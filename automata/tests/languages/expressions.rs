use linsep_automata::{Alphabet, Error, Formula, Letter, Regex, Spelling};

use super::arbitrary::{LIMIT, pt, re};

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(
    text: &str,
    result: Result<T, Error>,
    place: &str,
    words: &str,
) {
    let error = result.unwrap_err();
    assert_eq!(&text[error.span.clone().unwrap()], place, "{text}: {error}");
    assert!(error.to_string().contains(words), "{text}: {error}");
}

#[test]
fn a_regex_matches_whole_words_by_any_branch() {
    let dfa = re("a|ab|é+?");
    let accepts = |text| dfa.accepts(&dfa.alphabet().word(text).unwrap());
    assert_eq!(
        ["a", "ab", "éé", "ba", "abb", "ε"].map(accepts),
        [true, true, true, false, false, false]
    );
    assert_eq!(re("^(?i)[a-b]$"), re("a|b|A|B"));
}

#[test]
fn open_classes_range_over_the_given_alphabet() {
    let over_abc = |pattern| {
        Regex::parse(pattern, Some(&Alphabet::latin(3)))
            .unwrap()
            .to_dfa(LIMIT)
            .unwrap()
            .minimize()
    };
    assert_eq!(over_abc(r"[^a\n].\w"), re("[bc][abc][abc]"));
    assert_refused(
        "[^a]d",
        Regex::parse("[^a]d", Some(&Alphabet::latin(3))),
        "d",
        "not in the alphabet",
    );
}

#[test]
fn a_regex_that_would_be_misread_is_refused_at_its_place() {
    let cases = [
        ("a.", ".", "`alphabet`"),
        ("[^a]", "[^a]", "`alphabet`"),
        (r"a\d", r"\d", "`alphabet`"),
        ("a b", " ", "tre:"),
        ("a|ε", "ε", "tre:"),
        (r"a\b", r"\b", "boundaries"),
        ("a(b", "(", "unclosed"),
    ];
    for (text, place, words) in cases {
        assert_refused(text, Regex::parse(text, None), place, words);
    }
    assert_eq!(re(r"a\ b").alphabet().names(), [" ", "a", "b"]);
}

#[test]
fn textbook_expressions_mean_what_textbooks_mean() {
    for (textbook, pattern) in [
        ("(a + b)* a·b", "[ab]*ab"),
        ("ε ∪ a**", "a*"),
        ("(a+b)*b⁺", "[ab]*b+"),
        ("a∅ + ∅*", "a{0}"),
        (r"\+1", r"\+1"),
    ] {
        assert_eq!(
            Regex::parse_textbook(textbook, None)
                .unwrap()
                .to_dfa(LIMIT)
                .unwrap()
                .minimize(),
            re(pattern),
            "{textbook}"
        );
    }
    for (text, place, words) in [
        ("a+", "+", "union"),
        ("(a+)b", ")", "union"),
        ("a?", "?", "re:"),
        ("(a", "(", "never closed"),
        ("a)", ")", "nothing"),
        ("a+λ", "λ", "ε"),
    ] {
        assert_refused(text, Regex::parse_textbook(text, None), place, words);
    }
}

#[test]
fn connectives_bind_in_the_stated_order() {
    assert_eq!(pt("a | b ^ c & !d"), pt("a | (b ^ (c & (!d)))"));
    assert_eq!(pt("!a & b ^ c | d"), pt("(((!a) & b) ^ c) | d"));
    assert_eq!(pt("a ^ b"), re("a+|b+"));
    assert_eq!(pt("!!ε & !ba"), re("a*b*"));
}

#[test]
fn a_formula_judges_words_as_its_automaton_does() {
    let formula = Formula::parse("ab & !(ba | cc) ^ (c | aa | bcb)").unwrap();
    let dfa = formula.to_dfa(LIMIT).unwrap();
    assert!(
        dfa.alphabet()
            .words()
            .take(400)
            .all(|word| formula.accepts(&word) == dfa.accepts(&word))
    );
}

#[test]
fn any_letter_can_be_written_in_a_formula() {
    for names in [
        &["&", "\"", " ", "ε", "\n", "*", "ǎ"][..],
        &["log in", "a", "\\", "\u{301}"],
    ] {
        let alphabet = Alphabet::new(names);
        let word: Vec<Letter> = alphabet.letters().collect();
        assert_eq!(
            pt(&Formula::atom(&alphabet, word.clone()).to_string()).shortest_accepted(),
            Some(word)
        );
    }
    let tokens = Formula::parse_over("open close | read", None, Spelling::Tokens).unwrap();
    assert_eq!(tokens.alphabet().names(), ["close", "open", "read"]);
}

#[test]
fn a_malformed_formula_is_refused_at_its_place() {
    let cases = [
        ("a &", "", "missing"),
        ("a && b", "&", "missing"),
        ("ab ba", "ba", "connective"),
        ("a(b)", "(", "connective"),
        ("(a", "(", "never closed"),
        ("a)", ")", "nothing"),
        ("a*", "*", "quotes"),
        ("\"a", "\"", "not closed"),
        ("\"\"", "\"\"", "empty"),
    ];
    for (text, place, words) in cases {
        assert_refused(text, Formula::parse(text), place, words);
    }
}

#[test]
fn deep_nesting_overflows_no_stack() {
    let nested = |depth: usize| format!("{}a{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(pt(&nested(100_000)), pt("a"));
    assert_eq!(re(&nested(999)), re("a"));
    assert!(
        Regex::parse(&nested(100_000), None).is_err()
            && Regex::parse_textbook(&nested(100_000), None).is_err()
    );
}

#[test]
fn the_deepest_expressions_need_little_of_the_callers_stack() {
    let read = || {
        for (open, close, shallow) in [("(", ")", "b"), ("(a|", ")", "a|b"), ("(", ")*", "b*")] {
            let deep = format!("{}b{}", open.repeat(498), close.repeat(498));
            let regex = Regex::parse(&deep, None).unwrap();
            let dfa = regex.clone().to_dfa(&Default::default()).unwrap();
            assert_eq!(dfa.minimize(), re(shallow));
            assert_eq!(regex.alphabet(), dfa.alphabet());
        }
    };
    let small = std::thread::Builder::new().stack_size(128 << 10);
    small.spawn(read).unwrap().join().unwrap();
}
