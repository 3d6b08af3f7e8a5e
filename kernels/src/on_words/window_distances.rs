//! Counts the pairs of windows of two words by their distance: the number of places where they
//! differ.

use dashu_int::UBig;
use linsep_base::{Meter, Result};

use super::corpus::Corpus;
use super::window_bytes;
use crate::letter::{WordPair, is_blank};
use crate::number::wide::Wide;
use crate::plan::job::Job;
use crate::prepaid::prepaid;

/// Which pairs of windows a kernel counts.
#[derive(Clone, Copy)]
pub(crate) struct WindowShape {
    /// The letters in a window.
    pub length: usize,
    /// The greatest distance at which a pair weighs anything. It is at most the length.
    pub radius: usize,
    /// Whether a window with an unknown letter is left out. If not, that letter differs from any
    /// other.
    pub skips_unknown: bool,
}

impl WindowShape {
    /// The parts of `word` that the windows lie in.
    pub fn stretches(self, word: &[u32]) -> impl Iterator<Item = &[u32]> {
        let parts = word.split(move |&letter| self.skips_unknown && is_blank(letter));
        parts.filter(move |part| part.len() >= self.length)
    }

    /// The number of pairs of windows at each distance up to the radius. It is empty if there is no
    /// pair. O(|x|·|y|).
    pub fn distances(self, (x, y): WordPair<'_>, meter: &mut Meter) -> Result<Vec<u64>> {
        let in_x: Vec<_> = self.stretches(x).collect();
        let in_y: Vec<_> = self.stretches(y).collect();
        if in_x.is_empty() || in_y.is_empty() {
            return Ok(Vec::new());
        }
        // The diagonals of one pair of stretches at a time.
        meter.hold([x.len() + y.len(), size_of::<i32>()])?;
        let mut counts = vec![0; self.radius + 1];
        for x in in_x {
            for y in &in_y {
                add_distances((x, y), self, &mut counts, meter)?;
            }
        }
        Ok(counts)
    }
}

/// A kernel on windows in floating point.
pub(crate) struct DistanceWeights {
    pub shape: WindowShape,
    /// The weight of a pair of windows by its distance.
    pub weights: Vec<Wide>,
}

impl DistanceWeights {
    /// One entry of a Gram matrix.
    pub fn value(&self, corpus: &Corpus, row: usize, column: usize, job: Job<'_>) -> Result<Wide> {
        job.entry(|meter| {
            let mut sum = Wide::ZERO;
            for x in corpus.strands(row) {
                let counts = self.shape.distances((x, corpus.column(column)), meter)?;
                for (&count, &weight) in counts.iter().zip(&self.weights) {
                    sum = sum + weight * (count as f64).into();
                }
            }
            Ok(sum)
        })
    }
}

/// Adds to `counts[d]` the pairs of windows at the distance d. Both words have at least one window.
fn add_distances(
    words: WordPair<'_>,
    shape: WindowShape,
    counts: &mut [u64],
    meter: &mut Meter,
) -> Result<()> {
    if window_bytes::fit(words, shape.length) {
        meter.work([words.0.len(), words.1.len()])?;
        return window_bytes::add_distances(words, shape.length, counts, &mut prepaid(meter));
    }
    near_pairs(words, shape, &mut Vec::new(), meter, |_, pairs| {
        pairs.iter().for_each(|&(_, at)| counts[at] += 1);
        Ok(())
    })
}

/// Calls `visit` with the start of each window of x, and with the start and the distance of each
/// window of y within the radius of it. `pairs` is scratch space. Both words have at least one
/// window, and an unknown letter differs from any other.
///
/// With M(i, j) the matches of the windows that end at xᵢ and yⱼ, and p the length,
/// M(i, j) = M(i − 1, j − 1) + [xᵢ = yⱼ] − [xᵢ₋ₚ = yⱼ₋ₚ]. So one number for each diagonal is
/// enough.
pub(crate) fn near_pairs(
    (x, y): WordPair<'_>,
    WindowShape { length, radius, .. }: WindowShape,
    pairs: &mut Vec<(usize, usize)>,
    meter: &mut Meter,
    mut visit: impl FnMut(usize, &[(usize, usize)]) -> Result<()>,
) -> Result<()> {
    const CHUNK: usize = 8;
    meter.work([x.len(), y.len()])?;
    let mut paid = prepaid(meter);
    let mut diagonals = vec![0i32; x.len() + y.len()];
    // The fewest matches of a near pair.
    let least = (length - radius) as i32;
    for (i, &letter) in x.iter().enumerate() {
        paid.work([y.len()])?;
        let row = &mut diagonals[x.len() - i..][..y.len()];
        for (matches, &other) in row.iter_mut().zip(y) {
            *matches += i32::from(other == letter);
        }
        if let Some(&leaving) = i.checked_sub(length).map(|place| &x[place]) {
            for (matches, &other) in row[length..].iter_mut().zip(y) {
                *matches -= i32::from(other == leaving);
            }
        }
        if i + 1 < length {
            continue;
        }
        pairs.clear();
        let mut gather = |first: usize, chunk: &[i32]| {
            let near = (first..).zip(chunk).filter(|&(_, &found)| found >= least);
            pairs.extend(near.map(|(start, &found)| (start, length - found as usize)));
        };
        // Near pairs are rare, so look for them a register at a time.
        let (chunks, rest) = row[length - 1..].as_chunks::<CHUNK>();
        for (number, chunk) in chunks.iter().enumerate() {
            if (chunk.iter()).fold(false, |any, &found| any | (found >= least)) {
                gather(number * CHUNK, chunk);
            }
        }
        gather(chunks.len() * CHUNK, rest);
        visit(i + 1 - length, pairs)?;
    }
    Ok(())
}

/// The ways to choose `k` of `n` things.
pub(crate) fn binomial(n: usize, k: usize, meter: &mut Meter) -> Result<UBig> {
    let Some(k) = n.checked_sub(k).map(|others| others.min(k)) else {
        return Ok(UBig::ZERO);
    };
    meter.work([k + 1, k + 16])?;
    Ok((0..k).fold(UBig::ONE, |ways, chosen| ways * (n - chosen) / (chosen + 1)))
}
