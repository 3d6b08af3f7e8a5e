//! A support vector machine as a model.

use std::borrow::Borrow;
use std::sync::OnceLock;

use itertools::Itertools;
use linsep_kernels::{KeptWeights, KernelSpec, LetterShares, Sum};
use linsep_learner::Hyperplane;
use linsep_learner::svm::{Function, Settings, Svm};

use super::body::{Body, Header, ToExplain, no_explanation};
use super::file::{ModelFile, ModelKind, Numbers, StoredExample, read_examples, required};
use super::item::Item;
use super::letters::ModelLetters;
use super::stored_word::LetterIndex;
use crate::{Context, Items, Predictions, Result, Score, ScoreParts, Setting};

/// A machine on words or on trees, with its kernel.
#[derive(Debug)]
pub(crate) struct SvmBody<I: Item + ?Sized> {
    kernel: KernelSpec,
    svm: Svm<I::Owned>,
    /// It is built when the model first predicts.
    built: OnceLock<BuiltKernel<I>>,
    weights: KeptWeights,
}

/// The kernel over the model's own letters.
#[derive(Debug)]
struct BuiltKernel<I: ?Sized> {
    kernel: Sum<I>,
    /// The [further letters](KernelSpec::implied_letters) that it knows of. Their ids are reserved,
    /// so that the kept weights serve whatever other letters later words have.
    implied: Vec<String>,
}

impl<I: Item + ?Sized> SvmBody<I> {
    pub fn new(kernel: KernelSpec, svm: Svm<I::Owned>) -> Self {
        Self {
            kernel,
            svm,
            built: OnceLock::new(),
            weights: KeptWeights::default(),
        }
    }

    fn built(&self, letters: &ModelLetters) -> Result<&BuiltKernel<I>> {
        if let Some(built) = self.built.get() {
            return Ok(built);
        }
        let implied = self.kernel.implied_letters(letters.alphabet.names());
        let kernel = I::kernel(&self.kernel, &[letters.alphabet.names(), &implied].concat())?;
        Ok(self.built.get_or_init(|| BuiltKernel { kernel, implied }))
    }

    /// Calls `work` with the kernel, the items in the form that it takes, and the weights.
    fn with_kernel<T>(
        &self,
        letters: &ModelLetters,
        items: &Items,
        work: impl FnOnce(&Sum<I>, &[&I], &KeptWeights) -> Result<T>,
    ) -> Result<T> {
        let BuiltKernel { kernel, implied } = self.built(letters)?;
        I::with_items_reserving(items, &letters.alphabet, implied, |items, others| {
            if others.len() == implied.len() || !self.kernel.reads_letter_names() {
                return work(kernel, items, &self.weights);
            }
            let kernel = I::kernel(&self.kernel, &[letters.alphabet.names(), others].concat())?;
            // Without an alphabet of its own, `mismatch` has more features with each new letter.
            let mut terms = self.kernel.terms_with_params();
            if terms.any(|(term, of)| term.takes(Setting::Alphabet) && of.alphabet.is_none()) {
                return work(&kernel, items, &KeptWeights::default());
            }
            work(&kernel, items, &self.weights)
        })
    }

    pub fn from_file(file: ModelFile, letters: &ModelLetters) -> Result<Self> {
        let count = file.scores_per_item()?;
        let settings = Settings {
            normalize: required(file.normalize, "normalize")?,
            idf: file.idf,
            bias: file.bias.is_some(),
            cost: required(file.cost, "cost")?,
        };
        let index = LetterIndex::new(&letters.alphabet);
        let support = read_examples(file.support, "support", |mut example| {
            let numbers = required(example.coefficient.take(), "coefficient")?;
            let coefficients = numbers.exactly(count, "coefficient")?;
            Ok((coefficients, I::from_stored(example, &index)?))
        })?;
        let (coefficients, support): (Vec<Vec<f64>>, _) = support.into_iter().unzip();
        let biases = match file.bias {
            Some(numbers) => numbers.exactly(count, "bias")?,
            None => vec![0.0; count],
        };
        let function = |(index, bias): (usize, f64)| Function {
            coefficients: coefficients.iter().map(|row| row[index]).collect(),
            bias,
        };
        let svm = Svm {
            settings,
            support,
            functions: biases.into_iter().enumerate().map(function).collect(),
        };
        Ok(Self::new(required(file.kernel, "kernel")?, svm))
    }
}

impl<I: Item + ?Sized> Body for SvmBody<I> {
    fn predict(
        &self,
        letters: &ModelLetters,
        items: &Items,
        _: bool,
        context: &Context,
    ) -> Result<Predictions> {
        let scores = self.with_kernel(letters, items, |kernel, items, weights| {
            self.svm.scores_keeping(kernel, items, weights, context)
        })?;
        let per_item = self.svm.functions.len();
        Ok(Predictions::of_scores(scores, per_item, Score::Float))
    }

    fn expect_explanations(&self, letters: &ModelLetters) -> Result<()> {
        let kernel = &self.built(letters)?.kernel;
        if self.svm.with_expansion(kernel, |all| all.has_shares()) {
            return Ok(());
        }
        let name = self.kernel.name();
        Err(no_explanation(&format!("an SVM on the kernel {name}")))
    }

    fn explain(
        &self,
        letters: &ModelLetters,
        wanted: ToExplain,
        context: &Context,
    ) -> Result<Vec<ScoreParts>> {
        let shares = self.with_kernel(letters, wanted.items, |kernel, items, weights| {
            let items = &items[wanted.positions()];
            (self.svm).with_expansion(kernel, |all| {
                all.shares(items, wanted.functions, weights, context)
            })
        })?;
        let with_bias = |(shares, &function): (LetterShares, &usize)| ScoreParts::Letters {
            by_letter: shares.by_letter,
            bias: self.svm.functions[function].bias + shares.rest,
        };
        Ok(shares
            .into_iter()
            .zip(wanted.functions)
            .map(with_bias)
            .collect())
    }

    fn to_json(&self, header: Header) -> Result<String> {
        let letters = header.letters;
        let Svm {
            settings,
            support,
            functions,
        } = &self.svm;
        let coefficients = |index: usize| functions.iter().map(move |one| one.coefficients[index]);
        let biases = functions.iter().map(|function| function.bias);
        let support = support
            .iter()
            .enumerate()
            .map(|(index, item)| StoredExample {
                coefficient: Some(Numbers::of(coefficients(index))),
                ..I::stored(item.borrow(), &letters.alphabet)
            });

        let mut file = ModelFile::new(ModelKind::Svm, header).with_kernel(&self.kernel, letters);
        file.normalize = Some(settings.normalize);
        file.idf = settings.idf;
        file.cost = Some(settings.cost);
        file.bias = settings.bias.then(|| Numbers::of(biases));
        file.support = Some(support.collect_vec());
        file.into_json()
    }

    fn hyperplane(&self, letters: &ModelLetters, context: &Context) -> Result<Hyperplane> {
        let plane = I::hyperplane(&self.svm, &self.kernel, &letters.alphabet, context)?;
        Ok(plane.with_spelling(letters.spelling))
    }

    fn kernel(&self) -> Option<&KernelSpec> {
        Some(&self.kernel)
    }
}
