//! Probabilities from scores, fitted to examples that were held out of training.

mod fitted;
pub(crate) mod platt;

pub use fitted::{Calibration, CalibrationInput};
