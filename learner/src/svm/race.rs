//! Chooses among kernels by successive halving: all are cross-validated on a few examples, and the
//! better half goes on to twice as many. The race ends when one kernel is left, all examples are
//! used, or another round would take too long.
//!
//! # Quick and slow kernels
//! On a large sample, some kernels train in seconds and others would take an hour. Each group is
//! then halved by itself. When the rounds grow too long for both, a slow kernel wins only if it
//! leads the quick ones by its *handicap*: one standard error for each doubling of its time beyond
//! what counts as quick. So a much better kernel is never given up for its time.
//!
//! A kernel that would take too long on all n examples is fitted to the m that time allows. Its
//! rival could use all n. So it must also beat that rival in a round with n/m times the examples.

use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use linsep_base::{Context, Error, ErrorKind, Result};
use linsep_kernels::Kernel;
use rayon::prelude::*;

use super::estimate::TimeEstimate;
use super::options::{Candidate, Options};
use super::problem::KernelProblem;
use super::ranking::{CLEARLY_BEHIND, Contender, Entry, Ranking};
use super::sample::WeightedSample;
use super::validate::{Validation, cross_validate};

const TASK: &str = "choosing the kernel";
/// Cross-validation uses at most this many examples.
pub const MOST_VALIDATED: usize = 20_000;
/// The examples of the first round.
const USUAL_SIZE: usize = 250;
/// If that would be too slow it has fewer, but at least these.
const LEAST_SIZE: usize = 60;
/// In a larger round the kernels take turns, so that only one Gram matrix is held at a time.
const LARGEST_PARALLEL_SIZE: usize = 1_000;
/// No round is planned to take longer.
pub const MOST_SECONDS: f64 = 3.0;
/// A round is made larger than it must be while it takes no longer than this.
const SPARE_SECONDS: f64 = 0.4;
/// Training is quick if it takes no longer than this.
const QUICK_SECONDS: f64 = 20.0;
/// On a large sample it may take this long for each letter or node instead.
const QUICK_SECONDS_PER_LETTER: f64 = 3e-6;
/// A slow kernel is fitted to no more examples than take this long.
const MOST_TRAINING_SECONDS: f64 = 1800.0;
/// A kernel is an outlier if it is so many times slower than three quarters of the kernels.
const OUTLIER_FACTOR: f64 = 20.0;

pub struct KernelRace<'a, K: Kernel> {
    pub candidates: &'a [Candidate<'a, K>],
    pub sample: &'a WeightedSample<'a, K::Item>,
    pub options: &'a Options,
    pub context: &'a Context,
}

pub struct Winner {
    /// Its position among the candidates.
    pub candidate: usize,
    /// How it did in its last round.
    pub validation: Validation,
    /// The examples that it can be fitted to in good time, if that is not all.
    pub most_examples: Option<usize>,
}

