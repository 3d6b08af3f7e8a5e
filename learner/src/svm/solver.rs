//! The dual of the soft-margin problem, by coordinate descent with shrinking (Hsieh et al. 2008).
//!
//! It minimises ½·|Σ cᵢφᵢ|² − Σ yᵢcᵢ for 0 ≤ yᵢcᵢ ≤ C. A bias adds the constraint Σ cᵢ = 0, so then
//! each step raises one coefficient and lowers another. Partners are drawn at random among those
//! that want to move, which needs no pass over all examples for each step, as LIBSVM's choice
//! does. The tests compare the result with LIBSVM's.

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
/// All examples are looked at again after this many visits for each.
const VISITS_BETWEEN_SCANS: usize = 10;

pub struct Solver<'a> {
    space: &'a dyn Space,
    has_bias: bool,
    /// yᵢ times the example's share of C, which is 0 for one that is left out.
    pub weights: Vec<f64>,
    pub coefficients: Vec<f64>,
    cost: f64,
    /// Σ cᵢφᵢ.
    sum: Vec<f64>,
    random: ChaCha8Rng,
}

/// What some examples want. At the optimum none that can rise has a residual above the bias, and
/// none that can fall has one below.
struct Survey {
    /// Each example, after how far its residual is from the bias; negative if that presses it
    /// against a bound.
    urges: Vec<(f64, usize)>,
    /// The examples that want to rise, and those that want to fall.
    movers: [Vec<usize>; 2],
    /// The greatest residual that can rise less the least that can fall, or twice the worst urge.
    violation: f64,
}

impl<'a> Solver<'a> {
    pub fn new(space: &'a dyn Space, has_bias: bool, weights: Vec<f64>) -> Self {
        Self {
            space,
            has_bias,
            coefficients: vec![0.0; weights.len()],
            weights,
            cost: 0.0,
            sum: vec![0.0; space.width()],
            random: ChaCha8Rng::seed_from_u64(0),
        }
    }

