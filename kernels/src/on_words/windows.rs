//! Kernels of the form K(x, y) = Σ w(d(s, t)), over all windows s of x and t of y, where d is the
//! number of places at which two windows differ.

use dashu_int::UBig;
use dashu_ratio::RBig;
use linsep_base::{Meter, Result};

use super::corpus::Corpus;
use super::routes::stencils::stencil_plan;
use super::routes::window_lanes::{WEIGHT_BOUND, WindowLanes};
use super::window_distances::{DistanceWeights, WindowShape};
use super::window_masks::WindowMasks;
use crate::letter::WordPair;
use crate::number::wide::Wide;
use crate::plan::interface::Plan;
use crate::plan::job::Job;
use crate::plan::pairwise::pairwise_plan;
use crate::plan::simd::simd_plan;

/// The cycles for a pair of letters, one pair of words at a time.
const CELL_CYCLES: f64 = 1.5;
/// The same where letters fit in bytes.
const BYTE_CELL_CYCLES: f64 = 0.25;

/// A kernel of that form.
pub(crate) trait WindowKernel: Sync {
    fn shape(&self) -> WindowShape;

    /// w(`distance`): the number of features that two windows at that distance share.
    fn pair_weight(&self, distance: usize, meter: &mut Meter) -> Result<UBig>;

    /// The exact sum. O(|x|·|y|).
    fn exact(&self, words: WordPair<'_>, meter: &mut Meter) -> Result<RBig> {
        let counts = self.shape().distances(words, meter)?;
        let mut sum = UBig::ZERO;
        for (distance, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            sum += self.pair_weight(distance, meter)? * count;
        }
        Ok(sum.into())
    }

    /// The kernel as a sum over masks, unless those are too many.
    fn masks(&self, meter: &mut Meter) -> Result<Option<WindowMasks>> {
        let pair_weight = |distance, meter: &mut Meter| self.pair_weight(distance, meter);
        WindowMasks::solve(self.shape(), pair_weight, meter)
    }

    /// Counts masked windows, or compares all pairs of windows, whichever is cheaper.
    fn plan<'a>(&self, corpus: Corpus, job: Job<'a>) -> Result<Box<dyn Plan + 'a>> {
        if self.shape().length > corpus.longest {
            return stencil_plan(corpus, std::iter::empty(), job);
        }
        let masks = self.masks(&mut job.meter())?;
        let is_cheaper = |masks: &WindowMasks| {
            job.prefers_dense(masks.cycles(&corpus, job), self.cycles(&corpus, job))
        };
        match masks.filter(is_cheaper) {
            Some(masks) => masks.plan(corpus, job),
            None => self.compare_windows(corpus, job),
        }
    }

    /// The cycles of [`Self::compare_windows`].
    fn cycles(&self, corpus: &Corpus, job: Job<'_>) -> f64 {
        if !WindowLanes::fit(corpus, self.shape()) {
            return CELL_CYCLES * corpus.cells(job);
        }
        let squares = corpus.words.iter().map(|word| (word.len() as f64).powi(2));
        let diagonal = BYTE_CELL_CYCLES * corpus.strand_count() as f64 * squares.sum::<f64>();
        diagonal + WindowLanes::cycles(corpus, job)
    }

    /// The plan that looks at every pair of windows, in SIMD lanes if it can.
    fn compare_windows<'a>(&self, corpus: Corpus, job: Job<'a>) -> Result<Box<dyn Plan + 'a>> {
        let (shape, cycles) = (self.shape(), self.cycles(&corpus, job));
        let (mut weights, mut meter) = (Vec::new(), job.meter());
        for distance in 0..=shape.radius {
            let weight = self.pair_weight(distance, &mut meter)?;
            weights.push(Wide::from_exact(&weight.into()));
        }
        let are_exact = weights.iter().all(|weight| weight.to_f64() < WEIGHT_BOUND);
        let kernel = DistanceWeights { shape, weights };
        if are_exact && WindowLanes::fit(&corpus, shape) {
            return Ok(simd_plan(
                job,
                cycles,
                WindowLanes {
                    corpus,
                    kernel,
                    job,
                },
            ));
        }
        let value = move |row, column| kernel.value(&corpus, row, column, job);
        Ok(pairwise_plan(job, cycles, value))
    }
}
