//! The report's learner (§3): a support vector machine with a soft margin, on any built-in kernel.

mod exact;
mod solver;
mod tune;

use itertools::Itertools;
use linsep_kernels::{Context, Error, Gram, KernelName, KernelSpec, Params};

use crate::model::Input;
use solver::Solver;

/// The steps of the budget that an entry of the Gram matrix takes up. The default admits 14,433
/// examples, whose matrix has 1.7 GB.
const STEPS_PER_ENTRY: u64 = 48;
/// Scores are computed in batches of about this many kernel values.
const BATCH_ENTRIES: usize = 1 << 23;

/// What the user asks for. Whatever is `None` is chosen by cross-validation.
#[derive(Clone, Debug)]
pub struct Options {
    /// The kernel's name.
    pub kernel: String,
    /// Its parameters, as far as they are given.
    pub params: Params,
    /// Whether a length and λ that `params` leaves out are chosen too, or have the kernel's default.
    pub tune_kernel: bool,
    /// Whether to divide K(x, y) by √(K(x, x)·K(y, y)).
    pub normalize: Option<bool>,
    /// Whether there is a bias. Left out, there is one, except under the normalised subsequence
    /// kernel, where it would keep the model from being a hyperplane.
    pub bias: Option<bool>,
    /// C, the price of violating the margin.
    pub cost: Option<f64>,
    /// The seed for the folds.
    pub seed: u64,
    /// The limit on each kernel value, on the Gram matrix and on the solver.
    pub context: Context,
}

impl Default for Options {
    /// The subsequence kernel, with everything else left to choose.
    fn default() -> Self {
        Self {
            kernel: KernelName::Subsequence.to_string(),
            params: Params::default(),
            tune_kernel: true,
            normalize: None,
            bias: None,
            cost: None,
            seed: 0,
            context: Context::default(),
        }
    }
}

/// The settings that a machine was trained with; see [`Options`].
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The kernel.
    pub kernel: KernelSpec,
    /// Whether it is normalised.
    pub normalize: bool,
    /// Whether there is a bias.
    pub bias: bool,
    /// C.
    pub cost: f64,
}

/// What training is busy with.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// Cross-validating this kernel.
    Tuning(&'a KernelSpec),
    /// Filling the Gram matrix: the work done, and all the work.
    Gram(u64, u64),
    /// Solving for the coefficients.
    Solving,
}

/// Why a machine could not be trained, or is no hyperplane.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SvmError {
    /// A kernel value could not be computed.
    #[error(transparent)]
    Kernel(#[from] Error),
    /// A label has no example.
    #[error("an SVM needs examples of both labels")]
    OneLabel,
    /// C is not positive and finite.
    #[error("the cost must be a positive number, not {0}")]
    BadCost(f64),
    /// The Gram matrix would pass the budget.
    #[error(
        "the Gram matrix of {0} examples takes {gigabytes:.1} GB; \
         use fewer, or the sparse learner, or raise --budget to {steps}",
        gigabytes = (.0).pow(2) as f64 * 8e-9, steps = (.0).pow(2) * STEPS_PER_ENTRY
    )]
    TooManyExamples(u64),
    /// The solver passed the budget.
    #[error("the SVM does not converge in {} steps; lower --cost, use --normalize, or raise --budget", .0)]
    NoConvergence(u64),
    /// The kernel is not the subsequence kernel.
    #[error(
        "an SVM is a hyperplane over subsequences only under the kernel subsequence, and this one has {0}"
    )]
    OtherKernel(String),
    /// The kernel is normalised and there is a bias.
    #[error(
        "under a normalised kernel only an SVM without a bias is a hyperplane; learn it with --no-bias"
    )]
    NormalizedWithBias,
    /// The support vectors have too many subsequences.
    #[error(
        "the SVM has too many subsequences for a hyperplane within {0} states; learn it with a lower --max-length, or raise --max-states"
    )]
    TooManySubsequences(usize),
}

/// A trained machine. It accepts x when Σ cᵢ·K(xᵢ, x) + bias is above zero.
#[derive(Clone, Debug, PartialEq)]
pub struct Svm<T> {
    /// The kernel and the rest.
    pub settings: Settings,
    /// The support vectors xᵢ with their coefficients cᵢ, which are LIBSVM's yᵢ·αᵢ. All are finite.
    pub support: Vec<(T, f64)>,
    /// The bias; zero if the settings have none.
    pub bias: f64,
}

