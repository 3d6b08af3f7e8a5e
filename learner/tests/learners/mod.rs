//! The sparse learner, the SVM, the forbidden learner, and the planar learner among outliers.

mod exceptions;
mod forbidden;
mod outliers;
mod sparse;
mod sparse_tiers;
mod svm;
mod svm_choice;

use std::ops::RangeInclusive;

use linsep_automata::sample::Sampler;
use linsep_automata::{Alphabet, Context, Dfa, Formula, MinimalDfa, Word};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

fn language(formula: &str, letters: usize) -> MinimalDfa {
    let alphabet = Alphabet::latin(letters);
    let formula = Formula::parse_over(formula, Some(&alphabet), alphabet.spelling()).unwrap();
    formula.to_dfa(&Context::default()).unwrap()
}

fn sample(dfa: &Dfa, count: usize, lengths: RangeInclusive<usize>) -> Vec<(Word, bool)> {
    let sampler = Sampler::new(dfa, lengths, &Context::default()).unwrap();
    sampler
        .balanced(ChaCha8Rng::seed_from_u64(7))
        .take(count)
        .collect()
}
