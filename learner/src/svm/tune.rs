//! Chooses the settings that the user left out, by cross-validation.

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_kernels::{Domain, Error, Gram, KernelSpec, Matrix, Params};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::solver::Solver;
use super::{Input, Options, Progress, Settings, SvmError, is_subsequence_kernel};

/// A larger sample is tuned on this many of its examples.
const MAX_EXAMPLES: usize = 1000;
const FOLDS: usize = 4;
/// The costs to try, in units of one over the mean of K(x, x).
const COSTS: [f64; 5] = [1.0, 10.0, 100.0, 1000.0, 10_000.0];
/// A cost whose solution takes more steps than this for each example is too high to be of use.
const ITERATIONS_PER_EXAMPLE: u64 = 30;
const LENGTHS: [usize; 9] = [1, 2, 3, 4, 5, 6, 8, 10, 12];
/// Longer features are not tried once this many lengths in a row brought nothing.
const PATIENCE: usize = 3;

/// Settings with the share of held-out examples that they got right.
type Trial = (Settings, f64);

struct Tuner<'a, T: Input> {
    options: &'a Options,
    /// Sorted by label, so that every fold has its share of each.
    items: Vec<&'a T::Item>,
    labels: Vec<bool>,
    progress: &'a (dyn Fn(Progress) + Sync),
    best: Option<Trial>,
    /// Why the first trial that failed did so.
    failure: Option<SvmError>,
}

