//! Code lengths: the nats that it takes to name subsequences.
//!
//! Rules tend to be about a few letters of a large alphabet, so a letter is cheaper once it has
//! been used: after m letters of which u were this one, it takes ln((m + α)/(u + α/|Σ|)) nats. A
//! rule without that tendency pays no more than the uniform code asks.

use itertools::Itertools;
use linsep_automata::Letter;

use super::constants::{CONCENTRATION, LENGTH_NATS};
use super::data::Data;

/// The code length of all the letters of a rule.
pub(super) fn of_letters(data: &Data, letters: impl Iterator<Item = Letter>) -> f64 {
    let alphabet = data.letters as f64;
    let sorted = letters.sorted_unstable().collect_vec();
    let earlier_uses = sorted.chunk_by(Letter::eq).flat_map(|run| 0..run.len());
    let surprise = |(seen, uses): (usize, usize)| {
        ((seen as f64 + CONCENTRATION) / (uses as f64 + CONCENTRATION / alphabet)).ln()
    };
    let adaptive: f64 = earlier_uses.enumerate().map(surprise).sum();
    let length = sorted.len() as f64;
    data.penalty * (adaptive.min(length * alphabet.max(1.0).ln()) + length * LENGTH_NATS)
}

/// A quick estimate of what one more subsequence adds to that.
pub(super) struct Estimate {
    used: Vec<bool>,
    old_letter: f64,
    new_letter: f64,
}

impl Estimate {
    pub fn new(data: &Data, letters: impl Iterator<Item = Letter>) -> Self {
        let mut used = vec![false; data.letters];
        letters.for_each(|letter| used[letter.index()] = true);
        let likely = used.iter().filter(|&&used| used).count().max(3);
        let among = |choices: usize| data.penalty * ((choices as f64).ln() + LENGTH_NATS);
        Self {
            old_letter: among(likely.min(data.letters)),
            new_letter: among(data.letters),
            used,
        }
    }

    pub fn of(&self, word: &[Letter]) -> f64 {
        let code = |(place, letter): (usize, &Letter)| {
            let is_old = self.used[letter.index()] || word[..place].contains(letter);
            if is_old {
                self.old_letter
            } else {
                self.new_letter
            }
        };
        word.iter().enumerate().map(code).sum()
    }
}
