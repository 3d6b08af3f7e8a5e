//! [Platt scaling](crate::calibration::platt) of the scores in cross-validation. Only a rare class
//! that is to be favoured has an offset b꜀.
//!
//! This serves twice. The log loss tells two kernels apart on fewer examples than their errors do.
//! And adding b꜀/a to each score s꜀ makes the highest score that of the likeliest class.

use super::machine::best_class;
pub use crate::calibration::platt::HeldOutScores;
use crate::calibration::platt::softmax;

pub struct Calibrated {
    /// b꜀/a for each class.
    pub offsets: Vec<f64>,
    /// For each example, its weight times: its log loss, plus 1 if another class is likelier.
    pub losses: Vec<f64>,
    /// The number of examples for which another class is likelier.
    pub errors: usize,
}

impl HeldOutScores<'_> {
    pub fn calibrate(&self) -> Calibrated {
        let (mut fitted, _) = self.fit(1.0);
        // A rare class is only ever favoured.
        for offset in &mut fitted.offsets {
            *offset = offset.max(0.0);
        }
        let (mut probabilities, mut errors) = (vec![0.0_f64; self.has_offset.len()], 0);
        let loss = |(scores, class, weight): (_, usize, f64)| {
            softmax(fitted.slope, &fitted.offsets, scores, &mut probabilities);
            let is_wrong = best_class(&probabilities) != class;
            errors += usize::from(is_wrong);
            weight * (f64::from(is_wrong) - probabilities[class].ln())
        };
        Calibrated {
            losses: self.examples().map(loss).collect(),
            errors,
            offsets: fitted.offsets.iter().map(|b| b / fitted.slope).collect(),
        }
    }
}
