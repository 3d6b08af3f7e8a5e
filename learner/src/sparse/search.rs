//! Column generation: add the best term, mend and prune the others, and repeat while that pays.

use linsep_automata::{Context, Error};

use super::constants::{
    HOPELESS_SHARE, HOPELESS_STEPS, LEAST_GAIN, LOOK_AHEAD, MAX_CONJUNCTS, MAX_NOISE, MAX_TERMS,
    SMALL_GAIN,
};
use super::data::Data;
use super::rule::{Rule, Term};

pub(super) struct Search<'a> {
    pub data: &'a Data<'a>,
}

impl Search<'_> {
    /// The cheapest rule found from `rule` on.
    pub fn run(&self, rule: Rule, context: &Context) -> Result<Rule, Error> {
        let mut rule = self.descend(rule.fitted(self.data));
        while !self.data.is_spent() && rule.terms.len() <= MAX_TERMS {
            context.report("terms of the rule", rule.terms.len() as u64 - 1, None)?;
            let Some(better) = self.grow(&rule).or_else(|| self.look_ahead(&rule)) else {
                break;
            };
            let is_slow = better.cost > (1.0 - HOPELESS_SHARE) * rule.cost;
            rule = better;
            if is_slow && self.is_far(&rule) && self.data.spent() > HOPELESS_STEPS {
                break;
            }
        }
        context.check().map(|()| rule)
    }

    /// Whether it gets more wrong than noise can explain.
    fn is_far(&self, rule: &Rule) -> bool {
        rule.errors(self.data) as f64 > MAX_NOISE * self.data.words
    }

    /// For a rule that is stuck far from a fit, a better one by way of terms that do not pay alone,
    /// as the parts of an exclusive or do not.
    fn look_ahead(&self, rule: &Rule) -> Option<Rule> {
        let mut larger = rule.clone();
        for _ in 0..LOOK_AHEAD {
            if !self.is_far(rule) || self.data.spent() > HOPELESS_STEPS {
                break;
            }
            let mut proposals = larger.extended(self.data);
            proposals.retain(|proposal| proposal.features().len() > larger.features().len());
            larger = self.cheapest(proposals)?;
            let combined = larger.combined(self.data, larger.terms.len() - 1);
            let compound = self.cheapest([combined, larger.excepted(self.data)].concat());
            let descended = self.descend(compound.unwrap_or_else(|| larger.clone()));
            if self.beats(&descended, rule) {
                return Some(descended);
            }
        }
        None
    }

    fn beats(&self, new: &Rule, old: &Rule) -> bool {
        new.cost < old.cost - LEAST_GAIN * self.data.penalty
    }

    /// The cheapest of the proposals, fitted.
    fn cheapest(&self, proposals: Vec<Rule>) -> Option<Rule> {
        let short = (proposals.into_iter()).filter(|rule| {
            let is_narrow = |term: &Term| term.literals.len() <= MAX_CONJUNCTS;
            rule.terms.len() <= MAX_TERMS + 1 && rule.terms.iter().all(is_narrow)
        });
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
        if rule.cost - best.cost < SMALL_GAIN * data.penalty {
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

    /// Edits features and drops terms until neither helps.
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
