//! A kernel on windows as a weighted sum of counts of masked windows, which takes time linear in the
//! length of the words.
//!
//! # Theorem
//! Let a pair of windows of p letters that differ at d places weigh w(d), with w(d) = 0 for d > r.
//! The two windows agree outside exactly C(p − d, g − d) of the masks of g places: those that cover
//! the d places. So if
//!
//! > w(d) = Σ a(g)·C(p − d, g − d), over g = d, …, r,
//!
//! then the kernel is the sum, over all masks, of a(g) times the pairs that agree outside the mask.
//! The equations are triangular, and give a(r), a(r − 1), … in turn. For `gapped-kmer` a(r) is 1 and
//! the others are 0. For `mismatch` some may be negative.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};
use itertools::Itertools;
use linsep_base::{Meter, Result};

use super::corpus::Corpus;
use super::routes::stencils::{Stencil, Stencils, coincidence, stencil_plan};
use super::routes::window_lanes::WEIGHT_BOUND;
use super::window_distances::{WindowShape, binomial};
use crate::plan::interface::{Plan, WithoutVectors};
use crate::plan::job::Job;

/// Past this many masks, the windows are compared instead.
const MOST_MASKS: usize = 100_000;
/// Terms of opposite signs may be this many times their sum, which loses at most ten bits.
const MOST_CANCELLATION: usize = 1 << 10;

/// All masks of one size.
struct MaskSize {
    /// g, the places that each masks.
    gaps: usize,
    /// C(p, g).
    count: UBig,
    /// a(g), which is not 0.
    weight: IBig,
}

/// The masks of a kernel on windows, with their weights.
pub(crate) struct WindowMasks {
    shape: WindowShape,
    sizes: Vec<MaskSize>,
}

impl WindowMasks {
    /// Solves for the weights, given w. It is `None` if the masks are too many, or if floating point
    /// would lose too much of their sum.
    pub fn solve(
        shape: WindowShape,
        pair_weight: impl Fn(usize, &mut Meter) -> Result<UBig>,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let mut sizes: Vec<MaskSize> = Vec::new();
        let mut total = UBig::ZERO;
        for distance in (0..=shape.radius).rev() {
            let wanted = pair_weight(distance, meter)?;
            let (mut weight, mut magnitude) = (IBig::from(wanted.clone()), UBig::ZERO);
            for larger in &sizes {
                let covering = binomial(shape.length - distance, larger.gaps - distance, meter)?;
                magnitude += (&larger.weight).unsigned_abs() * &covering;
                weight -= &larger.weight * covering;
            }
            let is_exact = weight.to_f64().value().abs() < WEIGHT_BOUND;
            if !is_exact || magnitude > wanted * MOST_CANCELLATION {
                return Ok(None);
            }
            if weight.is_zero() {
                continue;
            }
            let count = binomial(shape.length, distance, meter)?;
            total += &count;
            if total > MOST_MASKS.into() {
                return Ok(None);
            }
            sizes.push(MaskSize {
                gaps: distance,
                count,
                weight,
            });
        }
        Ok(Some(Self { shape, sizes }))
    }

    /// The cycles of [`Self::plan`].
    pub fn cycles(&self, corpus: &Corpus, job: Job<'_>) -> f64 {
        let coincidence = coincidence(corpus);
        let of_size = |size: &MaskSize| {
            let first = self.stencil(size, (size.gaps..self.shape.length).collect());
            size.count.to_f64().value() * first.forecast(corpus, coincidence, job).cycles(job)
        };
        self.sizes.iter().map(of_size).sum()
    }

    /// The plan that counts the windows under each mask.
    pub fn plan<'a>(&self, corpus: Corpus, job: Job<'a>) -> Result<Box<dyn Plan + 'a>> {
        let plan = stencil_plan(corpus, self.stencils(), job)?;
        // Only then are the masked windows the kernel's own features.
        if matches!(&self.sizes[..], [only] if only.weight.is_one()) && !self.shape.skips_unknown {
            return Ok(plan);
        }
        Ok(Box::new(WithoutVectors(plan)))
    }

    /// A stencil for each mask, with the places that it leaves.
    pub fn stencils(&self) -> Stencils<'_> {
        let length = self.shape.length;
        Box::new(self.sizes.iter().flat_map(move |size| {
            let masks = (0..length).combinations(length - size.gaps);
            masks.map(move |places| self.stencil(size, places))
        }))
    }

    fn stencil(&self, size: &MaskSize, places: Vec<usize>) -> Stencil {
        Stencil {
            places,
            skips_unknown: self.shape.skips_unknown,
            weight: size.weight.to_f64().value(),
            ..Stencil::factor(self.shape.length)
        }
    }
}
