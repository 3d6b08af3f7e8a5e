//! What a [`Model`](crate::Model) says of some words or trees.

mod details;
mod evaluation;
mod evaluator;
mod explanation;
mod explanation_text;
mod predictions;
mod reliability;
mod row;
mod score;

pub use details::Details;
pub use evaluation::Evaluation;
pub(crate) use evaluator::Evaluator;
pub use explanation::{Explanation, MetTerm, ScoreParts};
pub use predictions::Predictions;
pub use row::Prediction;
pub use score::Score;
