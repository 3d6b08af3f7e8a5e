//! What a learner returns.

use std::collections::BTreeMap;

use linsep_kernels::KernelSpec;
use serde::Serialize;
use serde_json::Value;

use super::constraints::LexiconConstraint;
use super::examples::Examples;
use super::held_out::HeldOutTest;
use super::motifs::Motif;
use crate::{Explain, Message, Model, show};

/// A model, with how well it did. It serialises to the summary; the model has
/// [its own file](Model::to_json). [`Learner`](crate::Learner) has an example.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Learned {
    /// The model, fitted to all examples.
    #[serde(skip)]
    pub model: Model,
    /// What the method found.
    #[serde(flatten)]
    pub found: Found,
    /// The number of examples that it learned from.
    pub examples: usize,
    /// The names of the classes.
    pub classes: Vec<String>,
    /// The number of examples in each class.
    pub counts: BTreeMap<String, usize>,
    /// The number of labels that the model contradicts.
    pub errors: usize,
    /// Whether that is 0 and, if examples were held out, the model beat the baseline on them.
    pub fits: bool,
    /// The accuracy on a random fifth of each class, before the learner saw those examples. `None`
    /// if that fifth would have only one class.
    pub held_out: Option<f64>,
    /// The [balanced accuracy](crate::Evaluation::balanced_accuracy) on the same examples.
    pub held_out_balanced: Option<f64>,
    /// The [AUC](crate::Evaluation::auc) on the same examples, if there are two classes.
    pub held_out_auc: Option<f64>,
    /// The share of the commonest label, which is the accuracy of always giving that label. `None`
    /// if there is only one label.
    pub baseline: Option<f64>,
    /// What the user should know of the examples.
    #[serde(skip)]
    pub notes: Vec<Message>,
    #[serde(skip)]
    text: Message,
}

/// The part of a summary that depends on the method.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "method", rename_all = "lowercase")]
pub enum Found {
    /// A short rule.
    #[non_exhaustive]
    Sparse {
        /// Its letters.
        alphabet: Vec<String>,
        /// The letters of its tier, if one was given or found. With more than two classes, the rules
        /// of all classes must share it.
        tier: Option<Vec<String>>,
        /// The number of its weights.
        features: usize,
        /// The rule as a `pt:` formula, unless that is long.
        formula: Option<String>,
        /// The lines of the examples that it gets wrong, or without a file their numbers from 1.
        error_lines: Vec<usize>,
        /// Its terms, if it is a list of motifs whose scores are log odds.
        motifs: Option<Vec<Motif>>,
    },
    /// A support vector machine.
    #[non_exhaustive]
    Svm {
        /// Its kernel.
        kernel: KernelSpec,
        /// Whether that is normalised.
        normalize: bool,
        /// Whether its features are weighed by rarity.
        idf: bool,
        /// Whether rare classes were favoured.
        balance: bool,
        /// C.
        cost: f64,
        /// The bias, if one was fitted and there are two classes.
        bias: Option<f64>,
        /// The number of its support vectors.
        support_vectors: usize,
        /// Their positions in the data set, in ascending order. The summary's JSON leaves them out.
        #[serde(skip)]
        support: Vec<usize>,
        /// The number of examples that it was fitted to. That is all of them, unless the chosen
        /// kernel would take over half an hour on all.
        fitted_to: usize,
        /// The accuracy in cross-validation, unless there was nothing to choose, or time for only
        /// some of the classes.
        cross_validation: Option<f64>,
    },
    /// A planar language.
    #[non_exhaustive]
    Planar {
        /// Its kernel.
        kernel: KernelSpec,
        /// The size of the basis.
        rank: usize,
        /// The examples that span it: lists of letters, or trees as text.
        basis: Vec<Value>,
        /// The features that members may have, unless the equations are too large to list.
        features: Option<Vec<String>>,
        /// The equations that their values meet, likewise.
        equations: Option<Vec<PlanarEquation>>,
        /// The lines of the positive examples that it leaves out, or without a file their numbers
        /// from 1.
        outlier_lines: Vec<usize>,
    },
    /// A language that forbids some subsequences or factors, or weighs them.
    #[non_exhaustive]
    Forbidden {
        /// Its letters.
        alphabet: Vec<String>,
        /// The letters of its tier, if one was given.
        tier: Option<Vec<String>>,
        /// The bound on the length of what is forbidden.
        length: usize,
        /// The pieces each of which is enough to reject a word. In a factor, ⋊ and ⋉ are the
        /// start and the end of the word.
        forbidden: Vec<Vec<String>>,
        /// With exceptions: every piece that has a weight, the lowest first.
        constraints: Option<Vec<LexiconConstraint>>,
        /// With exceptions: the score of a word that has none of those.
        bias: Option<f64>,
        /// The lines of the positive examples that it rejects, or without a file their numbers
        /// from 1.
        exception_lines: Vec<usize>,
    },
}

/// Σ coefficient·feature = constant, with the integers as text.
#[derive(Clone, Debug, Serialize)]
pub struct PlanarEquation {
    /// The equation, solved for its last feature.
    pub text: String,
    /// Objects with a `feature` and a `coefficient`.
    pub terms: Vec<Value>,
    /// The right-hand side.
    pub constant: String,
}

impl Learned {
    /// A summary whose text starts with `headline`, what was read, and the held-out figures.
    pub(super) fn new(
        examples: &Examples,
        model: Model,
        found: Found,
        errors: usize,
        headline: String,
        test: Option<HeldOutTest>,
    ) -> Self {
        let (dataset, names) = (examples.dataset, examples.names());
        let held_out = test.as_ref().map(|test| &test.evaluation);
        let mut learned = Self {
            model,
            found,
            examples: examples.len(),
            classes: names.clone(),
            counts: names.into_iter().zip(examples.class_sizes()).collect(),
            errors,
            fits: errors == 0 && test.as_ref().is_none_or(|test| test.beats_baseline),
            held_out: held_out.map(|figures| figures.accuracy),
            held_out_balanced: held_out.map(|figures| figures.balanced_accuracy),
            held_out_auc: held_out.and_then(|figures| figures.auc),
            baseline: (!examples.has_one_class()).then(|| examples.baseline().1),
            notes: examples.notes(),
            text: format!("{}: {headline}", dataset.name()).into(),
        };
        learned.say(dataset.summary());
        for line in test.iter().flat_map(|test| test.lines(examples)) {
            learned.say(line);
        }
        learned
    }

    /// Adds a line to the text.
    pub(super) fn say(&mut self, line: impl Into<Message>) {
        self.text.line("  ");
        self.text.push(line);
    }

    /// Records that the method learned from the positive examples alone, and how many of the
    /// negative ones the model accepts.
    pub(super) fn leave_out_negatives(&mut self, negatives: usize, accepted: usize) {
        self.examples -= negatives;
        if negatives > 0 {
            let accepted = show::grouped(accepted as u64);
            let all = show::count(negatives, "negative example");
            self.say(format!(
                "It accepts {accepted} of the {all}, which it did not learn from."
            ));
        }
    }
}

impl Explain for Learned {
    fn explain(&self) -> Message {
        self.text.clone()
    }
}
