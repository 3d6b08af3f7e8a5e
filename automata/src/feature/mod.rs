//! What a rule asks of a word: a subsequence, factors with gaps between them, or a repeated factor,
//! perhaps on a tier.
//!
//! Each kind of feature is one file in `kinds`, which implements the trait in `kind`. The type
//! [`Feature`] in `any` holds a feature of any kind, and is all that formulas, hyperplanes and
//! learners see. [`FeatureSet`] matches many features in one pass over a word, and
//! [`FeatureGroup`] writes many as one.

mod any;
mod any_factor;
mod dictionary;
mod factor_automaton;
mod group;
mod kind;
mod kinds;
mod places;
mod set;

pub use any::Feature;
pub use group::FeatureGroup;
pub use kind::{Anchors, FeatureParts};
pub use set::FeatureSet;

pub(crate) use any_factor::any_factor;
pub(crate) use kind::LetterWriter;
pub(crate) use kinds::gapped::anchor_keyword;
pub(crate) use kinds::repeated::REPEATED_KEYWORD;
pub(crate) use kinds::tier::{TIER_KEYWORD, dfa_on_tier};
