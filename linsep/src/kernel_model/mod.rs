//! The models that keep some examples and compare with them by a kernel.

mod file;
mod item;

use std::sync::OnceLock;

use itertools::Itertools;
use linsep_kernels::{KernelSpec, Sum, Tree};
use linsep_learner::Hyperplane;
use linsep_learner::planar::PlanarLanguage;
use linsep_learner::svm::{Settings, Svm};

use crate::{Context, Error, Items, Predictions, Result, Score};
pub use file::{FORMAT_VERSION, Header, functions_for};
pub use item::{Ids, Item, Letters};

#[derive(Debug)]
pub struct KernelModel {
    pub spec: KernelSpec,
    pub letters: Letters,
    /// `None` for FALSE and TRUE.
    pub classes: Option<Vec<String>>,
    pub classifier: Either,
}

#[derive(Debug)]
pub enum Either {
    Words(Classifier<[u32]>),
    Trees(Classifier<Tree>),
}

#[derive(Debug)]
pub enum Classifier<I: Item + ?Sized> {
    Svm(Svm<I::Owned>),
    /// A basis, and its hull once that is built.
    Planar(
        Vec<I::Owned>,
        OnceLock<Box<PlanarLanguage<Sum<I>, I::Owned>>>,
    ),
}

pub fn no_language() -> Error {
    Error::new("a model of named classes is no language")
        .with_help("to get one, learn from the labels TRUE and FALSE")
}

/// The hyperplane of a model file, if it has one.
pub fn hyperplane_of(text: &str, context: &Context) -> Result<Hyperplane> {
    match Header::of(text)?.classes {
        Some(_) => Err(no_language()),
        None => KernelModel::from_json(text)?.hyperplane(context),
    }
}

impl KernelModel {
    pub fn new<I: Item + ?Sized>(
        spec: KernelSpec,
        letters: Letters,
        classifier: Classifier<I>,
    ) -> Self {
        let classifier = I::either(classifier);
        Self {
            spec,
            letters,
            classes: None,
            classifier,
        }
    }

    fn svm_settings(&self) -> Option<Settings> {
        match &self.classifier {
            Either::Words(Classifier::Svm(svm)) => Some(svm.settings),
            Either::Trees(Classifier::Svm(svm)) => Some(svm.settings),
            _ => None,
        }
    }

    pub fn is_planar(&self) -> bool {
        self.svm_settings().is_none()
    }

    /// An SVM gives its scores in any case.
    pub fn predict(&self, items: &Items, scores: bool, context: &Context) -> Result<Predictions> {
        match (&self.classifier, items) {
            (Either::Words(classifier), Items::Words(words)) => {
                let ids = Ids::new(words, &self.letters.alphabet);
                let kernel = Item::kernel(&self.spec, &ids.names)?;
                // A kernel that pairs or counts its letters is another one over more letters.
                let params = self.spec.params();
                let is_other = ids.names.len() > self.letters.alphabet.len()
                    && (params.both_strands || params.alphabet.is_some());
                ids.lend(|words| match classifier {
                    Classifier::Planar(basis, _) if is_other => {
                        Classifier::Planar(basis.clone(), OnceLock::new())
                            .predict(kernel, words, scores, context)
                    }
                    _ => classifier.predict(kernel, words, scores, context),
                })
            }
            (Either::Trees(classifier), Items::Trees(trees)) => {
                let kernel = Item::kernel(&self.spec, &[])?;
                classifier.predict(kernel, &trees.iter().collect_vec(), scores, context)
            }
            _ => Err(Error::new(format!(
                "the model takes only {}",
                self.spec.domain()
            ))),
        }
    }

    /// The hyperplane with the model's language; see [`Svm::hyperplane`].
    pub fn hyperplane(&self, context: &Context) -> Result<Hyperplane> {
        if self.classes.is_some() {
            return Err(no_language());
        }
        let Letters { alphabet, spelling } = &self.letters;
        let Either::Words(Classifier::Svm(svm)) = &self.classifier else {
            let kind = if self.is_planar() {
                "a planar model"
            } else {
                "a model of trees"
            };
            return Err(Error::new(format!(
                "this is {kind}, which need not be a regular language"
            ))
            .with_help("it can only predict"));
        };
        Ok((svm.hyperplane(&self.spec, alphabet, context)?).with_spelling(*spelling))
    }
}

impl<I: Item + ?Sized> Classifier<I> {
    fn predict(
        &self,
        kernel: Sum<I>,
        items: &[&I],
        scores: bool,
        context: &Context,
    ) -> Result<Predictions> {
        let (basis, hull) = match self {
            Self::Svm(svm) => {
                let scores = svm.scores(&kernel, items, context)?;
                return Ok(Predictions::of_scores(
                    scores,
                    svm.functions.len(),
                    Score::Float,
                ));
            }
            Self::Planar(basis, hull) => (basis, hull),
        };
        let hull = match hull.get() {
            Some(hull) => hull,
            None => {
                let built = PlanarLanguage::fit(kernel, basis, context)?;
                hull.get_or_init(|| built.into())
            }
        };
        if !scores {
            return Ok(Predictions::of_verdicts(hull.members(items, context)?));
        }
        let distances = hull.squared_distances(items, context)?;
        let distances = distances.ok_or_else(|| Error::new("the planar model has no basis"))?;
        let mut predictions = Predictions::of_verdicts(distances.iter().map(|one| one.is_zero()));
        predictions.scores = distances.into_iter().map(Score::SquaredDistance).collect();
        Ok(predictions)
    }
}
