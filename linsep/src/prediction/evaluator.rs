//! Counting predictions against labels, a batch at a time.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::evaluation::Evaluation;
use super::predictions::Predictions;
use super::reliability::Reliability;
use crate::{Dataset, Domain, Error, Result, Setting, message, show};

/// An evaluation under way.
pub struct Evaluator<'a> {
    classes: Vec<&'a str>,
    /// The confusion matrix: for each label, how often each class was given.
    rows: BTreeMap<String, Vec<usize>>,
    /// For each of two classes, the scores of the examples with that label, if the AUC is wanted.
    scores: Option<[Vec<f64>; 2]>,
    reliability: Reliability,
    noun: &'static str,
}

impl<'a> Evaluator<'a> {
    pub fn new(classes: Vec<&'a str>, wants_auc: bool) -> Self {
        Self {
            scores: (wants_auc && classes.len() == 2).then(Default::default),
            classes,
            rows: BTreeMap::new(),
            reliability: Reliability::default(),
            noun: "",
        }
    }

    /// Counts `predictions`, each with its label. Those without a label are left out.
    pub fn add<'b>(
        &mut self,
        domain: Domain,
        labels: impl Iterator<Item = Option<&'b str>>,
        predictions: &Predictions,
    ) {
        self.noun = match domain {
            Domain::Words => "word",
            Domain::Trees => "tree",
        };
        let decisions = self.scores.as_ref().map(|_| predictions.decisions());
        for (position, label) in labels.enumerate() {
            let Some(label) = label else { continue };
            let row = match self.rows.get_mut(label) {
                Some(row) => row,
                None => (self.rows.entry(label.into())).or_insert(vec![0; self.classes.len()]),
            };
            row[predictions.classes[position]] += 1;
            let class = || self.classes.iter().position(|&name| name == label);
            if !predictions.probabilities.is_empty()
                && let Some(class) = class()
            {
                (self.reliability).add(predictions.probabilities_of(position), class);
            }
            if let Some((scores, decisions)) = self.scores.as_mut().zip(decisions.as_ref())
                && let Some(side) = class()
            {
                scores[side].push(decisions[position]);
            }
        }
    }

    /// Counts the predictions for all items of `dataset`.
    pub fn add_dataset(&mut self, dataset: &Dataset, predictions: &Predictions) {
        let labels = (0..dataset.len()).map(|position| dataset.labels().name(position));
        self.add(dataset.domain(), labels, predictions);
    }

    pub fn has_labels(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn finish(self) -> Result<Evaluation> {
        let own = |label: &String| self.classes.iter().position(|name| name == label);
        if !self.has_labels() {
            return Err(Error::new("no example has a label"));
        }
        if self.rows.keys().all(|label| own(label).is_none()) {
            return Err(self.no_label_is_a_class());
        }
        let (mut right, mut examples, mut recalls) = (0, 0, 0.0);
        for (label, row) in &self.rows {
            let found = own(label).map_or(0, |class| row[class]);
            let all: usize = row.iter().sum();
            right += found;
            examples += all;
            recalls += found as f64 / all as f64;
        }
        let names = || self.classes.iter().map(|&name| name.to_owned());
        let row = |(label, row): (&String, &Vec<usize>)| {
            (label.clone(), names().zip(row.clone()).collect())
        };
        Ok(Evaluation {
            examples,
            accuracy: right as f64 / examples as f64,
            balanced_accuracy: recalls / self.rows.len() as f64,
            confusion: self.rows.iter().map(row).collect(),
            log_loss: self.reliability.log_loss(),
            calibration_error: self.reliability.calibration_error(),
            auc: self.scores.and_then(auc),
            right,
            noun: self.noun,
        })
    }

    fn no_label_is_a_class(&self) -> Error {
        let labels = show::clipped(&self.rows.keys().join(", "));
        let classes = show::clipped(&self.classes.join(", "));
        let error = Error::new(format!(
            "the labels {labels} cannot be compared with the model's classes {classes}"
        ));
        if self.classes == ["FALSE", "TRUE"] {
            return error.with_help(message![
                "name the label that is TRUE with ",
                Setting::Positive
            ]);
        }
        error
    }
}

/// The area under the ROC curve, as the share of pairs in which the score from `high` is above that
/// from `low`. A tie counts half. `None` if there is no pair.
fn auc([mut low, high]: [Vec<f64>; 2]) -> Option<f64> {
    low.sort_unstable_by(f64::total_cmp);
    let twice_beaten = |score: &f64| {
        (low.partition_point(|other| other < score) + low.partition_point(|other| other <= score))
            as f64
    };
    let pairs = low.len() as f64 * high.len() as f64;
    (pairs > 0.0).then(|| high.iter().map(twice_beaten).sum::<f64>() / (2.0 * pairs))
}
