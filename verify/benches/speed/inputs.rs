//! Seeded automata and formulas of any size.

use itertools::Itertools;
use linsep_automata::{Alphabet, Context, Dfa, Formula, Letter, State};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Every transition and verdict uniform.
pub fn random_dfa(states: usize, letters: usize) -> Dfa {
    let mut rng = ChaCha8Rng::seed_from_u64(states as u64);
    let accepting = (0..states).map(|_| rng.random()).collect();
    let table = (0..states * letters)
        .map(|_| State::at(rng.random_range(0..states as u32)))
        .collect();
    Dfa::new(Alphabet::latin(letters), State::at(0), accepting, table)
}

/// The words with the first `length` letters of abab… and of cdcd… as subsequences: (length + 1)² states.
pub fn grid(length: u32) -> Dfa {
    let alphabet = Alphabet::latin(4);
    let ideal = |first: u32| {
        Dfa::shuffle_ideal(
            &alphabet,
            &(0..length)
                .map(|place| Letter(first + place % 2))
                .collect_vec(),
        )
    };
    ideal(0)
        .product(&ideal(2), |x, y| x && y, &Context::default())
        .expect("within the limit")
}

/// The shuffle ideal of one random word.
pub fn chain(states: usize, letters: usize) -> Dfa {
    let mut rng = ChaCha8Rng::seed_from_u64(states as u64);
    let word = (1..states)
        .map(|_| Letter(rng.random_range(0..letters as u32)))
        .collect_vec();
    Dfa::shuffle_ideal(&Alphabet::latin(letters), &word)
}

/// A [`chain`] whose last letter must come first after the others: a fork as deep as can be.
pub fn forked_chain(states: usize) -> Dfa {
    let chain = chain(states - 2, 2);
    let [yes, no] = [states - 2, states - 1].map(|state| State::at(state as u32));
    let rows = chain
        .states()
        .take(states - 3)
        .flat_map(|state| chain.row(state).to_vec());
    let accepting = (0..states).map(|state| state == yes.index()).collect();
    Dfa::new(
        chain.alphabet().clone(),
        State::at(0),
        accepting,
        rows.chain([yes, no, yes, yes, no, no]).collect(),
    )
}

/// `atoms` random words of 2 to `longest` letters under random connectives.
pub fn random_formula(
    rng: &mut ChaCha8Rng,
    letters: usize,
    atoms: usize,
    longest: usize,
) -> Formula {
    let alphabet = Alphabet::latin(letters);
    let mut parts = Vec::new();
    for _ in 0..atoms {
        let word = (0..rng.random_range(2..=longest))
            .map(|_| Letter(rng.random_range(0..letters as u32)))
            .collect_vec();
        parts.push(format!(
            "{}{}",
            if rng.random() { "!" } else { "" },
            Formula::atom(&alphabet, word)
        ));
    }
    while parts.len() > 1 {
        let [left, right] = [(); 2].map(|()| parts.swap_remove(rng.random_range(0..parts.len())));
        parts.push(format!(
            "({left} {} {right})",
            ["&", "|", "^"][rng.random_range(0..3)]
        ));
    }
    Formula::parse_over(&parts[0], Some(&alphabet), alphabet.spelling())
        .expect("a well-formed formula")
}
