//! Regular languages and their hyperplanes, string and tree kernels, and learners for sequences.
//! Each command of `verify` is a call or two of this crate.
//!
//! # Ask about a language
//!
//! A [`Language`] comes from an expression, from a file of an automaton or a hyperplane
//! ([`Language::read`]), or from other languages ([`Language::combine`]). Every answer can
//! [explain](Explain) itself in words, and serialises to the command's JSON.
//!
//! ```
//! use linsep::{Context, Explain, Language};
//!
//! let context = &Context::default();
//! let alternating: Language = "re:(ab)*".parse()?;
//! let answer = alternating.check_pt(context)?;
//! assert!(!answer.is_piecewise_testable());
//! println!("{}", answer.explain());
//!
//! let classes = alternating.classify(&Default::default(), context)?;
//! assert_eq!(classes.smallest(), ["SL".parse()?]);
//! assert!(linsep::separate(&alternating, &"re:b+".parse()?, context)?.is_separable());
//! # Ok::<(), linsep::Error>(())
//! ```
//!
//! See also [`Language::equiv`], [`Language::subset`], [`Language::hyperplane`] and
//! [`Language::draw`].
//!
//! # Learn from examples
//!
//! A [`Dataset`] holds words or trees, from files ([`Dataset::read`]) or from memory. A [`Learner`]
//! fits a [`Model`] to it, and says how well that did on examples which it held out.
//!
//! ```
//! use linsep::{Context, Language, Learner, Method, SampleOptions};
//!
//! let context = &Context::default();
//! let target: Language = "pt:ab & !cc".parse()?;
//! let options = SampleOptions { count: 200, lengths: 5..=9, ..Default::default() };
//! let examples = target.sample(&options, context)?.to_dataset(context)?;
//! let learned = Learner::new(Method::Sparse).fit(&examples, context)?;
//! assert!(learned.model.language(context)?.equiv(&target, context)?.is_equivalent());
//! # Ok::<(), linsep::Error>(())
//! ```
//!
//! # Compare words and trees
//!
//! A [`Kernel`] gives exact values and Gram matrices. For one of your own, implement
//! [`kernels::Kernel`] and give it to [`svm::train`]; the example `own_kernel` does.
//!
//! # Look inside an answer
//!
//! A program needs no other dependency to name what this crate takes or returns. The common types
//! are here at the top: [`Dfa`], [`Formula`], [`Hyperplane`], [`Witness`], and [`RBig`], an exact
//! fraction. The rest are in [`automata`], [`kernels`] and [`learner`], which hold the algorithms.
//!
//! ```
//! use linsep::{Context, Hyperplane, Language, RBig};
//!
//! let language: Language = "pt:a & !ab".parse()?;
//! let answer = language.hyperplane(&Default::default(), &Context::default())?;
//! let plane: &Hyperplane = &answer.weights().expect("it is piecewise testable").hyperplane;
//! let word = plane.alphabet().word("ba").expect("these are its letters");
//! assert!(plane.score(&word) > RBig::ZERO);
//! # Ok::<(), linsep::Error>(())
//! ```
//!
//! # Limits, progress and errors
//!
//! Whatever can take long takes a [`Context`], which sets limits, hears of progress and can cancel.
//! There is one [`Error`]. It names the input, the place and the cause, and its help mentions
//! [`Setting`]s, which [`Message::worded`] lets a front end spell in its own way.

#![warn(unnameable_types)]

mod answer;
mod classify;
mod dataset;
pub mod draw;
mod hyperplane;
mod input;
mod kernel;
mod language;
mod learn;
mod model;
mod prediction;
mod show;

use linsep_base::{output, table};

pub use answer::Answer;
pub use classify::{ClassTable, Classification, ClassifyOptions};
pub use dashu_int::{IBig, UBig};
pub use dashu_ratio::RBig;
pub use dataset::{
    Column, Dataset, DatasetOptions, Items, Labels, Layout, ListFormat, ListWriter, SampleFormat,
    Words,
};
pub use hyperplane::{
    Census, CheckedWeights, Construction, HyperplaneAnswer, HyperplaneOptions, Separation, census,
    separate,
};
pub use input::Input;
pub use kernel::{GramFormat, GramMatrix, Kernel, KernelValue};
pub use language::{
    Equivalence, FileKind, Inclusion, Language, LanguageOptions, LevelBounds, Operation, Sample,
    SampleOptions, Testability,
};
pub use learn::{
    ForbiddenOptions, Found, KernelChoice, Learned, Learner, LexiconConstraint, Method,
    MethodOptions, Motif, PlanarEquation, PlanarOptions, SparseOptions, SvmOptions,
};
pub use linsep_automata as automata;
pub use linsep_automata::classes::{self, Class, ParametersOf};
pub use linsep_automata::format::{Commas, Epsilon, Format};
pub use linsep_automata::simon::Witness;
pub use linsep_automata::{
    Alphabet, Constraints, Dfa, Formula, Letter, MinimalDfa, Spelling, Word,
};
pub use linsep_base::{
    Context, Error, ErrorKind, Explain, Fault, Limit, Mention, Message, Meter, Place, Progress,
    Result, Setting, message,
};
pub use linsep_kernels as kernels;
pub use linsep_kernels::{Domain, KernelName, Params, Tree};
pub use linsep_learner as learner;
pub use linsep_learner::calibration::{Calibration, CalibrationInput};
pub use linsep_learner::hyperplane::{Hyperplane, Term};
pub use linsep_learner::sparse::Features;
pub use linsep_learner::svm;
pub use model::{ForeignLetters, Model, Predicted};
pub use prediction::{
    Details, Evaluation, Explanation, MetTerm, Prediction, Predictions, Score, ScoreParts,
};
pub use serde_json;
