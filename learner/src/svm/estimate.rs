//! How long training takes under a kernel, to judge by a few examples.
//!
//! The figures are rough, and never come from a clock. So the choices that rest on them are the
//! same on every machine.

use linsep_base::{Context, Result};
use linsep_kernels::{Gram, Kernel};

use super::space::{self, FeatureScaling, matrix_bytes};

/// The seconds that the solver takes on a Gram matrix in cross-validation, for each pair of
/// examples and each function.
const SECONDS_PER_PAIR: f64 = 1e-8;
/// The seconds that it takes on explicit features, for each step of a pass over them and each
/// function: in cross-validation, and for the final machine.
const VALIDATING_SECONDS_PER_STEP: f64 = 1e-7;
const FITTING_SECONDS_PER_STEP: f64 = 4e-8;
/// Looking at an example takes so many steps beside those for its features.
const STEPS_PER_EXAMPLE: u64 = 100;

#[derive(Clone, Copy)]
pub struct TimeEstimate {
    /// The seconds for the Gram matrix, for each pair of examples.
    gram_per_pair: f64,
    /// The steps of a pass over an example, if the features of all examples can be listed.
    listed_steps: Option<u64>,
}

impl TimeEstimate {
    /// For training on `all` examples, of which these are `some`. Under `idf` it fails if the
    /// features of all could not be listed.
    pub fn new<K: Kernel>(
        kernel: &K,
        some: &[&K::Item],
        all: usize,
        idf: bool,
        context: &Context,
    ) -> Result<Self> {
        let quiet = context.quiet();
        let gram_seconds = Gram::new(kernel).context(&quiet).estimate(some)?;
        let mut listed_steps = None;
        if some.len() < all {
            // The features of these examples must fit their share of the memory, of which a context
            // admits three quarters.
            let bytes = context.max_reserved() / all * some.len() / 3 * 4;
            let (normalize, share) = (false, quiet.with_max_memory(bytes));
            let space = space::linear(
                kernel,
                some,
                all,
                FeatureScaling { normalize, idf },
                &share,
                context,
            )?;
            listed_steps = space.map(|space| space.dot_steps());
        }
        Ok(Self {
            gram_per_pair: gram_seconds / (some.len() as f64).powi(2),
            listed_steps,
        })
    }

    /// Whether the features of all examples can be listed.
    pub fn is_linear(self) -> bool {
        self.listed_steps.is_some()
    }

    /// The seconds for cross-validating so many functions on `size` examples.
    pub fn validating(self, size: usize, functions: usize) -> f64 {
        let by_matrix = self.by_matrix(size, functions);
        self.listed_steps.map_or(by_matrix, |steps| {
            by_matrix.min(validating_on_features(steps, size, functions))
        })
    }

    /// The seconds for fitting so many functions to `size` examples.
    pub fn training(self, size: usize, functions: usize, context: &Context) -> f64 {
        if let Some(steps) = self.listed_steps {
            return FITTING_SECONDS_PER_STEP * pass_steps(steps, size, functions);
        }
        // If the Gram matrix is k times the memory, its rows are taken to be computed k times.
        let gram_bytes = size_of::<f32>() as f64 * (size as f64).powi(2);
        let passes = (gram_bytes / matrix_bytes(context) as f64).max(1.0);
        passes * self.by_matrix(size, functions)
    }

    fn by_matrix(self, size: usize, functions: usize) -> f64 {
        self.gram_per_pair * (size as f64).powi(2) + validating_on_matrix(size, functions)
    }
}

/// The seconds for cross-validating so many functions on a Gram matrix of `size` examples.
pub fn validating_on_matrix(size: usize, functions: usize) -> f64 {
    SECONDS_PER_PAIR * functions as f64 * (size as f64).powi(2)
}

/// The seconds for cross-validating so many functions on `size` examples, whose features take
/// `steps` each.
pub fn validating_on_features(steps: u64, size: usize, functions: usize) -> f64 {
    VALIDATING_SECONDS_PER_STEP * pass_steps(steps, size, functions)
}

fn pass_steps(steps: u64, size: usize, functions: usize) -> f64 {
    (steps + STEPS_PER_EXAMPLE) as f64 * size as f64 * functions as f64
}
