//! Random words of a language.

use itertools::Itertools;
use linsep_automata::sample::Sampler;
use linsep_automata::{Alphabet, Context, Dfa, Regex, Word};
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

/// A budget that only a small table of counts fits.
fn tight() -> Context {
    Context::default().with_budget(5_000_000)
}

#[test]
fn long_words_are_uniform_without_exact_counts() {
    // The first has a rare label. Both labels of the second are common.
    for (regex, rare) in [("(a|b)c*(ab|c.)|c*", true), ("(a.|bb).*", false)] {
        let dfa = language(regex);
        let sampler = Sampler::new(&dfa, 3000..=3000, &tight()).unwrap();
        let sample = sampler.balanced(rng()).take(200).collect_vec();
        let is_right = |(word, label): &(Word, bool)| dfa.accepts(word) == *label;
        assert!(sample.iter().all(|it| it.0.len() == 3000 && is_right(it)));
        let accepted = sample.iter().filter(|(_, label)| *label);
        let seen = accepted.counts_by(|(word, _)| if rare { &word[..] } else { &word[..2] });
        let size = if rare { 9 } else { 4 };
        assert_eq!(seen.len(), size);
        let expected = 100.0 / size as f64;
        let deviation = |&count: &usize| (count as f64 - expected).powi(2) / expected;
        assert!(seen.values().map(deviation).sum::<f64>() < 25.0, "{regex}");
    }
}

#[test]
fn without_exact_counts_the_same_lengths_have_each_label() {
    for regex in ["(...)*", ".{5,}a", "a*|.{7}", ".*a.*b.*c"] {
        let dfa = language(regex);
        let [exact, quick] = [1000, 1001]
            .map(|greatest| Sampler::new(&dfa, 0..=greatest, &Context::default()).unwrap());
        for label in [true, false] {
            let mut lengths = quick.lengths_with(label);
            lengths.retain(|&length| length <= 1000);
            assert_eq!(exact.lengths_with(label), lengths);
        }
        for ((yes, _), (no, _)) in quick.adversarial(rng()).take(10).tuples() {
            assert!(dfa.accepts(&yes) && !dfa.accepts(&no));
            let agree = |(x, y): &(_, _)| x == y;
            let prefix = yes.iter().zip(&no).take_while(agree).count();
            let suffix = (yes.iter().rev().zip(no.iter().rev()))
                .take_while(agree)
                .count();
            assert!(prefix + suffix + 1 >= yes.len().max(no.len()), "{regex}");
        }
    }
}

#[test]
fn common_labels_need_no_table() {
    // Even rounded counts would take 300 · 3,000 · 32 bytes.
    let dfa = language("(.{300})*.{0,149}a");
    let sampler = Sampler::new(&dfa, 3100..=3100, &tight()).unwrap();
    let mut sample = sampler.balanced(rng()).take(6);
    assert!(sample.all(|(word, label)| dfa.accepts(&word) == label));
}
