//! The examples' points φᵢ as the kernel's own [`FeatureRows`], which store little or nothing.
//!
//! They give only ⟨w, φᵢ⟩ and w += t·φᵢ. So ⟨φᵢ, φⱼ⟩ is found by adding φᵢ to a spare w of zeros,
//! which costs as much as the solver's step that needs it. That is saved if the points are nearly
//! orthogonal: no feature is negative, so 0 is then a close lower bound.

use std::sync::{Mutex, PoisonError};

use linsep_base::{Context, Result};
use linsep_kernels::FeatureRows;
use rayon::prelude::*;

use super::cosines::inverse;
use super::points::FeatureSpace;

const TASK: &str = "listing features";
/// The points between two reports of progress.
const BATCH: usize = 4096;
/// A batch is too little work for more threads than this.
const MOST_THREADS: usize = 8;
/// The pairs of points whose cosines are sampled.
const SAMPLED_PAIRS: usize = 100;
/// The points are nearly orthogonal if the mean of those cosines is below this.
const SMALL_COSINE: f64 = 0.2;

pub struct RowSpace {
    rows: Box<dyn FeatureRows>,
    /// What each row is multiplied by to give its point.
    scales: Vec<f64>,
    squared_norms: Vec<f64>,
    is_nearly_orthogonal: bool,
    /// Vectors of zeros that no thread is using.
    spare: Mutex<Vec<Vec<f64>>>,
}

impl RowSpace {
    /// `count` is the number of the rows. There is memory for a spare w on so many `threads`.
    pub fn new(
        rows: Box<dyn FeatureRows>,
        count: usize,
        normalize: bool,
        threads: usize,
        context: &Context,
    ) -> Result<Self> {
        let mut space = Self {
            rows,
            scales: vec![1.0; count],
            squared_norms: Vec::with_capacity(count),
            is_nearly_orthogonal: false,
            spare: Mutex::default(),
        };
        for first in (0..count).step_by(BATCH) {
            context.report(TASK, first as u64, Some(count as u64))?;
            let points = (first..count.min(first + BATCH)).into_par_iter();
            let points = points.with_min_len(BATCH.div_ceil(threads.min(MOST_THREADS)));
            let squares: Vec<f64> = points
                .map(|point| space.raw_product(point, point))
                .collect();
            space.squared_norms.extend(squares);
        }

        let inverse_norm = |point: usize| inverse(space.squared_norms[point].sqrt());
        let cosine = |i, j| space.raw_product(i, j) * inverse_norm(i) * inverse_norm(j);
        let seconds = (1..count).step_by(count.div_ceil(SAMPLED_PAIRS));
        let pairs = seconds.len() as f64;
        let cosines: f64 = seconds.map(|point| cosine(point - 1, point)).sum();
        space.is_nearly_orthogonal = cosines < SMALL_COSINE * pairs;
        if normalize {
            for (scale, square) in space.scales.iter_mut().zip(&mut space.squared_norms) {
                *scale = inverse(square.sqrt());
                *square = f64::from(*square > 0.0);
            }
        }
        Ok(space)
    }

    fn raw_product(&self, first: usize, second: usize) -> f64 {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = spare().pop();
        let mut w = taken.unwrap_or_else(|| vec![0.0; self.rows.width()]);
        self.rows.add(&mut w, first, 1.0);
        let product = self.rows.dot(&w, second);
        self.rows.add(&mut w, first, -1.0);
        spare().push(w);
        product
    }
}

impl FeatureSpace for RowSpace {
    fn len(&self) -> usize {
        self.scales.len()
    }

    fn width(&self) -> usize {
        self.rows.width()
    }

    fn squared_norm(&self, point: usize) -> f64 {
        self.squared_norms[point]
    }

    fn product(&self, first: usize, second: usize) -> f64 {
        if self.is_nearly_orthogonal {
            return 0.0;
        }
        self.raw_product(first, second) * self.scales[first] * self.scales[second]
    }

    fn dot(&self, w: &[f64], point: usize) -> f64 {
        self.rows.dot(w, point) * self.scales[point]
    }

    fn add(&self, w: &mut [f64], point: usize, step: f64) {
        self.rows.add(w, point, step * self.scales[point]);
    }

    fn dot_steps(&self) -> u64 {
        self.rows.steps() as u64
    }

    fn add_steps(&self) -> u64 {
        2 * self.dot_steps()
    }

    fn precision(&self) -> f64 {
        self.rows.precision()
    }
}
