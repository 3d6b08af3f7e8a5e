//! The drawings of the report.

pub use linsep::draw::*;
