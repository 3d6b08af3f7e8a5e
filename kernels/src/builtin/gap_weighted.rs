//! Common subsequences, each pair of occurrences weighing λ to the sum of their spans.
//!
//! Take the pairs of occurrences of one word of k letters, and weigh each by λ to the letters that
//! it skips. Let Mₖ(i, j) be the weight of those that end exactly at xᵢ and yⱼ. Let Bₖ(i, j) be the
//! weight of those that end there or earlier, where the letters after their ends, up to xᵢ and yⱼ,
//! count as skipped. With B₀ = 1,
//!
//! ```text
//! Mₖ(i, j) = [xᵢ = yⱼ]·Bₖ₋₁(i − 1, j − 1)
//! Rₖ(i, j) = λ·Rₖ(i, j − 1) + Mₖ(i, j)
//! Bₖ(i, j) = λ·Bₖ(i − 1, j) + Rₖ(i, j)
//! K(x, y)  = Σₖ λ²ᵏ Σᵢⱼ Mₖ(i, j)
//! ```
//!
//! If every length counts, one table serves them all: M(i, j) = [xᵢ = yⱼ]·(1 + λ²·B(i − 1, j − 1)),
//! and K(x, y) = λ² Σᵢⱼ M(i, j).

use std::collections::BTreeMap;

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use dashu_ratio::RBig;
use linsep_base::{Meter, Result, Setting};

use crate::definition::{Build, KernelDefinition};
use crate::feature::{ENTRY_BYTES, Features, Pattern};
use crate::letter::WordPair;
use crate::number::arithmetic::Lanes;
use crate::number::constant::Constant;
use crate::number::exact::{ExactArithmetic, in_lowest_terms};
use crate::on_words::corpus::Corpus;
use crate::on_words::recurrence::{CarryMemory, Recurrence, strip_width};
use crate::on_words::routes::recurrence_lanes::recurrence_plan;
use crate::on_words::routes::short_words::gap_weights;
use crate::on_words::term::WordTerm;
use crate::plan::interface::Plans;
use crate::plan::job::Job;

pub(crate) const DEFINITION: KernelDefinition = KernelDefinition {
    name: "gap-weighted",
    settings: &[
        Setting::Length,
        Setting::MaxLength,
        Setting::Lambda,
        Setting::Mark,
    ],
    build: Build::Words(|params, _| {
        let (shortest, longest) = params.lengths()?.into_inner();
        let (longest, lambda) = (Some(longest), params.nonzero_lambda()?);
        Ok(Box::new(GapWeighted {
            shortest,
            longest,
            lambda,
        }))
    }),
};

/// The kernel for the lengths from `shortest` to `longest`. Either `shortest` is 1, or it is
/// `longest`.
pub(crate) struct GapWeighted {
    pub shortest: usize,
    pub longest: Option<usize>,
    pub lambda: Constant,
}

impl WordTerm for GapWeighted {
    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features> {
        let lambda = &self.lambda.exact;
        let mut found = Vec::new();
        let (numerator, denominator) = (lambda.numerator(), lambda.denominator());
        // Each entry is a subsequence with, for each place, the weight of its occurrences that end
        // there. A weight is held as an integer over denominator^(place + 1), since reducing
        // fractions would take most of the time.
        let mut pending = vec![(Vec::new(), Vec::<(usize, IBig)>::new())];
        while let Some((word, ends)) = pending.pop() {
            if word.len() >= self.shortest {
                let add = |(sum, power): (IBig, usize), (place, end): &(usize, IBig)| {
                    (sum * denominator.pow(place + 1 - power) + end, place + 1)
                };
                let (sum, power) = ends.iter().fold((IBig::ZERO, 0), add);
                if !sum.is_zero() {
                    found.push((
                        Pattern::Word(word.clone()).into(),
                        in_lowest_terms(sum, (denominator, power), meter)?,
                    ));
                }
            }
            if Some(word.len()) == self.longest {
                continue;
            }
            let start = ends.first().map_or(0, |(place, _)| *place + 1);
            let still_needed = self.shortest.saturating_sub(word.len() + 1);
            let mut ends = ends.into_iter().peekable();
            let mut longer = BTreeMap::<u32, Vec<_>>::new();
            // The weight that the occurrences of `word` have once they are extended by this place.
            let mut open = IBig::ZERO;
            let usable = &x[..x.len().saturating_sub(still_needed)];
            for (place, &letter) in usable.iter().enumerate().skip(start) {
                if let Some((_, weight)) = ends.next_if(|(end, _)| *end < place) {
                    open += weight;
                }
                open = match (word.is_empty(), place) {
                    (true, 0) => numerator.clone(),
                    (true, _) => open * denominator,
                    (false, _) => open * numerator,
                };
                meter.hold([size_of::<RBig>() + open.bit_len() / 4])?;
                meter.work([
                    open.bit_len() / 64,
                    (numerator.bit_len() + denominator.bit_len()) / 64,
                ])?;
                let end = (place, open.clone());
                longer.entry(letter).or_default().push(end);
            }
            meter.hold([longer.len(), ENTRY_BYTES + size_of_val(&word[..])])?;
            let extend = |(letter, ends)| ([&word[..], &[letter]].concat(), ends);
            pending.extend(longer.into_iter().map(extend));
        }
        Ok(found.into_iter().collect())
    }