/// A machine with how well it did.
#[derive(Clone, Debug)]
pub struct Trained<T> {
    /// The machine.
    pub svm: Svm<T>,
    /// The number of examples on the wrong side.
    pub wrong: usize,
    /// The share right in cross-validation, unless there was nothing to choose.
    pub validated: Option<f64>,
}

fn is_subsequence_kernel(kernel: &KernelSpec) -> bool {
    kernel.terms() == [KernelName::Subsequence]
}

/// Trains a machine on `items` and their `labels`, in time and memory quadratic in their number.
///
/// # Panics
/// If there is not one label for each item.
///
/// ```
/// use linsep_learner::svm::{Options, learn};
/// // Remark 4.5: one of the letters 0 and 1, but not both.
/// let words = [vec![], vec![0], vec![1], vec![0, 1], vec![1, 0]];
/// let options = Options { tune_kernel: false, cost: Some(100.0), ..Options::default() };
/// let svm = learn(&words, &[false, true, true, false, false], &options, &|_| ())?.svm;
/// let scores = svm.scores(&[vec![0, 0, 0], vec![1, 1, 0]], &options.context)?;
/// assert!(scores[0] > 0.0 && scores[1] < 0.0);
/// # Ok::<(), linsep_learner::svm::SvmError>(())
/// ```
pub fn learn<T: Input>(
    items: &[T],
    labels: &[bool],
    options: &Options,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Trained<T>, SvmError> {
    assert_eq!(items.len(), labels.len(), "one label for each item");
    let (size, budget) = (
        items.len() as u64,
        options.context.budget().unwrap_or(Context::NUMERIC_STEPS),
    );
    if labels.iter().all_equal() {
        return Err(SvmError::OneLabel);
    }
    if let Some(cost) = options.cost.filter(|cost| !cost.is_normal() || *cost < 0.0) {
        return Err(SvmError::BadCost(cost));
    }
    if (size * size).saturating_mul(STEPS_PER_ENTRY) > budget {
        return Err(SvmError::TooManyExamples(size));
    }
    let (settings, validated) = tune::settings(items, labels, options, progress)?;

    let kernel = T::kernel(&settings.kernel)?;
    let gram = Gram::new(&kernel).normalize(settings.normalize);
    let matrix = gram.context(&options.context).square(items)?;
    progress(Progress::Solving);
    let mut solver = Solver::new(matrix.values(), labels, settings.bias);
    let bias = solver.solve(settings.cost, budget / size.max(100));
    let bias = bias
        .filter(|bias| bias.is_finite())
        .ok_or(SvmError::NoConvergence(budget))?;
    let wrong = solver.wrong(bias);
    let support = items.iter().cloned().zip(solver.coefficients);
    let support = support
        .filter(|&(_, coefficient)| coefficient != 0.0)
        .collect();
    Ok(Trained {
        svm: Svm {
            settings,
            support,
            bias,
        },
        wrong,
        validated,
    })
}

impl<T: Input> Svm<T> {
    /// The score of each item, for one kernel value with each support vector. Where rounding could
    /// decide the sign, the score is computed again exactly.
    pub fn scores(&self, items: &[T], context: &Context) -> Result<Vec<f64>, SvmError> {
        let kernel = T::kernel(&self.settings.kernel)?;
        let gram = Gram::new(&kernel)
            .normalize(self.settings.normalize)
            .context(context);
        let support = self
            .support
            .iter()
            .map(|(item, _)| item.borrow())
            .collect_vec();
        let mut exact = None;
        let mut scores = Vec::with_capacity(items.len());
        for batch in items.chunks(BATCH_ENTRIES.div_ceil(support.len() + 1)) {
            let matrix = gram.cross::<T, &T::Item>(batch, &support)?;
            for (row, item) in batch.iter().enumerate() {
                let terms = matrix.row(row).iter().zip(&self.support);
                let (score, size) = terms
                    .map(|(value, (_, coefficient))| value * coefficient)
                    .fold((self.bias, 0.0), |(sum, size), term| {
                        (sum + term, size + term.abs())
                    });
                // Ten times the error that a Gram matrix allows itself.
                scores.push(if score.abs() > 1e-8 * size + 1e-280 {
                    score
                } else {
                    let weights = match &exact {
                        Some(weights) => weights,
                        None => exact.insert(self.exact_weights(&kernel, context)?),
                    };
                    self.exact_score(&kernel, weights, item, context)?
                });
            }
        }
        Ok(scores)
    }
}
