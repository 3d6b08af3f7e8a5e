use itertools::Itertools;
use linsep_automata::{Alphabet, Context, Feature, Letter, MinimalDfa, Word};
use linsep_learner::sparse::{self, Features, Learned, Options};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{language, sample};

/// Learns, and checks that the formula and the list of errors are those of the hyperplane.
fn learn(alphabet: &Alphabet, examples: &[(Word, bool)]) -> Learned {
    let learned =
        sparse::learn(alphabet, examples, &Options::default(), &Context::default()).unwrap();
    let wrong = examples
        .iter()
        .positions(|(word, label)| learned.hyperplane.accepts(word) != *label);
    assert_eq!(learned.wrong, wrong.collect_vec());
    if let Some(formula) = &learned.formula {
        assert_eq!(
            language(&formula.to_string(), alphabet.len()),
            dfa(&learned),
            "{formula}"
        );
    }
    learned
}

fn dfa(learned: &Learned) -> MinimalDfa {
    learned.hyperplane.to_dfa(&Context::default()).unwrap()
}

#[track_caller]
fn assert_found(target: &MinimalDfa, examples: &[(Word, bool)]) -> Learned {
    let learned = learn(target.alphabet(), examples);
    assert!(
        dfa(&learned) == *target,
        "learned {:?}",
        learned.formula.map(|formula| formula.to_string())
    );
    learned
}

fn weights(learned: &Learned) -> String {
    let plane = &learned.hyperplane;
    let show = |(word, weight): (_, _)| format!("{weight} {}", plane.alphabet().show(word));
    plane.subsequences().map(show).join(", ")
}

#[test]
fn thresholds_get_the_smallest_weights() {
    for (formula, expected) in [
        ("!abc & !dda", "1 ε, -1 abc, -1 dda"),
        ("abc & dda & cbd", "-2 ε, 1 abc, 1 cbd, 1 dda"),
        ("!(ab | dd) | cdcd", "1 ε, -1 ab, -1 dd, 2 cdcd"),
    ] {
        let target = language(formula, 4);
        assert_eq!(
            weights(&assert_found(&target, &sample(&target, 600, 6..=12))),
            expected
        );
    }
}

#[test]
fn rules_that_are_not_linear_in_their_words_are_found() {
    for formula in ["abc ^ dba", "(aab & cd) | (bb & !dca)"] {
        let target = language(formula, 4);
        assert_found(&target, &sample(&target, 600, 6..=12));
    }
}

#[test]
fn rules_over_factors_are_found() {
    for formula in [
        "starts(a) & !has(b..cc)",
        "ends(ab) | has(cdc)",
        "atleast(2, ab) | atleast(2, cc)",
        "has(aa) ^ has(bc)",
        "is(a..b)",
    ] {
        let target = language(formula, 4);
        assert_found(&target, &sample(&target, 400, 8..=14));
    }
}

#[test]
fn a_factor_wins_over_the_subsequence_that_fits_too() {
    let target = language("!has(abab)", 26);
    let examples = sample(&target, 300, 8..=10);
    assert_found(&target, &examples);
    let options = Options {
        features: Some(Features::Subsequences),
        ..Options::default()
    };
    let learned = sparse::learn(target.alphabet(), &examples, &options, &Context::default());
    assert_eq!(learned.unwrap().formula.unwrap().to_string(), "!abab");
}

