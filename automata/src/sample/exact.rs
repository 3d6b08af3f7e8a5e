//! Drawing a word by its rank among those of its length and label.
//!
//! Let N(q, ℓ) be the number of words of ℓ letters that lead from the state q to the label. Then
//!
//! > N(q, ℓ + 1) = Σₐ N(q·a, ℓ).
//!
//! So a rank below N(q, ℓ + 1) falls into the term of one first letter a, and what is left of it is
//! a rank below N(q·a, ℓ).

use std::borrow::Cow;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRemAssign};
use rand::Rng;

use super::rounded;
use super::successors::{Successor, TASK};
use super::uniform::big_below;
use crate::{Dfa, Error, Letter, Meter, State, Word};

/// N(q, ℓ), by length, state and label.
#[derive(Clone, Debug)]
pub(super) struct ExactCounts(Vec<Vec<[UBig; 2]>>);

impl ExactCounts {
    /// O(n·k·ℓ²) bit operations for lengths up to ℓ. A table that would pass the budget is refused
    /// before it is built, unless it would do so very narrowly.
    pub(super) fn up_to(
        greatest_length: usize,
        dfa: &Dfa,
        successors: &[Vec<Successor>],
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        refuse_large_table(greatest_length, dfa, successors, meter.clone())?;
        let at_end = |state| [false, true].map(|label| (dfa.is_accepting(state) == label).into());
        let mut counts: Vec<Vec<[UBig; 2]>> = vec![dfa.states().map(at_end).collect()];
        let mut bytes = 0;
        for length in 0..greatest_length {
            let mut longer = Vec::with_capacity(successors.len());
            for successors in successors {
                let count = [0, 1].map(|label| {
                    let ways = |(to, letters): &Successor| {
                        &counts[length][to.index()][label] * letters.len()
                    };
                    successors.iter().map(ways).sum::<UBig>()
                });
                let bits = count[0].bit_len() + count[1].bit_len();
                meter.spend(steps(bits, successors))?;
                bytes += size_of_val(&count) + bits / 7;
                longer.push(count);
            }
            meter.context().reserve(bytes, TASK)?;
            counts.push(longer);
        }
        Ok(Self(counts))
    }

    pub(super) fn get(&self, state: State, length: usize, label: bool) -> &UBig {
        &self.0[length][state.index()][usize::from(label)]
    }

    /// A uniform word of this length and label, which must have one. O(ℓ²).
    pub(super) fn draw(
        &self,
        (mut state, successors): (State, &[Vec<Successor>]),
        length: usize,
        label: bool,
        rng: &mut impl Rng,
    ) -> Word {
        let mut rank = big_below(self.get(state, length, label), rng);
        let mut word = Word::with_capacity(length);
        for rest in (0..length).rev() {
            let (last, others) = (successors[state.index()].split_last()).expect("there is a word");
            let holds_rank = |(to, letters): &&Successor| {
                let ways = match (self.get(*to, rest, label), letters.len()) {
                    (count, 1) => Cow::Borrowed(count),
                    (count, choices) => Cow::Owned(count * choices),
                };
                let is_within = rank < *ways;
                if !is_within {
                    rank -= &*ways;
                }
                is_within
            };
            let (to, letters) = others.iter().find(holds_rank).unwrap_or(last);
            word.push(take_letter(&mut rank, letters));
            state = *to;
        }
        word
    }
}

/// Divides `rank` by the number of `letters`, and gives the letter that the remainder names.
fn take_letter(rank: &mut UBig, letters: &[Letter]) -> Letter {
    match letters {
        [only] => *only,
        _ => letters[rank.div_rem_assign(letters.len())],
    }
}

/// The cost of a state's two counts, which have `bits` bits together. A step is a byte of the
/// table, or eight bytes of arithmetic.
fn steps(bits: usize, successors: &[Successor]) -> u64 {
    let bytes = (size_of::<[UBig; 2]>() + bits / 8) as u64;
    bytes.saturating_add((bytes / 8).saturating_mul(successors.len() as u64))
}

/// Fails if the table is sure to cost more than `meter` has. Rounded counts tell its size.
fn refuse_large_table(
    greatest_length: usize,
    dfa: &Dfa,
    successors: &[Vec<Successor>],
    mut meter: Meter,
) -> Result<(), Error> {
    let bits_per_letter = dfa.alphabet().len().max(1).ilog2() as usize + 1;
    let most_bits = greatest_length.saturating_mul(2 * bits_per_letter);
    let longest_row = successors.iter().map(|it| steps(most_bits, it));
    let longest_row = longest_row.fold(0, u64::saturating_add);
    if longest_row.saturating_mul(greatest_length as u64) <= meter.left() {
        return Ok(());
    }
    let rows = rounded::rows(dfa, successors, rounded::PRECISION);
    for row in rows.skip(1).take(greatest_length) {
        for (counts, successors) in row.iter().zip(successors) {
            // Rounding up may have added a bit to each count.
            let bits = counts.map(|count| count.bit_len().saturating_sub(1));
            meter.spend(steps(bits[0] + bits[1], successors))?;
        }
    }
    Ok(())
}
