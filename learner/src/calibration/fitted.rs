//! The type [`Calibration`].

use itertools::Itertools;
use linsep_base::{Error, Result};
use serde::{Deserialize, Serialize};

use super::platt::{HeldOutScores, softmax};

/// What a [`Calibration`] takes from a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CalibrationInput {
    /// Its scores.
    Score,
    /// For two classes, 1 if its score is above zero and else −1. This suits a rule whose score has
    /// no meaning but its sign.
    Verdict,
}

/// Gives the class c a probability in proportion to exp(`slope`·s꜀ + `offsets[c]`), where s꜀ is its
/// score. Of two classes, the first has the score 0.
///
/// ```
/// use linsep_learner::calibration::Calibration;
///
/// let calibration = Calibration::of_scores(&[-2.0, -1.0, 0.5, -0.5, 1.0, 2.0], &[0, 0, 0, 1, 1, 1], 2);
/// let [first, second] = calibration.probabilities(&[1.0])[..] else { unreachable!() };
/// assert!(second > 0.5 && (first + second - 1.0).abs() < 1e-12);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Calibration {
    /// What stands for the score.
    pub of: CalibrationInput,
    /// It is not negative.
    pub slope: f64,
    /// One for each class. If all are 0, the class with the best score is the likeliest.
    pub offsets: Vec<f64>,
}

impl Calibration {
    /// Platt scaling of held-out examples with these `classes`, out of `class_count`. For two
    /// classes each example has one score, and for more it has one for each class.
    ///
    /// Offsets can make a class the likeliest that does not have the best score. So they are kept
    /// only if the examples call for them: by the Bayesian information criterion, each must lower
    /// the total log loss of n examples by ½·ln n.
    pub fn of_scores(scores: &[f64], classes: &[usize], class_count: usize) -> Self {
        Self::of_weighted_scores(scores, classes, &vec![1.0; classes.len()], class_count)
    }

    /// [`of_scores`](Self::of_scores), with a positive weight for each example. Only the ratios of
    /// the weights matter.
    pub fn of_weighted_scores(
        scores: &[f64],
        classes: &[usize],
        weights: &[f64],
        class_count: usize,
    ) -> Self {
        let greatest = weights.iter().copied().fold(0.0, f64::max);
        let ratios = weights.iter().map(|weight| weight / greatest);
        let mean_ratio = ratios.clone().sum::<f64>() / weights.len() as f64;
        let weights = ratios.map(|ratio| ratio / mean_ratio).collect_vec();
        // The fit starts from a slope of 1, which suits scores of about that size.
        let mean_size = scores.iter().map(|score| score.abs()).sum::<f64>() / scores.len() as f64;
        let unit = if mean_size.is_normal() {
            mean_size
        } else {
            1.0
        };
        let scores = scores.iter().map(|score| score / unit);
        let scores = match class_count {
            2 => scores.flat_map(|score| [0.0, score]).collect_vec(),
            _ => scores.collect_vec(),
        };
        let fit = |has_offset: &[bool]| {
            let examples = HeldOutScores {
                scores: &scores,
                classes,
                weights: &weights,
                has_offset,
            };
            // Platt's target for a class of n examples is 1 − 1/(n + 2), which is far from 1 if k
            // classes have few examples each. So n is multiplied by k/2, which changes nothing for k = 2.
            examples.fit(class_count as f64 / 2.0)
        };
        let (plain, plain_loss) = fit(&vec![false; class_count]);
        // Only the differences of the offsets matter, so of two, one is enough.
        let are_free = (0..class_count).map(|class| class > 0 || class_count > 2);
        let (shifted, shifted_loss) = fit(&are_free.collect_vec());
        let price = (class_count - 1) as f64 * (classes.len() as f64).ln() / 2.0;
        let best = match shifted_loss + price < plain_loss {
            true => shifted,
            false => plain,
        };
        Self::rounded(CalibrationInput::Score, best.slope / unit, &best.offsets)
    }

    /// For two classes, from the class that each held-out example was given and its true class. A
    /// verdict that was right on r of n examples has the probability (r + 1)/(n + 2). If the second
    /// class was no likelier where it was given, both verdicts count as one.
    pub fn of_verdicts(verdicts: &[usize], classes: &[usize]) -> Self {
        let mut counts = [[0.0_f64; 2]; 2];
        for (&verdict, &class) in verdicts.iter().zip(classes) {
            counts[verdict][class] += 1.0;
        }
        let log_odds = |[first, second]: [f64; 2]| ((second + 1.0) / (first + 1.0)).ln();
        let [rejected, accepted] = counts.map(log_odds);
        let (slope, offset) = match accepted > rejected {
            true => ((accepted - rejected) / 2.0, (accepted + rejected) / 2.0),
            false => (
                0.0,
                log_odds([0, 1].map(|at| counts[0][at] + counts[1][at])),
            ),
        };
        Self::rounded(CalibrationInput::Verdict, slope, &[0.0, offset])
    }

    /// With six digits, so that a file does not depend on how a system rounds its logarithms.
    fn rounded(of: CalibrationInput, slope: f64, offsets: &[f64]) -> Self {
        let round = |number: &f64| format!("{number:.5e}").parse().unwrap_or(*number);
        Self {
            of,
            slope: round(&slope),
            offsets: offsets.iter().map(round).collect(),
        }
    }

    /// Fails unless a stored calibration suits a model of `class_count` classes.
    pub fn check(&self, class_count: usize) -> Result<()> {
        let cause = if self.offsets.len() != class_count {
            format!("needs {class_count} offsets, one for each class")
        } else if self.slope < 0.0 {
            "has a negative slope".into()
        } else if self.of == CalibrationInput::Verdict && class_count != 2 {
            "of verdicts is for two classes".into()
        } else {
            return Ok(());
        };
        Err(Error::new(format!("the \"calibration\" {cause}")))
    }

    /// The probability of each class, from the scores of one item.
    pub fn probabilities(&self, scores: &[f64]) -> Vec<f64> {
        let scores = match (self.of, scores) {
            (CalibrationInput::Verdict, &[score]) => &[0.0, if score > 0.0 { 1.0 } else { -1.0 }],
            (_, &[score]) => &[0.0, score],
            _ => scores,
        };
        let mut probabilities = vec![0.0; scores.len()];
        softmax(self.slope, &self.offsets, scores, &mut probabilities);
        probabilities
    }
}
