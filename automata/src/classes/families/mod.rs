//! The classes. Each is a value, in one file with its laws, its test and its parameters.

mod bands;
mod commutative;
mod definite;
mod dot_depth;
mod locally_testable;
mod star_free;
mod strictly_local;
mod strictly_piecewise;
mod threshold;
mod two_variable;

pub use bands::{BAND, LBAND};
pub use commutative::{ACOM, CB, COM, TRIVIAL};
pub use definite::{COFINITE, D, F, FINITE, GD, K};
pub use dot_depth::{DD1, LDA, LJ, LL};
pub use locally_testable::{LR, LT};
pub use star_free::{GROUP, SF};
pub use strictly_local::{CO_SL, SL};
pub use strictly_piecewise::{CO_SP, CO_SPL, SP, SPL};
pub use threshold::{LACOM, LCOM, LTT};
pub use two_variable::{DA, L, PT, R};

use super::definition::Definition;
use super::graph::{Graph, Pair};
use super::law::law;
use super::subject::{Subject, first_breach};
use super::witness::{Breach, Outcome};
use super::{Law, Parameters};
use crate::{Error, Meter, Word};
