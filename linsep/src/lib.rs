//! Regular languages and their hyperplanes, string and tree kernels, and learners for sequences.

mod classify;
mod dataset;
pub mod draw;
mod hyperplane;
mod input;
mod kernel;
mod kernel_model;
mod language;
mod learn;
mod model;
pub mod output;
mod prediction;
pub mod show;
mod table;

pub use classify::{Classification, ClassifyOptions};
pub use dataset::{
    Column, Dataset, DatasetOptions, Items, Labels, ListFormat, ListWriter, SampleFormat, Words,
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
pub use learn::{Found, Learned, Learner, Method, Motif, PlanarEquation};
pub use linsep_automata::classes::{self, Class};
pub use linsep_automata::format::{Commas, Epsilon, Format};
pub use linsep_automata::{Alphabet, Letter, Spelling, Word};
pub use linsep_base::{
    Context, Error, ErrorKind, Explain, Limit, Mention, Message, Meter, Progress, Result, Setting,
    message,
};
pub use linsep_kernels as kernels;
pub use linsep_kernels::{Domain, KernelName, Params, Tree};
pub use linsep_learner::sparse::Features;
pub use linsep_learner::svm;
pub use model::{Model, Predicted};
pub use prediction::{Evaluation, Prediction, Predictions, Score};
