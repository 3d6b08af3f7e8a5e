//! Cross-validates one kernel at each cost.

use itertools::Itertools;
use linsep_base::{Context, Error, ErrorKind, Result};
use rayon::prelude::*;

use super::calibrate::{Calibrated, Scored};
use super::fit::{Problem, TASK, no_convergence};
use super::sample::FOLDS;
use super::solver::{LOOSE, Solver};

/// The costs to try, in units of one over the mean of K(x, x).
const COSTS: [f64; 7] = [0.3, 1.0, 3.0, 10.0, 100.0, 1000.0, 10_000.0];
/// A cost whose solution takes more sweeps than this is too high to be of use.
const SWEEPS: u64 = 40;
/// A small sample gets this many steps all the same.
const LEAST_STEPS: u64 = 10_000_000;
/// What an error on a training example counts for, which is enough to break ties.
const TRAINING_ERROR: f64 = 0.02;

/// How a kernel did at its best cost.
pub struct Trial {
    pub cost: f64,
    /// For each class, what to add to its score.
    pub offsets: Vec<f64>,
    /// For each example, its loss when its fold was left out.
    pub losses: Vec<f64>,
    /// The number that were wrong then.
    pub errors: usize,
    /// The mean that trials are ranked by.
    pub loss: f64,
}

impl Trial {
    /// By how many standard errors its mean loss is above that of `other` on the same examples.
    pub fn behind(&self, other: &Self) -> f64 {
        let gaps = self.losses.iter().zip(&other.losses).map(|(a, b)| a - b);
        let total: f64 = gaps.clone().sum();
        let mean = total / self.losses.len() as f64;
        let spread: f64 = gaps.map(|gap| (gap - mean).powi(2)).sum();
        // An example's worth of doubt, so that equal verdicts tie whatever their margins.
        total / (spread + 1.0).sqrt()
    }
}

/// What one function, trained without one fold, does at one cost.
struct Outcome {
    /// The scores of that fold.
    scores: Vec<f64>,
    training_errors: usize,
}

impl<I: ?Sized + Sync> Problem<'_, I> {
    pub fn validate(&self, given: Option<f64>, context: &Context) -> Result<Trial> {
        let (size, targets) = (self.space.len(), self.sample.targets());
        let mean = (0..size).map(|point| self.space.square(point) / size as f64);
        let unit = Some(mean.sum::<f64>().recip()).filter(|unit| unit.is_finite());
        let two_digits = |cost: f64| format!("{cost:.1e}").parse().unwrap_or(cost);
        let costs = match given {
            Some(cost) => vec![cost],
            None => (COSTS.map(|cost| two_digits(cost * unit.unwrap_or(1.0)))).to_vec(),
        };
        if !costs.iter().all(|cost| cost.is_normal()) {
            return Err(Error::out_of_range());
        }
        let mut folds = vec![Vec::new(); FOLDS];
        for (example, fold) in self.sample.folds.iter().enumerate() {
            fold.iter()
                .for_each(|&fold| folds[usize::from(fold)].push(example));
        }
        let tasks = (0..FOLDS).cartesian_product(targets.clone()).collect_vec();
        let path = |&(fold, target): &(usize, usize)| {
            self.path((fold as u8, &folds[fold]), target, &costs, context)
        };
        let paths = tasks.par_iter().with_min_len(self.tasks_together());
        let paths: Vec<_> = paths.map(path).collect::<Result<_>>()?;

        let (kept, count) = (self.sample.kept(), self.sample.weights.len());
        let classes = folds.iter().flatten().map(|&at| self.sample.classes[at]);
        let classes = classes.collect_vec();
        let may_rise = self.sample.favoured.iter().map(|&is| is && self.has_bias);
        let may_rise = may_rise.collect_vec();
        let trial = |(step, &cost): (usize, &f64)| {
            let mut scores = vec![0.0; kept * count];
            let mut training_errors = 0;
            for (&(fold, target), (path, is_final)) in tasks.iter().zip(&paths) {
                let outcome = path.get(step).or(path.last().filter(|_| *is_final))?;
                training_errors += outcome.training_errors;
                let first: usize = folds[..fold].iter().map(Vec::len).sum();
                for (place, &score) in (first..).zip(&outcome.scores) {
                    scores[place * count + target] = score;
                }
            }
            let scored = Scored {
                scores: &scores,
                classes: &classes,
                weights: &self.sample.weights,
                may_rise: &may_rise,
            };
            let Calibrated {
                offsets,
                losses,
                errors,
            } = scored.calibrate();
            let ties = TRAINING_ERROR * training_errors as f64 / (FOLDS - 1) as f64;
            let loss = (losses.iter().sum::<f64>() + ties) / kept as f64;
            Some(Trial {
                cost,
                offsets,
                losses,
                errors,
                loss,
            })
        };
        let steps = paths.iter().map(|(path, _)| path.len()).max().unwrap_or(1);
        let trials = costs[..steps].iter().enumerate().map_while(trial);
        let best = trials.min_by(|a, b| a.loss.total_cmp(&b.loss));
        Ok(best.expect("every path has the first cost"))
    }

    /// The outcome for as many of the rising `costs` as can be solved, and for the first at
    /// least; and whether the last holds for all higher costs too.
    fn path(
        &self,
        (fold, held): (u8, &[usize]),
        target: usize,
        costs: &[f64],
        context: &Context,
    ) -> Result<(Vec<Outcome>, bool)> {
        let mut solver = self.solver(target, |other| other.is_some_and(|other| other != fold));
        let steps = LEAST_STEPS.max(SWEEPS * Solver::sweep_steps(&*self.space));
        let mut outcomes: Vec<Outcome> = Vec::new();
        for &cost in costs {
            if !outcomes.is_empty() && !solver.is_bounded() {
                return Ok((outcomes, true));
            }
            let patience = if costs.len() == 1 { 10 } else { 1 };
            let meter = &mut context.numeric_meter(TASK).allowing(patience * steps);
            match solver.solve(cost, LOOSE, meter) {
                Err(error) if error.kind == ErrorKind::Cancelled => return Err(error),
                Err(error) if costs.len() == 1 => return Err(no_convergence(error)),
                Err(_) if !outcomes.is_empty() => break,
                _ => {}
            }
            let (scores, _) = solver.scores();
            let sides = scores.iter().zip(&solver.weights);
            let wrong = sides.filter(|&(&score, &y)| y != 0.0 && (score > 0.0) != (y > 0.0));
            outcomes.push(Outcome {
                training_errors: wrong.count(),
                scores: held.iter().map(|&example| scores[example]).collect(),
            });
        }
        Ok((outcomes, false))
    }
}
