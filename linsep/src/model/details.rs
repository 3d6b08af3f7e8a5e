//! Probabilities and explanations, which a [`Model`] gives beside classes and scores.

use std::ops::Range;

use itertools::{Itertools, izip};

use super::body::ToExplain;
use super::definition::Model;
use super::letters::words_of;
use crate::{Calibration, Context, Dataset, Error, Explanation, Predictions, Result};

impl Model {
    /// [`Model::score`] with the probability of each class. The likeliest class is the predicted
    /// one, unless the [calibration](Self::calibration) has offsets.
    ///
    /// ```
    /// use linsep::{Context, Language, Learner, SampleOptions};
    ///
    /// let context = &Context::default();
    /// let options = SampleOptions { count: 200, lengths: 5..=9, ..Default::default() };
    /// let examples = "pt:ab & !cc".parse::<Language>()?.sample(&options, context)?.to_dataset(context)?;
    /// let model = Learner::default().fit(&examples, context)?.model;
    /// let predictions = model.probabilities(&model.dataset_of(&["cab"])?, context)?;
    /// assert!(predictions.probabilities_of(0)[1] > 0.9);
    /// # Ok::<(), linsep::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the model has no calibration.
    pub fn probabilities(&self, dataset: &Dataset, context: &Context) -> Result<Predictions> {
        let calibration = self.required_calibration()?;
        Ok(self.score(dataset, context)?.calibrated(calibration))
    }

    /// Its [calibration](Self::calibration), or an error that says why it has none.
    pub fn required_calibration(&self) -> Result<&Calibration> {
        self.calibration().ok_or_else(|| {
            let gives = if self.has_scores() {
                "scores"
            } else {
                "labels"
            };
            Error::new(format!(
                "this model has no calibration, so it gives {gives} but no probabilities"
            ))
            .with_help("the methods sparse and svm calibrate a model if they have enough examples")
        })
    }

    /// Whether it gives [scores](Self::score). An automaton, a regex or a formula does not.
    pub fn has_scores(&self) -> bool {
        (self.body.as_language()).is_none_or(|language| language.as_hyperplane().is_some())
    }

    /// The score of each word in parts: for a rule the terms that the word has, and for an SVM a
    /// share for each letter.
    ///
    /// ```
    /// use linsep::{Context, Explain, Model};
    ///
    /// let model = Model::from_json(r#"{"weights": [{"word": ["a", "b"], "weight": 2}]}"#)?;
    /// let explanations = model.explain(&model.dataset_of(&["baab"])?, &Context::default())?;
    /// assert_eq!(explanations[0].explain().to_string(), "  score 2 (above 0 means TRUE)\n  +2  ab  .a.b");
    /// # Ok::<(), linsep::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless the model is a hyperplane, a rule, or an SVM whose kernel counts factors or windows.
    pub fn explain(&self, dataset: &Dataset, context: &Context) -> Result<Vec<Explanation>> {
        self.expect_explanations()?;
        let predictions = self.score(dataset, context)?;
        self.explain_some(dataset, &predictions, 0..dataset.len(), context)
    }

    pub(super) fn expect_explanations(&self) -> Result<()> {
        self.body.expect_explanations(&self.letters)
    }

    /// The explanations at `positions`, given the scores of the whole data set.
    pub(super) fn explain_some(
        &self,
        dataset: &Dataset,
        predictions: &Predictions,
        positions: Range<usize>,
        context: &Context,
    ) -> Result<Vec<Explanation>> {
        let (words, names) = (words_of(dataset.items())?, self.classes());
        let classes = match self.has_class_names() {
            true => predictions.classes[positions.clone()].to_vec(),
            false => vec![1; positions.len()],
        };
        // Two classes have one function, which speaks for the second.
        let has_two = names.len() == 2;
        let functions = classes.iter().map(|&class| if has_two { 0 } else { class });
        let wanted = ToExplain {
            items: dataset.items(),
            first: positions.start,
            functions: &functions.collect_vec(),
        };
        let parts = self.body.explain(&self.letters, wanted, context);
        let parts = parts.map_err(|error| error.named(dataset.name()))?;
        let mut explanations = Vec::new();
        for (position, class, &function, mut parts) in
            izip!(positions, classes, wanted.functions, parts)
        {
            let mut score = predictions.scores_of(position)[function].clone();
            if has_two && class == 0 {
                score = score.opposite();
                parts.negate();
            }
            explanations.push(Explanation {
                speaks_for: names[class].into(),
                score,
                parts,
                has_class_names: self.has_class_names(),
                word: words.get(position).to_vec(),
                alphabet: words.alphabet().clone(),
                spelling: words.spelling(),
            });
        }
        Ok(explanations)
    }
}
