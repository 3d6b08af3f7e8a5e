//! Regular languages and their hyperplanes, string and tree kernels, and learners for sequences.

mod dataset;
mod input;

pub use dataset::{
    Column, Dataset, DatasetOptions, Items, Labels, ListFormat, ListWriter, SampleFormat, Words,
};
pub use input::Input;
pub use linsep_base::{
    Context, Error, ErrorKind, Explain, Limit, Mention, Message, Meter, Progress, Result, Setting,
    message,
};
