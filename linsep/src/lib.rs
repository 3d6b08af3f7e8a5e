//! Regular languages and their hyperplanes, string and tree kernels, and learners for sequences.

mod dataset;
pub mod draw;
mod hyperplane;
mod input;
mod kernel;
mod language;
pub mod output;
pub mod show;

pub use dataset::{
    Column, Dataset, DatasetOptions, Items, Labels, ListFormat, ListWriter, SampleFormat, Words,
};
pub use hyperplane::{
    Census, CheckedWeights, Construction, HyperplaneAnswer, HyperplaneOptions, census,
};
pub use input::Input;
pub use kernel::{GramFormat, GramMatrix, Kernel, KernelValue};
pub use language::{
    Equivalence, FileKind, Language, LanguageOptions, LevelBounds, Sample, SampleOptions,
    Testability,
};
pub use linsep_automata::format::{Commas, Epsilon, Format};
pub use linsep_automata::{Alphabet, Letter, Spelling, Word};
pub use linsep_base::{
    Context, Error, ErrorKind, Explain, Limit, Mention, Message, Meter, Progress, Result, Setting,
    message,
};
pub use linsep_kernels as kernels;
pub use linsep_kernels::{Domain, KernelName, Params, Tree};
