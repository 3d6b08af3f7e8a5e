//! Predicting a part of a data set at a time, since each item has a score for every class.

use super::definition::Model;
use crate::{Context, Dataset, Error, Items, Predictions, Result, Score};

/// The memory for one score while it is worked out, with the sums that it is made from.
const BYTES_PER_NEW_SCORE: usize = 128;
/// The memory for a score that is kept, with its probability.
const BYTES_PER_KEPT_SCORE: usize = size_of::<Score>() + size_of::<f64>();

impl Model {
    fn scores_per_item(&self) -> usize {
        match self.class_names().map(<[_]>::len) {
            None | Some(..=2) => 1,
            Some(classes) => classes,
        }
    }

    /// The most items whose scores can be worked out in a quarter of the memory, and at least one.
    pub(super) fn items_at_once(&self, context: &Context) -> usize {
        (context.max_reserved() / 4 / BYTES_PER_NEW_SCORE / self.scores_per_item()).max(1)
    }

    /// Joins what `predict` gives for consecutive parts of `dataset`.
    pub(super) fn in_parts(
        &self,
        dataset: &Dataset,
        keeps_scores: bool,
        context: &Context,
        predict: impl Fn(&Items) -> Result<Predictions>,
    ) -> Result<Predictions> {
        let named = |error: Error| error.named(dataset.name());
        let predict = |items: &Items| {
            let mut predictions = predict(items).map_err(named)?;
            if !keeps_scores {
                predictions.scores = Vec::new();
            }
            Ok(predictions)
        };
        let (count, at_once) = (dataset.len(), self.items_at_once(context));
        if count <= at_once {
            return predict(dataset.items());
        }
        let mut all = Predictions::default();
        if keeps_scores {
            let scores = count.saturating_mul(self.scores_per_item());
            let bytes = scores.saturating_mul(BYTES_PER_KEPT_SCORE);
            (context.reserve(bytes, "keeping so many scores")).map_err(named)?;
            all.scores.reserve_exact(scores);
        }
        for first in (0..count).step_by(at_once) {
            let part = predict(&dataset.items().part(first..count.min(first + at_once)))?;
            all.classes.extend(part.classes);
            all.scores.extend(part.scores);
        }
        Ok(all)
    }
}
