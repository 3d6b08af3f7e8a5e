//! The number of distinct subsequences that two words share.
//!
//! Let S(i, j) count the common subsequences of the first i letters of x and the first j of y.
//! Those that end in the letter a are ua, for each u that is common to the parts before the last a
//! of each word. So
//!
//! ```text
//! S(i, j) = 1 + Σₐ Eₐ(i, j),    Eₐ(i, j) = S(p − 1, q − 1)
//! ```
//!
//! where p ≤ i and q ≤ j are the last places of a in x and in y, and Eₐ is 0 if there is none. From
//! i − 1 to i only the term of a = xᵢ changes, which removes the sum over the alphabet:
//!
//! ```text
//! S(i, j) = S(i − 1, j) + S(i − 1, q − 1) − Eₐ(i − 1, q)
//! ```
//!
//! With a bound there is a table Sₖ for each length k, and Eₐ of Sₖ is read from Sₖ₋₁.

use dashu_int::UBig;
use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_base::{Meter, Result, Setting};
use rustc_hash::FxHashMap;

use crate::definition::{Build, KernelDefinition};
use crate::feature::{ENTRY_BYTES, Features, Pattern};
use crate::letter::WordPair;
use crate::number::arithmetic::Lanes;
use crate::number::exact::ExactArithmetic;
use crate::on_words::corpus::Corpus;
use crate::on_words::recurrence::{CarryMemory, Recurrence, strip_width};
use crate::on_words::routes::recurrence_lanes::recurrence_plan;
use crate::on_words::routes::short_words::subsequence_bits;
use crate::on_words::term::WordTerm;
use crate::plan::interface::Plans;
use crate::plan::job::Job;

pub(crate) const DEFINITION: KernelDefinition = KernelDefinition {
    name: "subsequence",
    settings: &[Setting::MaxLength, Setting::Mark],
    build: Build::Words(|params, _| {
        let max_length = params.max_length;
        Ok(Box::new(Subsequences { max_length }))
    }),
};

struct Subsequences {
    max_length: Option<usize>,
}

impl WordTerm for Subsequences {
    /// Each distinct subsequence is reached once, by its leftmost occurrence.
    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features> {
        meter.hold([x.len(), size_of::<Option<usize>>()])?;
        let (mut last, places) = (FxHashMap::default(), x.iter().enumerate());
        let previous = places
            .map(|(i, letter)| last.insert(letter, i))
            .collect_vec();
        let mut found = Vec::new();
        let mut pending = vec![(Vec::new(), 0)];
        while let Some((word, next)) = pending.pop() {
            if Some(word.len()) != self.max_length {
                meter.work([x.len() - next])?;
                for place in (next..x.len()).filter(|&place| previous[place] < Some(next)) {
                    meter.hold([ENTRY_BYTES + size_of_val(&word[..])])?;
                    pending.push(([&word[..], &[x[place]]].concat(), place + 1));
                }
            }
            found.push((Pattern::Word(word).into(), RBig::ONE));
        }
        Ok(found.into_iter().collect())
    }

    fn value(&self, words: WordPair<'_>, meter: &mut Meter) -> Result<RBig> {
        let a = ExactArithmetic::new(UBig::ONE, meter);
        a.finish(self.run(&a, words, meter)?, meter)
    }

    fn has_short_word_features(&self) -> bool {
        true
    }

    fn fast_plans<'a>(&'a self, corpus: Corpus, job: Job<'a>) -> Result<Option<Plans<'a>>> {
        let (longest, cycles) = (
            self.max_length.unwrap_or(usize::MAX),
            self.cycles(&corpus, job),
        );
        let plan = subsequence_bits(corpus, longest, cycles, job)
            .unwrap_or_else(|corpus| recurrence_plan(corpus, self, job));
        Ok(Some(vec![plan]))
    }
}

/// The place j of y, once i letters of x have been read.
#[derive(Clone)]
struct SubsequenceCell<N> {
    /// S(i, j).
    shared: N,
    /// Eₐ(i, j), for the letter a at this place.
    ending: N,
}

