//! The choice between a rule on whole words and a rule on a tier.
//!
//! The rule on whole words is always learned, unless a tier is given. A search then proposes a tier,
//! and a second rule is learned on it. That rule wins only if
//!
//! ```text
//! (its cost) + (nats for naming the tier)  <  (the cost of the rule on whole words)
//! ```
//!
//! Both costs are measured on the same examples, and against the same random words (the
//! [background](crate::sparse::background) on which the first rule ended). So the tier wins only as any
//! change to a rule does: by fitting better, by being shorter, or by accepting fewer random words. Its
//! name is paid in full even on a small sample, where the code of a rule is cheap.

use linsep_automata::{Alphabet, Context, Error, Letter};
use rand_chacha::ChaCha8Rng;

use super::search::{Tier, TierSearch};
use crate::sparse::budget::StepBudget;
use crate::sparse::code;
use crate::sparse::constants::{
    LEAST_TIER_STEPS, TIER_SAMPLE_LETTERS, TIER_SAMPLE_WORDS, TIER_STEP_SHARE, TREE_SLACK,
};
use crate::sparse::final_rule::FinalRule;
use crate::sparse::options::{Features, Options};
use crate::sparse::stages::Stages;
use crate::sparse::view::WordView;

/// The learner with its choice of a tier. It can be resumed with more examples.
pub struct TierChoice<'a> {
    alphabet: &'a Alphabet,
    options: Options<'a>,
    rng: ChaCha8Rng,
    context: &'a Context,
    /// On the given tier, or else on whole words.
    first: Stages<'a>,
    /// On the tier that the search found, if the rule there is the better one.
    on_found_tier: Option<Stages<'a>>,
    /// The number of examples on which a search found no promising tier, or 0.
    searched_in_vain: usize,
}

impl<'a> TierChoice<'a> {
    pub fn new(
        alphabet: &'a Alphabet,
        options: &Options<'a>,
        rng: ChaCha8Rng,
        context: &'a Context,
    ) -> Self {
        let first = match options.tier {
            None => {
                let view = WordView::of_whole_words(alphabet, options.unknown);
                Stages::new(view, options, rng.clone(), context)
            }
            Some(tier) => {
                let known = tier.iter().filter(|one| !options.unknown.contains(one));
                let view = WordView::of_tier(alphabet, known.copied());
                stages_on_tier(view, options, rng.clone(), context)
            }
        };
        Self {
            alphabet,
            options: *options,
            rng,
            context,
            first,
            on_found_tier: None,
            searched_in_vain: 0,
        }
    }

    /// The search that gave the last rule.
    pub fn chosen(&self) -> &Stages<'a> {
        self.on_found_tier.as_ref().unwrap_or(&self.first)
    }

    /// The best rule for `examples`, which are in random order and start with those of the last
    /// call.
    pub fn fit(&mut self, examples: &[(&[Letter], bool)]) -> Result<FinalRule, Error> {
        // A tier that has won stays while its rule makes no error. Otherwise it competes again.
        let mut rivals = Vec::new();
        if let Some(mut stages) = self.on_found_tier.take() {
            let rule = stages.fit(examples)?;
            if stages.errors() == 0 {
                self.on_found_tier = Some(stages);
                return Ok(rule);
            }
            rivals.push((stages, rule));
        }

        let steps_before = self.first.steps();
        let mut best_rule = self.first.fit(examples)?;
        if self.options.tier.is_some() || self.options.features.is_some() {
            return Ok(best_rule);
        }
        if let Some(tier) = self.promising_tier(examples, self.first.steps() - steps_before)? {
            let view = WordView::of_tier(self.alphabet, tier);
            if (rivals.iter()).all(|(old, _)| old.view().tier() != view.tier()) {
                let mut stages =
                    stages_on_tier(view, &self.options, self.rng.clone(), self.context);
                let rule = stages.fit(examples)?;
                rivals.push((stages, rule));
            }
        }

        rivals.retain(|(stages, rule)| rule.has_tier() && self.may_replace_first(stages));
        if rivals.is_empty() {
            return Ok(best_rule);
        }
        let mut least_cost = self.first.cost(examples, Some(&self.first))?;
        let letters = self.first.view().alphabet_size();
        for (stages, rule) in rivals {
            let tier_nats = code::of_tier(stages.view().alphabet_size(), letters);
            let cost = stages.cost(examples, Some(&self.first))? + tier_nats;
            if cost < least_cost {
                (least_cost, best_rule, self.on_found_tier) = (cost, rule, Some(stages));
            }
        }
        Ok(best_rule)
    }

    /// A tier on which it is worth learning a rule. The search for it may take a share of the
    /// `steps` that the rule on whole words took. A search in vain is repeated only on more than
    /// twice as many examples.
    fn promising_tier(
        &mut self,
        examples: &[(&[Letter], bool)],
        steps: u64,
    ) -> Result<Option<Tier>, Error> {
        let mut letters = 0;
        let has_room = |(word, _): &&(&[Letter], bool)| {
            letters += word.len() + 1;
            letters <= TIER_SAMPLE_LETTERS
        };
        let size = examples
            .iter()
            .take(TIER_SAMPLE_WORDS)
            .take_while(has_room)
            .count();
        if size <= 2 * self.searched_in_vain {
            return Ok(None);
        }
        let sample = &examples[..size];

        let allowed = LEAST_TIER_STEPS + (TIER_STEP_SHARE * steps as f64) as u64;
        let budget = StepBudget::new(allowed, self.context);
        let search = TierSearch::new(self.alphabet, self.first.view(), sample, &budget);
        let found = search.run(self.first.letters().collect());
        self.context.check()?;
        if let Some((tier, nats)) = found
            && nats < TREE_SLACK * self.first.cost(sample, None)?
        {
            return Ok(Some(tier));
        }
        self.searched_in_vain = size;
        Ok(None)
    }

    /// A tier is taken only for a short rule. Against a list of motifs, it must make fewer errors.
    fn may_replace_first(&self, on_tier: &Stages) -> bool {
        let beats_list = !self.first.gives_motifs() || on_tier.errors() < self.first.errors();
        !on_tier.gives_motifs() && beats_list
    }
}

/// A tier makes no difference to a subsequence, so factors pay no premium on one.
fn stages_on_tier<'a>(
    view: WordView,
    options: &Options,
    rng: ChaCha8Rng,
    context: &'a Context,
) -> Stages<'a> {
    let options = Options {
        features: options.features.or(Some(Features::Factors)),
        ..*options
    };
    Stages::new(view, &options, rng, context)
}
