//! Random words of a language.

use itertools::Itertools;
use linsep_automata::sample::Sampler;
use linsep_automata::{Alphabet, Context, Dfa, Regex};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

fn language(regex: &str) -> Dfa {
    let regex = Regex::parse(regex, Some(&Alphabet::latin(3))).unwrap();
    regex.to_dfa(&Context::default()).unwrap().minimize().into()
}

fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(5)
}

#[test]
fn words_are_uniform_for_each_length_and_label() {
    // A walk that chose evenly among the live letters would draw `accc` a third of the time.
    let dfa = language("ac*|[bc].*a.*");
    let sampler = Sampler::new(&dfa, 3..=4, &Context::default()).unwrap();
    let counts = sampler.balanced(rng()).take(40_000).counts();
    for (length, label) in [3, 4].into_iter().cartesian_product([false, true]) {
        let words = dfa
            .alphabet()
            .words()
            .take_while(|word| word.len() <= length);
        let words = words.filter(|word| word.len() == length && dfa.accepts(word) == label);
        let seen = words
            .map(|word| counts[&(word, label)] as f64)
            .collect_vec();
        assert_eq!(seen.iter().sum::<f64>(), 10_000.0);
        let (size, expected) = (seen.len() as f64, 10_000.0 / seen.len() as f64);
        let chi_square: f64 = seen
            .iter()
            .map(|count| (count - expected).powi(2) / expected)
            .sum();
        assert!(
            chi_square < size + 4.0 * (2.0 * size).sqrt(),
            "{length} {label}: {chi_square}"
        );
    }
}

#[test]
fn a_rare_label_is_drawn_at_lengths_past_the_range_of_floats() {
    let dfa = language("a*|b*");
    let sampler = Sampler::new(&dfa, 2000..=2000, &Context::default()).unwrap();
    let sample = sampler.balanced(rng()).take(20).collect_vec();
    assert!(
        sample
            .iter()
            .all(|(word, label)| word.len() == 2000 && dfa.accepts(word) == *label)
    );
    assert_eq!(
        sample.iter().filter(|(_, label)| *label).unique().count(),
        2
    );
}

#[test]
fn a_label_goes_to_the_lengths_that_it_has() {
    let dfa = language("(..)*");
    let sampler = Sampler::new(&dfa, 0..=4, &Context::default()).unwrap();
    assert_eq!(
        [true, false].map(|label| sampler.lengths_with(label)),
        [vec![0, 2, 4], vec![1, 3]]
    );
    let counts = sampler
        .balanced(rng())
        .take(12)
        .counts_by(|(word, _)| word.len());
    assert_eq!(
        [0, 1, 2, 3, 4].map(|length| counts[&length]),
        [2, 3, 2, 3, 2]
    );
}

#[test]
fn adversarial_pairs_are_one_edit_apart_and_within_the_lengths() {
    for regex in [
        ".*a.*b.*",
        "(..)*",
        "a.*",
        "a*",
        ".{0,6}",
        ".{0,5}|a*",
        "",
        ".{7}",
    ] {
        let dfa = language(regex);
        let sampler = Sampler::new(&dfa, 0..=7, &Context::default()).unwrap();
        for ((yes, true_label), (no, false_label)) in sampler.adversarial(rng()).take(200).tuples()
        {
            assert!(true_label && !false_label && dfa.accepts(&yes) && !dfa.accepts(&no));
            assert_eq!(strsim::generic_levenshtein(&yes, &no), 1, "{regex}");
            assert!(yes.len().max(no.len()) <= 7);
        }
    }
}

#[test]
fn a_missing_label_and_a_huge_length_are_refused() {
    let error = |regex, lengths| {
        Sampler::new(
            &language(regex),
            lengths,
            &Context::default().with_budget(100_000),
        )
        .unwrap_err()
    };
    assert!(error("abc", 0..=2).to_string().contains("accepts no word"));
    assert!(error(".+", 1..=2).to_string().contains("rejects no word"));
    assert!(
        error("a.*", 1..=usize::MAX)
            .to_string()
            .contains("`budget`")
    );
}
