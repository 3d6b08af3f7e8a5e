//! Learned models that predict with a kernel, and their file.
//!
//! The sparse and forbidden learners need none of this: their model is a [`Hyperplane`].
//!
//! ```
//! use linsep_automata::Alphabet;
//! use linsep_kernels::Context;
//! use linsep_learner::model::{Model, letter_ids};
//!
//! let model = Model::from_json(r#"{"format_version": 1, "model": "planar", "kernel": {"name": "parikh"},
//!     "alphabet": ["a", "b"], "basis": [{"word": []}, {"word": ["a", "b"]}]}"#)?;
//! let Model::Words { alphabet, classifier, .. } = &model else { unreachable!() };
//! let typed = Alphabet::latin(3);
//! let words = letter_ids(alphabet, &typed, &["baab", "abc"].map(|text| typed.word(text).unwrap()));
//! assert_eq!(classifier.accepts(&words, &Context::default())?, [true, false]);
//! assert_eq!(Model::from_json(&model.to_json()?)?, model);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod file;
mod input;

pub use input::{Input, letter_ids};

use dashu_ratio::RBig;
use linsep_automata::{Alphabet, Context, Spelling};
use linsep_kernels::{KernelSpec, Sum, Tree};

use crate::Hyperplane;
use crate::planar::{PlanarError, PlanarLanguage};
use crate::svm::{Svm, SvmError};

/// A model, complete in itself.
#[derive(Clone, Debug, PartialEq)]
pub enum Model {
    /// A model of words.
    Words {
        /// The letters that the classifier's ids stand for.
        alphabet: Alphabet,
        /// How typed words fall into letters.
        spelling: Spelling,
        /// What was learned.
        classifier: Classifier<Vec<u32>>,
    },
    /// A model of trees.
    Trees(Classifier<Tree>),
}

/// What a kernel learner found.
#[derive(Clone, Debug, PartialEq)]
pub enum Classifier<T> {
    /// A support vector machine.
    Svm(Svm<T>),
    /// The affine hull of some examples.
    Planar {
        /// The kernel in whose feature space it lies.
        kernel: KernelSpec,
        /// The examples that span it.
        basis: Vec<T>,
    },
}

/// What a classifier's verdict rests on.
#[derive(Clone, Debug, PartialEq)]
pub enum Score {
    /// An SVM's score. It accepts above zero.
    Margin(f64),
    /// The squared distance from a planar language. It accepts at zero.
    SquaredDistance(RBig),
}

impl Score {
    /// The verdict.
    pub fn accepts(&self) -> bool {
        match self {
            Self::Margin(score) => *score > 0.0,
            Self::SquaredDistance(distance) => distance.is_zero(),
        }
    }
}

/// Why a model gave no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// An SVM failed.
    #[error(transparent)]
    Svm(#[from] SvmError),
    /// A planar language failed.
    #[error(transparent)]
    Planar(#[from] PlanarError),
    /// There is no distance from the empty language.
    #[error("the planar model has no basis")]
    NoBasis,
    /// The model is of a kind that is no hyperplane.
    #[error("this is {0}, which need not be a regular language; only `verify predict` takes it")]
    NoHyperplane(&'static str),
}

impl<T: Input> Classifier<T> {
    /// The verdict on each item, for about one kernel value with each example that the model keeps.
    pub fn accepts(&self, items: &[T], context: &Context) -> Result<Vec<bool>, ModelError> {
        match self {
            Self::Svm(_) => Ok(self
                .scores(items, context)?
                .iter()
                .map(Score::accepts)
                .collect()),
            Self::Planar { kernel, basis } => {
                Ok(hull(kernel, basis, context)?.members(items, context)?)
            }
        }
    }

    /// The score of each item. For a planar model that costs far more than the verdict does; see
    /// [`PlanarLanguage::squared_distances`].
    pub fn scores(&self, items: &[T], context: &Context) -> Result<Vec<Score>, ModelError> {
        Ok(match self {
            Self::Svm(svm) => svm
                .scores(items, context)?
                .into_iter()
                .map(Score::Margin)
                .collect(),
            Self::Planar { kernel, basis } => {
                let distances = hull(kernel, basis, context)?.squared_distances(items, context)?;
                let distances = distances.ok_or(ModelError::NoBasis)?;
                distances.into_iter().map(Score::SquaredDistance).collect()
            }
        })
    }
}

fn hull<T: Input>(
    kernel: &KernelSpec,
    basis: &[T],
    context: &Context,
) -> Result<PlanarLanguage<Sum<T::Item>, T>, ModelError> {
    Ok(PlanarLanguage::learn(
        T::kernel(kernel)?,
        basis,
        context,
        |_, _| (),
    )?)
}

impl Model {
    /// The hyperplane with the model's language, if it is an SVM on the subsequence kernel; see
    /// [`Svm::hyperplane`].
    pub fn hyperplane(&self, context: &Context) -> Result<Hyperplane, ModelError> {
        match self {
            Self::Words {
                alphabet,
                spelling,
                classifier: Classifier::Svm(svm),
            } => Ok(svm.hyperplane(alphabet, context)?.with_spelling(*spelling)),
            Self::Words { .. } => Err(ModelError::NoHyperplane("a planar model")),
            Self::Trees(_) => Err(ModelError::NoHyperplane("a model of trees")),
        }
    }
}
