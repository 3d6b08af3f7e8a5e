//! Power series in z, cut off after a fixed number of terms.

/// The coefficients of 1, z, z², …. Series that are combined have the same number of them.
#[derive(Clone)]
pub struct Series(pub Vec<f64>);

impl Series {
    pub fn zero(terms: usize) -> Self {
        Self(vec![0.0; terms])
    }

    pub fn one(terms: usize) -> Self {
        let mut one = Self::zero(terms);
        one.0[0] = 1.0;
        one
    }

    pub fn plus(mut self, other: &Self) -> Self {
        add_multiple(&mut self.0, 1.0, &other.0);
        self
    }

    /// Quadratic in the number of terms.
    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::zero(self.0.len());
        for (power, &coefficient) in self.0.iter().enumerate() {
            add_multiple(&mut product.0[power..], coefficient, &other.0);
        }
        product
    }

    /// The weights v such that `s.dot(v)` is `s.times(self).dot(weights)` for every series s.
    /// Quadratic in the number of terms.
    pub fn folded_into(&self, weights: &Self) -> Self {
        let mut folded = Self::zero(self.0.len());
        for (power, &coefficient) in self.0.iter().enumerate() {
            add_multiple(&mut folded.0, coefficient, &weights.0[power..]);
        }
        folded
    }

    /// The sum of the coefficients, each times its weight.
    pub fn dot(&self, weights: &Self) -> f64 {
        self.0.iter().zip(&weights.0).map(|(x, y)| x * y).sum()
    }

    /// Divides by 1 + `other`, where `other` has no constant term. Quadratic in the number of terms.
    pub fn over_one_plus(mut self, other: &Self) -> Self {
        for power in 0..self.0.len() {
            let coefficient = self.0[power];
            add_multiple(&mut self.0[power + 1..], -coefficient, &other.0[1..]);
        }
        self
    }
}

/// Adds `factor` times the first of `terms` to `sums`.
fn add_multiple(sums: &mut [f64], factor: f64, terms: &[f64]) {
    if factor != 0.0 {
        for (sum, term) in sums.iter_mut().zip(terms) {
            *sum += factor * term;
        }
    }
}
