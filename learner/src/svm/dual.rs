//! The dual problem of the soft-margin SVM, its conditions for an optimum, and steps towards it.
//!
//! Example xᵢ has a point φᵢ = φ(xᵢ) in feature space, a label yᵢ = ±1 and a cost
//! Cᵢ = C·weightᵢ ≥ 0, where C is the overall cost. The *primal* problem is to find the score
//! f(x) = ⟨w, φ(x)⟩ + b that minimises ½·|w|² + Σ Cᵢ·max(0, 1 − yᵢ·f(xᵢ)). Its solution is w = Σ
//! cᵢφᵢ, where the *coefficients* cᵢ (the usual yᵢαᵢ) solve the *dual* problem
//!
//! ```text
//! minimise    D(c) = ½·|Σ cᵢφᵢ|² − Σ yᵢcᵢ
//! subject to  0 ≤ yᵢcᵢ ≤ Cᵢ,   and Σ cᵢ = 0 if there is a bias b.   Without one, b = 0.
//! ```
//!
//! # The KKT conditions
//! The *residual* rᵢ = yᵢ − ⟨w, φᵢ⟩ is −∂D/∂cᵢ. D is convex and the constraints are linear. So by
//! the theorem of Karush, Kuhn and Tucker, c is optimal just when, with some b,
//!
//! ```text
//! rᵢ ≤ b  for each i whose cᵢ can increase,        rᵢ ≥ b  for each i whose cᵢ can decrease.
//! ```
//!
//! That b is the bias. Let m be the greatest residual of the first set, and M the least of the
//! second. With a bias the conditions say m ≤ M, and without one m ≤ 0 ≤ M.
//!
//! # Steps
//! D is a parabola along any line, so its minimum there is exact, and is then cut to the bounds. If
//! the parabola is flat, the step goes to a bound.
//!
//! ```text
//! one coefficient:   cᵢ += rᵢ / |φᵢ|²
//! a pair:            cᵢ += t and cⱼ −= t,   with t = (rᵢ − rⱼ) / |φᵢ − φⱼ|²
//! ```
//!
//! The first is LIBLINEAR's step (Hsieh et al., ICML 2008). The second keeps Σ cᵢ = 0, and is that
//! of sequential minimal optimisation, as in LIBSVM (Fan, Chen and Lin, JMLR 6, 2005).

use super::space::FeatureSpace;

/// An example with its residual rᵢ.
#[derive(Clone, Copy)]
pub struct Residual {
    pub example: usize,
    pub value: f64,
}

/// The *maximal violating pair* of some examples. Where no example qualifies, the value is infinite
/// so as to violate nothing, and the example is any.
pub struct ExtremePair {
    /// m, the greatest residual whose coefficient can increase.
    pub highest: Residual,
    /// M, the least residual whose coefficient can decrease.
    pub lowest: Residual,
}

/// Coefficients that meet the constraints, and need not be optimal.
pub struct DualSolution<'a> {
    pub space: &'a dyn FeatureSpace,
    pub has_bias: bool,
    /// yᵢ·weightᵢ. It is 0 for an example that is left out, whose coefficient then stays 0 and
    /// whose residual has no meaning.
    pub signed_weights: Vec<f64>,
    coefficients: Vec<f64>,
    /// C.
    cost: f64,
    /// w = Σ cᵢφᵢ, in the form that `space` keeps it in.
    w: Vec<f64>,
}

impl<'a> DualSolution<'a> {
    /// The only solution for C = 0, which is c = 0. Its w must be [restored](Self::restore_w).
    pub fn new(space: &'a dyn FeatureSpace, has_bias: bool, signed_weights: Vec<f64>) -> Self {
        Self {
            space,
            has_bias,
            coefficients: vec![0.0; signed_weights.len()],
            signed_weights,
            cost: 0.0,
            w: Vec::new(),
        }
    }

    pub fn cost(&self) -> f64 {
        self.cost
    }

    pub fn coefficients(&self) -> &[f64] {
        &self.coefficients
    }

    /// Frees w, which is then unusable until it is restored.
    pub fn forget_w(&mut self) {
        self.w = Vec::new();
    }

    /// Sums w again, if it was forgotten.
    pub fn restore_w(&mut self) {
        if self.w.is_empty() {
            self.w = vec![0.0; self.space.width()];
            let support = self
                .coefficients
                .iter()
                .enumerate()
                .filter(|(_, c)| **c != 0.0);
            support.for_each(|(example, &c)| self.space.add(&mut self.w, example, c));
        }
    }

    /// rᵢ.
    pub fn residual(&self, example: usize) -> f64 {
        self.signed_weights[example].signum() - self.space.dot(&self.w, example)
    }

    pub fn residuals(&self, examples: impl Iterator<Item = usize>) -> Vec<Residual> {
        let residual = |example| Residual {
            example,
            value: self.residual(example),
        };
        examples.map(residual).collect()
    }

    /// The least and the greatest value of cᵢ. One of them is 0.
    fn bounds(&self, example: usize) -> (f64, f64) {
        let bound = self.signed_weights[example] * self.cost;
        (bound.min(0.0), bound.max(0.0))
    }

    fn can_increase(&self, example: usize) -> bool {
        self.coefficients[example] < self.bounds(example).1
    }

    fn can_decrease(&self, example: usize) -> bool {
        self.coefficients[example] > self.bounds(example).0
    }

    /// Whether cᵢ can increase if `direction` is positive, and else whether it can decrease.
    pub fn can_move(&self, example: usize, direction: f64) -> bool {
        let (low, high) = self.bounds(example);
        let coefficient = self.coefficients[example];
        // A look-up, because a branch on the direction could not be predicted.
        [coefficient > low, coefficient < high][usize::from(direction > 0.0)]
    }

