//! What makes a class, and the order in which the classes are tested.

use super::families::*;
use super::subject::Subject;
use super::witness::Outcome;
use super::{Law, Parameters};
use crate::{Error, Meter};

type Test = fn(&mut Subject, &mut Meter) -> Outcome;
/// Fills in one parameter after another, so that some may be known when the budget ends.
type Measure = fn(&mut Subject, &mut Parameters, &mut Meter) -> Result<(), Error>;

/// A class, without regard to tiers.
pub struct Definition {
    pub name: &'static str,
    /// Names beside `name` and the title.
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    pub meaning: &'static str,
    /// The classes just above it.
    pub within: &'static [&'static Definition],
    /// The classes above it that its test takes for granted.
    pub requires: &'static [&'static Definition],
    /// The class that it equals on languages with a neutral letter. If the laws of that class are
    /// broken, the same words break those of this one with the neutral letter for e.
    pub collapses_to: Option<&'static Definition>,
    /// What its members satisfy, beyond the laws of `requires`.
    pub laws: &'static [&'static Law],
    /// Looks for words that break one of `laws`.
    pub test: Test,
    /// Finds the parameters of a member.
    pub measure: Option<Measure>,
}

impl Definition {
    /// The defaults: a class that is just the intersection of those that it requires.
    pub const DEFAULT: Self = Self {
        name: "",
        aliases: &[],
        title: "",
        meaning: "",
        within: &[],
        requires: &[],
        collapses_to: None,
        laws: &[],
        test: |_, _| Ok(None),
        measure: None,
    };
}

/// The tests of this many definitions, the first in [`BY_COST`], need no pairs of states.
pub const LINEAR: usize = 12;

/// Every definition, in the order of testing: after those that it requires, and cheap ones first.
pub static BY_COST: [&Definition; 33] = [
    &GROUP, &TRIVIAL, &COM, &R, &GD, &K, &D, &F, &FINITE, &COFINITE, &ACOM, &CB, &SL, &CO_SL, &LR,
    &LT, &DA, &L, &PT, &SP, &CO_SP, &SPL, &CO_SPL, &SF, &LCOM, &LACOM, &LTT, &LBAND, &BAND, &DD1,
    &LL, &LJ, &LDA,
];

/// To this many definitions, the first in [`LISTED`], neutral letters do not matter. The others are
/// *local*: they see what is adjacent, and have a tier version.
pub const PLAIN: u8 = 13;

/// Every definition, in the order of listing.
pub static LISTED: [&Definition; 33] = [
    &TRIVIAL, &CB, &COM, &ACOM, &BAND, &PT, &R, &L, &DA, &SF, &GROUP, &SP, &CO_SP, &FINITE,
    &COFINITE, &F, &D, &K, &GD, &SL, &CO_SL, &SPL, &CO_SPL, &LT, &LTT, &DD1, &LACOM, &LCOM, &LBAND,
    &LJ, &LR, &LL, &LDA,
];
