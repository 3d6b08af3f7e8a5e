//! The products ⟨w, φ(x)⟩ of some inputs, while the terms of a kernel add to them.

/// The rounding error of a weight is taken to be at most this share of the greatest value that any
/// weight of its table had while it was summed. That allows for 10⁴ roundings in one direction.
pub(super) const PRECISION: f64 = 1e-12;

pub(super) struct Products {
    /// The number of functions.
    pub width: usize,
    /// For each input, a value for each function.
    pub values: Vec<f64>,
    /// For each input, how far rounding may have moved its values.
    pub errors: Vec<f64>,
    /// For each input, whether the weights could not give its values.
    pub is_missing: Vec<bool>,
}

impl Products {
    pub fn zeros(inputs: usize, width: usize) -> Self {
        Self {
            width,
            values: vec![0.0; inputs * width],
            errors: vec![0.0; inputs],
            is_missing: vec![false; inputs],
        }
    }

    /// Adds to the values of `input` the rows of `weights` with these numbers, each times its
    /// factor. A number past the last row adds nothing.
    #[inline]
    pub fn add_rows(
        &mut self,
        input: usize,
        weights: &[f64],
        rows: impl Iterator<Item = (u32, f64)>,
    ) {
        let width = self.width;
        let sums = &mut self.values[input * width..][..width];
        if let [sum] = sums {
            let term = |(row, factor)| weights.get(row as usize).unwrap_or(&0.0) * factor;
            *sum += rows.map(term).sum::<f64>();
            return;
        }
        for (row, factor) in rows {
            let row = weights.get((row as usize).saturating_mul(width)..);
            for (sum, weight) in sums.iter_mut().zip(row.unwrap_or_default()) {
                *sum += weight * factor;
            }
        }
    }
}

/// Adds `factor` times each of `terms` to the sum at the same position.
#[inline(always)]
pub(super) fn add_scaled(sums: &mut [f64], terms: &[f64], factor: f64) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

/// Adds `factor` times `coefficients` to a row of `weights`, and raises `peak` to the greatest
/// magnitude that results.
#[inline]
pub(super) fn add_to_row(
    weights: &mut [f64],
    row: u32,
    factor: f64,
    coefficients: &[f64],
    peak: &mut f64,
) {
    let row = &mut weights[row as usize * coefficients.len()..];
    for (weight, coefficient) in row.iter_mut().zip(coefficients) {
        *weight += coefficient * factor;
        if weight.abs() > *peak {
            *peak = weight.abs();
        }
    }
}
