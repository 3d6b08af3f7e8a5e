//! The models that keep some examples and compare with them by a kernel.

mod file;
mod item;

use std::sync::OnceLock;

use itertools::Itertools;
use linsep_kernels::{KernelSpec, Sum, Tree};
use linsep_learner::Hyperplane;
use linsep_learner::planar::PlanarLanguage;
use linsep_learner::svm::Svm;

use crate::{Context, Error, Items, Predictions, Result, Score};
pub use item::{Ids, Item, Letters};

#[derive(Debug)]
pub struct KernelModel {
    pub spec: KernelSpec,
    pub letters: Letters,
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
            classifier,
        }
    }

    pub fn is_planar(&self) -> bool {
        use {Classifier::Planar, Either::*};
        matches!(self.classifier, Words(Planar(..)) | Trees(Planar(..)))
    }

    /// An SVM gives its scores in any case.
    pub fn predict(&self, items: &Items, scores: bool, context: &Context) -> Result<Predictions> {
        match (&self.classifier, items) {
            (Either::Words(classifier), Items::Words(words)) => {
                let ids = Ids::new(words, &self.letters.alphabet);
                let kernel = Item::kernel(&self.spec, &ids.names)?;
                ids.lend(|words| classifier.predict(kernel, words, scores, context))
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