/// The settings to train with, and their share right if any had to be chosen.
pub(super) fn settings<T: Input>(
    items: &[T],
    labels: &[bool],
    options: &Options,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<(Settings, Option<f64>), SvmError> {
    let kernels = lengths(options)?;
    if let ([kernel], Some(normalize), Some(cost)) = (&kernels[..], options.normalize, options.cost)
        && decays(options, kernel).is_empty()
    {
        return Ok((options.settings(kernel.clone(), normalize, cost), None));
    }
    let mut chosen = (0..items.len()).collect_vec();
    chosen.shuffle(&mut ChaCha8Rng::seed_from_u64(options.seed));
    chosen.truncate(MAX_EXAMPLES);
    chosen.sort_by_key(|&example| labels[example]);
    let mut tuner = Tuner::<T> {
        options,
        items: chosen
            .iter()
            .map(|&example| items[example].borrow())
            .collect(),
        labels: chosen.iter().map(|&example| labels[example]).collect(),
        progress,
        best: None,
        failure: None,
    };

    let normalize = options.normalize.unwrap_or(true);
    let mut idle = 0;
    for kernel in kernels {
        idle = if tuner.consider(kernel, normalize) {
            0
        } else {
            idle + 1
        };
        if idle == PATIENCE {
            break;
        }
    }
    if let Some((settings, _)) = &tuner.best {
        for kernel in decays(options, &settings.kernel) {
            tuner.consider(kernel, normalize);
        }
    }
    if let (None, Some((settings, _))) = (options.normalize, &tuner.best) {
        tuner.consider(settings.kernel.clone(), false);
    }
    let trial = tuner.best.map(|(settings, right)| (settings, Some(right)));
    trial.ok_or_else(|| tuner.failure.expect("a kernel was tried"))
}

impl Options {
    /// Whether the kernel compares words or trees, unless its name or parameters are wrong. O(1).
    pub fn domain(&self) -> Result<Domain, Error> {
        Ok(lengths(self)?[0].domain())
    }

    fn settings(&self, kernel: KernelSpec, normalize: bool, cost: f64) -> Settings {
        Settings {
            bias: self.has_bias(&kernel, normalize),
            kernel,
            normalize,
            cost,
        }
    }

    fn has_bias(&self, kernel: &KernelSpec, normalize: bool) -> bool {
        self.bias
            .unwrap_or(!(normalize && is_subsequence_kernel(kernel)))
    }
}

/// `kernel` with each λ below 1, if it takes one and that is open to choice.
fn decays(options: &Options, kernel: &KernelSpec) -> Vec<KernelSpec> {
    let with = |quarters: i32| {
        let mut params = kernel.params().clone();
        params.lambda = Some(RBig::from(quarters) / RBig::from(4));
        KernelSpec::new(&options.kernel, params).ok()
    };
    let is_open = options.tune_kernel && options.params.lambda.is_none();
    [3, 2, 1]
        .into_iter()
        .filter(|_| is_open)
        .filter_map(with)
        .collect()
}

/// The kernel under each bound on its features that is open to choice, from short to unbounded.
fn lengths(options: &Options) -> Result<Vec<KernelSpec>, Error> {
    let given = &options.params;
    let as_given = KernelSpec::new(&options.kernel, given.clone());
    let bounds = [given.length, given.max_length, given.max_levels];
    let is_open = options.tune_kernel && bounds.iter().all(Option::is_none);
    let bounded = |bound: usize| {
        let ways: [fn(&mut Params) -> &mut Option<usize>; 3] = [
            |params| &mut params.max_length,
            |params| &mut params.length,
            |params| &mut params.max_levels,
        ];
        ways.iter().find_map(|field| {
            let mut params = given.clone();
            *field(&mut params) = Some(bound);
            KernelSpec::new(&options.kernel, params).ok()
        })
    };
    let mut kernels = LENGTHS
        .into_iter()
        .filter(|_| is_open)
        .filter_map(bounded)
        .collect_vec();
    match as_given {
        Err(error) if kernels.is_empty() => return Err(error),
        as_given => kernels.extend(as_given),
    }
    Ok(kernels)
}

impl<T: Input> Tuner<'_, T> {
    /// Tries a kernel at each cost, and says whether it is the best so far.
    fn consider(&mut self, kernel: KernelSpec, normalize: bool) -> bool {
        let record = self.best.as_ref().map_or(-1.0, |best| best.1);
        if record == 1.0 {
            return false;
        }
        (self.progress)(Progress::Tuning(&kernel));
        match self.validate(kernel, normalize) {
            Ok(trial) if trial.1 > record => self.best = Some(trial),
            Ok(_) => return false,
            Err(error) => {
                self.failure.get_or_insert(error);
                return false;
            }
        }
        true
    }

    fn validate(&self, kernel: KernelSpec, normalize: bool) -> Result<Trial, SvmError> {
        let built = T::kernel(&kernel)?;
        let gram = Gram::new(&built)
            .normalize(normalize)
            .context(&self.options.context);
        let matrix = gram.square::<&T::Item>(&self.items)?;
        let bias = self.options.has_bias(&kernel, normalize);
        let size = self.labels.len();
        let mean: f64 = (0..size)
            .map(|row| matrix.row(row)[row] / size as f64)
            .sum();
        let unit = if mean > 0.0 { mean.recip() } else { 1.0 };
        let costs = match self.options.cost {
            Some(cost) => vec![cost],
            None if (unit * 1e4).is_finite() => {
                COSTS.iter().map(|cost| two_digits(cost * unit)).collect()
            }
            None => return Err(Error::out_of_range().into()),
        };
        let folds = (0..FOLDS).into_par_iter();
        let folds: Vec<_> = folds
            .map(|fold| self.misses(&matrix, fold, bias, &costs))
            .collect();
        let misses = |cost: usize| {
            let add = |sum: [usize; 2], fold: &Vec<[usize; 2]>| {
                fold.get(cost).map(|own| [sum[0] + own[0], sum[1] + own[1]])
            };
            Some((folds.iter().try_fold([0; 2], add)?, cost))
        };
        let best = (0..costs.len()).filter_map(misses).min();
        let ([missed, _], cost) = best.unwrap_or(([size; 2], 0));
        let settings = self.options.settings(kernel, normalize, costs[cost]);
        Ok((settings, (size - missed) as f64 / size as f64))
    }

    /// The errors on one fold after training on the others, and to break ties those on the others,
    /// for as many costs as can be solved.
    fn misses(&self, matrix: &Matrix, fold: usize, bias: bool, costs: &[f64]) -> Vec<[usize; 2]> {
        let (held, kept): (Vec<usize>, Vec<usize>) =
            (0..self.labels.len()).partition(|example| example % FOLDS == fold);
        let against_kept = |&row: &usize| kept.iter().map(move |&column| matrix.row(row)[column]);
        let mut gram = Vec::with_capacity(kept.len().pow(2));
        kept.iter().for_each(|row| gram.extend(against_kept(row)));
        let labels = kept
            .iter()
            .map(|&example| self.labels[example])
            .collect_vec();
        let mut solver = Solver::new(&gram, &labels, bias);
        let patience = if costs.len() == 1 { 10 } else { 1 };
        let iterations =
            patience * ITERATIONS_PER_EXAMPLE * kept.len().max(MAX_EXAMPLES / 2) as u64;
        let misses = |&cost: &f64| {
            let bias = solver.solve(cost, iterations)?;
            let is_wrong = |row: &&usize| {
                let terms = against_kept(row).zip(&solver.coefficients);
                let score = terms.map(|(value, weight)| value * weight).sum::<f64>() + bias;
                (score > 0.0) != self.labels[**row]
            };
            Some([held.iter().filter(is_wrong).count(), solver.wrong(bias)])
        };
        costs.iter().map_while(misses).collect()
    }
}

/// A cost that can be typed again.
fn two_digits(cost: f64) -> f64 {
    format!("{cost:.1e}").parse().unwrap_or(cost)
}
