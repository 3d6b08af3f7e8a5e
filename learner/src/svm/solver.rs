//! Solves the dual problem of the soft-margin SVM by coordinate descent with shrinking.
//!
//! [`dual`](super::dual) states the problem, with its coefficients cᵢ, its objective D and its KKT
//! conditions. The *gap* is twice the worst violation of those, under the best bias. The solver ends
//! when the gap is below a tolerance, which is LIBSVM's rule for stopping.
//!
//! # Method
//! Each *sweep* goes through the coefficients that violate the conditions, in random order. Without
//! a bias it minimises D along each one (Hsieh et al., ICML 2008). With a bias it takes them in
//! pairs, one up and one down by the same amount, as in sequential minimal optimisation. The
//! *maximal violating pair*, which gives the gap, comes first, and the other pairs are random.
//! (LIBSVM chooses each pair by a search over all examples: Fan, Chen and Lin, JMLR 6, 2005.)
//! *Shrinking* leaves out of the next sweeps the coefficients that sit at a bound and meet their
//! condition by more than half the gap. From time to time a *scan* of all examples brings them
//! back.
//!
//! Every update keeps the constraints and lowers D. The order of the updates, shrinking, and the
//! stages by which C is raised affect only the time: success is declared by the gap over all
//! examples, at the full C. Work is counted in *steps* of a budget, and it is an error if those run
//! out first. The tests compare the result with LIBSVM's.

use itertools::Itertools;
use linsep_base::{Error, Meter, Result, Setting, message};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::dual::DualSolution;
use super::space::FeatureSpace;
use super::working_set::WorkingSet;

const TASK: &str = "solving the SVM, sweep";
/// The tolerance on the gap for a final machine. It is LIBSVM's default.
pub const TIGHT: f64 = 1e-3;
/// A tolerance that is enough to tell how well a machine does. It is LIBLINEAR's default.
pub const LOOSE: f64 = 0.1;
/// The steps of the budget for looking at one example, beside its inner product.
const STEPS_PER_VISIT: u64 = 40;
/// Selecting a working set costs as much as so many more visits, for its allocations.
const VISITS_PER_SELECTION: u64 = 4;
/// The factor from the cost of one stage to that of the next.
const COST_GROWTH: f64 = 3.5;
/// The examples that shrinking left out come back once the gap has fallen by this factor, or after
/// so many visits for each example.
const GAP_FALL_BETWEEN_SCANS: f64 = 10.0;
const VISITS_BETWEEN_SCANS: usize = 10;
/// The examples at hand are solved to this share of the tolerance, to leave room for the others.
const SHARE_OF_TOLERANCE: f64 = 0.8;

pub struct Solver<'a> {
    dual: DualSolution<'a>,
    random: ChaCha8Rng,
    /// So far, for reports of progress.
    sweeps: u64,
}

impl<'a> Solver<'a> {
    /// `signed_weights` has yᵢ·weightᵢ, which is 0 for an example that is left out.
    pub fn new(space: &'a dyn FeatureSpace, has_bias: bool, signed_weights: Vec<f64>) -> Self {
        Self {
            dual: DualSolution::new(space, has_bias, signed_weights),
            random: ChaCha8Rng::seed_from_u64(0),
            sweeps: 0,
        }
    }

    /// The steps of the budget for a sweep that changes every coefficient: each example is visited
    /// to select it and again to update it, and its point is added to Σ cᵢφᵢ.
    pub fn sweep_steps(space: &dyn FeatureSpace) -> u64 {
        space.len() as u64 * (2 * visit_steps(space) + space.add_steps())
    }

