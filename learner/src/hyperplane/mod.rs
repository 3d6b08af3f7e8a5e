//! Hyperplanes over subsequences and other features: to and from automata, and their file.

mod census;
mod check;
mod dual;
mod eta;
mod index;
mod layered;
mod letters;
mod level;
mod list;
mod plane;
mod products;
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
pub use plane::Hyperplane;
pub use products::products;
pub use term::Term;
pub use write::decimal;
