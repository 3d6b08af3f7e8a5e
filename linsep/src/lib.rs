//! Regular languages and their hyperplanes, string and tree kernels, and learners for sequences.

pub use linsep_base::{
    Context, Error, ErrorKind, Explain, Limit, Mention, Message, Meter, Progress, Result, Setting,
    message,
};