/// What the letter xᵢ carries along y, up to the place j.
#[derive(Clone)]
struct SubsequenceCarry<N> {
    /// S(i − 1, j): the subsequences that a match at the next place extends.
    before: N,
    /// S(i, j) − S(i − 1, j).
    gain: N,
}

impl Recurrence for Subsequences {
    const COUNTS: bool = true;

    fn cell_cycles(&self, longest: usize) -> f64 {
        match self.max_length.filter(|&bound| bound < longest) {
            Some(bound) => 0.1 * bound as f64,
            // The counts soon need floats.
            None => 0.4,
        }
    }

    /// Counts the common subsequences of at most `max_length` letters, the empty one included.
    ///
    /// Takes O(|x|·|y|) operations and O(|x|) numbers, times `max_length` if that is a real bound,
    /// whatever the size of the alphabet.
    #[inline(always)]
    fn run<A: Lanes>(
        &self,
        a: &A,
        (x, y): WordPair<'_, A::Letters>,
        meter: &mut Meter,
    ) -> Result<A::Number> {
        let bound = self
            .max_length
            .filter(|&bound| bound < x.len().min(y.len()));
        let rows = bound.map_or(1, |bound| bound + 1);
        meter.work([A::CELL_STEPS, x.len(), y.len(), bound.unwrap_or(1)])?;
        meter.hold([size_of::<SubsequenceCarry<A::Number>>(), x.len(), rows])?;
        let (shared, ending) = (a.one(), a.zero());
        let (before, gain) = (a.one(), a.zero());
        let start = SubsequenceCell { shared, ending };
        let mut carries = vec![SubsequenceCarry { before, gain }; x.len() * rows];
        let (mut table, mut carried) = (Vec::new(), CarryMemory::default());
        meter.end_round(0)?;
        let mut strips = y.chunks(strip_width::<SubsequenceCell<A::Number>>(rows));
        while let Some(strip) = strips.next() {
            carried.next_strip(meter)?;
            // With a bound, row q counts the subsequences of at most q letters.
            table.clear();
            table.resize(rows * strip.len(), start.clone());
            for (&letter, carries) in x.iter().zip(carries.chunks_exact_mut(rows)) {
                if bound.is_none() {
                    read_letter(a, (letter, strip), &mut table, None, &mut carries[0]);
                }
                for length in (1..rows).rev() {
                    let (shorter, row) =
                        table[(length - 1) * strip.len()..].split_at_mut(strip.len());
                    read_letter(a, (letter, strip), row, Some(shorter), &mut carries[length]);
                }
                meter.spend(a.take_steps())?;
                let grown = carries
                    .iter()
                    .map(|carry| a.heap_bytes(&carry.before) + a.heap_bytes(&carry.gain));
                carried.add(grown.sum(), meter)?;
            }
            meter.end_round(strips.len())?;
            if a.overflowed(&table[table.len() - 1].shared) {
                break;
            }
        }
        Ok(table.pop().unwrap_or(start).shared)
    }
}

/// Moves `row` from S(i − 1, ·) to S(i, ·), where `letter` is xᵢ. With a bound, `shorter` is the
/// row for one letter less, which has not moved yet.
#[inline(always)]
fn read_letter<A: Lanes>(
    a: &A,
    (letter, y): (A::Letters, &[A::Letters]),
    row: &mut [SubsequenceCell<A::Number>],
    shorter: Option<&[SubsequenceCell<A::Number>]>,
    carry: &mut SubsequenceCarry<A::Number>,
) {
    let (mut before, mut gain) = (a.copy(&carry.before), a.copy(&carry.gain));
    for (j, (cell, &other)) in row[..y.len()].iter_mut().zip(y).enumerate() {
        a.set_where_equal(
            (letter, other),
            &mut gain,
            #[inline(always)]
            || a.sub(&before, &cell.ending),
        );
        a.raise_where_equal((letter, other), &mut cell.ending, before);
        before = a.copy(match shorter {
            Some(shorter) => &shorter[j].shared,
            None => &cell.shared,
        });
        a.add(&mut cell.shared, &gain);
    }
    *carry = SubsequenceCarry { before, gain };
}
