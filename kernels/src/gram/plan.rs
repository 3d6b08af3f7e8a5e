//! The ways to fill a matrix have one interface.

use std::ops::Range;

use dashu_ratio::RBig;
use fearless_simd::Level;
use rayon::prelude::*;

use super::PartialMatrix;
use crate::number::Wide;
use crate::{Context, Error, Meter};

/// The shape of a matrix. Its inputs are numbered: the columns from short to long, and then,
/// unless it is square, the rows from short to long.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub(super) columns: usize,
    pub(super) inputs: usize,
    pub(crate) context: &'a Context,
    pub(crate) tuning: Tuning,
}

/// The choices that change no result beyond rounding. Only tests override them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub simd: Level,
    /// Whether to multiply dense features where that is possible; by default, where it is cheaper.
    pub dense: Option<bool>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            simd: Level::new(),
            dense: None,
        }
    }
}

impl<'a> Job<'a> {
    /// The meter for one entry.
    #[inline]
    pub(crate) fn meter(self) -> Meter<'a> {
        self.context.numeric_meter("a kernel value")
    }

    pub(crate) fn inputs(self) -> usize {
        self.inputs
    }

    /// Whether dense features win, given the estimated cycles of both ways.
    pub(crate) fn prefers_dense(self, dense: f64, other: f64) -> bool {
        self.tuning.dense.unwrap_or(dense < other)
    }

    pub(crate) fn is_square(self) -> bool {
        self.columns == self.inputs
    }

    pub(crate) fn columns(self) -> Range<usize> {
        0..self.columns
    }

    pub(crate) fn rows(self) -> Range<usize> {
        if self.is_square() {
            self.columns()
        } else {
            self.columns..self.inputs
        }
    }

    /// The number of entries that have to be computed for `rows`.
    pub(crate) fn entries(self, rows: Range<usize>) -> u64 {
        rows.map(|row| self.columns.min(row + 1) as u64).sum()
    }
}

/// One way to compute one term of a kernel on the inputs of a job.
pub trait Plan: Sync {
    /// K(x, x) for every input.
    fn diagonal(&self) -> Result<Vec<Wide>, Error>;

    /// Adds the term to the matrix.
    fn fill(&self, partial: &mut PartialMatrix<'_>) -> Result<(), Error>;

    /// Whether its values may be negative, and so cancel those of another term.
    fn is_signed(&self) -> bool {
        false
    }

    /// How often `fill` sweeps the matrix.
    fn sweeps(&self) -> usize {
        1
    }
}

/// A plan for each term of a kernel.
pub type Plans<'a> = Vec<Box<dyn Plan + 'a>>;

/// The plan that computes `value(i, j)` for one pair of inputs after another.
pub(crate) struct Pairwise<'a, F> {
    pub job: Job<'a>,
    pub value: F,
    pub signed: bool,
}

impl<F: Fn(usize, usize) -> Result<Wide, Error> + Sync> Plan for Pairwise<'_, F> {
    fn diagonal(&self) -> Result<Vec<Wide>, Error> {
        // The longest input is the likeliest to be refused, so it goes first.
        let inputs = (0..self.job.inputs).into_par_iter().rev();
        let mut diagonal: Vec<_> = inputs
            .map(|i| (self.value)(i, i))
            .collect::<Result<_, _>>()?;
        diagonal.reverse();
        Ok(diagonal)
    }

    fn is_signed(&self) -> bool {
        self.signed
    }

    fn fill(&self, partial: &mut PartialMatrix<'_>) -> Result<(), Error> {
        partial.sweep(1, |band| {
            for row in band.rows() {
                for column in band.columns(row) {
                    band.add(row, column, (self.value)(row, column)?);
                }
            }
            Ok(())
        })
    }
}

/// The plan that rounds exact values, which serves any kernel.
pub(crate) fn exact_plan<'a>(
    job: Job<'a>,
    exact: impl Fn(usize, usize, &mut Meter) -> Result<RBig, Error> + Sync + 'a,
) -> Box<dyn Plan + 'a> {
    Box::new(Pairwise {
        job,
        value: move |i, j| {
            job.context.check()?;
            Ok(Wide::from_exact(&exact(i, j, &mut job.meter())?))
        },
        signed: true,
    })
}
