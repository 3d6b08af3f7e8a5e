//! Column generation: add the best term, mend and prune the others, and repeat while that pays.

use linsep_automata::{Context, Error};

use super::constants::{LEAST_GAIN, MAX_TERMS, SMALL_GAIN};
use super::data::Data;
use super::rule::Rule;

pub(super) struct Search<'a> {
    pub data: &'a Data<'a>,
    /// Whether terms may be conjunctions.
    pub conjunctions: bool,
}

impl Search<'_> {
    /// The cheapest rule found from `rule` on.
    pub fn run(&self, rule: Rule, context: &Context) -> Result<Rule, Error> {
        let mut rule = self.descend(rule.fitted(self.data));
        while !self.data.is_spent() && rule.terms.len() <= MAX_TERMS {
            context.report("terms of the rule", rule.terms.len() as u64 - 1, None)?;
            match self.grow(&rule) {
                Some(better) => rule = better,
                None => break,
            }
        }
        context.check().map(|()| rule)
    }

    fn beats(&self, new: &Rule, old: &Rule) -> bool {
        new.cost < old.cost - LEAST_GAIN * self.data.penalty
    }

    /// The cheapest of the proposals, fitted.
    fn cheapest(&self, proposals: Vec<Rule>) -> Option<Rule> {
        let short = (proposals.into_iter()).filter(|rule| rule.terms.len() <= MAX_TERMS + 1);
        let fitted = short.map(|rule| rule.tidied().fitted(self.data));
        fitted.min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    /// A better rule by way of a larger one, which need not pay until it is edited and pruned.
    fn grow(&self, rule: &Rule) -> Option<Rule> {
        let data = self.data;
        let mut best = rule.clone();
        let follow = |proposal: Option<Rule>, best: &mut Rule| {
            let descended = proposal.map(|proposal| self.descend(proposal));
            if let Some(better) = descended.filter(|descended| self.beats(descended, best)) {
                *best = better;
            }
        };
        follow(self.cheapest(rule.extended(data)), &mut best);
        // Conjunctions are a dearer search, left until single terms explain little.
        if self.conjunctions && rule.cost - best.cost < SMALL_GAIN * data.penalty {
            let positions = (1..rule.terms.len()).take_while(|_| !data.is_spent());
            let combined = positions.flat_map(|at| rule.combined(data, at));
            follow(
                self.cheapest(combined.chain(rule.excepted(data)).collect()),
                &mut best,
            );
        }
        if !self.beats(&best, rule) {
            for feature in rule.features().into_iter().take_while(|_| !data.is_spent()) {
                let split = self.cheapest(rule.split(data, &feature));
                follow(split.filter(|split| self.beats(split, rule)), &mut best);
            }
        }
        self.beats(&best, rule).then_some(best)
    }

    /// Edits subsequences and drops terms until neither helps.
    fn descend(&self, mut rule: Rule) -> Rule {
        let improve = |rule: &mut Rule, proposals| {
            let better = self
                .cheapest(proposals)
                .filter(|best| self.beats(best, rule));
            better.map(|better| *rule = better).is_some()
        };
        loop {
            let mut changed = false;
            for feature in rule.features().iter().take_while(|_| !self.data.is_spent()) {
                let proposals = rule.edited(self.data, feature);
                changed |= improve(&mut rule, proposals);
            }
            loop {
                let proposals = rule.simpler();
                if !improve(&mut rule, proposals) {
                    break;
                }
                changed = true;
            }
            if !changed {
                return rule;
            }
        }
    }
}
