//! Functions f(x) = Σ cᵢ·K(xᵢ, x), such as the score of an SVM, computed from weights on features.
//!
//! Since K(x, y) = ⟨φ(x), φ(y)⟩, such a function is ⟨w, φ(x)⟩ for w = Σ cᵢ·φ(xᵢ). Once w is summed,
//! the time for x does not depend on the number of *support vectors* xᵢ.
//!
//! | File | Job |
//! |---|---|
//! | [`evaluate`] | the entry points, and kernel values for whatever has no weights |
//! | [`kept`] | sums the weights once the calls so far would have repaid that |
//! | [`forecast`] | the layouts for the weights of one term of a sum, and what each costs |
//! | [`summed`] | the weights of all terms, with normalising |
//! | [`listed`] | a weight for each feature, as a [`dictionary`] numbers them |
//! | [`window_table`] | a weight for each window, filled by the transform in [`hamming`] |
//! | [`window_pairs`] | shares of letters, from comparing windows |
//! | [`unknown_pairs`] | the windows with an unknown letter, which tables for `mismatch` leave out |
//! | [`chunks`] | divides the items and the memory among threads |

mod chunks;
mod definition;
mod dictionary;
mod digits;
mod evaluate;
mod forecast;
mod hamming;
mod inputs;
mod kept;
mod listed;
mod products;
mod stencil_index;
mod summed;
mod unknown_pairs;
mod weighted_words;
mod window_pairs;
mod window_table;

pub use chunks::bounded_runs;
pub use definition::{Expansion, LetterShares, Rounded};
pub use kept::KeptWeights;
pub use listed::rarity;
