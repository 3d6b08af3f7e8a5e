//! Hyperplanes over subsequences and other features: to and from automata, and their file.

mod atom_list;
mod census;
mod check;
mod dual;
mod eta;
mod index;
mod layered;
mod letters;
mod level;
mod list;
mod of_formula;
mod plane;
mod read;
mod score;
mod term;
mod testable;
mod to_dfa;
mod weigh;
mod write;

pub use census::{CensusCounts, census};
pub use eta::eta;
pub use layered::{Layers, few_layers_between, layered, layers_between};
pub use level::level;
pub use list::list_between;
pub use of_formula::{list_of_formula, products};
pub use plane::Hyperplane;
pub use term::Term;
pub use write::decimal;
