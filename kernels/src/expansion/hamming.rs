//! Blurs a table that has an entry for each word of p letters, by a function of Hamming distance.
//!
//! The result is W(t) = Σₛ f(d(s, t))·c(s). Summed directly, each entry would take a term for every
//! word near it. Here it takes O(p) operations.
//!
//! # Why it works
//! Over σ letters, let I keep the letter at one place, and let J sum over the letters there. The map
//! from c to Σ { c(s) : d(s, t) = d } is the coefficient of zᵈ in the product of I + z·(J − I) over all
//! places. At one place, J multiplies a constant vector by σ, and a vector of mean zero by 0. So
//! split the table at each place into its mean and its differences from the mean. On a part that is
//! a difference at k places, the whole map multiplies by
//!
//! ```text
//! λₖ = Σ f(d)·(the coefficient of zᵈ in (1 + (σ − 1)·z)ᵖ⁻ᵏ·(1 − z)ᵏ),  over d.
//! ```
//!
//! Those coefficients are the Krawtchouk polynomials.

use linsep_base::{Context, Result};

use super::products::add_scaled;

/// Cancelling is noticed before each block of at least this many entries.
const CHECKED_ENTRIES: usize = 1 << 16;

/// λ₀ to λₚ for words of p = `places` letters, where `by_distance` starts with f(0).
pub(super) fn eigenvalues(by_distance: &[f64], places: usize, letters: usize) -> Vec<f64> {
    let eigenvalue = |differences: usize| {
        let mut polynomial = vec![0.0; places + 1];
        polynomial[0] = 1.0;
        for place in 0..places {
            let slope = match place < differences {
                true => -1.0,
                false => (letters - 1) as f64,
            };
            for power in (1..=places).rev() {
                polynomial[power] += slope * polynomial[power - 1];
            }
        }
        polynomial.iter().zip(by_distance).map(|(a, b)| a * b).sum()
    };
    (0..=places).map(eigenvalue).collect()
}

/// Blurs `table`, in which each word of p ≥ 1 letters has a row, by the p + 1 `eigenvalues`. A word
/// is numbered by its letters as digits. It recurses p deep, which is below 32 for two letters or
/// more.
pub(super) fn blur(
    table: &mut [f64],
    eigenvalues: &[f64],
    letters: usize,
    context: &Context,
) -> Result<()> {
    if table.len() >= CHECKED_ENTRIES {
        context.check()?;
    }
    let (stride, places) = (table.len() / letters, eigenvalues.len() - 1);
    if let [of_mean, of_difference] = *eigenvalues {
        for column in 0..stride {
            let entries = (0..letters).map(|letter| letter * stride + column);
            let mean = entries.clone().map(|at| table[at]).sum::<f64>() / letters as f64;
            entries.for_each(|at| table[at] = of_mean * mean + of_difference * (table[at] - mean));
        }
        return Ok(());
    }
    // The first letter's block becomes the mean. Its difference is minus the sum of the others.
    let (first, others) = table.split_at_mut(stride);
    for other in others.chunks_exact(stride) {
        add_scaled(first, other, 1.0);
    }
    scale(first, 1.0 / letters as f64);
    for other in others.chunks_exact_mut(stride) {
        add_scaled(other, first, -1.0);
        blur(other, &eigenvalues[1..], letters, context)?;
    }
    blur(first, &eigenvalues[..places], letters, context)?;
    for other in others.chunks_exact_mut(stride) {
        add_scaled(other, first, 1.0);
    }
    scale(first, letters as f64);
    for other in others.chunks_exact(stride) {
        add_scaled(first, other, -1.0);
    }
    Ok(())
}

#[inline(always)]
fn scale(entries: &mut [f64], factor: f64) {
    entries.iter_mut().for_each(|entry| *entry *= factor);
}
