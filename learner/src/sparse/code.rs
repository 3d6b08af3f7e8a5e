//! Code lengths: the nats that it takes to name features.
//!
//! Rules tend to be about a few letters of a large alphabet, so a letter is cheaper once it has
//! been used: after m letters of which u were this one, it takes ln((m + α)/(u + α/|Σ|)) nats. A
//! rule without that tendency pays no more than the uniform code asks.

use std::rc::Rc;

use itertools::Itertools;
use linsep_automata::Letter;

use super::constants::{CONCENTRATION, COUNT_NATS, FACTORS_NATS, LENGTH_NATS, SHAPE_NATS};
use super::data::{Column, Data};
use super::pattern::Pattern;

/// The code length of all the features of a rule.
pub(super) fn of_features(data: &Data, features: &[Rc<Column>]) -> f64 {
    let patterns = features.iter().map(|feature| &feature.pattern);
    let letters = patterns
        .clone()
        .flat_map(|pattern| pattern.letters.iter().copied());
    let shapes: f64 = patterns.map(of_shape).sum();
    let family = if shapes > 0.0 && data.features.is_none() {
        FACTORS_NATS
    } else {
        0.0
    };
    data.penalty * (of_letters(data, letters) + shapes + family)
}

/// The nats for its anchors, its count and the places of its gaps. A subsequence has none.
fn of_shape(pattern: &Pattern) -> f64 {
    let (anchors, (tight, gaps)) = (pattern.anchors(), pattern.inner_joints());
    let marks = u32::from(anchors.start) + u32::from(anchors.end) + u32::from(tight > 0);
    let marks = marks + tight.min(gaps) + u32::from(pattern.times > 1);
    SHAPE_NATS * f64::from(marks) + COUNT_NATS * f64::from(pattern.times - 1)
}

fn of_letters(data: &Data, letters: impl Iterator<Item = Letter>) -> f64 {
    let alphabet = data.letters as f64;
    let sorted = letters.sorted_unstable().collect_vec();
    let earlier_uses = sorted.chunk_by(Letter::eq).flat_map(|run| 0..run.len());
    let surprise = |(seen, uses): (usize, usize)| {
        ((seen as f64 + CONCENTRATION) / (uses as f64 + CONCENTRATION / alphabet)).ln()
    };
    let adaptive: f64 = earlier_uses.enumerate().map(surprise).sum();
    let length = sorted.len() as f64;
    adaptive.min(length * alphabet.max(1.0).ln()) + length * LENGTH_NATS
}

/// A quick estimate of what one more feature adds to that.
pub(super) struct Estimate {
    used: Vec<bool>,
    old_letter: f64,
    new_letter: f64,
    penalty: f64,
}

impl Estimate {
    pub fn new(data: &Data, features: &[Rc<Column>]) -> Self {
        let mut used = vec![false; data.letters];
        let letters = features.iter().flat_map(|feature| &feature.pattern.letters);
        letters.for_each(|letter| used[letter.index()] = true);
        let likely = used.iter().filter(|&&used| used).count().max(3);
        let among = |choices: usize| data.penalty * ((choices as f64).ln() + LENGTH_NATS);
        Self {
            old_letter: among(likely.min(data.letters)),
            new_letter: among(data.letters),
            used,
            penalty: data.penalty,
        }
    }

    pub fn of(&self, pattern: &Pattern) -> f64 {
        self.of_letters(&pattern.letters) + self.penalty * of_shape(pattern)
    }

    pub fn of_letters(&self, word: &[Letter]) -> f64 {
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
