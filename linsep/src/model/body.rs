//! What every kind of model provides.

use std::fmt::Debug;
use std::ops::Range;

use linsep_kernels::KernelSpec;
use linsep_learner::Hyperplane;

use super::letters::ModelLetters;
use crate::{
    Calibration, Context, Domain, Error, Items, Language, Predictions, Result, ScoreParts,
};

/// What a model's file has beside its body.
#[derive(Clone, Copy)]
pub(crate) struct Header<'a> {
    pub letters: &'a ModelLetters,
    /// `None` for FALSE and TRUE.
    pub classes: Option<&'a [String]>,
    pub calibration: Option<&'a Calibration>,
}

/// Some consecutive items whose scores are to be explained.
#[derive(Clone, Copy)]
pub(crate) struct ToExplain<'a> {
    pub items: &'a Items,
    /// The position of the first.
    pub first: usize,
    /// For each, which of its scores is meant.
    pub functions: &'a [usize],
}

impl ToExplain<'_> {
    pub fn positions(self) -> Range<usize> {
        self.first..self.first + self.functions.len()
    }
}

/// The error for asking `what` to explain its scores.
pub(crate) fn no_explanation(what: &str) -> Error {
    Error::new(format!("{what} cannot explain a score")).with_help(
        "a rule or a hyperplane can, and so can an SVM on factors or windows: \
         spectrum, parikh, gapped-kmer, gappy-pair, mismatch or weighted-degree",
    )
}

/// The part of a model that computes its scores.
pub(crate) trait Body: Debug + Send + Sync {
    /// The class of each item. It may leave out the scores unless they are wanted.
    fn predict(
        &self,
        letters: &ModelLetters,
        items: &Items,
        wants_scores: bool,
        context: &Context,
    ) -> Result<Predictions>;

    /// The class of each item, with scores that need only be good enough to rank the items.
    fn rank(
        &self,
        letters: &ModelLetters,
        items: &Items,
        context: &Context,
    ) -> Result<Predictions> {
        self.predict(letters, items, true, context)
    }

    /// Fails unless it can [explain](Self::explain).
    fn expect_explanations(&self, letters: &ModelLetters) -> Result<()>;

    /// The parts of one score of each item.
    fn explain(&self, _: &ModelLetters, _: ToExplain, _: &Context) -> Result<Vec<ScoreParts>> {
        Err(no_explanation("this model"))
    }

    /// The text of the model's file.
    fn to_json(&self, header: Header) -> Result<String>;

    /// For a model of two classes, the hyperplane that accepts the words of the second. The error
    /// says why there is none.
    fn hyperplane(&self, letters: &ModelLetters, context: &Context) -> Result<Hyperplane>;

    /// The language, if the body is one already.
    fn as_language(&self) -> Option<&Language> {
        None
    }

    /// The kernel, if it has one.
    fn kernel(&self) -> Option<&KernelSpec> {
        None
    }

    /// Whether it takes words or trees.
    fn domain(&self) -> Domain {
        self.kernel().map_or(Domain::Words, KernelSpec::domain)
    }
}
