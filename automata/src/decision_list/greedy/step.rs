//! Cases that are taken together, and products that are paid for.

use linsep_base::Result;

use crate::{Dfa, Meter, MinimalDfa, UpwardClosure, Word};

/// The steps charged for each transition of a product, which is then minimised.
const STEPS_PER_TRANSITION: usize = 32;

/// Some "has" cases or one "lacks" case, which decide words of one side.
pub(super) struct Step {
    pub(super) words: Vec<Word>,
    pub(super) has: bool,
    pub(super) accepts: bool,
    /// The words of that side that were left before this step.
    pub(super) before: MinimalDfa,
}

impl Step {
    /// The words that meet one of the cases.
    pub(super) fn condition(&self, meter: &mut Meter) -> Result<Dfa> {
        let alphabet = self.before.alphabet();
        let has_any = match &self.words[..] {
            [only] => Dfa::shuffle_ideal(alphabet, only),
            words => UpwardClosure::of_words_within(alphabet, words, meter)?.to_dfa()?,
        };
        Ok(if self.has {
            has_any
        } else {
            has_any.complement()
        })
    }
}

/// The minimal automaton of a product, which is given up as soon as `meter` cannot pay for it.
pub(super) fn combine(
    [left, right]: [&Dfa; 2],
    verdict: impl Fn(bool, bool) -> bool,
    meter: &mut Meter,
) -> Result<MinimalDfa> {
    let context = meter.context();
    let affordable = meter.left() as usize / STEPS_PER_TRANSITION / left.alphabet().len().max(1);
    let bounded = (context.clone()).with_max_states(affordable.min(context.max_states()));
    let product = left.product(right, verdict, &bounded).map_err(|error| {
        let is_over_budget = error.is_limit() && affordable < context.max_states();
        if is_over_budget {
            meter.exhausted()
        } else {
            error
        }
    })?;
    meter.work([product.cell_count(), STEPS_PER_TRANSITION])?;
    Ok(product.minimize())
}

pub(super) fn is_empty(language: &MinimalDfa) -> bool {
    language.is_dead(language.start())
}