    /// Whether yᵢcᵢ = Cᵢ > 0 for some i. If not, an optimum stays optimal under any higher cost.
    pub fn has_coefficient_at_cost(&self) -> bool {
        let mut pairs = self.coefficients.iter().zip(&self.signed_weights);
        pairs.any(|(&coefficient, weight)| coefficient != 0.0 && coefficient == weight * self.cost)
    }

    pub fn extreme_pair(&self, residuals: &[Residual]) -> ExtremePair {
        let example = residuals.first().map_or(0, |first| first.example);
        let [mut highest, mut lowest] =
            [f64::NEG_INFINITY, f64::INFINITY].map(|value| Residual { example, value });
        for &residual in residuals {
            if residual.value < lowest.value && self.can_decrease(residual.example) {
                lowest = residual;
            }
            if residual.value > highest.value && self.can_increase(residual.example) {
                highest = residual;
            }
        }
        ExtremePair { highest, lowest }
    }

    /// b. At the optimum it equals the residual of every coefficient that is strictly between its
    /// bounds, so it is taken as their mean, as in LIBSVM. If there is none, it is the middle of m
    /// and M, or the one that is finite, or else 0.
    pub fn bias(&self) -> f64 {
        if !self.has_bias {
            return 0.0;
        }
        let residuals = self.residuals(0..self.coefficients.len());
        let ExtremePair { highest, lowest } = self.extreme_pair(&residuals);
        let is_free =
            |one: &&Residual| self.can_increase(one.example) && self.can_decrease(one.example);
        let free = residuals.iter().filter(is_free).map(|one| one.value);
        // With no free coefficient this is 0/0, which is not finite and so is passed over.
        let mean = free.clone().sum::<f64>() / free.count() as f64;
        let choices = [
            mean,
            lowest.value.midpoint(highest.value),
            lowest.value,
            highest.value,
        ];
        choices
            .into_iter()
            .find(|bias| bias.is_finite())
            .unwrap_or(0.0)
    }

    /// ⟨w, φᵢ⟩ + `bias` for every example, those that are left out too.
    pub fn scores(&self, bias: f64) -> Vec<f64> {
        let score = |example| self.space.dot(&self.w, example) + bias;
        (0..self.coefficients.len()).map(score).collect()
    }

    /// Minimises D along one coefficient, whose residual is given.
    pub fn step_one(&mut self, example: usize, residual: f64) {
        let curvature = self.space.squared_norm(example);
        self.shift(example, residual / curvature.max(f64::MIN_POSITIVE));
    }

    /// The longest step that increases the coefficient `up` and decreases `down` within their
    /// bounds.
    pub fn longest_step(&self, up: usize, down: usize) -> f64 {
        let room_above = self.bounds(up).1 - self.coefficients[up];
        room_above.min(self.coefficients[down] - self.bounds(down).0)
    }

    /// Minimises D along a pair, where the residual of `up` is above that of `down` by
    /// `difference`.
    pub fn step_pair(&mut self, up: usize, down: usize, difference: f64) {
        let space = self.space;
        let squares = space.squared_norm(up) + space.squared_norm(down);
        // For two nearly equal points, rounding could make the curvature zero or negative.
        // `precision` is the relative error of an inner product.
        let curvature = (squares - 2.0 * space.product(up, down)).max(squares * space.precision());
        let step = (difference / curvature.max(f64::MIN_POSITIVE)).min(self.longest_step(up, down));
        self.shift(up, step);
        self.shift(down, -step);
    }

    /// Adds `step` to one coefficient, as far as its bounds allow.
    fn shift(&mut self, example: usize, step: f64) {
        let ((low, high), old) = (self.bounds(example), self.coefficients[example]);
        // A step that was cut to a bound must land on it, whatever the rounding.
        let new = match step {
            _ if step >= high - old => high,
            _ if step <= low - old => low,
            _ => old + step,
        };
        self.coefficients[example] = new;
        self.space.add(&mut self.w, example, new - old);
    }

    /// The t that minimises D(t·c) = ½·t²·|w|² − t·Σ|cᵢ|, which is Σ|cᵢ| / |w|², or 1 if c = 0.
    /// That multiple is a good start for a higher cost.
    pub fn best_multiple(&self) -> f64 {
        let sizes: f64 = self.coefficients.iter().map(|c| c.abs()).sum();
        if sizes == 0.0 {
            return 1.0;
        }
        let terms = self.coefficients.iter().enumerate();
        let squared_norm: f64 = terms.map(|(i, c)| c * self.space.dot(&self.w, i)).sum();
        // Rounding can make a tiny |w|² negative.
        sizes / squared_norm.abs()
    }

    /// Sets C, and multiplies all coefficients by `factor`, or by the ratio of the costs if that is
    /// less. So they meet the constraints for the new cost. `factor` is positive, and finite if the
    /// old cost is 0.
    pub fn rescale(&mut self, cost: f64, factor: f64) {
        let ratio = cost / self.cost;
        let factor = factor.min(ratio);
        for (coefficient, weight) in self.coefficients.iter_mut().zip(&self.signed_weights) {
            // One that moves with its bound must stay on it, whatever the rounding.
            let is_at_cost = *coefficient != 0.0 && *coefficient == weight * self.cost;
            *coefficient = match is_at_cost && factor == ratio {
                true => weight * cost,
                false => *coefficient * factor,
            };
        }
        self.w.iter_mut().for_each(|part| *part *= factor);
        self.cost = cost;
    }
}
