//! The forbidden learner on lexicons with exceptions.

use itertools::Itertools;
use linsep_automata::{Alphabet, Context, Feature, FeatureParts, Letter, Word};
use linsep_learner::forbidden::{Pieces, WeightedConstraints, learn_with_exceptions};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const CONTEXT: &Context = &Context::new();

fn learn(letters: usize, words: &[Word], pieces: &Pieces) -> WeightedConstraints {
    learn_with_exceptions(&Alphabet::latin(letters), words, pieces, 1, CONTEXT).unwrap()
}

/// E for `feature`, by running the model of letters beside the feature's automaton. In the model, 3 is
/// both the start and the end.
fn expected(feature: &Feature, words: &[Word], is_unigram: bool) -> f64 {
    let mut counts = [[0.0; 4]; 4];
    for word in words {
        let marked = itertools::chain!([3], word.iter().map(|letter| letter.index()), [3]);
        for (from, to) in marked.tuple_windows() {
            let rows = if is_unigram { 0..4 } else { from..from + 1 };
            rows.for_each(|row| counts[row][to] += 1.0);
        }
    }
    let dfa = feature.to_dfa(&Alphabet::latin(3), CONTEXT).unwrap();
    let (mut running, mut expected) = (vec![((3, dfa.start()), 1.0)], 0.0);
    for length in 0..=words.iter().map(Vec::len).max().unwrap() {
        let (mut next, mut accepted, mut ended) = (Vec::new(), 0.0, 0.0);
        for ((last, state), chance) in running {
            let step = |to: usize| chance * counts[last][to] / counts[last].iter().sum::<f64>();
            ended += step(3);
            if dfa.is_accepting(state) {
                accepted += step(3);
            }
            let letters = (0..3).filter(|&to| step(to) > 0.0);
            next.extend(letters.map(|to| ((to, dfa.run(state, &[Letter(to as u32)])), step(to))));
        }
        for _ in words.iter().filter(|word| word.len() == length) {
            expected += accepted / ended;
        }
        running = next
            .into_iter()
            .into_grouping_map()
            .sum()
            .into_iter()
            .collect();
    }
    expected
}

#[test]
fn the_counts_and_the_weights_are_those_of_their_definitions() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut longer_than_pairs = 0;
    for case in 0..12 {
        let kind = [Pieces::subsequences, Pieces::factors][case % 2];
        let tier = (case % 3 == 0).then(|| vec![Letter(0), Letter(2)]);
        let pieces = Pieces {
            tier,
            ..kind(2 + case / 4)
        };
        let mut word = |_| {
            (0..rng.random_range(0..7))
                .map(|_| Letter(rng.random_range(0..3)))
                .collect()
        };
        let words: Vec<Word> = (0..40).map(&mut word).collect();
        for one in learn(3, &words, &pieces).constraints {
            let feature = &one.feature;
            let observed = words.iter().filter(|word| feature.occurs_in(word)).count();
            let is_pair = match feature.parts() {
                FeatureParts::Factors { anchors, .. } => {
                    feature.letters().len() + usize::from(anchors.start) + usize::from(anchors.end)
                        == 2
                }
                _ => false,
            };
            let expected = expected(feature, &words, is_pair);
            assert_eq!(one.observed, observed);
            assert!((one.expected - expected).abs() < 1e-6, "{one:?} {expected}");
            let weight = ((observed as f64 + 1.0) / (expected + 1.0)).ln();
            assert!(weight < 0.0 && (one.weight.to_f64().value() - weight).abs() < 1e-3);
            longer_than_pairs += usize::from(feature.letters().len() > 2);
        }
    }
    assert!(longer_than_pairs > 20, "{longer_than_pairs}");
}

/// Syllables of a consonant and a vowel. The vowels are all of 0 and 1, or all of 2 and 3. In an
/// exception, one is from the other pair.
fn harmonic_word(rng: &mut ChaCha8Rng, is_exception: bool) -> Word {
    let (syllables, pair) = (rng.random_range(2..5), rng.random_range(0..2));
    let odd = is_exception.then(|| rng.random_range(0..syllables));
    let syllable = |at| {
        let pair = if odd == Some(at) { 1 - pair } else { pair };
        [rng.random_range(4..9), 2 * pair + rng.random_range(0..2)].map(Letter)
    };
    (0..syllables).flat_map(syllable).collect()
}

#[test]
fn harmony_is_found_with_or_without_exceptions() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let kinds = [
        Pieces::subsequences(2),
        Pieces::factors(2),
        Pieces::factors(3),
    ];
    for (kind, exceptions) in kinds.into_iter().cartesian_product([0, 30, 100]) {
        let tier = Some((0..4).map(Letter).collect());
        let words = (0..1000)
            .map(|at| harmonic_word(&mut rng, at < exceptions))
            .collect_vec();
        let plane = learn(
            9,
            &words,
            &Pieces {
                tier,
                ..kind.clone()
            },
        )
        .hyperplane;
        for is_exception in [false, true].repeat(50) {
            let word = harmonic_word(&mut rng, is_exception);
            assert_eq!(
                plane.accepts(&word),
                !is_exception,
                "{kind:?} {exceptions} {word:?}"
            );
        }
    }
}

#[test]
fn a_lexicon_without_constraints_is_accepted() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut word = |_| {
        (0..rng.random_range(3..9))
            .map(|_| Letter(rng.random_range(0..6)))
            .collect()
    };
    let words: Vec<Word> = (0..1000).map(&mut word).collect();
    for pieces in [Pieces::subsequences(2), Pieces::factors(2)] {
        // The seventh letter is in no word.
        let plane = learn(7, &words, &pieces).hyperplane;
        assert!(words.iter().filter(|word| plane.accepts(word)).count() >= 990);
        assert!(!plane.accepts(&[0, 6, 1].map(Letter)));
    }
}

#[test]
fn the_lengths_of_the_words_are_no_constraint_on_their_letters() {
    // Two or three syllables, with any vowels.
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let mut word = |_| {
        let syllables = 0..rng.random_range(2..=3);
        let syllable = |_| [rng.random_range(3..7), rng.random_range(0..3)].map(Letter);
        syllables.flat_map(syllable).collect()
    };
    let words: Vec<Word> = (0..3000).map(&mut word).collect();
    for kind in [Pieces::subsequences(3), Pieces::factors(3)] {
        let tier = Some((0..3).map(Letter).collect());
        let found = learn(7, &words, &Pieces { tier, ..kind }).constraints;
        let is_near = |observed: usize, expected: f64| observed as f64 > 0.6 * expected;
        assert!(
            found.iter().all(|one| is_near(one.observed, one.expected)),
            "{found:?}"
        );
    }
}

#[test]
fn long_words_cost_little_more_than_their_pieces() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let word = |length| {
        (0..length)
            .map(|_| Letter(rng.random_range(0..10)))
            .collect()
    };
    let words: Vec<Word> = [5, 9, 20, 200].map(word).into();
    // A product of series for each of the 1,000 subsequences would take 10⁷ steps.
    let context = Context::new().with_budget(8_000_000);
    let (letters, pieces) = (Alphabet::latin(10), Pieces::subsequences(3));
    let found = learn_with_exceptions(&letters, &words, &pieces, 1, &context).unwrap();
    assert!(
        found
            .constraints
            .iter()
            .all(|one| (1.0..=4.0).contains(&one.expected))
    );
}
