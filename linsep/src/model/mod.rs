//! Anything that gives words or trees a class.
//!
//! A [`Model`] has letters, classes and a [`Body`](body::Body), which computes its scores. Each kind
//! of body has a file here. To store a new kind, give it a tag and its keys in `file.rs`, and a line
//! in `open.rs`.

mod body;
mod definition;
mod details;
mod file;
mod foreign;
mod item;
mod language;
mod layout;
mod letters;
mod open;
mod parts;
mod planar;
mod plane;
mod read;
mod rules;
mod stored_word;
mod stream;
mod svm;
mod typing;

pub use definition::Model;
pub use foreign::ForeignLetters;
pub(crate) use item::Item;
pub(crate) use letters::ModelLetters;
pub(crate) use open::hyperplane_of;
pub(crate) use planar::PlanarBody;
pub(crate) use rules::Rules;
pub use stream::Predicted;
pub(crate) use svm::SvmBody;
