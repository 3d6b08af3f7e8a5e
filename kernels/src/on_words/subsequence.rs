//! The number of distinct subsequences that two words share.

use super::strip_width;
use crate::Error;
use crate::Meter;
use crate::number::Lanes;

/// One place of y, for the part of x that has been read.
#[derive(Clone)]
struct Cell<N> {
    /// The common subsequences up to this place.
    shared: N,
    /// Those of them that end in this place's letter.
    ending: N,
}

/// What one letter of x carries along y.
#[derive(Clone)]
struct Carry<N> {
    /// The subsequences that the letter can extend here.
    before: N,
    /// The subsequences that it has made common.
    gain: N,
}

/// Counts the common subsequences of at most `max_length` letters, the empty one included.
///
/// Takes O(|x|·|y|) operations and O(|x|) numbers, times `max_length` if that is a real bound,
/// whatever the size of the alphabet.
#[inline(always)]
pub(super) fn shared_subsequences<A: Lanes>(
    a: &A,
    (x, y): (&[A::Letters], &[A::Letters]),
    max_length: Option<usize>,
    meter: &mut Meter,
) -> Result<A::Number, Error> {
    let bound = max_length.filter(|&bound| bound < x.len().min(y.len()));
    let rows = bound.map_or(1, |bound| bound + 1);
    meter.work([A::CELL_STEPS, x.len(), y.len(), bound.unwrap_or(1)])?;
    meter.hold([size_of::<Carry<A::Number>>(), x.len(), rows])?;
    let (shared, ending) = (a.one(), a.zero());
    let (before, gain) = (a.one(), a.zero());
    let start = Cell { shared, ending };
    let mut carries = vec![Carry { before, gain }; x.len() * rows];
    let mut table = Vec::new();
    meter.end_round(0)?;
    let mut strips = y.chunks(strip_width::<Cell<A::Number>>(rows));
    while let Some(strip) = strips.next() {
        // With a bound, row q counts the subsequences of at most q letters.
        table.clear();
        table.resize(rows * strip.len(), start.clone());
        for (&letter, carries) in x.iter().zip(carries.chunks_exact_mut(rows)) {
            if bound.is_none() {
                read_letter(a, (letter, strip), &mut table, None, &mut carries[0]);
            }
            for length in (1..rows).rev() {
                let (shorter, row) = table[(length - 1) * strip.len()..].split_at_mut(strip.len());
                read_letter(a, (letter, strip), row, Some(shorter), &mut carries[length]);
            }
            meter.spend(a.take_steps())?;
        }
        meter.end_round(strips.len())?;
        if a.overflowed(&table[table.len() - 1].shared) {
            break;
        }
    }
    Ok(table.pop().unwrap_or(start).shared)
}

/// The subsequences that end in `letter` are now those of `shorter` (by default the row
/// itself) before the last `letter` of y. Each cell gains those that it did not have.
#[inline(always)]
fn read_letter<A: Lanes>(
    a: &A,
    (letter, y): (A::Letters, &[A::Letters]),
    row: &mut [Cell<A::Number>],
    shorter: Option<&[Cell<A::Number>]>,
    carry: &mut Carry<A::Number>,
) {
    let (mut before, mut gain) = (a.copy(&carry.before), a.copy(&carry.gain));
    for (j, (cell, &other)) in row[..y.len()].iter_mut().zip(y).enumerate() {
        a.set_where_equal(
            (letter, other),
            &mut gain,
            #[inline(always)]
            || a.sub(&before, &cell.ending),
        );
        a.set_where_equal((letter, other), &mut cell.ending, || before);
        before = a.copy(match shorter {
            Some(shorter) => &shorter[j].shared,
            None => &cell.shared,
        });
        a.add(&mut cell.shared, &gain);
    }
    *carry = Carry { before, gain };
}
