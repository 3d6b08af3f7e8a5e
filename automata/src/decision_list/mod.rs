//! Short decision lists over subsequences, which accept one language and reject another.
//!
//! A *decision list* is a list of cases, "has u" or "lacks u", each with a verdict. A word gets the
//! verdict of the first case that it meets.
//!
//! There are two constructions. `greedy` works on the automata. It always ends, and can list thousands
//! of cases where a language needs them. But between two languages most words may go either way, and
//! a good choice of cases is then shorter by orders of magnitude. `local` searches for that choice.
//! `shortest` runs the two.

mod greedy;
mod list;
mod local;
#[cfg(test)]
mod random;
mod shortest;

pub use list::{Case, DecisionList};
pub use shortest::between;
