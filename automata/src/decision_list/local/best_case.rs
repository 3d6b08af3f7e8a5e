//! A subsequence of a given word that some words of a sample have and others lack.
//!
//! The *gain* of a subsequence is the weight of the wanted words that have it, less a multiple of the
//! weight of the unwanted words that have it. A beam search appends one letter at a time. That can
//! only lose words, so the weight of the wanted words bounds the gain of all that a prefix can become.

use linsep_base::Result;
use rand::{Rng, RngExt};
use rustc_hash::FxHashMap;

use super::sample::{Cursor, STEPS_PER_CURSOR, Sample};
use crate::{Letter, Meter, Word};

/// The prefixes of one length that are kept.
const BEAM_WIDTH: usize = 8;
/// A guess at the share of the unwanted words that are left after one more letter.
const SURVIVAL: f64 = 0.6;
/// The steps charged for trying a letter, beside those for the cursors.
const STEPS_PER_LETTER: usize = 40;

/// The start of a subsequence, and the words that have it.
#[derive(Clone)]
struct Prefix {
    letters: Word,
    /// The letters of the given word that it has used up.
    used: usize,
    wanted: Vec<Cursor>,
    unwanted: Vec<Cursor>,
}

/// A letter to append to a prefix of the beam.
struct Extension {
    prefix: usize,
    /// Where the letter is in the given word.
    place: usize,
    wanted_weight: i64,
    /// A guess at the gain that it leads to.
    promise: f64,
}

/// A subsequence of `word` with a high gain. Among equals it is a short one, chosen at random.
/// An unwanted word counts `caution` times.
pub(super) fn best_subsequence(
    word: &[Letter],
    [wanted, unwanted]: [Vec<Cursor>; 2],
    caution: i64,
    sample: &Sample,
    rng: &mut impl Rng,
    meter: &mut Meter,
) -> Result<Word> {
    let (mut best, mut best_gain) = (
        Word::new(),
        Cursor::total_weight(&wanted) - caution * Cursor::total_weight(&unwanted),
    );
    let mut beam = vec![Prefix {
        letters: Word::new(),
        used: 0,
        wanted,
        unwanted,
    }];
    let mut extensions = Vec::new();
    // For each place, how much of the word must be used up for its letter to be next matched there.
    let mut after_last = FxHashMap::default();
    let earliest: Vec<_> = (word.iter().zip(1..))
        .map(|(letter, end)| after_last.insert(letter, end).unwrap_or(0))
        .collect();
    while !beam.is_empty() {
        // The subsequences of this length that have the best gain.
        let mut ties = 0;
        for (number, prefix) in beam.iter().enumerate() {
            meter.work([word.len() - prefix.used])?;
            for (place, &letter) in word.iter().enumerate().skip(prefix.used) {
                if prefix.used < earliest[place] {
                    continue;
                }
                meter.work([STEPS_PER_LETTER + STEPS_PER_CURSOR * prefix.wanted.len()])?;
                let wanted_weight = sample.weight_with(letter, &prefix.wanted);
                if wanted_weight < best_gain || wanted_weight == best_gain && ties == 0 {
                    continue;
                }
                meter.work([prefix.unwanted.len(), STEPS_PER_CURSOR])?;
                let unwanted_weight = caution * sample.weight_with(letter, &prefix.unwanted);
                let gain = wanted_weight - unwanted_weight;
                if gain > best_gain || gain == best_gain && ties > 0 {
                    ties = if gain > best_gain { 1 } else { ties + 1 };
                    if rng.random_ratio(1, ties) {
                        (best, best_gain) = ([&prefix.letters[..], &[letter]].concat(), gain);
                    }
                }
                let letters_left = (word.len() - place - 1).min(30) as i32;
                if letters_left > 0 {
                    let staying = unwanted_weight as f64 * SURVIVAL.powi(letters_left);
                    extensions.push(Extension {
                        prefix: number,
                        place,
                        wanted_weight,
                        promise: wanted_weight as f64 - staying,
                    });
                }
            }
        }
        extensions.retain(|extension| extension.wanted_weight > best_gain);
        extensions.sort_by(|x, y| y.promise.total_cmp(&x.promise));
        let extend = |extension: Extension| {
            let (mut prefix, letter) = (beam[extension.prefix].clone(), word[extension.place]);
            let cursors = prefix.wanted.len() + prefix.unwanted.len();
            meter
                .work([4 * STEPS_PER_LETTER + STEPS_PER_CURSOR * cursors + prefix.letters.len()])?;
            prefix.letters.push(letter);
            prefix.used = extension.place + 1;
            sample.advance(letter, &mut prefix.wanted);
            sample.advance(letter, &mut prefix.unwanted);
            Ok(prefix)
        };
        beam = extensions
            .drain(..)
            .take(BEAM_WIDTH)
            .map(extend)
            .collect::<Result<_>>()?;
    }
    Ok(best)
}
