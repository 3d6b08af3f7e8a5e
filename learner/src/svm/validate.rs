//! Cross-validates one kernel at each cost.

use itertools::Itertools;
use linsep_base::{Context, Error, ErrorKind, Result};
use rayon::prelude::*;

use super::best_class;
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
const TRAINING_ERROR: f64 = 0.01;

/// How a kernel did at its best cost.
pub struct Trial {
    pub cost: f64,
    /// For each example, 1 if it was wrong when its fold was left out, and else 0.
    pub errors: Vec<f64>,
    /// The mean that trials are ranked by.
    pub loss: f64,
}

/// What one function, trained without one fold, does at one cost.
#[derive(Clone)]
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
        let paths: Vec<_> = tasks.par_iter().map(path).collect::<Result<_>>()?;

        let kept = self.sample.kept() as f64;
        let trial = |(step, &cost): (usize, &f64)| {
            let mut scores = vec![0.0; size * targets.len()];
            let mut training_errors = 0;
            for (&(fold, target), path) in tasks.iter().zip(&paths) {
                let outcome = path.get(step)?;
                training_errors += outcome.training_errors;
                for (example, &score) in folds[fold].iter().zip(&outcome.scores) {
                    scores[example * targets.len() + target - targets.start] = score;
                }
            }
            let error = |&example: &usize| {
                let scores = &scores[example * targets.len()..][..targets.len()];
                f64::from(best_class(scores) != self.sample.classes[example])
            };
            let errors = folds.iter().flatten().map(error).collect_vec();
            let ties = TRAINING_ERROR * training_errors as f64 / (FOLDS - 1) as f64;
            let loss = (errors.iter().sum::<f64>() + ties) / kept;
            Some(Trial { cost, errors, loss })
        };
        let trials = costs.iter().enumerate().map_while(trial);
        let best = trials.min_by(|a, b| a.loss.total_cmp(&b.loss));
        Ok(best.expect("every path has the first cost"))
    }

    /// The outcome for as many of the rising `costs` as can be solved, and for the first at least.
    fn path(
        &self,
        (fold, held): (u8, &[usize]),
        target: usize,
        costs: &[f64],
        context: &Context,
    ) -> Result<Vec<Outcome>> {
        let mut solver = self.solver(target, |other| other.is_some_and(|other| other != fold));
        let steps = LEAST_STEPS.max(SWEEPS * Solver::sweep_steps(&*self.space));
        let mut outcomes: Vec<Outcome> = Vec::new();
        for &cost in costs {
            if let Some(last) = outcomes.last().filter(|_| !solver.is_bounded()) {
                outcomes.resize(costs.len(), last.clone());
                break;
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
        Ok(outcomes)
    }
}