    /// The coefficients so far. They meet the constraints even after an error.
    pub fn solution(&self) -> &DualSolution<'a> {
        &self.dual
    }

    /// Solves the problem for C = `cost`, starting from the last solution, whose C must not be
    /// higher.
    ///
    /// An update moves cᵢ by about 1/|φᵢ|², so a far bound is slow to reach. C therefore rises in
    /// stages, each solved loosely. Between two stages all coefficients are multiplied by the
    /// factor that minimises D, within the new bounds. Once no coefficient is at its Cᵢ, the bounds
    /// are not what holds the solution back, and the next stage is the full C.
    ///
    /// # Errors
    /// If the budget runs out, after which it may be called again. Or if the coefficients after
    /// some stage are too large for the precision of the inner products, after which this C must be
    /// given up.
    pub fn solve(&mut self, cost: f64, tolerance: f64, meter: &mut Meter) -> Result<()> {
        assert!(self.dual.cost() <= cost, "the cost may only rise");
        self.dual.restore_w();
        while self.dual.cost() < cost {
            let stage_cost = match self.dual.cost() {
                0.0 => self.first_cost().min(cost),
                last if self.dual.has_coefficient_at_cost() => (COST_GROWTH * last).min(cost),
                _ => cost,
            };

            let factor = self.dual.best_multiple().max(1.0);
            self.dual.rescale(stage_cost, factor);
            self.descend(tolerance.max(LOOSE), meter)?;
            self.check_precision()?;
        }
        self.descend(tolerance, meter)?;
        self.check_precision()
    }

    /// Frees the vector w until the next call of [`solve`](Self::solve). Only that may be called
    /// next.
    pub fn pause(&mut self) {
        self.dual.forget_w();
    }

    /// Gives weights to examples that were left out. The others must keep theirs. C falls back to
    /// the first stage, as the new coefficients start from zero. The old ones shrink in proportion
    /// to C.
    pub fn add_examples(&mut self, signed_weights: Vec<f64>) {
        let cost = self.dual.cost().min(self.first_cost());
        self.dual.rescale(cost, 1.0);
        self.dual.signed_weights = signed_weights;
    }

    /// A C that a few updates reach: [`COST_GROWTH`] over the mean of |φᵢ|².
    fn first_cost(&self) -> f64 {
        let space = self.dual.space;
        let squares: f64 = (0..space.len()).map(|i| space.squared_norm(i)).sum();
        (COST_GROWTH * space.len() as f64 / squares).max(f64::MIN_POSITIVE)
    }

    /// Fails if rounding in the inner products could pass the loose tolerance. Term i of score j is
    /// off by about precision·cᵢ·|φᵢ|·|φⱼ|. The estimate takes all norms to be alike, and the
    /// errors to be independent. It is a guard against meaningless scores and no guarantee: the gap
    /// is always that of the rounded inner products.
    fn check_precision(&self) -> Result<()> {
        let space = self.dual.space;
        let terms = self.dual.coefficients().iter().enumerate();
        let squares = terms.map(|(i, c)| (c * space.squared_norm(i)).powi(2));
        if squares.sum::<f64>().sqrt() * space.precision() > LOOSE {
            let error = Error::new("at this cost rounding would decide the SVM's scores");
            return Err(error.with_help(message!["lower ", Setting::Cost]));
        }
        Ok(())
    }

    /// Sweeps at the present C until the gap over all examples is below `tolerance`.
    fn descend(&mut self, tolerance: f64, meter: &mut Meter) -> Result<()> {
        let weights = self.dual.signed_weights.iter();
        let all = weights.positions(|&weight| weight != 0.0).collect_vec();
        loop {
            let mut set = self.select(&all, meter)?;
            if set.gap < tolerance {
                return Ok(());
            }
            let goal = (set.gap / GAP_FALL_BETWEEN_SCANS).max(SHARE_OF_TOLERANCE * tolerance);
            // If the Gram matrix is too large to hold, only the examples whose rows are in a cache
            // can be updated. It loads the worst violators first, and so always the maximal
            // violating pair.
            if self.dual.space.is_cache() {
                let loaded = self.dual.space.load(set.violations)?;
                set = self.select(&loaded, meter)?;
            }
            let mut visits = 0;
            while set.gap >= goal && visits < VISITS_BETWEEN_SCANS * all.len() {
                let active = set.active_examples();
                self.sweeps += 1;
                meter.context().report(TASK, self.sweeps, None)?;
                // A small update costs as much as a large one, and can wait.
                self.sweep(set, goal / 2.0, meter)?;
                visits += active.len();
                set = self.select(&active, meter)?;
            }
        }
    }

    fn select(&self, examples: &[usize], meter: &mut Meter) -> Result<WorkingSet> {
        let visits = examples.len() as u64 + VISITS_PER_SELECTION;
        meter.spend(visits * visit_steps(self.dual.space))?;
        Ok(WorkingSet::select(&self.dual, examples))
    }

    /// Updates each example, or pair, of `set` whose own gap is still above `least_gap`.
    fn sweep(&mut self, set: WorkingSet, least_gap: f64, meter: &mut Meter) -> Result<()> {
        let visits = (set.increasing.len() + set.decreasing.len()) as u64;
        meter.spend(visits * visit_steps(self.dual.space))?;
        match self.dual.has_bias {
            true => self.sweep_pairs(set, least_gap, meter),
            false => self.sweep_singly(set, least_gap, meter),
        }
    }

    fn sweep_singly(&mut self, set: WorkingSet, least_gap: f64, meter: &mut Meter) -> Result<()> {
        let add_steps = self.dual.space.add_steps();
        let mut examples = [set.increasing, set.decreasing].concat();
        examples.shuffle(&mut self.random);
        for example in examples {
            let residual = self.dual.residual(example);
            if 2.0 * residual.abs() > least_gap && self.dual.can_move(example, residual) {
                meter.spend(add_steps)?;
                self.dual.step_one(example, residual);
            }
        }
        Ok(())
    }

    fn sweep_pairs(&mut self, set: WorkingSet, least_gap: f64, meter: &mut Meter) -> Result<()> {
        let add_steps = self.dual.space.add_steps();
        let (mut increasing, mut decreasing) = (set.increasing, set.decreasing);
        // Neither list is empty. Their first entries are the maximal violating pair, and stay in
        // front.
        increasing[1..].shuffle(&mut self.random);
        decreasing[1..].shuffle(&mut self.random);
        // The shorter list starts again until each example of the longer one has had a partner.
        let pairs = increasing.iter().cycle().zip(decreasing.iter().cycle());
        for (&up, &down) in pairs.take(increasing.len().max(decreasing.len())) {
            let difference = self.dual.residual(up) - self.dual.residual(down);
            if difference > least_gap && self.dual.longest_step(up, down) > 0.0 {
                meter.spend(2 * add_steps)?;
                self.dual.step_pair(up, down, difference);
            }
        }
        Ok(())
    }
}

