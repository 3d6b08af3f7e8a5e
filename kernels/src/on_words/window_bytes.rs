//! Counts the pairs of windows of two words by their distance, on a register of diagonals at once.
//!
//! A byte holds the matches of one pair of windows. When both windows move on by a letter, it gains
//! the match of the letters that enter, and loses that of the letters that leave. The lanes of a
//! register compare one window of x with consecutive windows of y.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use linsep_base::{Meter, Result};

use crate::letter::{BLANK_Y, WordPair, is_blank};
use crate::plan::simd::REGISTER_BYTES;

/// The distances that one pass counts, each in a register of its own.
const DISTANCES: usize = 5;
/// Set in the matches of a window that overhangs y, which then equal no count that is looked for.
const OVERHANGS: u8 = 0x80;

/// Whether the letters and the matches fit in bytes. The two greatest bytes are the blanks.
pub(super) fn fit((x, y): WordPair<'_>, length: usize) -> bool {
    let fits = |all, &letter: &u32| all & (letter < u32::from(BLANK_Y as u8) || is_blank(letter));
    length < usize::from(OVERHANGS) && x.iter().fold(true, fits) && y.iter().fold(true, fits)
}

/// Adds to `counts[d]` the pairs of windows at the distance d. The words [`fit`], and each has a
/// window.
pub(super) fn add_distances(
    (x, y): WordPair<'_>,
    length: usize,
    counts: &mut [u64],
    meter: &mut Meter,
) -> Result<()> {
    let mut letters = vec![BLANK_Y as u8; y.len() + 2 * REGISTER_BYTES];
    for (byte, &letter) in letters[REGISTER_BYTES..].iter_mut().zip(y) {
        *byte = letter as u8;
    }
    let mut overhangs = vec![OVERHANGS; letters.len()];
    overhangs[REGISTER_BYTES..][..=y.len() - length].fill(0);
    let words = PaddedPair {
        x,
        letters: &letters,
        overhangs: &overhangs,
        length,
        is_one_word: std::ptr::eq(x, y),
    };
    for (pass, counts) in counts.chunks_mut(DISTANCES).enumerate() {
        let most_matches = (length - pass * DISTANCES) as u8;
        let found = dispatch!(Level::new(), simd => words.count(simd, most_matches, meter))?;
        // A word against itself is symmetric, so only the diagonals above the main one were counted.
        for (count, found) in counts.iter_mut().zip(found) {
            *count += found << u8::from(words.is_one_word);
        }
    }
    if words.is_one_word {
        counts[0] += x.windows(length).len() as u64;
    }
    Ok(())
}

struct PaddedPair<'a> {
    x: &'a [u32],
    /// The letters of y, with [`REGISTER_BYTES`] blanks at each end.
    letters: &'a [u8],
    /// For each place of `letters`, [`OVERHANGS`] unless a window of y starts there.
    overhangs: &'a [u8],
    length: usize,
    is_one_word: bool,
}

impl PaddedPair<'_> {
    /// The numbers of pairs with `most_matches` matches, with one fewer, and so on.
    #[inline(always)]
    fn count<S: Simd>(
        &self,
        simd: S,
        most_matches: u8,
        meter: &mut Meter,
    ) -> Result<[u64; DISTANCES]> {
        let (lanes, length) = (S::u8s::LEN, self.length);
        let (zero, one) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, 1));
        let mut wanted = [zero; DISTANCES];
        for (fewer, matches) in wanted.iter_mut().enumerate() {
            *matches = S::u8s::splat(simd, most_matches.wrapping_sub(fewer as u8));
        }
        // The last starts of windows. Lane 0 pairs the start i in x with the start i + shift in y.
        let last_of_x = (self.x.len() - length) as isize;
        let last_of_y = (self.letters.len() - 2 * REGISTER_BYTES - length) as isize;
        let least_shift = if self.is_one_word { 1 } else { -last_of_x };
        let mut totals = [0; DISTANCES];
        for shift in (least_shift..=last_of_y).step_by(lanes) {
            let first = (1 - shift - lanes as isize).max(0) as usize;
            let end = last_of_x.min(last_of_y - shift) as usize + 1;
            meter.work([lanes, end - first])?;
            let offset = (REGISTER_BYTES + first).wrapping_add_signed(shift);
            let (x, letters) = (&self.x[first..], &self.letters[offset..]);
            let overhangs = &self.overhangs[offset..];
            let mut matches = zero;
            for place in 0..length - 1 {
                matches += equal(simd, x[place], &letters[place..], (one, zero));
            }
            // A byte can count 255 pairs.
            for run in (0..end - first).step_by(u8::MAX.into()) {
                let mut found = [zero; DISTANCES];
                for start in run..(end - first).min(run + usize::from(u8::MAX)) {
                    let last = start + length - 1;
                    matches += equal(simd, x[last], &letters[last..], (one, zero));
                    let counted = matches | S::u8s::from_slice(simd, &overhangs[start..][..lanes]);
                    for (found, &wanted) in found.iter_mut().zip(&wanted) {
                        *found += counted.simd_eq(wanted).select(one, zero);
                    }
                    matches -= equal(simd, x[start], &letters[start..], (one, zero));
                }
                for (total, found) in totals.iter_mut().zip(found) {
                    let sum: u16 = found.as_slice().iter().map(|&lane| u16::from(lane)).sum();
                    *total += u64::from(sum);
                }
            }
        }
        Ok(totals)
    }
}

/// `one` in each lane where `letters` has `letter`, and `zero` in the others.
#[inline(always)]
fn equal<S: Simd>(simd: S, letter: u32, letters: &[u8], (one, zero): (S::u8s, S::u8s)) -> S::u8s {
    let letters = S::u8s::from_slice(simd, &letters[..S::u8s::LEN]);
    let is_equal = letters.simd_eq(S::u8s::splat(simd, letter as u8));
    is_equal.select(one, zero)
}
