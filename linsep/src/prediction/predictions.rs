//! The classes and scores of a whole data set.

use linsep_learner::calibration::Calibration;
use linsep_learner::svm::best_class;

use super::score::Score;

/// The verdicts on a data set, in its order. [`Model`](crate::Model) has an example.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Predictions {
    /// The class of each item, as a position in [`Model::classes`](crate::Model::classes).
    pub classes: Vec<usize>,
    /// The scores, item by item: with two classes one each, which speaks for class 1, and with
    /// more one for each class. Empty if they were not asked for or the model has none.
    pub scores: Vec<Score>,
    /// For each item, the probability of each class. Empty if they were not asked for.
    pub probabilities: Vec<f64>,
}

impl Predictions {
    pub(crate) fn of_verdicts(verdicts: impl IntoIterator<Item = bool>) -> Self {
        Self {
            classes: verdicts.into_iter().map(usize::from).collect(),
            ..Self::default()
        }
    }

    /// From `width` scores for each item, end to end. `score` wraps each of them.
    pub(crate) fn of_scores<S: PartialOrd + Default>(
        scores: Vec<S>,
        width: usize,
        score: fn(S) -> Score,
    ) -> Self {
        Self {
            classes: scores.chunks(width).map(best_class).collect(),
            scores: scores.into_iter().map(score).collect(),
            probabilities: Vec::new(),
        }
    }

    /// The same with the probabilities that its scores have under `calibration`.
    pub(crate) fn calibrated(mut self, calibration: &Calibration) -> Self {
        let decisions = self.decisions();
        let of_item = |position| calibration.probabilities(self.part_of(&decisions, position));
        self.probabilities = (0..self.classes.len()).flat_map(of_item).collect();
        self
    }

    /// The scores of one item.
    pub fn scores_of(&self, position: usize) -> &[Score] {
        self.part_of(&self.scores, position)
    }

    /// The probabilities of one item.
    pub fn probabilities_of(&self, position: usize) -> &[f64] {
        self.part_of(&self.probabilities, position)
    }

    /// One item's part of a list that has equally many entries for each.
    fn part_of<'a, T>(&self, list: &'a [T], position: usize) -> &'a [T] {
        let width = list.len() / self.classes.len();
        &list[position * width..][..width]
    }

    /// The [`Score::decision`] of each score, or without scores ±1 for each verdict.
    pub fn decisions(&self) -> Vec<f64> {
        if self.scores.is_empty() {
            let sign = |&class: &usize| if class == 1 { 1.0 } else { -1.0 };
            return self.classes.iter().map(sign).collect();
        }
        self.scores.iter().map(Score::decision).collect()
    }
}
