//! Common subsequences, each pair of occurrences weighing λ to the sum of their spans.

use super::strip_width;
use crate::Error;
use crate::Meter;
use crate::number::{Constant, Lanes};

/// The lengths of subsequence that count. None is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lengths {
    Exactly(usize),
    UpTo(usize),
    All,
}

impl Lengths {
    pub fn shortest(self) -> usize {
        match self {
            Self::Exactly(length) => length,
            Self::UpTo(_) | Self::All => 1,
        }
    }

    pub fn longest(self) -> Option<usize> {
        match self {
            Self::Exactly(length) | Self::UpTo(length) => Some(length),
            Self::All => None,
        }
    }
}

/// Sums the weights of all pairs of occurrences of the same subsequence.
///
/// Takes O(|x|·|y|) operations for each length, or once for all lengths together. Nothing is
/// subtracted, so for λ > 0 floats lose no digits.
#[inline(always)]
pub(super) fn weighted_subsequences<A: Lanes>(
    a: &A,
    (x, y): (&[A::Letters], &[A::Letters]),
    (lengths, lambda): (Lengths, &Constant),
    meter: &mut Meter,
) -> Result<A::Number, Error> {
    let room = x.len().min(y.len());
    if lengths.shortest() > room {
        return Ok(a.zero());
    }
    let bound = match lengths {
        Lengths::UpTo(length) if length >= room => None,
        _ => lengths.longest(),
    };
    let rows = bound.unwrap_or(1);
    meter.work([A::CELL_STEPS, x.len(), y.len(), rows])?;
    meter.hold([size_of::<Carry<A::Number>>(), x.len(), rows])?;
    let lambda = a.constant(lambda);
    let square = a.mul(&lambda, &lambda);
    let (before, stretched) = (a.zero(), a.zero());
    let mut carries = vec![Carry { before, stretched }; x.len() * rows];
    let mut totals = vec![a.zero(); rows];
    let mut table = Vec::new();
    if bound.is_some() {
        for carry in carries.iter_mut().step_by(rows) {
            carry.before = a.one();
        }
    }
    meter.end_round(0)?;
    let mut strips = y.chunks(strip_width::<A::Number>(rows));
    while let Some(strip) = strips.next() {
        // With a bound, row q holds the weight of the gaps of the pairs of q letters, stretched
        // to the present letter of x and to each place of y.
        table.clear();
        table.resize(strip.len(), a.count(u64::from(bound.is_some())));
        table.resize(rows * strip.len(), a.zero());
        let mut ended = vec![a.zero(); rows];
        for (&letter, carries) in x.iter().zip(carries.chunks_exact_mut(rows)) {
            let letters = (letter, strip);
            for (length, (carry, ended)) in carries.iter_mut().zip(&mut ended).enumerate().rev() {
                let (shorter, row) = table[length * strip.len()..].split_at_mut(strip.len());
                let weight = if bound.is_none() {
                    read_letter(a, letters, &lambda, shorter, Source::Itself(&square), carry)
                } else if row.is_empty() {
                    endings(a, letters, shorter, carry)
                } else {
                    read_letter(a, letters, &lambda, row, Source::Row(shorter), carry)
                };
                a.add(ended, &weight);
            }
            meter.spend(a.take_steps())?;
        }
        meter.end_round(strips.len())?;
        // Summing strip by strip keeps the rounding error of long words small.
        for (total, ended) in totals.iter_mut().zip(&ended) {
            a.add(total, ended);
        }
        if a.overflowed(&totals[rows - 1]) {
            break;
        }
    }
    // Each letter of the subsequence itself weighs λ in both words.
    let mut sum = a.zero();
    for (index, total) in totals.iter().enumerate().rev() {
        if index + 1 >= lengths.shortest() {
            a.add(&mut sum, total);
        }
        sum = a.mul(&sum, &square);
    }
    Ok(sum)
}

/// What one letter of x carries along y.
#[derive(Clone)]
struct Carry<N> {
    /// The weight of the pairs that the letter can extend here.
    before: N,
    /// The weight of the pairs that it has ended, stretched to here.
    stretched: N,
}

/// The pairs of occurrences that a match extends.
enum Source<'a, N> {
    /// Those of the row one letter shorter.
    Row(&'a [N]),
    /// The empty pair, and those of the row itself times this λ².
    Itself(&'a N),
}

/// Moves `row` on by one letter of x, and returns the weight of the pairs that end there.
#[inline(always)]
fn read_letter<A: Lanes>(
    a: &A,
    (letter, y): (A::Letters, &[A::Letters]),
    lambda: &A::Number,
    row: &mut [A::Number],
    source: Source<'_, A::Number>,
    carry: &mut Carry<A::Number>,
) -> A::Number {
    let (mut before, mut stretched) = (a.copy(&carry.before), a.copy(&carry.stretched));
    let mut ended = a.zero();
    for (j, (cell, &other)) in row[..y.len()].iter_mut().zip(y).enumerate() {
        let mut ending = a.zero();
        a.set_where_equal(
            (letter, other),
            &mut ending,
            #[inline(always)]
            || match source {
                Source::Row(_) => before,
                Source::Itself(square) => a.mul_add(square, &before, &a.one()),
            },
        );
        before = a.copy(match source {
            Source::Row(shorter) => &shorter[j],
            Source::Itself(_) => cell,
        });
        a.add(&mut ended, &ending);
        stretched = a.mul_add(lambda, &stretched, &ending);
        *cell = a.mul_add(lambda, cell, &stretched);
    }
    *carry = Carry { before, stretched };
    ended
}

/// The weight of the longest pairs that end at `letter`. Nothing extends them, so they need no row.
#[inline(always)]
fn endings<A: Lanes>(
    a: &A,
    (letter, y): (A::Letters, &[A::Letters]),
    shorter: &[A::Number],
    carry: &mut Carry<A::Number>,
) -> A::Number {
    let (mut ended, mut before) = (a.zero(), &carry.before);
    for (cell, &other) in shorter.iter().zip(y) {
        let mut ending = a.zero();
        a.set_where_equal((letter, other), &mut ending, || a.copy(before));
        a.add(&mut ended, &ending);
        before = cell;
    }
    carry.before = a.copy(before);
    ended
}