/// The steps of the budget for finding one example's residual and acting on it.
fn visit_steps(space: &dyn FeatureSpace) -> u64 {
    STEPS_PER_VISIT + space.dot_steps()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Points on a line, whose inner products have only one reliable digit.
    struct RoughLine([f64; 2]);

    impl FeatureSpace for RoughLine {
        fn len(&self) -> usize {
            self.0.len()
        }

        fn width(&self) -> usize {
            1
        }

        fn squared_norm(&self, point: usize) -> f64 {
            self.product(point, point)
        }

        fn product(&self, first: usize, second: usize) -> f64 {
            self.0[first] * self.0[second]
        }

        fn dot(&self, w: &[f64], point: usize) -> f64 {
            w[0] * self.0[point]
        }

        fn add(&self, w: &mut [f64], point: usize, step: f64) {
            w[0] += step * self.0[point];
        }

        fn dot_steps(&self) -> u64 {
            1
        }

        fn add_steps(&self) -> u64 {
            1
        }

        fn precision(&self) -> f64 {
            0.1
        }
    }

    #[test]
    fn precision_is_checked_when_the_cost_does_not_rise() {
        let (space, meter) = (RoughLine([1.0, 1.0]), &mut Meter::default());
        let mut solver = Solver::new(&space, false, vec![1.0, -1.0]);
        // It runs out of steps at the full cost, before any coefficient has moved.
        assert!(
            solver
                .solve(3.0, LOOSE, &mut Meter::new(1))
                .unwrap_err()
                .is_limit()
        );
        let error = solver.solve(3.0, TIGHT, meter).unwrap_err();
        assert!(error.to_string().contains("rounding"), "{error}");
    }
}
