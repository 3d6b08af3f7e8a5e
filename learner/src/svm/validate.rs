//! Chooses the cost C of an SVM under one kernel, by cross-validation.
//!
//! For each fold and each function of the machine, one solver is trained on the other folds. It
//! goes through the costs in rising order, each starting from the last solution.
//!
//! At each cost, every example has the scores of a machine that did not see it. Those are
//! calibrated into probabilities, and the cost with the least mean loss wins. An example's loss is
//! its log loss, plus 1 if it gets the wrong class.
//!
//! High costs take longest. So the search ends at a cost that is clearly worse than a lower one,
//! that changes nothing, or that cannot be solved in good time or with enough precision.

use itertools::{Itertools, izip};
use linsep_base::{Context, Error, ErrorKind, Result};
use rayon::prelude::*;

use super::calibrate::HeldOutScores;
use super::machine::best_class;
use super::problem::{KernelProblem, TASK, with_advice};
use super::sample::{FOLDS, Membership, WeightedSample};
use super::solver::{LOOSE, Solver};
use super::space::FeatureSpace;

const CHOOSING: &str = "choosing the cost";
/// The costs to try, in units of one over the mean of K(x, x).
const COSTS: [f64; 7] = [0.3, 1.0, 3.0, 10.0, 100.0, 1000.0, 10_000.0];
/// A cost whose solution takes more sweeps over the examples than this is too high to be of use.
const SWEEPS: u64 = 40;
/// A small sample gets this many steps all the same.
const LEAST_STEPS: u64 = 10_000_000;
/// A cost that the user gave gets so many times the steps, since there is no other to fall back on.
const FACTOR_FOR_GIVEN_COST: u64 = 10;
/// A cost is clearly worse than another if it is so many standard errors behind.
const CLEARLY_WORSE: f64 = 2.0;
/// What an error on a training example adds to the loss, which is just enough to break ties.
const TRAINING_ERROR: f64 = 0.02;

/// How a kernel did at one cost.
#[derive(Clone)]
pub struct Validation {
    pub cost: f64,
    /// For each class, what to add to its score.
    pub offsets: Vec<f64>,
    /// For each example, fold by fold, its loss when its fold was left out.
    pub losses: Vec<f64>,
    /// For each of them, its weight if it is wrong then, and else 0. Of two classes, it must be
    /// wrong even under the best bias.
    pub error_weights: Vec<f64>,
    /// The number of examples that got the wrong class then.
    pub errors: usize,
    pub mean_loss: f64,
}

impl Validation {
    /// By how many standard errors its loss is above that of `other` on the same examples. With dᵢ
    /// for the differences of their losses, that is the paired statistic Σ dᵢ / √(Σ
    /// (dᵢ − mean)² + 1). The added 1 makes two machines tie if they differ only slightly, however
    /// consistently.
    pub fn behind(&self, other: &Self) -> f64 {
        paired_statistic(izip!(&self.losses, &other.losses).map(|(a, b)| a - b))
    }

    /// The same for [`error_weights`](Self::error_weights), which is about McNemar's statistic.
    pub fn behind_in_errors(&self, other: &Self) -> f64 {
        let pairs = izip!(&self.error_weights, &other.error_weights);
        paired_statistic(pairs.map(|(a, b)| a - b))
    }
}

fn paired_statistic(differences: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
    let total: f64 = differences.clone().sum();
    let mean = total / differences.len() as f64;
    let squares: f64 = differences.map(|d| (d - mean).powi(2)).sum();
    total / (squares + 1.0).sqrt()
}

