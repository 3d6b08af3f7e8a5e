//! How well verdicts agree with labels.

use serde::Serialize;

use crate::{Dataset, Explain, Message, Predictions, show};

/// How a model did on the examples that have a label. [`Model`](crate::Model) has an example.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// Their number.
    pub examples: usize,
    /// The share that it got right.
    pub accuracy: f64,
    #[serde(skip)]
    right: usize,
    #[serde(skip)]
    noun: &'static str,
}

/// An evaluation under way.
#[derive(Default)]
pub struct Tally {
    examples: usize,
    right: usize,
    noun: &'static str,
}

impl Tally {
    pub fn add(&mut self, dataset: &Dataset, predictions: &Predictions) {
        self.noun = if dataset.words().is_some() {
            "word"
        } else {
            "tree"
        };
        for (position, &class) in predictions.classes.iter().enumerate() {
            if let Some(truth) = dataset.labels().truth(position) {
                self.examples += 1;
                self.right += usize::from(usize::from(truth) == class);
            }
        }
    }

    pub fn finish(self) -> Option<Evaluation> {
        let Self {
            examples,
            right,
            noun,
        } = self;
        let accuracy = right as f64 / examples as f64;
        (examples > 0).then_some(Evaluation {
            examples,
            accuracy,
            right,
            noun,
        })
    }
}

impl Explain for Evaluation {
    fn explain(&self) -> Message {
        let Self {
            examples,
            right,
            noun,
            ..
        } = self;
        let accuracy = show::share(*right, *examples, 4);
        format!("accuracy {accuracy} ({right} of {examples} labelled {noun}s)").into()
    }
}
