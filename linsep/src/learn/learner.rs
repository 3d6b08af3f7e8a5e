//! The type [`Learner`].

use super::examples::Examples;
use super::options::{Method, MethodOptions};
use super::summary::Learned;
use super::{forbidden, planar, sparse, svm};
use crate::{Alphabet, Context, Dataset, Domain, Error, Result};

/// A method with its options, and what all methods take.
///
/// ```
/// use linsep::{Context, Dataset, ForbiddenOptions, Labels, Learner, Method, Spelling};
///
/// let words = |texts: &[&str]| Dataset::from_strings(texts, Spelling::Graphemes);
/// let train = words(&["ab", "cab", "acb", "ba", "bca", "cc"])
///     .with_labels(Labels::from_bools([true, true, true, false, false, false]))?;
/// let context = Context::default();
/// for learner in [Learner::new(Method::Sparse), Learner::new(ForbiddenOptions::default())] {
///     let learned = learner.fit(&train, &context)?;
///     assert!(learned.fits);
///     assert_eq!(learned.model.predict(&words(&["cab", "bbaa"]), &context)?.classes, [1, 0]);
/// }
/// # Ok::<(), linsep::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Learner {
    /// The method, with its options.
    pub method: MethodOptions,
    /// The model's letters, if they are more than those that appear. It is also the alphabet of
    /// the kernel `mismatch`.
    pub alphabet: Option<Alphabet>,
    /// The seed of every random choice.
    pub seed: u64,
}

impl Default for Learner {
    fn default() -> Self {
        Self::new(Method::default())
    }
}

impl Learner {
    /// From a [`Method`], which then has its default options, or from the options of one.
    pub fn new(method: impl Into<MethodOptions>) -> Self {
        Self {
            method: method.into(),
            alphabet: None,
            seed: 1,
        }
    }

    /// Whether its kernel compares words or trees. It is `None` if no kernel is named.
    pub fn domain(&self) -> Option<Domain> {
        match &self.method {
            MethodOptions::Svm(options) => options.kernel.domain(),
            MethodOptions::Planar(options) => Some(options.kernel.domain()),
            MethodOptions::Sparse(_) | MethodOptions::Forbidden(_) => None,
        }
    }

    /// Learns from the examples of `dataset` that have a label. If none has, `planar` and
    /// `forbidden` take them all as positive. The time is about linear for `sparse` and
    /// `forbidden`, quadratic for `planar`, and for `svm` either, as its kernel allows.
    ///
    /// # Errors
    /// If the items or the labels do not suit the method, or a limit is reached.
    pub fn fit(&self, dataset: &Dataset, context: &Context) -> Result<Learned> {
        let learn = |examples: Examples| match &self.method {
            MethodOptions::Sparse(options) => sparse::learn(options, &examples, context),
            MethodOptions::Svm(options) => svm::learn(options, &examples, context),
            MethodOptions::Planar(options) => planar::learn(options, &examples, context),
            MethodOptions::Forbidden(options) => forbidden::learn(options, &examples, context),
        };
        Examples::new(dataset, self.alphabet.as_ref(), self.seed, context)
            .and_then(learn)
            .map_err(|error| error.named(dataset.name()))
    }

    /// [`fit`](Self::fit) for the SVM, with a weight for each item of `dataset`. A weight
    /// multiplies the cost of that example's errors, in the machine, in cross-validation and in the probabilities.
    /// An
    /// example of weight 0 is left out. The summary's figures count each other example once.
    ///
    /// ```
    /// use linsep::{Context, Dataset, Labels, Learner, Method, Spelling};
    ///
    /// let words = |texts: &[&str]| Dataset::from_strings(texts, Spelling::Graphemes);
    /// let labels = Labels::from_bools([true, false, true, false]);
    /// let train = words(&["aa", "bb", "ab", "ab"]).with_labels(labels)?;
    /// let (learner, context) = (Learner::new(Method::Svm), Context::default());
    /// let learned = learner.fit_weighted(&train, &[1.0, 1.0, 0.0, 5.0], &context)?;
    /// assert_eq!(learned.model.predict(&words(&["ab"]), &context)?.classes, [0]);
    /// # Ok::<(), linsep::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `fit`. Also if the method is another, if a weight is missing, negative or not finite,
    /// or if all weights of a class are 0.
    pub fn fit_weighted(
        &self,
        dataset: &Dataset,
        weights: &[f64],
        context: &Context,
    ) -> Result<Learned> {
        let MethodOptions::Svm(options) = &self.method else {
            return Err(Error::new("only the SVM takes weights"));
        };
        Examples::new(dataset, self.alphabet.as_ref(), self.seed, context)
            .and_then(|examples| svm::learn(options, &examples.weighted(weights)?, context))
            .map_err(|error| error.named(dataset.name()))
    }
}