/// The result at the best cost, or at `given_cost` if there is one.
pub fn cross_validate<I: ?Sized + Sync>(
    problem: &KernelProblem<I>,
    given_cost: Option<f64>,
    context: &Context,
) -> Result<Validation> {
    let (sample, space) = (problem.sample, &*problem.space);
    let costs = given_cost.map_or_else(|| usual_costs(space, sample.unit_weight), |one| vec![one]);
    if !(costs.iter()).all(|cost| (cost * sample.unit_weight).is_normal()) {
        return Err(Error::out_of_range());
    }
    let folds = sample.folds();
    let mut machines = ((0..FOLDS).cartesian_product(sample.targets()))
        .map(|(fold, target)| FoldMachine::new(problem, fold, target))
        .collect_vec();
    let per_thread = problem.solvers_per_thread(machines.len());
    // A vector w that has a number for each example is small, and a cache could not restore it.
    let pauses = machines.len() > problem.most_vectors / 2 && space.width() > space.len();
    let steps = LEAST_STEPS.max(SWEEPS * Solver::sweep_steps(space));
    let steps = steps * given_cost.map_or(1, |_| FACTOR_FOR_GIVEN_COST);

    let (quiet, mut best) = (context.quiet(), None::<Validation>);
    for (done, &cost) in (0..).zip(&costs) {
        context.report(CHOOSING, done, None)?;
        let advance = |machine: &mut FoldMachine| {
            if machine.is_settled {
                return Ok(());
            }
            let mut meter = quiet.numeric_meter(TASK).allowing(steps);
            let solved = (machine.solver).solve(cost * sample.unit_weight, LOOSE, &mut meter);
            machine.record(&folds[machine.fold]);
            if pauses {
                machine.solver.pause();
            }
            // At the lowest cost even an unfinished solution is used.
            let is_optional = best.is_none() && given_cost.is_none();
            solved.or_else(|error| match error.kind {
                ErrorKind::Cancelled => Err(error),
                _ if is_optional => Ok(()),
                _ => Err(error),
            })
        };
        let each = machines.par_iter_mut().with_min_len(per_thread);
        match each.try_for_each(advance) {
            Ok(()) => {}
            Err(error) if best.is_none() => return Err(with_advice(error)),
            // The steps or the precision ran out, and higher costs would be worse.
            Err(_) => break,
        }

        let result = judge(&machines, &folds, sample, problem.has_bias, cost);
        match &best {
            Some(best) if result.behind(best) > CLEARLY_WORSE => break,
            Some(best) if result.mean_loss >= best.mean_loss => {}
            _ => best = Some(result),
        }
        if machines.iter().all(|machine| machine.is_settled) {
            break;
        }
    }
    context.check()?;
    Ok(best.expect("the first cost has a result"))
}

/// [`COSTS`] in the units of this kernel and these weights, rounded to two digits so that a user
/// can type them.
fn usual_costs(space: &dyn FeatureSpace, unit_weight: f64) -> Vec<f64> {
    let size = space.len();
    let mean: f64 = (0..size).map(|i| space.squared_norm(i) / size as f64).sum();
    let unit = if mean.recip().is_finite() {
        mean.recip()
    } else {
        1.0
    };
    let two_digits = |cost: f64| format!("{cost:.1e}").parse().unwrap_or(cost);
    (COSTS.map(|cost| two_digits(cost * unit / unit_weight))).to_vec()
}

