//! The examples as points φᵢ, in whatever form makes their inner products cheapest.

mod matrix;

use linsep_base::{Context, Result};
use linsep_kernels::Kernel;

/// Points whose linear combinations can be kept in a `sum` of [`width`](Self::width) numbers.
pub(super) trait Space: Sync {
    fn len(&self) -> usize;

    fn width(&self) -> usize;

    /// ⟨φᵢ, φᵢ⟩.
    fn square(&self, point: usize) -> f64;

    /// ⟨sum, φᵢ⟩.
    fn dot(&self, sum: &[f64], point: usize) -> f64;

    /// Adds `step`·φᵢ to `sum`.
    fn add(&self, sum: &mut [f64], point: usize, step: f64);

    /// The steps of the budget that a `dot` and an `add` take on average.
    fn steps(&self) -> [u64; 2];

    /// The error of ⟨φᵢ, φⱼ⟩, as a share of |φᵢ|·|φⱼ|.
    fn precision(&self) -> f64 {
        f32::EPSILON.into()
    }
}

pub(super) fn of<K: Kernel>(
    kernel: &K,
    items: &[&K::Item],
    normalize: bool,
    context: &Context,
) -> Result<Box<dyn Space>> {
    let matrix = matrix::Whole::new(kernel, items, normalize, context)?;
    Ok(Box::new(matrix))
}
