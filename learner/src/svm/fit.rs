//! Fits a machine whose kernel and cost are chosen, and finds the examples that it gets wrong.
//!
//! A machine has one function f(x) = Σ cᵢ·K(xᵢ, x) + b for two classes, and for more, one for each
//! class against the rest. Each function is first solved without the held-out examples, whose
//! scores then are an honest test. The solver then resumes on all examples.
//!
//! The solver's scores have rounding errors, of at most precision·|φ(x)|·Σ|cᵢ|·|φᵢ|. An example
//! whose class those could change is scored again as a prediction would score it. So the list of
//! errors is the one that a user of the machine would find.

use itertools::Itertools;
use linsep_base::{Context, Error, Result, catch_limit};
use linsep_kernels::Kernel;
use rayon::prelude::*;

use super::machine::{Function, Settings, Svm, best_class};
use super::problem::{KernelProblem, TASK, with_advice};
use super::sample::Membership;
use super::solver::{LOOSE, Solver, TIGHT};
use super::space::FeatureSpace;

/// Unless a budget is given, a solver gets the default, or the steps of this many sweeps if that is
/// more.
const SWEEPS: u64 = 100;
/// To reach the loose tolerance, it gets at least this many steps for each example.
const STEPS_PER_EXAMPLE: u64 = 1_000_000;
/// On a large sample, the held-out figures hardly change beyond this tolerance.
const ROUGH: f64 = 0.5;

/// The fields are those of [`Trained`](super::Trained).
pub struct FittedMachine {
    /// Its support vectors are positions in the sample.
    pub svm: Svm<usize>,
    pub wrong: Vec<usize>,
    pub held_out_scores: Vec<f64>,
}

/// A function with a coefficient for every example, and its score on each.
struct FittedFunction {
    function: Function,
    scores: Vec<f64>,
    /// The scores before it was fitted to the held-out examples.
    trial_scores: Vec<f64>,
}

/// `class_offsets` has, for each class, what is added to its score.
pub fn fit<K: Kernel>(
    problem: KernelProblem<K::Item>,
    kernel: &K,
    cost: f64,
    class_offsets: Option<&[f64]>,
    context: &Context,
) -> Result<FittedMachine> {
    let sample = problem.sample;
    let fit_target = |target: usize| {
        let offset = match class_offsets {
            None => 0.0,
            // The one function of two classes is the score of class 1 less that of class 0.
            Some([first, second]) => second - first,
            Some(offsets) => offsets[target],
        };
        fit_function(&problem, target, cost, offset, context).map_err(with_advice)
    };
    let targets = sample.targets().into_par_iter();
    let targets = targets.with_min_len(problem.solvers_per_thread(sample.targets().len()));
    let fitted: Vec<FittedFunction> = targets.map(fit_target).collect::<Result<_>>()?;

    let held_out = (sample.memberships.iter()).positions(|&one| one == Membership::HeldOut);
    let held_out_scores = held_out
        .flat_map(|example| fitted.iter().map(move |one| one.trial_scores[example]))
        .collect_vec();
    let (mut wrong, uncertain) = wrong_and_uncertain(&fitted, &sample.classes, &*problem.space);
    let settings = Settings {
        normalize: problem.scaling.normalize,
        idf: problem.scaling.idf,
        bias: problem.has_bias,
        cost,
    };
    let svm = on_support(&fitted, settings);
    // The Gram matrix must go before prediction takes its own memory.
    drop(problem);

    let queries = uncertain.iter().map(|&at| sample.items[at]).collect_vec();
    let machine = svm.clone().map(|at| sample.items[at]);
    for (example, class) in uncertain
        .into_iter()
        .zip(machine.classes(kernel, &queries, context)?)
    {
        if class != sample.classes[example] {
            wrong.push(example);
        }
    }
    wrong.sort_unstable();
    Ok(FittedMachine {
        svm,
        wrong,
        held_out_scores,
    })
}