    /// The steps of moving every coefficient once.
    pub fn sweep_steps(space: &dyn Space) -> u64 {
        let [dot, add] = space.steps();
        space.len() as u64 * (2 * (STEPS_PER_VISIT + dot) + add)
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

    /// Whether a higher cost would change the solution.
    pub fn is_bounded(&self) -> bool {
        let mut pairs = self.coefficients.iter().zip(&self.weights);
        pairs.any(|(&coefficient, weight)| coefficient != 0.0 && coefficient == weight * self.cost)
    }

    /// The score of each point, and the bias in it. As in LIBSVM that is the mean that the points
    /// on the margin ask for, or with none there, the middle of what is allowed.
    pub fn scores(&self) -> (Vec<f64>, f64) {
        let points = 0..self.weights.len();
        let residuals = points
            .clone()
            .map(|at| (self.residual(at), at))
            .collect_vec();
        let [(least, _), (most, _)] = self.extremes(&residuals);
        let free = residuals
            .iter()
            .filter(|&&(_, at)| self.freedom(at) == [true; 2]);
        let mean = free.clone().map(|(residual, _)| residual).sum::<f64>() / free.count() as f64;
        let choices = [mean, least.midpoint(most), least, most];
        let bias = choices
            .into_iter()
            .find(|bias| bias.is_finite() && self.has_bias);
        let bias = bias.unwrap_or_default();
        (
            points
                .map(|at| self.space.dot(&self.sum, at) + bias)
                .collect(),
            bias,
        )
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
        self.cost = cost;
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
        loop {
            let mut survey = self.survey(&members, meter)?;
            if survey.violation < tolerance {
                return Ok(());
            }
            let goal = (survey.violation / 10.0).max(0.8 * tolerance);
            if self.space.is_cache() {
                self.space.focus(&mut survey.urges)?;
                survey =
                    self.survey(&survey.urges.iter().map(|&(_, at)| at).collect_vec(), meter)?;
            }
            let mut visits = 0;
            while survey.violation >= goal && visits < VISITS_BETWEEN_SCANS * members.len() {
                // A small move costs as much as a large one, and can wait.
                self.sweep(survey.movers, goal / 2.0, meter)?;
                let active = survey
                    .urges
                    .iter()
                    .filter(|(urge, _)| *urge > -survey.violation / 2.0);
                let active = active.map(|&(_, example)| example).collect_vec();
                visits += active.len();
                survey = self.survey(&active, meter)?;
            }
        }
    }

    fn survey(&self, examples: &[usize], meter: &mut Meter) -> Result<Survey> {
        meter.spend((examples.len() as u64 + 4) * (STEPS_PER_VISIT + self.space.steps()[0]))?;
        let mut urges = examples
            .iter()
            .map(|&at| (self.residual(at), at))
            .collect_vec();
        let [(least, lowest), (most, highest)] = self.extremes(&urges);
        let (mut bias, mut violation) = (0.0, 2.0 * most.max(-least));
        if self.has_bias {
            (bias, violation) = (least.midpoint(most), most - least);
            // Towards the bias at which the wishes to rise and to fall are equally strong.
            for _ in 0..2 {
                let wishes = urges
                    .iter()
                    .filter(|&&(residual, at)| self.can_follow(at, residual - bias));
                let (sum, count) = wishes.fold((bias, 1.0), |(sum, count), wish| {
                    (sum + wish.0, count + 1.0)
                });
                bias = (sum / count)
                    .min(most - violation / 100.0)
                    .max(least + violation / 100.0);
            }
        }
        let mut movers = [vec![highest], vec![lowest]];
        for (urge, example) in &mut urges {
            let wish = *urge - bias;
            *urge = -wish.abs();
            if [highest, lowest].contains(example) {
                *urge = f64::INFINITY;
            } else if self.can_follow(*example, wish) {
                *urge = wish.abs();
                movers[usize::from(wish < 0.0)].push(*example);
            }
        }
        Ok(Survey {
            urges,
            movers,
            violation,
        })
    }

    /// Moves each of the movers whose residual is off by more than `enough`, the extremes first.
    fn sweep(&mut self, mut movers: [Vec<usize>; 2], enough: f64, meter: &mut Meter) -> Result<()> {
        let [dot_steps, add_steps] = self.space.steps();
        meter.spend((movers[0].len() + movers[1].len()) as u64 * (STEPS_PER_VISIT + dot_steps))?;
        if !self.has_bias {
            let mut all = movers.concat();
            all.shuffle(&mut self.random);
            for example in all {
                let residual = self.residual(example);
                if 2.0 * residual.abs() > enough && self.can_follow(example, residual) {
                    meter.spend(add_steps)?;
                    self.shift(
                        example,
                        residual / self.space.square(example).max(f64::MIN_POSITIVE),
                    );
                }
            }
            return Ok(());
        }
        (movers.iter_mut()).for_each(|side| side[1..].shuffle(&mut self.random));
        let [rising, falling] = &movers;
        let pairs = rising.iter().cycle().zip(falling.iter().cycle());
        for (&up, &down) in pairs.take(rising.len().max(falling.len())) {
            let gap = self.residual(up) - self.residual(down);
            let room = (self.bounds(up).1 - self.coefficients[up])
                .min(self.coefficients[down] - self.bounds(down).0);
            if gap > enough && room > 0.0 {
                meter.spend(2 * add_steps)?;
                let squares = self.space.square(up) + self.space.square(down);
                let bend = (squares - 2.0 * self.space.product(up, down))
                    .max(squares * self.space.precision());
                let step = (gap / bend.max(f64::MIN_POSITIVE)).min(room);
                self.shift(up, step);
                self.shift(down, -step);
            }
        }
        Ok(())
    }

    /// Of residuals with their examples, the least that can fall and the greatest that can rise.
    fn extremes(&self, residuals: &[(f64, usize)]) -> [(f64, usize); 2] {
        let any = residuals.first().map_or(0, |&(_, example)| example);
        let [mut least, mut most] = [(f64::INFINITY, any), (f64::NEG_INFINITY, any)];
        for &(residual, example) in residuals {
            let [can_fall, can_rise] = self.freedom(example);
            if can_fall && residual < least.0 {
                least = (residual, example);
            }
            if can_rise && residual > most.0 {
                most = (residual, example);
            }
        }
        [least, most]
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

    fn can_follow(&self, example: usize, wish: f64) -> bool {
        self.freedom(example)[usize::from(wish > 0.0)]
    }

    /// yᵢ less the score without a bias, which is minus the gradient.
    fn residual(&self, example: usize) -> f64 {
        self.weights[example].signum() - self.space.dot(&self.sum, example)
    }

    /// Moves one coefficient by `step`, as far as its bounds allow.
    fn shift(&mut self, example: usize, step: f64) {
        let ((low, high), old) = (self.bounds(example), self.coefficients[example]);
        // A step that was cut to a bound must land on it, whatever the rounding.
        let new = match step {
            _ if step >= high - old => high,
            _ if step <= low - old => low,
            _ => old + step,
        };
        self.coefficients[example] = new;
        self.space.add(&mut self.sum, example, new - old);
    }
}
