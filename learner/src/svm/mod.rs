//! The report's learner (§3): a support vector machine with a soft margin, on any [`Kernel`].
//!
//! A kernel K(x, y) = ⟨φ(x), φ(y)⟩ maps each input to a point. For examples xᵢ with labels yᵢ = ±1
//! and a cost C, the machine is the score f(x) = ⟨w, φ(x)⟩ + b that minimises
//!
//! ```text
//! ½·|w|² + C·Σ max(0, 1 − yᵢ·f(xᵢ))
//! ```
//!
//! Its w is a combination Σ cᵢ·φ(xᵢ) of the examples, so f(x) = Σ cᵢ·K(xᵢ, x) + b needs only kernel
//! values. The examples with cᵢ ≠ 0 are the *support vectors*.
//!
//! ```
//! use linsep_kernels::{Context, KernelSpec, Params};
//! use linsep_learner::svm::{Options, train};
//!
//! // Remark 4.5: one of the letters 0 and 1, but not both.
//! let words = [vec![], vec![0], vec![1], vec![0, 1], vec![1, 0]];
//! let kernel = KernelSpec::new("subsequence", Params::default())?.on_words()?;
//! let (options, context) = (Options { cost: Some(100.0), ..Options::default() }, Context::default());
//! let svm = train(&kernel, &words, &[0, 1, 1, 0, 0], &options, &context)?.svm;
//! assert_eq!(svm.classes(&kernel, &[vec![0, 0, 0], vec![1, 1, 0]], &context)?, [1, 0]);
//! # Ok::<(), linsep_kernels::Error>(())
//! ```

// In the order of reading:
//
// - the optimisation: `dual`, `working_set` and `solver`, on the points of a `space`;
// - training: `choose`, which runs `race` (with `estimate` and `ranking`), `validate` (with
//   `calibrate`) and `fit` on a `problem`;
// - the result: `machine`, with its scores in `score` and `exact`.
mod calibrate;
mod choose;
mod dual;
mod estimate;
mod exact;
mod fit;
mod machine;
mod options;
mod problem;
mod race;
mod ranking;
mod sample;
mod score;
mod solver;
mod space;
mod validate;
mod working_set;

use std::borrow::Borrow;

use linsep_base::{Context, Result};
use linsep_kernels::Kernel;

pub use choose::choose;
pub use machine::{Function, Settings, Svm, best_class};
pub use options::{Candidate, Options, Trained};

/// Trains a machine on `items` and their `classes`, which are numbered from 0. It takes up to a
/// kernel value for each pair of items, or about linear time if the features are few. The
/// [module](self) has an example.
///
/// # Errors
/// If there is only one class, if the kernel fails, or if the solver passes the budget.
pub fn train<K: Kernel, T: Borrow<K::Item> + Clone>(
    kernel: &K,
    items: &[T],
    classes: &[usize],
    options: &Options,
    context: &Context,
) -> Result<Trained<T>> {
    let candidate = |normalize| Candidate {
        kernel,
        normalize,
        idf: false,
        is_language: false,
    };
    let both = [candidate(true), candidate(false)];
    // If the options say whether to normalise, the two are the same.
    let distinct = if options.normalize.is_some() { 1 } else { 2 };
    choose(&both[..distinct], items, classes, options, context)
}
