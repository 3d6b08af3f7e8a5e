//! Languages that forbid [`Pieces`], learned from their words alone.
//!
//! [`learn`] forbids the pieces that no word has. That gives the least strictly piecewise, strictly
//! local or tier-based strictly local language of a given width. One exception removes a constraint
//! there, so [`learn_with_exceptions`] weighs each piece by how much rarer it is than expected.

mod absent;
mod bias;
mod chain;
mod counting;
mod exceptions;
mod lexicon;
mod lower_bound;
mod pieces;
mod series;
mod trie;

pub use absent::learn;
pub use exceptions::{Constraint, WeightedConstraints, learn_with_exceptions};
pub use pieces::Pieces;
