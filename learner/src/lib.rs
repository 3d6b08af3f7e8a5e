//! Hyperplanes for piecewise testable languages, and learners that find them from examples.
//!
//! Verdicts are exact: weights are rationals, and a hyperplane is compared with a language through
//! its minimal automaton, never by sampling words.
//!
//! ```
//! use linsep_automata::{Alphabet, Context};
//! use linsep_learner::Hyperplane;
//!
//! // Has an `a`, but no `b` after one.
//! let letters = Alphabet::latin(2);
//! let term = |word, weight: i32| (letters.word(word).unwrap(), weight.into());
//! let plane = Hyperplane::new(letters.clone(), [term("a", 1), term("ab", -1)]);
//! assert_eq!(plane.to_dfa(&Context::default())?.state_count(), 3);
//! # Ok::<(), linsep_automata::Error>(())
//! ```

#![warn(unnameable_types)]

pub mod calibration;
pub mod forbidden;
pub mod hyperplane;
pub mod planar;
pub mod sparse;
pub mod stored;
pub mod svm;

pub use hyperplane::Hyperplane;
