//! The dual of the soft-margin problem, by coordinate descent with shrinking (Hsieh et al. 2008).
//!
//! It minimises ½·|Σ cᵢφᵢ|² − Σ yᵢcᵢ for 0 ≤ yᵢcᵢ ≤ C. A bias adds the constraint S = Σ cᵢ = 0,
//! which the method of multipliers enforces: the objective gains b·S + ½ρ·S², and b grows by ρ·S
//! after each sweep. Where S = 0 the points may be moved by any μ, and centring them removes the
//! one large eigenvalue that would slow the descent. The tests compare the result with LIBSVM's.

use itertools::Itertools;
use linsep_base::{Error, Meter, Result, Setting, message};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::space::Space;

/// How far the conditions for an optimum may be violated; LIBSVM's default.
pub const TIGHT: f64 = 1e-3;
/// Enough to tell how well a machine does; LIBLINEAR's default.
pub const LOOSE: f64 = 0.1;
/// The steps for looking at one example, beside its inner product.
const STEPS_PER_VISIT: u64 = 40;
/// The factor from the cost of one stage to that of the next.
const GROWTH: f64 = 3.5;
/// μ is a mean of this many points.
const CENTRED_ON: usize = 64;
/// All examples are looked at again after this many visits for each.
const VISITS_BETWEEN_SCANS: usize = 10;

/// The point μ that is taken as the origin.
pub struct Centre {
    /// ⟨μ, φᵢ⟩.
    products: Vec<f64>,
    /// ⟨μ, μ⟩.
    square: f64,
    /// The mean of |φᵢ − μ|².
    variance: f64,
}

impl Centre {
    /// A mean in which long points count less, so that it does not swamp the short ones.
    pub fn of(space: &dyn Space) -> Result<Self> {
        let points = (0..space.len()).step_by(space.len().div_ceil(CENTRED_ON));
        let points = points.filter(|&point| space.square(point).is_normal());
        let mut urges = points.map(|point| (1.0, point)).collect_vec();
        space.focus(&mut urges)?;
        let points = urges.into_iter().map(|(_, point)| point).collect_vec();
        let total: f64 = points.iter().map(|&at| space.square(at).recip()).sum();
        let share = |point| space.square(point).recip() / total;
        let mut sum = vec![0.0; space.width()];
        (points.iter()).for_each(|&point| space.add(&mut sum, point, share(point)));
        let products = (0..space.len()).map(|at| space.dot(&sum, at)).collect_vec();
        let square: f64 = points.iter().map(|&at| share(at) * products[at]).sum();
        let squares: f64 = points.iter().map(|&at| share(at) * space.square(at)).sum();
        Ok(Self {
            products,
            square,
            variance: squares - square,
        })
    }
}

pub struct Solver<'a> {
    space: &'a dyn Space,
    /// `None` if there is no bias.
    centre: Option<&'a Centre>,
    /// yᵢ times the example's share of C, which is 0 for one that is left out.
    pub weights: Vec<f64>,
    pub coefficients: Vec<f64>,
    cost: f64,
    /// Σ cᵢφᵢ.
    sum: Vec<f64>,
    /// S.
    total: f64,
    /// b − ⟨μ, Σ cᵢφᵢ⟩, which is the bias once S = 0.
    bias: f64,
    /// ρ.
    penalty: f64,
    random: ChaCha8Rng,
}

impl<'a> Solver<'a> {
    pub fn new(space: &'a dyn Space, centre: Option<&'a Centre>, weights: Vec<f64>) -> Self {
        Self {
            space,
            centre,
            coefficients: vec![0.0; weights.len()],
            weights,
            cost: 0.0,
            sum: vec![0.0; space.width()],
            total: 0.0,
            bias: 0.0,
            penalty: 0.0,
            random: ChaCha8Rng::seed_from_u64(0),
        }
    }

    /// The steps of moving every coefficient once.
    pub fn sweep_steps(space: &dyn Space) -> u64 {
        space.len() as u64 * (STEPS_PER_VISIT + space.steps().iter().sum::<u64>())
    }

