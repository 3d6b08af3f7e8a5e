//! How well verdicts agree with labels.

use std::collections::BTreeMap;
use std::iter::once;

use itertools::Itertools;
use serde::Serialize;

use crate::table::table;
use crate::{Explain, Message, show};

/// A confusion matrix of more classes than this is left to the JSON.
const CLASSES_SHOWN: usize = 20;

/// How a model did on the examples that have a label. [`Model`](crate::Model) has an example.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// Their number.
    pub examples: usize,
    /// The share that it got right.
    pub accuracy: f64,
    /// The mean of that share over the labels that occur.
    pub balanced_accuracy: f64,
    /// With two classes that both occur: the chance that an example of the second scores above
    /// one of the first, ties counting half.
    pub auc: Option<f64>,
    /// If the model has a calibration: the mean of −ln p, where p is the probability of the label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log_loss: Option<f64>,
    /// Likewise: how far the probability of the likeliest class is from the share that is right. It
    /// is a mean over ten ranges of that probability, each weighed by its examples.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calibration_error: Option<f64>,
    /// For each label, how often the model gave each class.
    pub confusion: BTreeMap<String, BTreeMap<String, usize>>,
    /// The number that it got right.
    #[serde(skip)]
    pub(crate) right: usize,
    /// "word" or "tree".
    #[serde(skip)]
    pub(super) noun: &'static str,
}

impl Evaluation {
    /// The accuracy, on one line.
    pub fn headline(&self) -> String {
        let accuracy = show::share(self.accuracy, 4);
        let noun = format!("labelled {}", self.noun);
        let right = show::out_of(self.right, self.examples, &noun);
        format!("accuracy {accuracy} ({right})")
    }
}

impl Explain for Evaluation {
    fn explain(&self) -> Message {
        let figure = |share| show::share(share, 4);
        let mut text = Message::from(self.headline());
        text.line(format!(
            "balanced accuracy {}",
            figure(self.balanced_accuracy)
        ));
        (self.auc.iter()).for_each(|&auc| text.line(format!("AUC {}", figure(auc))));
        if let Some((loss, error)) = self.log_loss.zip(self.calibration_error) {
            text.line(format!("log loss {loss:.4}, calibration error {error:.4}"));
        }
        let classes = self.confusion.values().take(1).flat_map(BTreeMap::keys);
        let heading = once("label, predicted as".to_owned())
            .chain(classes.cloned())
            .collect_vec();
        if heading.len().max(self.confusion.len()) <= CLASSES_SHOWN + 1 {
            let row = |(label, counts): (&String, &BTreeMap<_, usize>)| {
                once(label.clone())
                    .chain(counts.values().map(usize::to_string))
                    .collect()
            };
            let rows = once(heading).chain(self.confusion.iter().map(row));
            text.line(table(&rows.collect_vec(), 0, "  "));
        }
        text
    }
}
