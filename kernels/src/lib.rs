//! Exact string and tree kernels, and fast Gram matrices.
//!
//! A [`KernelSpec`] names a kernel and builds it. Every [`Kernel`] gives exact values and
//! explicit [`Features`]; [`Gram`] fills floating-point matrices. A word is a slice of letter
//! ids, and a tree is a [`Tree`].
//!
//! ```
//! use linsep_kernels::{Meter, Gram, Kernel, KernelSpec, Params};
//!
//! let kernel = KernelSpec::new("subsequence", Params::default())?.on_words()?;
//! let words = [vec![0, 1, 2], vec![0, 2, 1, 2]];
//! assert_eq!(kernel.value(&words[0], &words[1], &mut Meter::default())?, 8.into());
//! assert_eq!(Gram::new(&kernel).square(&words)?.row(0), [8.0, 8.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unnameable_types)]

// What kernels are made from.
mod feature;
mod letter;
mod memory;
mod number;
mod params;
mod plan;
mod prepaid;
mod rows;
mod tree;

// The interfaces of kernels.
mod definition;
mod kernel;
mod on_trees;
mod on_words;
mod sum;

// The built-in kernels, and how users name them.
mod builtin;
mod sharing;
mod spec;

// Gram matrices.
mod gram;

// Sums of kernel values, such as the score of an SVM.
mod expansion;

pub use builtin::KernelName;
pub use definition::Domain;
pub use expansion::{Expansion, KeptWeights, LetterShares, Rounded, bounded_runs, rarity};
pub use feature::{Feature, Features, Pattern};
pub use gram::compute::Gram;
pub use gram::matrix::{Degeneracy, Matrix};
pub use kernel::Kernel;
pub use letter::{END_MARK, GAP, START_MARK};
pub use linsep_base::{Context, Error, Meter};
pub use number::parse::parse_exact;
pub use on_words::letters::has_complement;
pub use params::{Parameter, ParameterKind, ParameterValue, Params};
pub use plan::vectors::Vectors;
pub use rows::interface::FeatureRows;
pub use spec::KernelSpec;
pub use sum::{Sum, TreeKernel, WordKernel};
pub use tree::flat::{Node, Tree};