#[test]
fn labels_that_motifs_only_sway_get_a_list_of_them_with_their_log_odds() {
    let letters = Alphabet::latin(6);
    let motifs = [("ab", 2.0), ("cd", -1.5), ("ff", 1.0)]
        .map(|(text, weight)| (Feature::repeated(letters.word(text).unwrap(), 1), weight));
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let mut example = || {
        let word = (0..14)
            .map(|_| Letter(rng.random_range(0..6)))
            .collect_vec();
        let present = motifs.iter().filter(|(motif, _)| motif.occurs_in(&word));
        let score: f64 = present.map(|(_, weight)| weight).sum();
        (word, rng.random_bool(1.0 / (1.0 + (0.5 - score).exp())))
    };
    let learned = learn(&letters, &(0..1200).map(|_| example()).collect_vec());
    assert!(learned.is_motif_list && learned.hyperplane.terms().len() < 12);
    for (motif, weight) in motifs {
        let mut terms = learned.hyperplane.terms().iter();
        let (_, found) = terms
            .find(|(term, _)| *term == motif.clone().into())
            .unwrap();
        assert!(
            (found.to_f64().value() - weight).abs() < 0.4,
            "{found} for {weight}"
        );
    }
}

#[test]
fn a_graded_rule_keeps_its_language_and_is_sure_of_it() {
    let target = language("has(aa) ^ bc", 4);
    let examples = sample(&target, 300, 4..=8);
    let options = Options {
        graded: true,
        ..Options::default()
    };
    let learned =
        sparse::learn(target.alphabet(), &examples, &options, &Context::default()).unwrap();
    assert!(dfa(&learned) == target);
    let score = |(word, _): &(Word, _)| learned.hyperplane.score(word).to_f64().value();
    assert!(examples.iter().all(|example| score(example).abs() > 3.0));
}

#[test]
fn the_most_specific_of_the_rules_that_fit_wins() {
    for formula in ["!bacdab", "abcd & efgh"] {
        let target = language(formula, 26);
        let examples = sample(&target, 300, 10..=14);
        assert_found(&target, &examples);
    }
}

#[test]
fn a_source_that_is_not_uniform_is_not_taken_for_the_language() {
    // No word has an `e` before a `d`, and `c` is rare, whatever the label.
    let target = language("ab & !bb", 5);
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut example = || {
        let mut letter = |place: u32| match rng.random_range(0..40) {
            0 => Letter(2),
            1..6 => Letter(0),
            6..11 => Letter(1),
            _ => Letter(3 + place / 6),
        };
        let word = (0..12).map(&mut letter).collect_vec();
        (word.clone(), target.accepts(&word))
    };
    assert_found(&target, &(0..600).map(|_| example()).collect_vec());
}

#[test]
fn wrong_labels_are_borne_and_named() {
    let target = language("(abab | cdc) & !ddd", 4);
    let mut examples = sample(&target, 1000, 8..=14);
    let flipped = (0..1000).step_by(25).collect_vec();
    flipped
        .iter()
        .for_each(|&example| examples[example].1 ^= true);
    assert_eq!(assert_found(&target, &examples).wrong, flipped);
}

#[test]
fn a_large_sample_shows_what_its_first_stage_cannot() {
    let target = language("ab | cdcdc", 8);
    assert_found(&target, &sample(&target, 8000, 8..=10));
}

#[test]
fn a_handful_of_examples_is_fitted() {
    let target = language("a ^ b", 2);
    let words = target.alphabet().words().take(7);
    let examples = words
        .map(|word| (word.clone(), target.accepts(&word)))
        .collect_vec();
    assert_found(&target, &examples);
}

#[test]
fn random_labels_get_nothing_worse_than_the_commoner_label() {
    let target = language("ab", 3);
    let mut examples = sample(&target, 200, 6..=10);
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for _ in 0..8 {
        examples
            .iter_mut()
            .for_each(|(_, label)| *label = rng.random());
        let accepted = examples.iter().filter(|(_, label)| *label).count();
        let wrong = learn(target.alphabet(), &examples).wrong.len();
        assert!(wrong <= accepted.min(200 - accepted));
    }
}