    /// Goes on from the last solution, whose cost must not be higher.
    ///
    /// A step moves a coefficient by about 1/K(x, x), so a far bound is slow to reach. The cost
    /// therefore rises in stages, and between them all coefficients grow together.
    pub fn solve(&mut self, cost: f64, tolerance: f64, meter: &mut Meter) -> Result<()> {
        while self.cost < cost {
            let next = match self.cost {
                0.0 => self.easy_cost().min(cost),
                _ if self.is_bounded() => (GROWTH * self.cost).min(cost),
                _ => cost,
            };
            // Σ yᵢcᵢ / |Σ cᵢφᵢ|² is the best factor.
            let linear: f64 = self.coefficients.iter().map(|factor| factor.abs()).sum();
            let terms = self.coefficients.iter().enumerate();
            let square: f64 = terms
                .map(|(at, factor)| factor * self.space.dot(&self.sum, at))
                .sum();
            self.rescale(next, (linear / square.abs()).max(1.0));
            self.descend(LOOSE, meter)?;
            self.check_precision()?;
        }
        self.descend(tolerance, meter)
    }

    /// Takes in more examples.
    pub fn reweigh(&mut self, weights: Vec<f64>) {
        self.rescale(self.cost.min(self.easy_cost()), 1.0);
        self.weights = weights;
    }

    fn easy_cost(&self) -> f64 {
        let squares = (0..self.space.len()).map(|point| self.space.square(point));
        (GROWTH * self.space.len() as f64 / squares.sum::<f64>()).max(f64::MIN_POSITIVE)
    }

    /// Changes the cost, and multiplies the coefficients by `factor`, or less if they must.
    fn rescale(&mut self, cost: f64, factor: f64) {
        let most = cost / self.cost;
        let factor = factor.min(most);
        for (coefficient, weight) in self.coefficients.iter_mut().zip(&self.weights) {
            // One that stays on its bound must do so whatever the rounding.
            let stays = *coefficient != 0.0 && *coefficient == weight * self.cost && factor == most;
            *coefficient = if stays {
                weight * cost
            } else {
                *coefficient * factor
            };
        }
        self.sum.iter_mut().for_each(|part| *part *= factor);
        (self.total, self.bias, self.cost) = (self.total * factor, self.bias * factor, cost);
        self.penalty = (self.centre).map_or(0.0, |centre| 0.1 * centre.variance.max(cost.recip()));
    }

    /// Large coefficients cancel, and leave the rounding of the kernel's values.
    fn check_precision(&self) -> Result<()> {
        let terms = self.coefficients.iter().enumerate();
        let squares = terms.map(|(at, factor)| (factor * self.space.square(at)).powi(2));
        if squares.sum::<f64>().sqrt() * self.space.precision() > LOOSE {
            return Err(
                Error::new("at this cost rounding would decide the SVM's scores")
                    .with_help(message!["lower ", Setting::Cost]),
            );
        }
        Ok(())
    }

    fn descend(&mut self, tolerance: f64, meter: &mut Meter) -> Result<()> {
        let members = (0..self.weights.len()).filter(|&example| self.weights[example] != 0.0);
        let members = members.collect_vec();
        let pulls = members.iter().map(|&example| self.pull(example).abs());
        let most_pull = pulls.fold(self.penalty, f64::max);
        let [dot_steps, add_steps] = self.space.steps();
        let visit_steps = STEPS_PER_VISIT + dot_steps;
        loop {
            meter.spend(members.len() as u64 * visit_steps)?;
            let urge = |&example: &usize| (self.urge(example, self.residual(example)), example);
            let mut urges = members.iter().map(urge).collect_vec();
            let drift = self.total.abs() * most_pull;
            let mut worst = urges.iter().map(|&(urge, _)| urge).fold(drift, f64::max);
            if worst < tolerance / 2.0 {
                return Ok(());
            }
            urges.retain(|&(urge, _)| urge > -worst);
            self.space.focus(&mut urges)?;
            let mut active = urges.iter().map(|&(_, example)| example).collect_vec();
            let goal = (worst / 10.0).max(tolerance / 3.0);
            let mut visits = 0;
            while worst >= goal && visits < VISITS_BETWEEN_SCANS * members.len() {
                visits += active.len() + 1;
                meter.spend((active.len() as u64 + 1) * visit_steps)?;
                active.shuffle(&mut self.random);
                let before = std::mem::take(&mut worst);
                let mut kept = 0;
                for place in 0..active.len() {
                    let example = active[place];
                    let residual = self.residual(example);
                    let urge = self.urge(example, residual);
                    worst = worst.max(urge);
                    // A small move costs as much as a large one, and can wait.
                    if urge > goal / 2.0 {
                        meter.spend(add_steps)?;
                        self.step(example, residual);
                    }
                    active[kept] = example;
                    kept += usize::from(urge > -before);
                }
                active.truncate(kept);
                self.bias += self.penalty * self.total;
                worst = worst.max(self.total.abs() * most_pull);
            }
        }
    }

