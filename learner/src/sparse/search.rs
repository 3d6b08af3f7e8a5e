//! Column generation: add the best term, mend and prune the others, and repeat while that pays.

use itertools::Itertools;
use linsep_automata::{Context, Error};

use super::data::Data;
use super::rule::{MAX_TERMS, Rule};

/// The proposals of one kind that are followed up, even if they do not pay at once.
const TRIES: usize = 2;
/// Beyond this many terms, one term cannot be expected to explain a large share of the loss.
const FEW_TERMS: usize = 6;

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
        new.cost < old.cost - 0.2 * self.data.thrift
    }

    /// The proposals, fitted, cheapest first.
    fn ranked(&self, proposals: Vec<Rule>) -> impl Iterator<Item = Rule> {
        let short = proposals
            .into_iter()
            .filter(|rule| rule.terms.len() <= MAX_TERMS + 1);
        let fitted = short.map(|rule| rule.tidied().fitted(self.data));
        fitted.sorted_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    /// A better rule by way of a larger one.
    fn grow(&self, rule: &Rule) -> Option<Rule> {
        let data = self.data;
        let mut best = rule.clone();
        let follow = |proposals: Vec<Rule>, best: &mut Rule| {
            let newest = |rule: &Rule| rule.features().pop().map(|feature| feature.word.clone());
            for proposal in self.ranked(proposals).unique_by(newest).take(TRIES) {
                let proposal = self.descend(proposal);
                if self.beats(&proposal, best) {
                    return *best = proposal;
                }
            }
        };
        follow(rule.extended(data), &mut best);
        // Conjunctions are a dearer search, left until single terms explain little.
        let little = match rule.terms.len() {
            ..=FEW_TERMS => 0.15 * (rule.cost - rule.price(data)),
            _ => 5.0 * data.thrift,
        };
        if self.conjunctions && rule.cost - best.cost < little {
            let positions = (1..rule.terms.len()).take_while(|_| !self.data.is_spent());
            let combined = positions.flat_map(|at| rule.combined(data, at));
            follow(combined.chain(rule.excepted(data)).collect(), &mut best);
        }
        if self.conjunctions && !self.beats(&best, rule) {
            let positions = (1..rule.terms.len()).take_while(|_| !data.is_spent());
            follow(
                positions
                    .filter_map(|at| rule.unshuffled(data, at))
                    .collect(),
                &mut best,
            );
        }
        if !self.beats(&best, rule) {
            for feature in rule.features().into_iter().take_while(|_| !data.is_spent()) {
                let fork = self.ranked(rule.forked(data, &feature)).next();
                follow(
                    Vec::from_iter(fork.filter(|fork| self.beats(fork, rule))),
                    &mut best,
                );
            }
        }
        self.beats(&best, rule).then_some(best)
    }

    /// Edits subsequences and drops terms until neither helps.
    fn descend(&self, mut rule: Rule) -> Rule {
        let improve = |rule: &mut Rule, proposals| {
            let best = self.ranked(proposals).next();
            let better = best.filter(|best| self.beats(best, rule));
            better.map(|better| *rule = better).is_some()
        };
        loop {
            let mut changed = false;
            for feature in rule.features().iter().take_while(|_| !self.data.is_spent()) {
                let proposals = rule.edited(self.data, feature);
                changed |= improve(&mut rule, proposals);
            }
            loop {
                let proposals = rule.simpler(self.data);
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
