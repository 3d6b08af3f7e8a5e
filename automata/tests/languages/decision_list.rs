//! Decision lists, their formulas, and the closure that they are found from.

use itertools::Itertools;
use linsep_automata::decision_list::{self, Case, DecisionList};
use linsep_automata::{Alphabet, Context, Dfa, Formula, Meter, Regex, State, UpwardClosure};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[test]
fn not_below_is_the_complement_of_the_closure_by_subsets() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut largest = 0;
    for _ in 0..300 {
        let mut next = |state: u32| match rng.random_range(0..10) {
            _ if state == 9 => 9,
            0 => state.saturating_sub(1),
            1..7 => rng.random_range(state..=(state + 2).min(9)),
            _ => 9,
        };
        let table = (0..30).map(|cell| State::at(next(cell / 3))).collect();
        let accepting = (0..10).map(|state| state < 9 && rng.random()).collect();
        let dfa = Dfa::new(Alphabet::latin(3), State::at(0), accepting, table);
        let closure = UpwardClosure::not_below(&dfa, &mut Meter::default()).unwrap();
        let below = dfa.downward_closure(&Context::default()).unwrap();
        let expected = Dfa::from(below.complement().minimize());
        assert_eq!(closure.to_dfa().unwrap(), expected);
        largest = largest.max(expected.state_count());
    }
    assert!(largest > 8, "{largest}");
}

/// Lists of 20 cases or more are compiled from the outside in, and the others as any formula is.
#[test]
fn the_formula_of_a_list_reads_back_with_its_verdicts() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let alphabet = Alphabet::latin(3);
    let words = alphabet.words().take(1_093).collect_vec();
    for length in (0..40).step_by(2) {
        // Long words to have and short ones to lack let many words reach the late cases.
        let mut case = |_| {
            let has = rng.random_bool(0.9);
            let word = words[rng.random_range(if has { 13..121 } else { 1..4 })].clone();
            let accepts = rng.random();
            Case { word, has, accepts }
        };
        let list = DecisionList {
            alphabet: alphabet.clone(),
            cases: (0..length).map(&mut case).collect(),
            otherwise: length % 4 == 0,
        };
        let text = list.formula().to_string();
        let formula = Formula::parse_over(&text, Some(&alphabet), alphabet.spelling()).unwrap();
        let dfa = formula.to_dfa(&Context::default()).unwrap();
        for word in &words {
            assert_eq!(dfa.accepts(word), list.accepts(word), "{text} on {word:?}");
        }
    }
}

#[test]
fn inseparable_languages_get_an_error() {
    let context = &Context::default();
    let dfa = |text| Regex::parse(text, None).unwrap().to_dfa(context).unwrap();
    let [first, second] = ["(ab)+", "(ba)+"].map(|text| dfa(text).minimize());
    let error = decision_list::between(&first, &second, &mut context.meter("the list"));
    assert!(error.unwrap_err().to_string().contains("no decision list"));
}

#[test]
fn a_finite_language_takes_few_steps() {
    let words = "river|stone|garden|window|an|and|candle|morning|people|history|way|art|world|\
                 information|map|family|government|health|system|computer";
    let context = &Context::default();
    let dfa = Regex::parse(words, None).unwrap().to_dfa(context).unwrap();
    let [inside, outside] = [dfa.minimize(), dfa.complement().minimize()];
    let list = decision_list::between(&inside, &outside, &mut Meter::new(15_000_000)).unwrap();
    assert_eq!(list.formula().to_dfa(context).unwrap(), inside);
}
