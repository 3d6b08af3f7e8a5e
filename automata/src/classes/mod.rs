//! Classes of regular languages.

pub(crate) mod piecewise;