impl<K: Kernel> KernelRace<'_, K> {
    pub fn run(&self) -> Result<Winner> {
        let all = self.sample.training_size().min(MOST_VALIDATED);
        self.context.report(TASK, 0, None)?;
        let (mut contenders, mut size) = self.first_round(USUAL_SIZE.min(all))?;
        let validated = AtomicU64::new(0);
        loop {
            while size < all && self.seconds(&contenders, all.min(2 * size)) <= SPARE_SECONDS {
                size = all.min(2 * size);
            }
            let next_size = all.min(2 * size);
            let entries = self.round(&contenders, size, &validated)?.into_iter();
            let (slow, quick) = entries.partition(|(contender, _)| contender.handicap > 0.0);
            let ranked = |entries| Ranking::new(entries, self.sample.training_size());
            let ranking = match (ranked(quick), ranked(slow)) {
                (Some(quick), Some(slow)) => {
                    if size < all
                        && let Some(both) = self.survivors_of_both(&quick, &slow, next_size)
                    {
                        (contenders, size) = (both, next_size);
                        continue;
                    }
                    match self.is_worth_its_time(slow.winner(), &quick, size)? {
                        true => slow,
                        false => quick,
                    }
                }
                (quick, slow) => quick.or(slow).expect("a round leaves a contender"),
            };

            contenders = ranking.survivors();
            while self.seconds(&contenders, next_size) > MOST_SECONDS {
                contenders.pop();
            }
            if size == all || contenders.len() <= 1 {
                let (winner, validation) = ranking.winner();
                return Ok(Winner {
                    candidate: winner.candidate,
                    validation: validation.clone(),
                    most_examples: self.most_examples(winner),
                });
            }
            size = next_size;
        }
    }

    /// The estimated time of a round on `size` examples.
    fn seconds(&self, contenders: &[Contender], size: usize) -> f64 {
        let functions = self.sample.functions_of_round(size);
        let each = contenders.iter().map(|one| one.time);
        each.map(|time| time.validating(size, functions)).sum()
    }

    fn training_seconds(&self, time: TimeEstimate, size: usize) -> f64 {
        time.training(size, self.sample.targets().len(), self.context)
    }

    /// The quick and the slow kernels for a round on `size` examples. It is `None` if no slow one is
    /// left, or there is no time for one.
    fn survivors_of_both(
        &self,
        quick: &Ranking,
        slow: &Ranking,
        size: usize,
    ) -> Option<Vec<Contender>> {
        if slow.leader().1.behind(&quick.leader().1) > CLEARLY_BEHIND {
            return None;
        }
        let mut contenders = quick.survivors();
        let quick_count = contenders.len();
        contenders.extend(slow.survivors());
        while self.seconds(&contenders, size) > MOST_SECONDS {
            contenders.pop();
        }
        (contenders.len() > quick_count).then_some(contenders)
    }

    /// Whether a slow kernel beats the `quick` ones, after a round on `size` examples.
    fn is_worth_its_time(&self, slow: &Entry, quick: &Ranking, size: usize) -> Result<bool> {
        let ((slow, result), (rival, rival_result)) = (slow, quick.winner());
        // A language is not given up for a model that is none.
        let has_lead = (slow.is_language && quick.language_within(CLEARLY_BEHIND).is_none())
            || (rival_result.behind(result) > slow.handicap
                && quick.leader().1.behind(result) > slow.handicap);
        let Some(most) = self.most_examples(slow).filter(|_| has_lead) else {
            return Ok(has_lead);
        };
        let larger = (size * self.sample.training_size() / most).min(MOST_VALIDATED);
        let on_more = self.validate(rival.candidate, &self.sample.for_round(larger))?;
        // Losses among different numbers of classes cannot be compared.
        let has_same_classes = on_more.offsets.len() == result.offsets.len();
        Ok(!has_same_classes || result.mean_loss < on_more.mean_loss)
    }

    /// The most examples that it can be fitted to in good time, unless that is all of them.
    fn most_examples(&self, contender: &Contender) -> Option<usize> {
        let all = self.sample.training_size();
        let is_in_time = |&size: &usize| {
            size <= USUAL_SIZE
                || self.training_seconds(contender.time, size) <= MOST_TRAINING_SECONDS
        };
        let most = (0..=all).rev().find(is_in_time);
        most.filter(|&most| most < all && !contender.time.is_linear())
    }

    /// The contenders of the first round, quickest first, and its size, which is at most `size`.
    fn first_round(&self, mut size: usize) -> Result<(Vec<Contender>, usize)> {
        let items = self.sample.for_round(size).items;
        let contenders = (0..self.candidates.len()).map(|at| self.contender(at, &items));
        let mut contenders = successes(contenders.collect())?;
        let seconds = |one: &Contender| self.seconds(&[*one], size);
        contenders.sort_by(|a, b| seconds(a).total_cmp(&seconds(b)));

        // An outlier would hold the others to a small round.
        let slow = OUTLIER_FACTOR * seconds(&contenders[contenders.len() * 3 / 4]);
        contenders.retain(|one| seconds(one) <= slow.max(SPARE_SECONDS));
        while self.seconds(&contenders, size) > MOST_SECONDS && contenders.len() > 1 {
            if size / 2 >= LEAST_SIZE {
                size /= 2;
            } else {
                contenders.pop();
            }
        }
        Ok((contenders, size))
    }

    /// A candidate, whose time is judged by `some` of the examples.
    fn contender(&self, candidate: usize, some: &[&K::Item]) -> Result<Contender> {
        let (one, all) = (&self.candidates[candidate], self.sample.items.len());
        let time = TimeEstimate::new(one.kernel, some, all, one.idf, self.context)?;
        let letters: usize = some.iter().map(|item| one.kernel.size(item)).sum();
        let all_letters = letters as f64 * all as f64 / some.len() as f64;
        let quick = QUICK_SECONDS.max(QUICK_SECONDS_PER_LETTER * all_letters);
        let seconds = self.training_seconds(time, all).min(MOST_TRAINING_SECONDS);
        Ok(Contender {
            candidate,
            is_language: one.is_language,
            is_usual: self.options.usual.contains(&candidate),
            time,
            handicap: (seconds / quick).log2().max(0.0),
        })
    }

    /// The contenders that do not fail on `size` examples, with their results. `validated` counts
    /// those of all rounds.
    fn round(
        &self,
        contenders: &[Contender],
        size: usize,
        validated: &AtomicU64,
    ) -> Result<Vec<Entry>> {
        let sample = self.sample.for_round(size);
        let per_thread = if size <= LARGEST_PARALLEL_SIZE {
            1
        } else {
            usize::MAX
        };
        let result = |&one: &Contender| {
            let done = validated.fetch_add(1, Ordering::Relaxed);
            self.context.report(TASK, done, None)?;
            Ok((one, self.validate(one.candidate, &sample)?))
        };
        let results = contenders.par_iter().with_min_len(per_thread).map(result);
        successes(results.collect())
    }

    /// Cross-validates one candidate on `sample`.
    fn validate(&self, candidate: usize, sample: &WeightedSample<K::Item>) -> Result<Validation> {
        let quiet = self.context.quiet();
        let problem =
            KernelProblem::new(&self.candidates[candidate], sample, self.options, &quiet)?;
        cross_validate(&problem, self.options.cost, &quiet)
    }
}

/// The results that are no errors: a kernel that fails on this data is just passed over. It fails
/// if all do, with the first error, or if the work is cancelled.
fn successes<T>(results: Vec<Result<T>>) -> Result<Vec<T>> {
    let (values, mut errors): (Vec<T>, Vec<Error>) = results.into_iter().partition_result();
    let is_cancelled = |error: &Error| error.kind == ErrorKind::Cancelled;
    match errors.iter().position(is_cancelled) {
        Some(cancelled) => Err(errors.swap_remove(cancelled)),
        None if values.is_empty() => Err(errors.swap_remove(0)),
        None => Ok(values),
    }
}
