//! Deciding separability, the weights between two languages, and scoring against a hyperplane.

use itertools::Itertools;
use linsep::Language;
use linsep_automata::{
    Alphabet, Anchors, Context, Dfa, Feature, Letter, MinimalDfa, State, separation,
};
use linsep_learner::Hyperplane;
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
            "With the weights",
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
            let (count, building) = once(|| (verdict == "yes").then(|| weights(&first, &second)));
            let weights = count.map_or(String::new(), |count| {
                count.map_or("refused".into(), |count| count.to_string())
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
    random_pairs();
    scoring();
}

/// The number of weights that `separate` gives, unless they pass a limit.
fn weights(first: &Dfa, second: &Dfa) -> Option<usize> {
    let [first, second] = [first, second].map(|dfa| Language::from(dfa.clone()));
    let answer = linsep::separate(&first, &second, &Context::default()).ok()?;
    Some(answer.hyperplane()?.ok()?.terms().len())
}

fn random_pairs() {
    table(
        "separate on random separable pairs: median / most",
        &[
            "States",
            "Pairs",
            "With weights",
            "With at most 25",
            "Weights",
            "Time",
        ],
    );
    for (states, count) in [(20, 60), (50, 30), (100, 12), (500, 6)] {
        let pairs = separable_pairs(states).take(count);
        let (counts, times): (Vec<_>, Vec<_>) = pairs
            .map(|[first, second]| once(|| weights(&first, &second)))
            .unzip();
        let counts = counts.into_iter().flatten().sorted().collect_vec();
        let spread = counts.last().map_or(String::new(), |most| {
            format!("{} / {most}", counts[counts.len() / 2])
        });
        let times = times.into_iter().sorted_by(f64::total_cmp).collect_vec();
        row(&[
            &states,
            &count,
            &counts.len(),
            &counts.partition_point(|&count| count <= 25),
            &spread,
            &format!("{} / {}", time(times[count / 2]), time(times[count - 1])),
        ]);
    }
}

/// Separable pairs over 4, 8 and 16 letters by turns, whose sides have from half of `states` to all.
/// A state has about 2.5 transitions, to the next eight states or, one in five, to the last four.
fn separable_pairs(states: u32) -> impl Iterator<Item = [MinimalDfa; 2]> {
    let mut rng = ChaCha8Rng::seed_from_u64(states.into());
    let mut random = move |letters: usize| {
        let dead = states - 1;
        let mut table = vec![State::at(dead); states as usize * letters];
        for (state, row) in (0..dead).zip(table.chunks_mut(letters)) {
            for _ in 0..rng.random_range(2..=3) {
                let to = match rng.random_bool(0.2) {
                    true => rng.random_range(state.saturating_sub(3)..=state),
                    false => rng.random_range(state + 1..=(state + 8).min(dead)),
                };
                row[rng.random_range(0..letters)] = State::at(to);
            }
        }
        let accepting = (0..states).map(|state| state < dead && rng.random_bool(0.2));
        Dfa::new(
            Alphabet::latin(letters),
            State::at(0),
            accepting.collect(),
            table,
        )
        .minimize()
    };
    let is_wanted = move |pair: &[MinimalDfa; 2]| {
        let witness = || separation::witness(&pair[0], &pair[1], &Context::default());
        (pair
            .iter()
            .all(|dfa| 2 * dfa.state_count() >= states as usize))
            && matches!(witness(), Ok(None))
    };
    [4, 8, 16].into_iter().cycle().filter_map(move |letters| {
        let mut tries = (0..100).map(|_| [random(letters), random(letters)]);
        tries.find(is_wanted)
    })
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
