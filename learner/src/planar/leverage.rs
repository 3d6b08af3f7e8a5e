//! Setting aside the points that bend a hull.
//!
//! For points zᵢ with cᵢ copies each and the mean m, the *leverage* of a point z is
//!
//! ```text
//! h(z) = (z − m)ᵀ(S + λI)⁻¹(z − m),  where S = Σ cᵢ·(zᵢ − m)(zᵢ − m)ᵀ
//! ```
//!
//! Up to a constant factor this is its squared Mahalanobis distance from the mean. Without the
//! ridge λ, a point with c of the n copies has h ≤ 1/c − 1/n. Equality holds just when the point
//! lies outside the hull of the others, and so adds a direction of its own. The ridge keeps the
//! matrix invertible, and among such points it ranks the farthest first.
//!
//! Outliers that share a direction lower each other's leverage. So the points are set aside in
//! rounds, and each round measures the leverage among those that are left.

use itertools::Itertools;
use linsep_base::{Context, Error, Result};
use rayon::prelude::*;

use super::cholesky::{Cholesky, squared_norm};

const TASK: &str = "looking for outliers";
const ROUNDS: usize = 10;
/// λ, as a share of the mean of the diagonal of S. It is just above rounding error, since a direction
/// in which the points vary by less than λ is not seen.
const RIDGE: f64 = 1e-11;
/// A round takes n·r² multiplications, of which SIMD does about this many in a step.
const PRODUCTS_PER_STEP: usize = 4;

/// A point by its coordinates on orthonormal axes.
pub(super) struct WeightedPoint {
    pub coordinates: Vec<f64>,
    pub copies: usize,
}

/// Fails if a round for so many points and axes would pass the budget or the memory.
pub(super) fn check_affordable(points: usize, axes: usize, context: &Context) -> Result<()> {
    let numbers = (points + 2 * axes).saturating_mul(axes);
    context.reserve(numbers.saturating_mul(size_of::<f64>()), TASK)?;
    let mut meter = context.numeric_meter(TASK);
    meter.work([points, axes, axes.div_ceil(PRODUCTS_PER_STEP)])
}

/// Whether each point is kept, once at most `most` copies are set aside. The copies of a point stay
/// together. `most` is less than the number of all copies.
pub(super) fn kept(points: &[WeightedPoint], most: usize, context: &Context) -> Result<Vec<bool>> {
    let (mut is_kept, mut removed) = (vec![true; points.len()], 0);
    for round in 1..=ROUNDS {
        let goal = (most * round).div_ceil(ROUNDS);
        if removed >= goal {
            continue;
        }
        let left = is_kept.iter().positions(|&is| is).collect_vec();
        let leverages = leverages(&left.iter().map(|&at| &points[at]).collect_vec(), context)?;
        let ranked = (left.into_iter().zip(leverages)).sorted_by(|x, y| y.1.total_cmp(&x.1));
        for (at, _) in ranked {
            if removed < goal && removed + points[at].copies <= most {
                is_kept[at] = false;
                removed += points[at].copies;
            }
        }
        context.report(TASK, round as u64, Some(ROUNDS as u64))?;
    }
    Ok(is_kept)
}

/// h for each of `points`, of which there is at least one.
fn leverages(points: &[&WeightedPoint], context: &Context) -> Result<Vec<f64>> {
    let axes = points[0].coordinates.len();
    let total: usize = points.iter().map(|point| point.copies).sum();
    let mut mean = vec![0.0; axes];
    for point in points {
        for (sum, coordinate) in mean.iter_mut().zip(&point.coordinates) {
            *sum += coordinate * (point.copies as f64 / total as f64);
        }
    }

    let scatter_row = |axis: usize| {
        context.check()?;
        let mut row = vec![0.0; axis + 1];
        for point in points {
            let factor = point.copies as f64 * (point.coordinates[axis] - mean[axis]);
            for ((sum, coordinate), mean) in row.iter_mut().zip(&point.coordinates).zip(&mean) {
                *sum += factor * (coordinate - mean);
            }
        }
        Ok(row)
    };
    let scatter: Result<Vec<_>> = (0..axes).into_par_iter().map(scatter_row).collect();
    let mut scatter = scatter?;
    let trace: f64 = (0..axes).map(|axis| scatter[axis][axis]).sum();
    if !trace.is_finite() {
        let error = Error::new("the kernel's values are too large to look for outliers");
        return Err(error.with_help("bound the size of its features"));
    }
    for (axis, row) in scatter.iter_mut().enumerate() {
        row[axis] += RIDGE * trace / axes as f64;
    }

    let factor = Cholesky::new(scatter.into_iter(), context)?;
    let leverage = |point: &&WeightedPoint| {
        context.check()?;
        let centred = point.coordinates.iter().zip(&mean).map(|(z, m)| z - m);
        Ok(squared_norm(&factor.solve(centred.collect())))
    };
    points.par_iter().map(leverage).collect()
}