/// How the machines do, when they have been solved for `cost`.
fn judge<I: ?Sized>(
    machines: &[FoldMachine],
    folds: &[Vec<usize>],
    sample: &WeightedSample<I>,
    has_bias: bool,
    cost: f64,
) -> Validation {
    let (size, class_count) = (sample.training_size(), sample.class_weights.len());
    // Of two classes, class 0 has no function and keeps the score 0.
    let mut scores = vec![0.0; size * class_count];
    for machine in machines {
        let first: usize = folds[..machine.fold].iter().map(Vec::len).sum();
        for (place, &score) in (first..).zip(&machine.scores) {
            scores[place * class_count + machine.target] = score;
        }
    }
    let examples = || folds.iter().flatten();
    let has_offset = sample.is_favoured.iter().map(|&is| is && has_bias);
    let classes = examples().map(|&at| sample.classes[at]).collect_vec();
    let own_weights = examples().map(|&at| sample.weights[at]).collect_vec();
    let weights =
        izip!(&own_weights, &classes).map(|(own, &class)| own * sample.class_weights[class]);
    let held_out = HeldOutScores {
        scores: &scores,
        classes: &classes,
        weights: &weights.collect_vec(),
        has_offset: &has_offset.collect_vec(),
    };
    let calibrated = held_out.calibrate();
    let losses = calibrated.losses;
    let offsets = match class_count {
        2 => vec![
            best_threshold(scores.chunks(2).map(|both| both[1]), &classes, &own_weights),
            0.0,
        ],
        _ => calibrated.offsets.clone(),
    };
    let is_wrong = |(scores, &class): (&[f64], &usize)| {
        let raised = izip!(scores, &offsets).map(|(score, offset)| score + offset);
        best_class(&raised.collect_vec()) != class
    };
    let is_wrong = izip!(scores.chunks(class_count), &classes).map(is_wrong);
    // Each example is trained on in all folds but one.
    let training_errors: usize = machines.iter().map(|one| one.training_errors).sum();
    let tie_break = TRAINING_ERROR * training_errors as f64 / (FOLDS - 1) as f64;
    Validation {
        cost,
        mean_loss: (losses.iter().sum::<f64>() + tie_break) / size as f64,
        error_weights: izip!(is_wrong, &own_weights)
            .map(|(is, weight)| f64::from(is) * weight)
            .collect(),
        offsets: calibrated.offsets,
        losses,
        errors: calibrated.errors,
    }
}

/// The threshold with the least weight of errors, if class 1 is given to the scores above it.
fn best_threshold(scores: impl Iterator<Item = f64>, classes: &[usize], weights: &[f64]) -> f64 {
    let signed =
        izip!(classes, weights).map(|(&class, &weight)| if class == 1 { weight } else { -weight });
    let sorted = scores.zip(signed).sorted_by(|a, b| a.0.total_cmp(&b.0));
    // The errors are counted from those of the lowest threshold.
    let (mut errors, mut best) = (0.0, (0.0, f64::MIN));
    for equal in sorted.as_slice().chunk_by(|a, b| a.0 == b.0) {
        errors += equal.iter().map(|(_, signed)| signed).sum::<f64>();
        if errors < best.0 {
            best = (errors, equal[0].0);
        }
    }
    best.1
}

/// The function for the class `target`, trained without one fold, and what it does at the last cost.
struct FoldMachine<'a> {
    fold: usize,
    target: usize,
    solver: Solver<'a>,
    /// The scores of that fold's examples.
    scores: Vec<f64>,
    training_errors: usize,
    /// Whether those hold for all higher costs, as no coefficient is at its upper bound.
    is_settled: bool,
}

impl<'a> FoldMachine<'a> {
    fn new<I: ?Sized + Sync>(problem: &'a KernelProblem<I>, fold: usize, target: usize) -> Self {
        let is_in_other_fold =
            |one| matches!(one, Membership::Fold(own) if usize::from(own) != fold);
        Self {
            fold,
            target,
            solver: problem.solver(target, is_in_other_fold),
            scores: Vec::new(),
            training_errors: 0,
            is_settled: false,
        }
    }

    /// Notes what the solution does. `examples` are those of the fold.
    fn record(&mut self, examples: &[usize]) {
        let solution = self.solver.solution();
        let scores = solution.scores(solution.bias());
        let labelled = scores.iter().zip(&solution.signed_weights);
        let wrong = labelled.filter(|&(&score, &y)| y != 0.0 && (score > 0.0) != (y > 0.0));
        self.training_errors = wrong.count();
        self.scores = examples.iter().map(|&example| scores[example]).collect();
        self.is_settled = !solution.has_coefficient_at_cost();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_threshold_never_parts_equal_scores() {
        let scores = || [-0.5, -1.0, -0.8, -0.8, -0.8, 2.0].into_iter();
        assert_eq!(
            best_threshold(scores(), &[1, 0, 0, 0, 1, 1], &[1.0; 6]),
            -0.8
        );
        assert_eq!(
            best_threshold(scores(), &[1, 0, 0, 1, 1, 1], &[1.0; 6]),
            -1.0
        );
        assert_eq!(best_threshold(scores(), &[1; 6], &[1.0; 6]), f64::MIN);
    }
}