    fn value(&self, words: WordPair<'_>, meter: &mut Meter) -> Result<RBig> {
        let a = ExactArithmetic::new(self.lambda.exact.denominator().clone(), meter);
        a.finish(self.run(&a, words, meter)?, meter)
    }

    fn has_short_word_features(&self) -> bool {
        true
    }

    fn fast_plans<'a>(&'a self, corpus: Corpus, job: Job<'a>) -> Result<Option<Plans<'a>>> {
        if self.lambda.is_negative() {
            // Terms of both signs cancel, so floats would lose their digits.
            return Ok(None);
        }
        let cycles = self.cycles(&corpus, job);
        let dense = match self.longest {
            Some(longest) => gap_weights(
                corpus,
                self.shortest..=longest,
                self.lambda.wide,
                cycles,
                job,
            ),
            None => Err(corpus),
        };
        let plan = dense.unwrap_or_else(|corpus| recurrence_plan(corpus, self, job));
        Ok(Some(vec![plan]))
    }
}

impl Recurrence for GapWeighted {
    const COUNTS: bool = false;

    fn cell_cycles(&self, longest: usize) -> f64 {
        0.25 * self.longest.map_or(1, |bound| bound.min(longest)) as f64
    }

    /// Sums the weights of all pairs of occurrences of the same subsequence.
    ///
    /// Takes O(|x|·|y|) operations for each length, or once for all lengths together. Nothing is
    /// subtracted, so for λ > 0 floats lose no digits.
    #[inline(always)]
    fn run<A: Lanes>(
        &self,
        a: &A,
        (x, y): WordPair<'_, A::Letters>,
        meter: &mut Meter,
    ) -> Result<A::Number> {
        let room = x.len().min(y.len());
        if self.shortest > room {
            return Ok(a.zero());
        }
        let bound = self
            .longest
            .filter(|&longest| longest < room || longest == self.shortest);
        let rows = bound.unwrap_or(1);
        meter.work([A::CELL_STEPS, x.len(), y.len(), rows])?;
        meter.hold([size_of::<GapCarry<A::Number>>(), x.len(), rows])?;
        let lambda = a.constant(&self.lambda);
        let square = a.mul(&lambda, &lambda);
        let (before, row_sum) = (a.zero(), a.zero());
        let mut carries = vec![GapCarry { before, row_sum }; x.len() * rows];
        let mut totals = vec![a.zero(); rows];
        let (mut table, mut carried) = (Vec::new(), CarryMemory::default());
        if bound.is_some() {
            for carry in carries.iter_mut().step_by(rows) {
                carry.before = a.one();
            }
        }
        meter.end_round(0)?;
        let mut strips = y.chunks(strip_width::<A::Number>(rows));
        while let Some(strip) = strips.next() {
            carried.next_strip(meter)?;
            // With a bound, row k of the table is Bₖ(i, ·). Without one, the only row is B(i, ·).
            table.clear();
            table.resize(strip.len(), a.count(u64::from(bound.is_some())));
            table.resize(rows * strip.len(), a.zero());
            let mut ended = vec![a.zero(); rows];
            for (&letter, carries) in x.iter().zip(carries.chunks_exact_mut(rows)) {
                let letters = (letter, strip);
                for (length, (carry, ended)) in carries.iter_mut().zip(&mut ended).enumerate().rev()
                {
                    let (shorter, row) = table[length * strip.len()..].split_at_mut(strip.len());
                    let weight = if bound.is_none() {
                        read_letter(
                            a,
                            letters,
                            &lambda,
                            shorter,
                            Extended::Itself(&square),
                            carry,
                        )
                    } else if row.is_empty() {
                        endings(a, letters, shorter, carry)
                    } else {
                        read_letter(a, letters, &lambda, row, Extended::Row(shorter), carry)
                    };
                    a.add(ended, &weight);
                }
                meter.spend(a.take_steps())?;
                let grown = carries
                    .iter()
                    .map(|carry| a.heap_bytes(&carry.before) + a.heap_bytes(&carry.row_sum));
                carried.add(grown.sum(), meter)?;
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
            if index + 1 >= self.shortest {
                a.add(&mut sum, total);
            }
            sum = a.mul(&sum, &square);
        }
        Ok(sum)
    }

    fn least_trusted(&self, (n, m): (usize, usize)) -> f64 {
        // No term is below λ^(n + m), so if that is a normal float nothing underflows.
        if self.lambda.wide.log2() * (n + m) as f64 > -1000.0 {
            return 0.0;
        }
        // Underflow may cost each of the n·m cells 10⁻³⁰⁸, and each further letter multiplies that
        // error by at most n·m. Only the shortest length matters, since its terms outweigh the
        // errors of the longer ones. The result must be 10²⁸ times the error.
        let letters = self.shortest as f64;
        1e-280 * (n as f64 * m as f64).max(1.0).powf(letters + 1.0)
    }
}

/// What the letter xᵢ carries along y, up to the place j.
#[derive(Clone)]
struct GapCarry<N> {
    /// Bₖ₋₁(i − 1, j): the pairs that a match at the next place extends.
    before: N,
    /// Rₖ(i, j).
    row_sum: N,
}

/// The pairs of occurrences that a match extends.
enum Extended<'a, N> {
    /// The row Bₖ₋₁(i − 1, ·).
    Row(&'a [N]),
    /// The empty pair, and the row itself times λ², which is this number.
    Itself(&'a N),
}

/// Moves `row` from Bₖ(i − 1, ·) to Bₖ(i, ·), where `letter` is xᵢ, and returns Σⱼ Mₖ(i, j).
#[inline(always)]
fn read_letter<A: Lanes>(
    a: &A,
    (letter, y): (A::Letters, &[A::Letters]),
    lambda: &A::Number,
    row: &mut [A::Number],
    extended: Extended<'_, A::Number>,
    carry: &mut GapCarry<A::Number>,
) -> A::Number {
    let (mut before, mut row_sum) = (a.copy(&carry.before), a.copy(&carry.row_sum));
    let mut ended = a.zero();
    for (j, (cell, &other)) in row[..y.len()].iter_mut().zip(y).enumerate() {
        let mut ending = a.zero();
        a.set_where_equal(
            (letter, other),
            &mut ending,
            #[inline(always)]
            || match extended {
                Extended::Row(_) => before,
                Extended::Itself(square) => a.mul_add(square, &before, &a.one()),
            },
        );
        before = a.copy(match extended {
            Extended::Row(shorter) => &shorter[j],
            Extended::Itself(_) => cell,
        });
        a.add(&mut ended, &ending);
        row_sum = a.mul_add(lambda, &row_sum, &ending);
        *cell = a.mul_add(lambda, cell, &row_sum);
    }
    *carry = GapCarry { before, row_sum };
    ended
}

/// Σⱼ Mₖ(i, j) for the greatest length k. Nothing extends those pairs, so Bₖ is not needed.
#[inline(always)]
fn endings<A: Lanes>(
    a: &A,
    (letter, y): (A::Letters, &[A::Letters]),
    shorter: &[A::Number],
    carry: &mut GapCarry<A::Number>,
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
