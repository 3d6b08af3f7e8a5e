//! The examples as points φᵢ, in whatever form makes their inner products cheapest.

mod cache;
mod features;
mod matrix;

use linsep_base::{Context, Result};
use linsep_kernels::Kernel;

pub(super) use features::Explicit;

/// Points whose linear combinations can be kept in a `sum` of [`width`](Self::width) numbers.
pub(super) trait Space: Sync {
    fn len(&self) -> usize;

    fn width(&self) -> usize;

    /// ⟨φᵢ, φᵢ⟩.
    fn square(&self, point: usize) -> f64;

    /// ⟨φᵢ, φⱼ⟩, for a first point that can be added.
    fn product(&self, first: usize, second: usize) -> f64;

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

    /// Whether only some points can be added at a time, so that solvers must take turns.
    fn is_cache(&self) -> bool {
        false
    }

    /// Of points with how much each wants to move, keeps those that can be added from now on.
    fn focus(&self, _urges: &mut Vec<(f64, usize)>) -> Result<()> {
        Ok(())
    }
}

/// The memory for kernel values. The rest is for the block that is being computed.
pub(super) fn matrix_bytes(context: &Context) -> usize {
    context.max_reserved() / 3 * 2
}

pub(super) fn of<'a, K: Kernel>(
    kernel: &'a K,
    items: &'a [&'a K::Item],
    (normalize, idf): (bool, bool),
    context: &'a Context,
) -> Result<Box<dyn Space + 'a>> {
    let size = items.len();
    if let Some(explicit) = Explicit::new(kernel, items, size, (normalize, idf), context)? {
        return Ok(Box::new(explicit));
    }
    let bytes = matrix_bytes(context);
    Ok(match size.saturating_mul(4 * size) <= bytes {
        true => Box::new(matrix::Whole::new(kernel, items, normalize, context)?),
        false => Box::new(cache::Cached::new(
            kernel, items, normalize, bytes, context,
        )?),
    })
}
