//! The link between `verify` and the Lean project in `proofs/`, which `CONTRIBUTING.md` describes.
//!
//! These tests need Lean's `lake`, on the `PATH` or named by `LAKE`, so they are ignored by default.
//! `.ci/proofs` runs them.

mod agreement;
mod audit;
mod cases;
mod lake;
