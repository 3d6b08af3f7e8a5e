//! The type [`Model`].

use std::path::Path;
use std::sync::Arc;

use linsep_learner::Hyperplane;

use super::body::{Body, Header};
use super::letters::ModelLetters;
use crate::prediction::Evaluator;
use crate::{
    Alphabet, Calibration, Context, Dataset, Domain, Error, Evaluation, Language, Predictions,
    Result, Setting, Spelling, message, output,
};

/// What a [`Learner`](crate::Learner) found, or any [`Language`]. Clones share their content.
///
/// ```
/// use linsep::{Context, Dataset, Labels, Model, Spelling};
///
/// let model = Model::from_json(r#"{"format_version": 1, "model": "planar", "kernel": {"name": "parikh"},
///     "alphabet": ["a", "b"], "basis": [{"word": []}, {"word": ["a", "b"]}]}"#)?;
/// let words = Dataset::from_strings(["baab", "aab"], Spelling::Graphemes);
/// let predictions = model.score(&words, &Context::default())?;
/// assert_eq!(predictions.classes, [1, 0]);
/// assert_eq!(predictions.scores[1].to_string(), "1/2");
///
/// let labelled = words.with_labels(Labels::from_bools([true, true]))?;
/// assert_eq!(model.evaluate(&labelled, &Context::default())?.accuracy, 0.5);
/// # Ok::<(), linsep::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) letters: Arc<ModelLetters>,
    /// `None` for FALSE and TRUE.
    classes: Option<Arc<[String]>>,
    calibration: Option<Arc<Calibration>>,
    pub(super) body: Arc<dyn Body>,
}

impl Model {
    pub(crate) fn new(
        letters: ModelLetters,
        classes: Option<Vec<String>>,
        body: impl Body + 'static,
    ) -> Self {
        Self {
            letters: Arc::new(letters),
            classes: classes.map(Arc::from),
            calibration: None,
            body: Arc::new(body),
        }
    }

    pub(crate) fn with_calibration(self, calibration: Option<Calibration>) -> Self {
        Self {
            calibration: calibration.map(Arc::new),
            ..self
        }
    }

    /// How its scores become [probabilities](Self::probabilities). A rule or an SVM has one if
    /// examples were held out while it was learned.
    pub fn calibration(&self) -> Option<&Calibration> {
        self.calibration.as_deref()
    }

    /// The names of its classes: FALSE and TRUE unless it [has others](Self::has_class_names).
    pub fn classes(&self) -> Vec<&str> {
        match self.class_names() {
            Some(names) => names.iter().map(String::as_str).collect(),
            None => vec!["FALSE", "TRUE"],
        }
    }

    /// Whether it was learned from class names.
    pub fn has_class_names(&self) -> bool {
        self.classes.is_some()
    }

    pub(super) fn class_names(&self) -> Option<&[String]> {
        self.classes.as_deref()
    }

    /// Whether it takes words or trees.
    pub fn domain(&self) -> Domain {
        self.body.domain()
    }

    /// Its letters; none if it takes trees.
    pub fn alphabet(&self) -> &Alphabet {
        &self.letters.alphabet
    }

    /// How its words are typed.
    pub fn spelling(&self) -> Spelling {
        self.letters.spelling
    }

    /// Its file, which is complete in itself: a model file, a hyperplane or an automaton.
    pub fn to_json(&self) -> Result<String> {
        self.body.to_json(Header {
            letters: &self.letters,
            classes: self.class_names(),
            calibration: self.calibration(),
        })
    }

    /// Writes [`Model::to_json`] to a file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        output::refuse_other_formats(path.as_ref(), &["json"])?;
        let text = self.to_json()?;
        output::write_file(path.as_ref(), |out| Ok(out.write_all(text.as_bytes())?))
    }

    /// The words of the second of its two [classes](Self::classes), such as TRUE. An SVM has a
    /// language under the kernel `subsequence` alone, and may take exponential time to find it.
    pub fn language(&self, context: &Context) -> Result<Language> {
        match self.body.as_language() {
            Some(language) => Ok(language.clone()),
            None => self.hyperplane(context).map(Language::from),
        }
    }

    pub(super) fn hyperplane(&self, context: &Context) -> Result<Hyperplane> {
        let count = self.classes().len();
        if count > 2 {
            let cause = format!("a model of {count} named classes is no language");
            let help = message!["to get one, learn one class with ", Setting::Positive];
            return Err(Error::new(cause).with_help(help));
        }
        self.body.hyperplane(&self.letters, context)
    }

    /// The class of each item. A kernel model takes about one kernel value for each item and each
    /// example that it keeps. But where an SVM's features can be listed, it sums their weights once
    /// the items of all calls would repay that, and keeps them. For the other models the time is
    /// linear.
    pub fn predict(&self, dataset: &Dataset, context: &Context) -> Result<Predictions> {
        self.judge(dataset, false, context)
    }

    /// [`Model::predict`] with the scores. Only for a planar model do they cost much more.
    pub fn score(&self, dataset: &Dataset, context: &Context) -> Result<Predictions> {
        self.judge(dataset, true, context)
    }

    /// Compares the classes that it gives with the labels, in the time of [`Model::predict`]. For
    /// the AUC, an automaton or a formula ranks by its verdicts alone, and a planar model by distance.
    pub fn evaluate(&self, dataset: &Dataset, context: &Context) -> Result<Evaluation> {
        let predictions = self.rank(dataset, context)?;
        let mut evaluator = Evaluator::new(self.classes(), true);
        evaluator.add_dataset(dataset, &predictions);
        evaluator
            .finish()
            .map_err(|error| error.named(dataset.name()))
    }

    pub(super) fn rank(&self, dataset: &Dataset, context: &Context) -> Result<Predictions> {
        let predictions = self.in_parts(dataset, true, context, |items| {
            self.body.rank(&self.letters, items, context)
        })?;
        Ok(match self.calibration() {
            Some(calibration) => predictions.calibrated(calibration),
            None => predictions,
        })
    }

    pub(super) fn judge(
        &self,
        dataset: &Dataset,
        wants_scores: bool,
        context: &Context,
    ) -> Result<Predictions> {
        self.in_parts(dataset, wants_scores, context, |items| {
            (self.body).predict(&self.letters, items, wants_scores, context)
        })
    }
}

impl From<Language> for Model {
    fn from(language: Language) -> Self {
        let letters = ModelLetters {
            alphabet: language.alphabet().clone(),
            spelling: language.spelling(),
        };
        Self::new(letters, None, language)
    }
}

impl From<Hyperplane> for Model {
    fn from(plane: Hyperplane) -> Self {
        Language::from(plane).into()
    }
}
