//! A language as constraints, against the definitions on all short words.

use itertools::Itertools;
use linsep_automata::{Alphabet, Constraints, Context, Dfa, Formula, MinimalDfa, Spelling, State};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::arbitrary::{LIMIT, pt, re};

/// All words of up to five letters over a, b and c.
const SHORT_WORDS: usize = 364;

fn compiled(text: &str, letters: usize) -> MinimalDfa {
    let formula = Formula::parse_over(text, Some(&Alphabet::latin(letters)), Spelling::Graphemes);
    formula.unwrap().to_dfa(LIMIT).unwrap()
}

/// The constraints, once their printed text has been read back and tried word by word.
fn checked(dfa: &MinimalDfa, context: &Context) -> Constraints {
    let (found, alphabet) = (Constraints::of(dfa, context).unwrap(), dfa.alphabet());
    let read_back = |formula: &Formula| {
        Formula::parse_over(&formula.to_string(), Some(alphabet), alphabet.spelling()).unwrap()
    };
    let formulas = found.formulas.iter().map(read_back).collect_vec();
    let obeys = |word: &[_]| formulas.iter().all(|formula| formula.accepts(word));
    let shortest_wrong = found.leftover.as_ref().map_or(usize::MAX, Vec::len);
    for word in alphabet.words().take(SHORT_WORDS) {
        if dfa.accepts(&word) || word.len() < shortest_wrong {
            assert_eq!(obeys(&word), dfa.accepts(&word), "{word:?} in {dfa:?}");
        }
    }
    if let Some(word) = &found.leftover {
        assert!(obeys(word) && !dfa.accepts(word));
    }
    found
}

fn texts(dfa: &MinimalDfa) -> Vec<String> {
    let found = checked(dfa, LIMIT);
    assert!(found.is_exact(), "{found:?}");
    found.formulas.iter().map(Formula::to_string).collect()
}

/// Two or three places, with one of `gaps` after each but the last.
fn random_piece(rng: &mut ChaCha8Rng, gaps: &[&str], keywords: &[&str]) -> String {
    let places = ["a", "b", "c", "a", "b", "c", "[ab]"];
    let mut inside = places.choose(rng).unwrap().to_string();
    for _ in 0..rng.random_range(1..=2) {
        inside += gaps.choose(rng).unwrap();
        inside += places.choose(rng).unwrap();
    }
    format!("{}({inside})", keywords.choose(rng).unwrap())
}

const ANY_KEYWORD: [&str; 6] = ["has", "has", "has", "starts", "ends", "is"];

#[test]
fn every_strictly_local_piecewise_or_tier_based_language_is_exact() {
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    for case in 0..90 {
        let piece = |_| match case % 3 {
            0 => random_piece(&mut rng, &[".."], &["has"]),
            _ => random_piece(&mut rng, &[""], &ANY_KEYWORD),
        };
        let list = (0..=case % 7).map(piece).join(" | ");
        texts(&match case % 3 {
            2 => compiled(&format!("!on([abc], {list})"), 4),
            _ => compiled(&format!("!({list})"), 3),
        });
    }
}

#[test]
fn every_conjunction_of_small_constraints_is_found_again() {
    let mut rng = ChaCha8Rng::seed_from_u64(10);
    for case in 0..40 {
        let mut any_of = |count| {
            let piece = |_| random_piece(&mut rng, &["", ".."], &ANY_KEYWORD);
            (0..count).map(piece).join(" | ")
        };
        let text = format!("!({}) & ({})", any_of(1 + case % 3), any_of(1 + case % 2));
        let dfa = compiled(&text, 3);
        let found = texts(&dfa);
        for dropped in 0..found.len() {
            let others = found.iter().filter(|&one| *one != found[dropped]);
            let others = others.map(|one| format!(" & ({one})")).join("");
            assert_ne!(compiled(&format!("ε{others}"), 3), dfa, "{text}");
        }
    }
}

#[test]
fn any_automaton_obeys_its_constraints_and_the_leftover_is_a_shortest_one() {
    let mut rng = ChaCha8Rng::seed_from_u64(11);
    let context = &Context::new().with_budget(4_000_000);
    let mut exact = 0;
    for case in 0..60 {
        let states = 2 + case % 4;
        let table = (0..3 * states).map(|_| State::at(rng.random_range(0..states)));
        let table = table.collect();
        let accepting = (0..states).map(|_| rng.random()).collect();
        let dfa = Dfa::new(Alphabet::latin(3), State::at(0), accepting, table).minimize();
        exact += usize::from(checked(&dfa, context).is_exact());
    }
    assert!((1..60).contains(&exact));
}

#[test]
fn the_constraints_are_those_that_a_person_would_write() {
    assert_eq!(texts(&re("a*ba*")), ["!bb", "b"]);
    assert_eq!(texts(&pt("!(sS | sZ | zS | zZ)")), ["![sz][SZ]"]);
    let blocked = "!on([ab], has(aa))";
    assert_eq!(texts(&compiled(blocked, 4)), [blocked]);
    assert_eq!(texts(&pt("b & a & !has(cc)")), ["!has(cc)", "a", "b"]);
    assert_eq!(
        texts(&pt("has(abcdef..ghijkl) & !lb")),
        ["!lb", "has(abcdef..ghijkl)"]
    );
    assert_eq!(texts(&pt("a | !a")), [""; 0]);
    assert_eq!(texts(&pt("a & !a")), ["!ε"]);
    assert_eq!(texts(&pt("!ε")), ["!ε"]);
}

#[test]
fn letters_with_brackets_are_written_without_choices() {
    let letters = Alphabet::new(["[", "]", "a", "b"]);
    let formula = Formula::parse_over(
        r#"!on(["[""]"a], has([]) | has(a]))"#,
        Some(&letters),
        Spelling::Graphemes,
    );
    let found = texts(&formula.unwrap().to_dfa(LIMIT).unwrap());
    assert_eq!(found.len(), 1);
}

#[test]
fn counting_is_not_exact_and_a_small_budget_is_named() {
    let even = checked(&re("(aa)*"), LIMIT);
    assert_eq!((even.leftover.unwrap().len() % 2, even.limit), (1, None));
    let stopped = checked(&pt("ab & !has(cc)"), &Context::new().with_budget(100));
    assert!(!stopped.is_exact() && stopped.limit.unwrap().is_limit());
}

#[test]
fn a_long_factor_is_forbidden_and_not_ruled_out_by_lists_of_short_ones() {
    let found = texts(&compiled("!has(abccaadd) & b", 4));
    assert_eq!(found, ["!has(abccaadd)", "b"]);
}
