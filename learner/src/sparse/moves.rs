//! The rules one simple step away from a rule. None is fitted yet.

use std::rc::Rc;

use itertools::Itertools;

use super::constants::{COLUMNS, SURE_WEIGHT};
use super::data::{Column, Data, Tally};
use super::index::{Bits, contains};
use super::master::{duals, losses};
use super::pattern::Pattern;
use super::pricing::{Found, Pricing};
use super::rule::{Literal, Rule};

impl Rule {
    /// Rules with a term or a literal less.
    pub fn simpler(&self) -> Vec<Rule> {
        let mut rules = Vec::new();
        for (position, term) in self.terms.iter().enumerate().skip(1) {
            let mut without = self.shrunk();
            without.terms.remove(position);
            rules.push(without);
            for literal in (0..term.literals.len()).filter(|_| term.literals.len() > 1) {
                let mut wider = self.shrunk();
                wider.terms[position].literals.remove(literal);
                rules.push(wider);
            }
        }
        rules
    }

    /// What each row gains if it has `feature`, against not having it.
    pub fn presence_gains(&self, data: &Data, feature: &Column) -> Vec<f64> {
        let [absent, present] =
            [vec![0; data.index.all.len()], data.index.all.clone()].map(|rows| {
                let pattern = feature.pattern.clone();
                let rule = self.replacing(&feature.pattern, &Rc::new(Column { pattern, rows }));
                rule.by_row(data, |score| losses(data, self.noise, score))
            });
        absent.iter().zip(present).map(|(a, b)| a - b).collect()
    }

    /// Rules with another feature in the place of `feature`.
    pub fn edited(&self, data: &Data, feature: &Column) -> Vec<Rule> {
        let pricing = Pricing::new(data, self, &self.presence_gains(data, feature));
        let near = pricing.climb([&feature.pattern], 1).into_iter();
        let others = near.filter(|found| found.pattern != feature.pattern);
        let replace = |found: Found| self.replacing(&feature.pattern, &data.column(&found.pattern));
        others.map(replace).collect()
    }

    /// Rules with a term for one new feature.
    pub fn extended(&self, data: &Data) -> Vec<Rule> {
        let mut rules = Vec::new();
        if self.errors(data) > 0 {
            let gains = self.by_row(data, |score| duals(data, self.noise, score));
            for literal in self.columns(data, &gains, None) {
                rules.push(self.shrunk().with(vec![literal], 0.0));
            }
        }
        // A term that overrules the others gets no pull from rows that they are sure of.
        let sure = self.largest_weight();
        for weight in [sure, -sure] {
            for literal in self.columns(data, &self.gains(data, weight), None) {
                rules.push(self.clone().with(vec![literal], weight));
            }
        }
        rules
    }

    pub fn largest_weight(&self) -> f64 {
        self.terms
            .iter()
            .fold(SURE_WEIGHT, |most, term| term.weight.abs().max(most))
    }

    /// What each row gains if `step` is added to its score.
    pub fn gains(&self, data: &Data, step: f64) -> Vec<f64> {
        self.by_row(data, |score| {
            let [now, then] = [score, score + step].map(|score| losses(data, self.noise, score));
            std::array::from_fn(|kind| now[kind] - then[kind]) as Tally
        })
    }

    /// The literals, old or new, that best pick out the rows of `within` that gain.
    pub fn columns(&self, data: &Data, gains: &[f64], within: Option<Bits>) -> Vec<Literal> {
        let gains = only(gains, |row| {
            within.as_ref().is_none_or(|rows| contains(rows, row))
        });
        if gains.iter().map(|gain| gain.max(0.0)).sum::<f64>() < data.penalty {
            return Vec::new();
        }
        let pricing = Pricing::new(data, self, &gains);
        let features = self.features();
        let seeds = features
            .iter()
            .map(|feature| &feature.pattern)
            .collect_vec();
        let found = pricing.search(&seeds, COLUMNS);
        let by_merit =
            |a: &&Pattern, b: &&Pattern| pricing.contrast(a).0.total_cmp(&pricing.contrast(b).0);
        let old = seeds.iter().copied().max_by(by_merit);
        let patterns = found.iter().map(|found| &found.pattern).chain(old).unique();
        let literal = |pattern| Literal::new(&data.column(pattern), pricing.contrast(pattern).1);
        patterns.map(literal).collect()
    }
}

pub(super) fn only(gains: &[f64], counts: impl Fn(usize) -> bool) -> Vec<f64> {
    let gain = |(row, &gain): (usize, &f64)| if counts(row) { gain } else { 0.0 };
    gains.iter().enumerate().map(gain).collect()
}
