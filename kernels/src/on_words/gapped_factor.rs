//! The number of tuples of factors that occur, in order, in both of two words.

use crate::Error;
use crate::Meter;
use crate::number::Scalar;

/// Counts the common tuples of non-empty factors, the empty tuple included.
///
/// The tuples whose last factor is u are the tuples before the last occurrence of u in each
/// word. A letter of x renews that term for each factor that ends there. This takes
/// O(|x|·|y|) operations, and one more for each pair of occurrences of a common factor.
pub(super) fn shared_tuples<A: Scalar>(
    a: &A,
    (x, y): (&[u32], &[u32]),
    meter: &mut Meter,
) -> Result<A::Number, Error> {
    meter.work([4 * A::CELL_STEPS, x.len(), x.len() + y.len()])?;
    let occurrences = occurrence_pairs(x, y);
    meter.work([4 * A::CELL_STEPS, occurrences])?;
    let repeated = longest_repeats(x);
    let mut places = (0..y.len()).collect::<Vec<_>>();
    places.sort_by_key(|&j| y[j]);
    let mut row = vec![a.one(); y.len() + 1];
    // For each diagonal, the counts before each letter of the common factor that ends on it.
    let mut runs: Vec<Vec<A::Number>> = vec![Vec::new(); x.len() + y.len()];
    // For each place of y, the present term of each factor that ends there, by length.
    let mut terms: Vec<Vec<A::Number>> = vec![Vec::new(); y.len()];
    // What the factors of each length have gained so far, and what each cell gains with them.
    let (mut gains, mut steps) = (Vec::new(), Vec::new());
    for (i, &letter) in x.iter().enumerate() {
        let runs = &mut runs[x.len() - i..];
        let matches = &places[places.partition_point(|&j| y[j] < letter)..];
        gains.clear();
        steps.resize(y.len(), a.zero());
        for &j in matches.iter().take_while(|&&j| y[j] == letter) {
            let (run, terms) = (&mut runs[j], &mut terms[j]);
            let continues = i > 0 && j > 0 && x[i - 1] == y[j - 1];
            run.truncate(if continues { run.len() } else { 0 });
            run.push(row[j].clone());
            gains.resize(gains.len().max(run.len()), a.zero());
            for (length, count) in run.iter().rev().enumerate() {
                let new = match terms.get_mut(length) {
                    Some(term) => a.sub(count, &std::mem::replace(term, count.clone())),
                    None => count.clone(),
                };
                a.add(&mut steps[j], &a.sub(&new, &gains[length]));
                gains[length] = new;
                // A factor that never recurs in x is never renewed.
                if length == terms.len() && length < repeated[i] {
                    meter.hold([size_of::<A::Number>() + a.heap_bytes(count)])?;
                    terms.push(count.clone());
                }
            }
        }
        let mut gain = a.zero();
        for (cell, step) in row[1..].iter_mut().zip(steps.drain(..)) {
            a.add(&mut gain, &step);
            a.add(cell, &gain);
        }
        meter.spend(a.take_steps())?;
        if a.overflowed(&row[y.len()]) {
            break;
        }
    }
    Ok(row.swap_remove(y.len()))
}

/// Calls `visit(i, lengths)` for each place of `x`, where `lengths[j]` is the length of the
/// longest factor that ends both there and at place j of `y`.
fn common_suffixes(x: &[u32], y: &[u32], mut visit: impl FnMut(usize, &[u32])) {
    let mut diagonals = vec![0u32; x.len() + y.len()];
    for (i, &letter) in x.iter().enumerate() {
        let lengths = &mut diagonals[x.len() - i..][..y.len()];
        for (length, &other) in lengths.iter_mut().zip(y) {
            *length = if other == letter { *length + 1 } else { 0 };
        }
        visit(i, lengths);
    }
}

fn occurrence_pairs(x: &[u32], y: &[u32]) -> usize {
    let mut pairs = 0;
    common_suffixes(x, y, |_, lengths| {
        pairs += lengths.iter().map(|&length| length as usize).sum::<usize>();
    });
    pairs
}

/// For each place, the length of the longest factor that ends there and again later.
fn longest_repeats(x: &[u32]) -> Vec<usize> {
    let mut longest = Vec::with_capacity(x.len());
    common_suffixes(x, x, |i, lengths| {
        longest.push(lengths[i + 1..].iter().copied().max().unwrap_or(0) as usize);
    });
    longest
}