    /// Whether a higher cost would change the solution.
    pub fn is_bounded(&self) -> bool {
        let mut pairs = self.coefficients.iter().zip(&self.weights);
        pairs.any(|(&coefficient, weight)| coefficient != 0.0 && coefficient == weight * self.cost)
    }

    /// The score of each point, and the bias in it. As in LIBSVM that is the mean that the points
    /// on the margin ask for, or with none there, the middle of what is allowed.
    pub fn scores(&self) -> (Vec<f64>, f64) {
        let scores = (0..self.weights.len()).map(|point| self.space.dot(&self.sum, point));
        let mut scores = scores.collect_vec();
        if self.centre.is_none() {
            return (scores, 0.0);
        }
        let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
        let (mut sum, mut free) = (0.0, 0.0);
        for (example, score) in scores.iter().enumerate() {
            let wanted = self.weights[example].signum() - score;
            match self.freedom(example) {
                [true, true] => (sum, free) = (sum + wanted, free + 1.0),
                [false, true] => least = least.max(wanted),
                [true, false] => most = most.min(wanted),
                [false, false] => {}
            }
        }
        let choices = [sum / free, (least + most) / 2.0, least, most];
        let bias = choices.into_iter().find(|bias| bias.is_finite());
        let bias = bias.unwrap_or_default();
        scores.iter_mut().for_each(|score| *score += bias);
        (scores, bias)
    }

    fn bounds(&self, example: usize) -> (f64, f64) {
        let bound = self.weights[example] * self.cost;
        (bound.min(0.0), bound.max(0.0))
    }

    /// Whether the coefficient can fall, and whether it can rise.
    fn freedom(&self, example: usize) -> [bool; 2] {
        let ((low, high), coefficient) = (self.bounds(example), self.coefficients[example]);
        [coefficient > low, coefficient < high]
    }

    /// What each unit of S adds to the example's score.
    fn pull(&self, example: usize) -> f64 {
        let pull = |centre: &Centre| self.penalty + centre.square - centre.products[example];
        self.centre.map_or(0.0, pull)
    }

    /// yᵢ less the score, which is minus the gradient.
    fn residual(&self, example: usize) -> f64 {
        let score = self.space.dot(&self.sum, example) + self.bias;
        self.weights[example].signum() - score - self.pull(example) * self.total
    }

    /// The size of the residual; negative if it presses the coefficient against a bound.
    fn urge(&self, example: usize, residual: f64) -> f64 {
        let can_move = self.freedom(example)[usize::from(residual > 0.0)];
        residual.abs() * if can_move { 1.0 } else { -1.0 }
    }

    fn step(&mut self, example: usize, residual: f64) {
        let product = self.centre.map_or(0.0, |centre| centre.products[example]);
        let curvature = self.space.square(example) - product + self.pull(example);
        let ((low, high), old) = (self.bounds(example), self.coefficients[example]);
        let new = (old + residual / curvature.max(f64::MIN_POSITIVE)).clamp(low, high);
        self.coefficients[example] = new;
        self.space.add(&mut self.sum, example, new - old);
        self.total += new - old;
        self.bias -= (new - old) * product;
    }
}