#[test]
fn the_trial_does_not_depend_on_the_held_out_labels() {
    let target = language("ab | cc", 4);
    let mut examples = sample(&target, 300, 4..=8);
    let options = Options {
        held_out: &(40..300).collect_vec(),
        ..Options::default()
    };
    let learn = |examples: &[_]| {
        sparse::learn(target.alphabet(), examples, &options, &Context::default()).unwrap()
    };
    let first = learn(&examples);
    assert!(dfa(&first) == target);
    examples[40..]
        .iter_mut()
        .for_each(|(_, label)| *label ^= true);
    let second = learn(&examples);
    assert_eq!(first.trial.unwrap(), second.trial.unwrap());
    assert_ne!(first.hyperplane, second.hyperplane);
}

#[test]
fn a_label_that_one_word_in_a_hundred_has_is_found() {
    let target = language("abc", 8);
    let mut examples = sample(&target, 2000, 8..=12);
    let mut accepted = 0;
    examples.retain(|(_, label)| {
        accepted += usize::from(*label);
        !label || accepted <= 10
    });
    assert_found(&target, &examples);
}

#[test]
fn it_stops_when_cancelled_and_refuses_what_would_not_fit_in_memory() {
    let target = language("ab", 3);
    let examples = sample(&target, 200, 6..=10);
    let error = |context| {
        sparse::learn(target.alphabet(), &examples, &Options::default(), &context).unwrap_err()
    };
    assert!(!error(Context::default().with_cancel(|| true)).is_limit());
    assert!(error(Context::default().with_max_memory(10_000)).is_limit());
}

#[test]
fn samples_with_nothing_to_learn_give_a_constant() {
    let letters = Alphabet::latin(1);
    let of = |examples: &[(Word, bool)]| learn(&letters, examples).formula.unwrap().to_string();
    assert_eq!(of(&[]), "!ε");
    assert_eq!(of(&[(vec![Letter(0)], true)]), "ε");
    assert_eq!(of(&[(vec![], true), (vec![], false), (vec![], true)]), "ε");
    let no_letters = learn(&Alphabet::default(), &[(vec![], true), (vec![], false)]);
    assert_eq!(no_letters.wrong.len(), 1);
}

#[test]
fn an_unknown_letter_breaks_a_factor_and_is_in_no_feature() {
    let learn = |target: &MinimalDfa, unknown: &[Letter]| {
        let options = Options {
            unknown,
            ..Options::default()
        };
        let examples = sample(target, 300, 6..=10);
        sparse::learn(target.alphabet(), &examples, &options, &Context::default()).unwrap()
    };
    let b = Letter(1);
    let target = language("has(ac) & !dd", 4);
    assert!(dfa(&learn(&target, &[b])) == target);

    let target = language("bb | has(cd)", 4);
    let plane = learn(&target, &[b]).hyperplane;
    let features = plane.terms().iter().flat_map(|(term, _)| term.features());
    let letters = features.flat_map(Feature::letters).collect_vec();
    assert!(!letters.is_empty() && !letters.contains(&&b));

    let all = target.alphabet().letters().collect_vec();
    let plane = learn(&target, &all).hyperplane;
    assert!(plane.subsequences().all(|(word, _)| word.is_empty()));
}

#[test]
fn a_search_that_starts_from_few_negative_examples_gives_log_odds_among_all() {
    let target = language("abc", 8);
    let mut examples = sample(&target, 1000, 6..=8);
    let mut accepted = 0;
    examples.retain(|&(_, label)| {
        accepted += usize::from(label);
        !label || accepted <= 20
    });
    let options = Options {
        graded: true,
        most_negatives: Some(50),
        ..Options::default()
    };
    let context = Context::default();
    let learned = sparse::learn(target.alphabet(), &examples, &options, &context).unwrap();
    assert!(dfa(&learned) == target);
    // Log odds that are fitted to a sample expect as many positive examples as it has.
    let probability = |(word, _): &(Word, bool)| {
        let score = learned.hyperplane.score(word).to_f64().value();
        1.0 / (1.0 + (-score).exp())
    };
    let expected: f64 = examples.iter().map(probability).sum();
    assert!((expected - 20.0).abs() < 0.1, "{expected}");
}
