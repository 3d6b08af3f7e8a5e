//! The rows that a rule is fitted to, indexed for matching, with the constants of the objective.
//!
//! A *row* is a labelled example, or a background word: a random word that bears the label which an
//! earlier rule gave it. The learner minimises, in nats,
//!
//! ```text
//! cost = (loss on the examples) + β·(background words that keep their label) + λ·(code length)
//! ```
//!
//! The second part rewards a rule for *contradicting* a background word's label. So of two rules
//! that fit the examples, it favours the one whose verdicts keep closer to them. This file sets β
//! and λ from the number of examples, n, and of background words, b.

use std::rc::Rc;

use super::budget::StepBudget;
use super::chain::Chain;
use super::constants::{BACKGROUND_DISCOUNT, FULL_PENALTY_WORDS, LEAST_PENALTY, SURCHARGE};
use super::matching::PositionIndex;
use super::options::Features;
use super::rows::{RowSet, TrainingRow};

/// A feature with the rows that have it: a column of the learning problem's matrix.
pub struct MatchedFeature {
    pub chain: Chain,
    pub rows: RowSet,
}

/// The features that a search ranges over.
#[derive(Clone, Copy)]
pub struct SearchScope {
    /// Features have the letters below this number. In a word, the number itself is a letter that
    /// matches nothing.
    pub alphabet_size: usize,
    /// `None` allows any feature, at an extra code length for a rule that is not over subsequences.
    pub features: Option<Features>,
    /// λ is set as if there were at most so many examples.
    pub most_examples: usize,
}

impl SearchScope {
    /// Whether there are more features than the subsequences.
    pub fn has_factors(self) -> bool {
        self.features != Some(Features::Subsequences)
    }
}

pub struct TrainingSet<'a> {
    /// Sorted by length, since the index is smallest when neighbours have like lengths.
    pub rows: Vec<TrainingRow<'a>>,
    pub index: PositionIndex<'a>,
    pub scope: SearchScope,
    /// n, the number of rows that are examples.
    pub examples: f64,
    /// β = λ·[`BACKGROUND_DISCOUNT`]·ln(1 + n/b). If examples and background came from one source,
    /// s given rows would all be background with probability about (1 + n/b)⁻ˢ. So cutting off s
    /// background words and no example is evidence worth s·ln(1 + n/b) nats.
    pub background_cost: f64,
    /// The nats that an example on the wrong side costs beside its loss. It is zero without a
    /// background.
    pub surcharge: f64,
    /// λ = min(1, n/[`FULL_PENALTY_WORDS`])², and at least [`LEAST_PENALTY`]. A handful of examples
    /// could not pay for any term at the full price. Nor could a handful of positive ones, however
    /// many the others, so n is at most [`SearchScope::most_examples`].
    pub penalty: f64,
    pub budget: &'a StepBudget<'a>,
}

impl<'a> TrainingSet<'a> {
    pub fn new(mut rows: Vec<TrainingRow<'a>>, scope: SearchScope, budget: &'a StepBudget) -> Self {
        rows.sort_by_key(|row| (row.word.len(), row.kind));
        let words = rows.iter().map(|row| row.word).collect();
        let background = rows.iter().filter(|row| row.is_background()).count() as f64;
        let examples = rows.len() as f64 - background;
        let counted = examples.min(scope.most_examples as f64);
        let penalty = (counted / FULL_PENALTY_WORDS).powi(2);
        let penalty = penalty.clamp(LEAST_PENALTY, 1.0);
        let evidence = (examples / background.max(1.0)).ln_1p();
        Self {
            index: PositionIndex::new(words, scope.alphabet_size),
            rows,
            scope,
            examples,
            background_cost: penalty * BACKGROUND_DISCOUNT * evidence,
            surcharge: if background > 0.0 { SURCHARGE } else { 0.0 },
            penalty,
            budget,
        }
    }

    /// Finds the rows that have `chain`.
    pub fn matched(&self, chain: &Chain) -> Rc<MatchedFeature> {
        Rc::new(MatchedFeature {
            rows: self.index.matches(chain),
            chain: chain.clone(),
        })
    }
}
