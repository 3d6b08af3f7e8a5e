//! What a construction gives, before its check.

use linsep_automata::decision_list::DecisionList;
use linsep_automata::{Dfa, Formula};
use linsep_base::catch_limit;
use linsep_learner::Hyperplane;
use linsep_learner::hyperplane::{Layers, few_layers_between, list_between};

use super::options::Construction;
use crate::{Context, Result};

/// Where a decision list may do instead, the layers get one part in so many of the budget.
const SHARE_OF_LAYERS: u64 = 100;

pub(super) struct UncheckedWeights {
    pub(super) method: Construction,
    pub(super) plane: Hyperplane,
    pub(super) formula: Option<Formula>,
}

impl UncheckedWeights {
    pub(super) fn of_layers(layers: Layers) -> Self {
        Self {
            method: Construction::Layered,
            plane: layers.hyperplane(),
            formula: Some(layers.formula()),
        }
    }

    /// A decision list that accepts all of `first` and none of `second`.
    pub(super) fn list(first: &Dfa, second: &Dfa, context: &Context) -> Result<Self> {
        list_between(first, second, context).map(Self::of_list)
    }

    pub(super) fn of_list(list: DecisionList) -> Self {
        Self {
            method: Construction::List,
            plane: Hyperplane::from(&list),
            formula: Some(list.formula()),
        }
    }

    /// These weights, or the layers if they are as short and quick to find.
    pub(super) fn or_layers(self, first: &Dfa, second: &Dfa, context: &Context) -> Result<Self> {
        let layers = Self::quick_layers(first, second, self.count(), context)?;
        Ok(layers
            .filter(|layers| layers.size() <= self.size())
            .unwrap_or(self))
    }

    /// The layers, if they have at most `most_weights` and take a small share of the budget.
    pub(super) fn quick_layers(
        first: &Dfa,
        second: &Dfa,
        most_weights: usize,
        context: &Context,
    ) -> Result<Option<Self>> {
        let share = &with_share(context, SHARE_OF_LAYERS);
        let layers = catch_limit(few_layers_between(first, second, most_weights, share))?;
        Ok(layers.ok().flatten().map(Self::of_layers))
    }

    pub(super) fn count(&self) -> usize {
        self.plane.terms().len()
    }

    /// The weights, and the letters of their terms. The smaller is the easier to read.
    pub(super) fn size(&self) -> (usize, usize) {
        let terms = self.plane.terms().iter();
        (self.count(), terms.map(|(term, _)| term.length()).sum())
    }
}

/// `context` with one part in `parts` of its budget.
pub(super) fn with_share(context: &Context, parts: u64) -> Context {
    let budget = context.budget().unwrap_or(Context::STEPS);
    context.clone().with_budget(budget / parts)
}
