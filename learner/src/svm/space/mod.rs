//! The examples as points φᵢ in feature space, in the form that makes the solver's work cheapest.
//!
//! For n examples with f features each, the forms cost:
//!
//! | Form | Memory | ⟨w, φᵢ⟩ | w += t·φᵢ | Used if |
//! |---|---|---|---|---|
//! | [`ExplicitFeatures`] | n·f | f | f | f is well below n, and they fit |
//! | [`RowSpace`] | the words, or less than the above | f | f | f is well below n, and it is as quick or the only one to fit |
//! | [`FullMatrix`] | n² | 1 | n | else, if it fits |
//! | [`RowCache`] | as allowed | 1 | n, and n kernel values for a new row | else |
//!
//! The first two are *linear*: a sweep over all examples takes time linear in n.

mod cache;
mod cosines;
mod features;
mod matrix;
mod points;
mod rows;

use linsep_base::{Context, Result};
use linsep_kernels::{Gram, Kernel};

use cache::RowCache;
use features::ExplicitFeatures;
use matrix::FullMatrix;
use rows::RowSpace;

pub(super) use points::{FeatureScaling, FeatureSpace, KktViolation};

/// A step of the solver goes over an example's features several times, where it would read one row
/// of a matrix. So the matrix is quicker unless a row has so many times the steps of one pass.
const PASSES_PER_STEP: usize = 3;

/// The memory for kernel values. The last third is for the rows that are being computed.
pub(super) fn matrix_bytes(context: &Context) -> usize {
    context.max_reserved() / 3 * 2
}

/// How many vectors w of this width may be held at once. They get a quarter of the memory.
pub(super) fn most_vectors(width: usize, context: &Context) -> usize {
    context.max_reserved() / 4 / (size_of::<f64>() * width.max(1))
}

pub(super) fn cheapest<'a, K: Kernel>(
    kernel: &'a K,
    items: &'a [&'a K::Item],
    scaling: FeatureScaling,
    context: &'a Context,
) -> Result<Box<dyn FeatureSpace + 'a>> {
    let size = items.len();
    if let Some(space) = linear(kernel, items, size, scaling, context, context)?
        && (scaling.idf || most_vectors(space.width(), context) >= 2)
    {
        return Ok(space);
    }
    let (bytes, normalize) = (matrix_bytes(context), scaling.normalize);
    if size.saturating_mul(size * size_of::<f32>()) <= bytes {
        return Ok(Box::new(FullMatrix::new(
            kernel, items, normalize, context,
        )?));
    }
    Ok(Box::new(RowCache::new(
        kernel, items, normalize, bytes, context,
    )?))
}

/// The quicker linear form of `items`, if it beats a Gram matrix with `partners` columns. The
/// features must fit the memory of `context`, and the vectors w that of `for_vectors`.
pub(super) fn linear<K: Kernel>(
    kernel: &K,
    items: &[&K::Item],
    partners: usize,
    scaling: FeatureScaling,
    context: &Context,
    for_vectors: &Context,
) -> Result<Option<Box<dyn FeatureSpace>>> {
    let gram = Gram::new(kernel).context(context);
    let rows = match scaling.idf {
        true => None,
        false => gram.rows(items, partners / PASSES_PER_STEP)?,
    };
    // Clearing w must not take longer than a sweep.
    let rows = rows.filter(|rows| rows.width() <= partners.saturating_mul(rows.steps()));
    // A solver needs its own w and a spare one.
    let threads = |width| most_vectors(width, for_vectors) / 2;
    let rows = rows.filter(|rows| threads(rows.width()) > 0);
    // Stored features are taken if they are clearly quicker, and fit beside the rows.
    let most_steps = rows.as_ref().map_or(partners, |rows| rows.steps()) / 2;
    let rest = rows.as_ref().map_or(context.clone(), |rows| {
        let bytes = context.max_reserved().saturating_sub(rows.bytes());
        context.clone().with_max_memory(bytes)
    });
    if let Some(stored) = ExplicitFeatures::new(kernel, items, most_steps, scaling, &rest)? {
        return Ok(Some(Box::new(stored)));
    }
    let Some(rows) = rows else {
        return Ok(None);
    };
    let threads = threads(rows.width());
    let space = RowSpace::new(rows, items.len(), scaling.normalize, threads, context)?;
    Ok(Some(Box::new(space)))
}
