//! Chooses among kernels by a race: all start on a few examples, and the better ones go on to more.

use std::borrow::Borrow;

use itertools::Itertools;
use linsep_base::{Context, Error, Result};
use linsep_kernels::Kernel;

use super::fit::Problem;
use super::sample::Sample;
use super::validate::Trial;
use super::{Candidate, Options, Trained};

const TASK: &str = "choosing the kernel";
const FIRST_SIZE: usize = 250;
/// Beyond this many examples only the leader goes on.
const LAST_SIZE: usize = 1000;
/// What training holds for an example, and more for each class, beside kernel values.
const BYTES_PER_EXAMPLE: usize = 120;

/// [`train`](super::train) under the best of `candidates`, of which earlier ones win ties. One
/// that fails is passed over. The race takes about as long as a few Gram matrices of 1,000 items.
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
    let sample = Sample::new(items.iter().map(T::borrow).collect(), classes, options)?;
    let bytes = BYTES_PER_EXAMPLE * (1 + sample.targets().len());
    context.reserve(items.len().saturating_mul(bytes), "the SVM")?;
    let mut race = Race {
        candidates,
        options,
        context,
        runners: (0..candidates.len()).collect(),
    };
    let mut size = FIRST_SIZE;
    while race.runners.len() > 1 {
        race.round(&sample.prefix(size.min(sample.kept())))?;
        if size >= LAST_SIZE.min(sample.kept()) {
            race.runners.truncate(1);
        }
        size *= 2;
    }
    let &candidate = (race.runners.first()).ok_or_else(|| Error::new("there is no kernel"))?;
    let problem = Problem::new(&candidates[candidate], &sample, options, context)?;
    let (cost, validated) = match options.cost {
        Some(cost) if candidates.len() == 1 => (cost, None),
        given => {
            let Trial { cost, errors, .. } = problem.validate(given, context)?;
            (
                cost,
                Some(1.0 - errors.iter().sum::<f64>() / errors.len() as f64),
            )
        }
    };
    let trained = problem.fit(candidates[candidate].kernel, cost, context)?;
    Ok(Trained {
        svm: trained.svm.map(|position| items[position].clone()),
        candidate,
        validated,
        wrong: trained.wrong,
        held_out_right: trained.held_out_right,
    })
}

struct Race<'a, K> {
    candidates: &'a [Candidate<'a, K>],
    options: &'a Options,
    context: &'a Context,
    /// The candidates that are left, from the best.
    runners: Vec<usize>,
}

impl<K: Kernel> Race<'_, K> {
    /// Tries each runner on `sample`, and keeps the better third.
    fn round(&mut self, sample: &Sample<K::Item>) -> Result<()> {
        let (quiet, all) = (self.context.quiet(), Some(self.runners.len() as u64));
        let (mut trials, mut failure) = (Vec::new(), None);
        for (&runner, done) in self.runners.iter().sorted().zip(0..) {
            self.context.report(TASK, done, all)?;
            let problem = Problem::new(&self.candidates[runner], sample, self.options, &quiet);
            match problem.and_then(|problem| problem.validate(self.options.cost, &quiet)) {
                Ok(trial) => trials.push((runner, trial)),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        self.context.check()?;
        if let Some(error) = failure.filter(|_| trials.is_empty()) {
            return Err(error);
        }
        trials.sort_by(|(_, a), (_, b)| a.loss.total_cmp(&b.loss));
        trials.truncate(trials.len().div_ceil(3).max(2));
        self.runners = trials.into_iter().map(|(runner, _)| runner).collect();
        Ok(())
    }
}