/// The function that parts the class `target` from the rest, with `offset` added to its bias. It is
/// solved to the tight tolerance if the budget allows, and else to the loose one.
///
/// On listed features, the tight tolerance can take five times as long as the loose one, and gains
/// no accuracy. So without a given budget it is not tried on a large sample: one on which the default
/// allows fewer than [`SWEEPS`] sweeps.
fn fit_function<I: ?Sized + Sync>(
    problem: &KernelProblem<I>,
    target: usize,
    cost: f64,
    offset: f64,
    context: &Context,
) -> Result<FittedFunction> {
    let (sample, size) = (problem.sample, problem.space.len());
    // The solver of a single function reports its own progress.
    let quiet = context.quiet();
    let context = if sample.targets().len() > 1 {
        context.report(TASK, target as u64, Some(sample.targets().end as u64))?;
        &quiet
    } else {
        context
    };
    let cost = cost * sample.unit_weight;
    let with_default = |steps| (context.clone()).with_budget(context.budget().unwrap_or(steps));
    let steps = Context::NUMERIC_STEPS.max(SWEEPS * Solver::sweep_steps(&*problem.space));
    let is_listed = problem.space.dot_steps() > 0;
    let is_large = is_listed && steps > Context::NUMERIC_STEPS && context.budget().is_none();
    let for_tight = with_default(steps);
    let for_loose = with_default(steps.max(STEPS_PER_EXAMPLE * size as u64));
    let solve_loosely =
        |solver: &mut Solver| solver.solve(cost, LOOSE, &mut for_loose.numeric_meter(TASK));

    let mut solver = problem.solver(target, |membership| membership != Membership::HeldOut);
    let trial_tolerance = if is_large { ROUGH } else { LOOSE };
    solver.solve(cost, trial_tolerance, &mut for_loose.numeric_meter(TASK))?;
    let trial_scores = solver.solution().scores(solver.solution().bias());
    if sample.training_size() < size {
        solver.add_examples(sample.signed_weights(target, |_| true));
    }
    solve_loosely(&mut solver)?;
    let mut tight_meter = for_tight.numeric_meter(TASK);
    if !is_large && catch_limit(solver.solve(cost, TIGHT, &mut tight_meter))?.is_err() {
        // A solver that was stopped between two checks may be above even the loose tolerance.
        solve_loosely(&mut solver)?;
    }

    let solution = solver.solution();
    let bias = solution.bias();
    let scores = solution.scores(bias);
    if !scores.iter().all(|score| score.is_finite()) {
        return Err(Error::out_of_range());
    }
    let raised = |scores: Vec<f64>| scores.into_iter().map(|score| score + offset).collect();
    Ok(FittedFunction {
        function: Function {
            coefficients: solution.coefficients().to_vec(),
            bias: bias + offset,
        },
        scores: raised(scores),
        trial_scores: raised(trial_scores),
    })
}

/// The machine with only the examples that have a coefficient in some function. Under `idf` it
/// keeps all, since they give the features' frequencies.
fn on_support(fitted: &[FittedFunction], settings: Settings) -> Svm<usize> {
    let functions = fitted.iter().map(|one| &one.function);
    let is_kept =
        |&at: &usize| settings.idf || functions.clone().any(|f| f.coefficients[at] != 0.0);
    let support = (0..fitted[0].scores.len()).filter(is_kept).collect_vec();
    let restricted = |function: &Function| Function {
        coefficients: support
            .iter()
            .map(|&at| function.coefficients[at])
            .collect(),
        bias: function.bias,
    };
    Svm {
        settings,
        functions: functions.map(restricted).collect(),
        support,
    }
}

/// The examples that are surely wrong, and those whose class the solver's rounding could change.
fn wrong_and_uncertain(
    fitted: &[FittedFunction],
    classes: &[usize],
    space: &dyn FeatureSpace,
) -> (Vec<usize>, Vec<usize>) {
    let norm = |point| space.squared_norm(point).sqrt();
    let sum_of_norms = |one: &FittedFunction| -> f64 {
        let terms = one.function.coefficients.iter().enumerate();
        terms.map(|(i, c)| c.abs() * norm(i)).sum()
    };
    let sum_of_norms = fitted.iter().map(sum_of_norms).fold(0.0, f64::max);
    let (mut wrong, mut uncertain) = (Vec::new(), Vec::new());
    for (example, &class) in classes.iter().enumerate() {
        let scores = fitted.iter().map(|one| one.scores[example]).collect_vec();
        let found = best_class(&scores);
        let margin = match scores[..] {
            [only] => only.abs(),
            _ => {
                let best_two = scores.iter().copied().k_largest_by(2, f64::total_cmp);
                scores[found] - best_two.fold(f64::MAX, f64::min)
            }
        };
        // The best score and the second best may both be off.
        if margin <= 2.0 * space.precision() * sum_of_norms * norm(example) {
            uncertain.push(example);
        } else if found != class {
            wrong.push(example);
        }
    }
    (wrong, uncertain)
}
