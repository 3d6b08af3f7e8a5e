//! Random labelled words of a language.
//!
//! There are three ways to draw a word that is exactly uniform among those of one length and label.
//!
//! | Method | Used | Table, for n states and the length ℓ |
//! |---|---|---|
//! | `exact`: count the words, and take the one of a random rank | up to length 1,000, while its table fits the budget | n·ℓ numbers of O(ℓ) bits |
//! | `rejection`: draw any word until it has the label | past that, where both labels are common | none |
//! | `rounded`: walk by rounded counts, and correct for the rounding | otherwise | n·ℓ numbers of fixed size |

mod edit;
mod exact;
mod rejection;
mod rounded;
mod sampler;
mod successors;
mod uniform;

pub use sampler::Sampler;
