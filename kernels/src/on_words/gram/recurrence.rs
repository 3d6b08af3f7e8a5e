//! The recurrences that can run in SIMD lanes, behind one interface.

use crate::Error;
use crate::Meter;
use crate::number::{Constant, Lanes};
use crate::on_words::gap_weighted::{Lengths, weighted_subsequences};
use crate::on_words::subsequence::shared_subsequences;

type Words<'a, A> = (&'a [<A as Lanes>::Letters], &'a [<A as Lanes>::Letters]);

/// A recurrence that can run in lanes.
pub(super) trait Recurrence: Sync {
    /// Whether it only adds whole numbers, and its cells only grow.
    const COUNTS: bool;

    fn run<A: Lanes>(
        &self,
        a: &A,
        words: Words<'_, A>,
        meter: &mut Meter,
    ) -> Result<A::Number, Error>;

    /// The least result in `f64` that underflow cannot have spoilt, for words of these lengths.
    fn least_trusted(&self, _lengths: (usize, usize)) -> f64 {
        0.0
    }
}

pub(super) struct Subsequences {
    pub max_length: Option<usize>,
}

impl Recurrence for Subsequences {
    const COUNTS: bool = true;

    #[inline(always)]
    fn run<A: Lanes>(
        &self,
        a: &A,
        words: Words<'_, A>,
        meter: &mut Meter,
    ) -> Result<A::Number, Error> {
        shared_subsequences(a, words, self.max_length, meter)
    }
}

pub(super) struct Weighted<'a> {
    pub lengths: Lengths,
    pub lambda: &'a Constant,
}

impl Recurrence for Weighted<'_> {
    const COUNTS: bool = false;

    #[inline(always)]
    fn run<A: Lanes>(
        &self,
        a: &A,
        words: Words<'_, A>,
        meter: &mut Meter,
    ) -> Result<A::Number, Error> {
        weighted_subsequences(a, words, (self.lengths, self.lambda), meter)
    }

    fn least_trusted(&self, (n, m): (usize, usize)) -> f64 {
        // No term is below λ^(n + m).
        if self.lambda.wide.log2() * (n + m) as f64 > -1000.0 {
            return 0.0;
        }
        // Each of the n·m cells may lose 10⁻³⁰⁸, which each further letter multiplies by at
        // most n·m. When short subsequences count too, they outweigh what that adds.
        let letters = self.lengths.shortest() as f64;
        1e-280 * (n as f64 * m as f64).max(1.0).powf(letters + 1.0)
    }
}
