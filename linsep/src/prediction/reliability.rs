//! How well probabilities agree with labels.

use linsep_learner::svm::best_class;

/// The examples are grouped by their greatest probability into this many equal ranges.
const BINS: usize = 10;

#[derive(Default)]
pub(super) struct Reliability {
    examples: usize,
    total_loss: f64,
    /// For each range, the sum of the greatest probabilities less the number of those that were right.
    excess: [f64; BINS],
}

impl Reliability {
    /// Counts an example of this class.
    pub fn add(&mut self, probabilities: &[f64], class: usize) {
        let likeliest = best_class(probabilities);
        let bin = (probabilities[likeliest] * BINS as f64) as usize;
        self.excess[bin.min(BINS - 1)] += probabilities[likeliest] - f64::from(likeliest == class);
        self.total_loss -= probabilities[class].ln();
        self.examples += 1;
    }

    pub fn log_loss(&self) -> Option<f64> {
        self.mean(self.total_loss)
    }

    pub fn calibration_error(&self) -> Option<f64> {
        self.mean(self.excess.iter().map(|excess| excess.abs()).sum())
    }

    fn mean(&self, total: f64) -> Option<f64> {
        (self.examples > 0).then(|| total / self.examples as f64)
    }
}
