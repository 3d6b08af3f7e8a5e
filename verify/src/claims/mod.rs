//! The claims of both papers, each a value with its recorded verdict and its checks.
//!
//! To add a claim, add a [`Claim`] to the list in the file for its part of the paper.

mod claim;
mod counterexample;
mod outcome;
mod planar;
mod run;
mod schedule;
mod separable;
mod verdict;

pub use claim::{Check, Claim, Role, Version, claim};
pub use counterexample::{Checked, Counterexample, Exhibit, Failure, Invocation, ensure};
pub use outcome::{Outcome, Trial};
pub use run::{Coverage, Effort, Method, Run, Settings};
pub use schedule::check_all;
pub use verdict::{Grade, Verdict};

use counterexample::ensure_that;
use run::{limits, meter};

/// A paper and its claims.
#[derive(Debug)]
pub struct Paper {
    /// Its title.
    pub title: &'static str,
    /// What the report calls it.
    pub name: &'static str,
    /// Its authors, where it appeared, and which version was checked.
    pub source: &'static str,
    parts: &'static [&'static [Claim]],
}

impl Paper {
    /// Its claims in the paper's order, with our own results on it.
    pub fn claims(&self) -> impl Iterator<Item = &'static Claim> + use<> {
        self.parts.iter().copied().flatten()
    }
}

/// Both papers.
pub static PAPERS: [Paper; 2] = [separable::PAPER, planar::PAPER];

/// Every claim, paper by paper.
pub fn all() -> impl Iterator<Item = &'static Claim> {
    PAPERS.iter().flat_map(Paper::claims)
}

/// The claim with this id. O(claims).
///
/// ```
/// use linsep_verify::claims::{Verdict, find};
/// assert_eq!(find("xor-weights").unwrap().verdict(), Verdict::Repaired);
/// ```
pub fn find(id: &str) -> Option<&'static Claim> {
    all().find(|claim| claim.id == id)
}
