//! Deciding separability, the layers between two languages, and scoring against a hyperplane.

use itertools::Itertools;
use linsep_automata::{
    Alphabet, Anchors, Context, Dfa, Feature, Letter, MinimalDfa, State, separation,
};
use linsep_learner::Hyperplane;
use linsep_learner::hyperplane::layers_between;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::measure::{once, ratio, row, seconds, table, time};

pub fn run() {
    let context = &Context::default();
    table(
        "separate",
        &[
            "States",
            "Letters",
            "Ends",
            "Separable",
            "Deciding",
            "Weights",
            "Layers",
        ],
    );
    for (states, letters) in [
        (10, 4),
        (30, 4),
        (100, 4),
        (1_000, 4),
        (1_000, 16),
        (1_000, 64),
        (3_000, 4),
    ] {
        for (name, ends) in [("odd and even", [2, 1]), ("one and two", [0, 3])] {
            let [first, second] = ends.map(|end| sparse_dfa(states, letters, end));
            let (witness, deciding) = once(|| separation::witness(&first, &second, context));
            let verdict = witness.map_or(
                "refused",
                |witness| if witness.is_none() { "yes" } else { "no" },
            );
            let (layers, building) =
                once(|| (verdict == "yes").then(|| layers_between(&first, &second, context)));
            let weights = layers.map_or(String::new(), |layers| {
                layers.map_or("refused".into(), |layers| {
                    layers.hyperplane().terms().len().to_string()
                })
            });
            row(&[
                &states,
                &letters,
                &name,
                &verdict,
                &time(deciding),
                &weights,
                &time(building),
            ]);
        }
    }
    scoring();
}

/// A random automaton with about three transitions from a state, some of them back. Its words end in
/// a letter of their own: once (`end` 0), an even or an odd number of times (1, 2), or twice (3).
fn sparse_dfa(states: u32, letters: usize, end: u32) -> MinimalDfa {
    let mut rng = ChaCha8Rng::seed_from_u64(end.into());
    let (once, twice, dead) = (states, states + 1, states + 2);
    let mut table = vec![State::at(dead); (dead as usize + 1) * (letters + 1)];
    let mut rows = table.chunks_mut(letters + 1).collect_vec();
    for state in 0..states {
        let nearby = state.saturating_sub(3)..(state + 8).min(states);
        for to in [
            rng.random_range(nearby.clone()),
            rng.random_range(nearby),
            (state + 1).min(states - 1),
        ] {
            rows[state as usize][rng.random_range(0..letters)] = State::at(to);
        }
    }
    rows[states as usize - 1][letters] = State::at(once);
    rows[once as usize][letters] = State::at(twice);
    rows[twice as usize][letters] = State::at(if matches!(end, 1 | 2) { once } else { dead });
    let accepting = (0..=dead).map(|state| state == [once, twice][end as usize % 2]);
    Dfa::new(
        Alphabet::latin(letters + 1),
        State::at(0),
        accepting.collect(),
        table,
    )
    .minimize()
}

fn scoring() {
    table(
        "Scoring a word",
        &["Terms", "Letters", "Word", "Time", "Term by term"],
    );
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (terms, are_factors, letters, length) in [
        (5, false, 4, 25),
        (20_000, false, 16, 25),
        (150, true, 4, 100),
        (500, true, 5_000, 200),
    ] {
        let mut word = |length| {
            (0..length)
                .map(|_| Letter(rng.random_range(0..letters)))
                .collect_vec()
        };
        let mut feature = || match are_factors {
            true => Feature::new(Anchors::default(), [word(5)]),
            false => word(5).into(),
        };
        let plane = Hyperplane::new(
            Alphabet::latin(letters as usize),
            (0..terms).map(|_| (feature(), 1.into())),
        );
        let words = (0..1_000).map(|_| word(length)).collect_vec();
        let indexed = seconds(|| words.iter().filter(|word| plane.accepts(word)).count());
        let plain = seconds(|| {
            words
                .iter()
                .map(|word| plane.terms_in(word).count())
                .sum::<usize>()
        });
        let name = format!(
            "{terms} {}",
            if are_factors {
                "factors"
            } else {
                "subsequences"
            }
        );
        row(&[
            &name,
            &letters,
            &length,
            &time(indexed / 1e3),
            &ratio(plain, indexed),
        ]);
    }
}
