//! The steps of training: choose the kernel, choose the cost by cross-validation, and fit.

use std::borrow::Borrow;

use itertools::Itertools;
use linsep_base::{Context, Error, Result};
use linsep_kernels::Kernel;

use super::estimate::{validating_on_features, validating_on_matrix};
use super::fit::{FittedMachine, fit};
use super::machine::best_class;
use super::options::{Candidate, Options, Trained};
use super::problem::KernelProblem;
use super::race::{KernelRace, MOST_SECONDS, MOST_VALIDATED};
use super::sample::{EXAMPLES_PER_CLASS, Membership, WeightedSample};
use super::validate::{Validation, cross_validate};

/// The cost is chosen on this many examples at least, if there are so many.
const LEAST_VALIDATED: usize = 4_000;
/// Beside kernel values, training holds about 15 numbers for each example, such as its class, fold
/// and norm. Each function holds as many again, such as its coefficient, residual and scores.
const BYTES_PER_EXAMPLE: usize = 15 * size_of::<f64>();

/// [`train`](super::train) under the best of `candidates`, of which earlier ones win exact ties.
/// One that fails is passed over. Choosing takes a few seconds at most.
///
/// # Errors
/// As for `train`, if no candidate is left.
pub fn choose<K: Kernel, T: Borrow<K::Item> + Clone>(
    candidates: &[Candidate<K>],
    items: &[T],
    classes: &[usize],
    options: &Options,
    context: &Context,
) -> Result<Trained<T>> {
    if let Some(cost) = options.cost.filter(|cost| !cost.is_normal() || *cost < 0.0) {
        return Err(Error::new(format!(
            "the cost must be a positive number, not {cost}"
        )));
    }
    let sample = WeightedSample::new(items.iter().map(T::borrow).collect(), classes, options)?;
    let bytes = BYTES_PER_EXAMPLE * (1 + sample.targets().len());
    context.reserve(items.len().saturating_mul(bytes), "the SVM")?;
    let race = KernelRace {
        candidates,
        sample: &sample,
        options,
        context,
    };
    let (winner, raced, most_examples) = match candidates.len() {
        0 => return Err(Error::new("there is no kernel to choose")),
        1 => (0, None, None),
        _ => {
            let winner = race.run()?;
            let validation = Some(winner.validation);
            (winner.candidate, validation, winner.most_examples)
        }
    };

    let candidate = &candidates[winner];
    let part = most_examples.map(|most| sample.prefix(most));
    let used = part.as_ref().unwrap_or(&sample);
    let problem = KernelProblem::new(candidate, used, options, context)?;
    let validation = match options.cost {
        // Nothing is left to choose: neither the kernel, nor the cost, nor the classes' offsets.
        Some(_) if raced.is_none() && !sample.is_balanced => None,
        _ => Some(best_cost(&problem, candidate, raced, options, context)?),
    };
    let (cost, offsets) = match &validation {
        Some(best) => (best.cost, sample.is_balanced.then_some(&best.offsets[..])),
        None => (options.cost.expect("given if not chosen"), None),
    };

    let mut fitted = fit(problem, candidate.kernel, cost, offsets, context)?;
    if most_examples.is_some() {
        fitted = judged_on_all(fitted, candidate.kernel, &sample, context)?;
    }
    let functions = &fitted.svm.functions;
    let is_support =
        |&(place, _): &(usize, _)| functions.iter().any(|f| f.coefficients[place] != 0.0);
    let support = fitted.svm.support.iter().enumerate().filter(is_support);
    Ok(Trained {
        support: support.map(|(_, &example)| example).sorted().collect(),
        svm: fitted.svm.map(|position| items[position].clone()),
        candidate: winner,
        fitted_to: used.items.len(),
        validated: (validation.filter(|best| best.offsets.len() == sample.class_weights.len()))
            .map(|best| 1.0 - best.errors as f64 / best.losses.len() as f64),
        balanced: sample.is_balanced,
        wrong: fitted.wrong,
        held_out_scores: fitted.held_out_scores,
    })
}

/// Cross-validates on as many examples as time allows, unless the race has done so.
fn best_cost<K: Kernel>(
    problem: &KernelProblem<K::Item>,
    candidate: &Candidate<K>,
    raced: Option<Validation>,
    options: &Options,
    context: &Context,
) -> Result<Validation> {
    let (sample, space) = (problem.sample, &problem.space);
    let class_count = sample.class_weights.len();
    let in_time = match space.dot_steps() {
        _ if space.is_cache() => 0,
        0 => MOST_VALIDATED,
        steps => (MOST_SECONDS / validating_on_features(steps, 1, sample.targets().len())) as usize,
    };
    let least = LEAST_VALIDATED.max(EXAMPLES_PER_CLASS * class_count);
    let most = in_time.max(least).min(MOST_VALIDATED);
    let size = most.min(sample.training_size());

    // The last round of the race will do if it had about as many examples, or if the classes are
    // too many for a larger one. Offsets need a round with all classes.
    let is_slow = validating_on_matrix(size.min(LEAST_VALIDATED), class_count) > MOST_SECONDS;
    let is_enough = |raced: &Validation| {
        let has_all_classes = raced.offsets.len() == class_count;
        let has_examples = raced.losses.len() >= size.min(least);
        (has_all_classes && has_examples) || (is_slow && !sample.is_balanced)
    };
    if let Some(raced) = raced.filter(is_enough) {
        return Ok(raced);
    }
    if size == sample.training_size() {
        return cross_validate(problem, options.cost, context);
    }
    let part = sample.prefix(size);
    let problem = KernelProblem::new(candidate, &part, options, context)?;
    cross_validate(&problem, options.cost, context)
}

/// Turns a machine that was fitted to a prefix of `sample` into one for the whole of it.
fn judged_on_all<K: Kernel>(
    fitted: FittedMachine,
    kernel: &K,
    sample: &WeightedSample<K::Item>,
    context: &Context,
) -> Result<FittedMachine> {
    let svm = fitted.svm.map(|place| sample.example_at(place));
    let machine = svm.clone().map(|example| sample.items[example]);
    let scores = machine.scores(kernel, &sample.items, context)?;
    let scores = scores.chunks(svm.functions.len());
    let judged = scores.clone().zip(&sample.classes);
    let held_out =
        (scores.zip(&sample.memberships)).filter(|(_, one)| **one == Membership::HeldOut);
    Ok(FittedMachine {
        wrong: judged
            .positions(|(scores, &class)| best_class(scores) != class)
            .collect(),
        held_out_scores: held_out.flat_map(|(scores, _)| scores).copied().collect(),
        svm,
    })
}
