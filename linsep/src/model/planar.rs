//! A planar language as a model: TRUE for the items in the affine hull of a basis.

use std::borrow::Borrow;
use std::sync::OnceLock;

use linsep_kernels::{KernelSpec, Sum};
use linsep_learner::Hyperplane;
use linsep_learner::planar::PlanarLanguage;

use super::body::{Body, Header, no_explanation};
use super::file::{ModelFile, ModelKind, read_examples, required};
use super::item::{Item, not_regular};
use super::letters::ModelLetters;
use super::stored_word::LetterIndex;
use crate::{Context, Error, Items, Predictions, Result, Score};

type Hull<I> = PlanarLanguage<Sum<I>, <I as ToOwned>::Owned>;

/// A basis of words or of trees, with its kernel.
#[derive(Debug)]
pub(crate) struct PlanarBody<I: Item + ?Sized> {
    kernel: KernelSpec,
    basis: Vec<I::Owned>,
    /// A stored model builds this when it first predicts.
    hull: OnceLock<Hull<I>>,
}

impl<I: Item + ?Sized> PlanarBody<I> {
    pub fn new(kernel: KernelSpec, hull: Hull<I>) -> Self {
        Self {
            kernel,
            basis: hull.basis().cloned().collect(),
            hull: hull.into(),
        }
    }

    pub fn from_file(file: ModelFile, letters: &ModelLetters) -> Result<Self> {
        if file.classes.is_some() || file.idf {
            let cause = "a planar model has no \"classes\" and no \"idf\"";
            return Err(Error::new(cause));
        }
        if file.calibration.is_some() {
            return Err(Error::new("a planar model has no \"calibration\""));
        }
        let index = LetterIndex::new(&letters.alphabet);
        let item = |example| I::from_stored(example, &index);
        Ok(Self {
            kernel: required(file.kernel, "kernel")?,
            basis: read_examples(file.basis, "basis", item)?,
            hull: OnceLock::new(),
        })
    }

    /// Calls `work` with the hull, and with the items in the form that its kernel takes.
    fn with_hull(
        &self,
        letters: &ModelLetters,
        items: &Items,
        context: &Context,
        work: impl FnOnce(&Hull<I>, &[&I]) -> Result<Predictions>,
    ) -> Result<Predictions> {
        I::with_items(items, &letters.alphabet, |items, others| {
            let build = || {
                let names = [letters.alphabet.names(), others].concat();
                Hull::<I>::fit(I::kernel(&self.kernel, &names)?, &self.basis, context)
            };
            // The hull that is kept has a kernel that knows the names of the model's letters only.
            if !others.is_empty() && self.kernel.reads_letter_names() {
                return work(&build()?, items);
            }
            let hull = match self.hull.get() {
                Some(hull) => hull,
                None => {
                    let built = build()?;
                    self.hull.get_or_init(|| built)
                }
            };
            work(hull, items)
        })
    }

    /// The verdicts, scored by minus the approximate squared distance.
    pub fn ranked(hull: &Hull<I>, items: &[&I], context: &Context) -> Result<Predictions> {
        let distances = hull.approximate_squared_distances(items, context)?;
        let mut predictions = Predictions::of_verdicts(distances.iter().map(|&one| one == 0.0));
        predictions.scores = distances.iter().map(|one| Score::Float(-one)).collect();
        Ok(predictions)
    }
}

impl<I: Item + ?Sized> Body for PlanarBody<I> {
    fn predict(
        &self,
        letters: &ModelLetters,
        items: &Items,
        wants_scores: bool,
        context: &Context,
    ) -> Result<Predictions> {
        self.with_hull(letters, items, context, |hull, items| {
            if !wants_scores {
                return Ok(Predictions::of_verdicts(hull.members(items, context)?));
            }
            let distances = hull.squared_distances(items, context)?;
            let distances = distances.ok_or_else(|| Error::new("the planar model has no basis"))?;
            let mut predictions =
                Predictions::of_verdicts(distances.iter().map(|one| one.is_zero()));
            predictions.scores = distances.into_iter().map(Score::SquaredDistance).collect();
            Ok(predictions)
        })
    }

    fn rank(
        &self,
        letters: &ModelLetters,
        items: &Items,
        context: &Context,
    ) -> Result<Predictions> {
        self.with_hull(letters, items, context, |hull, items| {
            Self::ranked(hull, items, context)
        })
    }

    fn expect_explanations(&self, _: &ModelLetters) -> Result<()> {
        Err(no_explanation("a planar model"))
    }

    fn to_json(&self, header: Header) -> Result<String> {
        let (basis, letters) = (self.basis.iter(), header.letters);
        let basis = basis.map(|item| I::stored(item.borrow(), &letters.alphabet));
        let mut file = ModelFile::new(ModelKind::Planar, header).with_kernel(&self.kernel, letters);
        file.basis = Some(basis.collect());
        file.into_json()
    }

    fn hyperplane(&self, _: &ModelLetters, _: &Context) -> Result<Hyperplane> {
        Err(not_regular("a planar model"))
    }

    fn kernel(&self) -> Option<&KernelSpec> {
        Some(&self.kernel)
    }
}
