//! Compound moves: the rules further away from a rule, for when no simple step helps. None is fitted yet.

use itertools::Itertools;

use super::constants::MAX_TERMS;
use super::data::{Column, Data};
use super::index::{contains, members};
use super::master::duals;
use super::moves::only;
use super::pricing::Pricing;
use super::rule::{Literal, Rule, Term};

impl Rule {
    /// Rules with a new conjunction that builds on the term at `position`.
    pub fn combined(&self, data: &Data, position: usize) -> Vec<Rule> {
        let term = &self.terms[position];
        let mut contexts = vec![term.literals.clone()];
        if let [literal] = &term.literals[..] {
            contexts.push(vec![Literal::new(&literal.feature, !literal.occurs)]);
        }
        let mut gains = self.by_row(data, |score| duals(data, self.noise, score));
        if self.errors(data) == 0 {
            gains = self.gains(data, -term.weight);
        }
        let mut rules = Vec::new();
        for (negated, literals) in contexts.into_iter().enumerate() {
            let context = Term {
                literals,
                weight: 0.0,
            };
            for literal in self.columns(data, &gains, Some(context.rows(data))) {
                let other = Literal::new(&literal.feature, !literal.occurs);
                let and =
                    |one: &Literal| [&context.literals[..], std::slice::from_ref(one)].concat();
                rules.push(self.shrunk().with(and(&literal), 0.0));
                for one in [&literal, &other] {
                    let mut narrowed = self.clone();
                    narrowed.terms[position].literals = and(one);
                    if negated == 1 {
                        narrowed.terms[position].weight = -term.weight;
                        narrowed.terms[0].weight += term.weight;
                    }
                    rules.push(narrowed.shrunk());
                }
            }
        }
        rules
    }

    /// Rules with an exception for the words that go wrong most alike, told by the features at
    /// hand. It starts from all that those words share, and drops what does not pay.
    pub fn excepted(&self, data: &Data) -> Vec<Rule> {
        let features = self.features();
        let sure = 2.0 * self.largest_weight();
        let exception = |weight: f64| {
            let gains = self.gains(data, weight);
            let pattern = |row: usize| {
                features
                    .iter()
                    .map(|one| contains(&one.rows, row))
                    .collect_vec()
            };
            let wanting = gains.iter().positions(|&gain| gain > 1.0).map(pattern);
            let (_, commonest) = wanting.sorted_unstable().dedup_with_count().max()?;
            let literals = features
                .iter()
                .zip(commonest)
                .map(|(one, occurs)| Literal::new(one, occurs));
            let worth = |term: &Term| {
                let gain: f64 = members(&term.rows(data)).map(|row| gains[row]).sum();
                gain - term.code_length(data)
            };
            let mut term = Term {
                literals: literals.collect(),
                weight,
            };
            while term.literals.len() > 1 {
                let wider = (0..term.literals.len()).map(|dropped| {
                    let mut wider = term.clone();
                    wider.literals.remove(dropped);
                    (worth(&wider), wider)
                });
                match wider.max_by(|a, b| a.0.total_cmp(&b.0)) {
                    Some((best, wider)) if best > worth(&term) => term = wider,
                    _ => break,
                }
            }
            (!term.literals.is_empty()).then(|| self.clone().with(term.literals, weight))
        };
        [sure, -sure].into_iter().filter_map(exception).collect()
    }

    /// Rules in which two features share the work of `feature`: either of them does it, or only
    /// both together. Neither may pay without the other.
    pub fn split(&self, data: &Data, feature: &Column) -> Vec<Rule> {
        let best_for = |presence_gains: &[f64], present: bool, rule: &Rule| {
            let presence_gains = only(presence_gains, |row| {
                contains(&feature.rows, row) == present
            });
            let found = Pricing::new(data, rule, &presence_gains).search(&[&feature.pattern], 2);
            found
                .into_iter()
                .filter(|found| found.merit > 0.0)
                .map(|found| data.column(&found.pattern))
        };
        let presence_gains = self.presence_gains(data, feature);
        let mut rules = Vec::new();
        for either in [true, false] {
            for first in best_for(&presence_gains, either, self) {
                let mut split = self.clone();
                let twins = self.replacing(&feature.pattern, &first).terms;
                for (new, old) in twins.into_iter().zip(&self.terms) {
                    if old
                        .literals
                        .iter()
                        .any(|literal| literal.is_on(&feature.pattern))
                    {
                        if !either && old.literals.len() == 1 {
                            split.terms[0].weight -= old.weight;
                        }
                        split.terms.push(new);
                    }
                }
                if split.terms.len() <= MAX_TERMS {
                    let seconds = best_for(&split.presence_gains(data, feature), either, &split);
                    rules.extend(seconds.map(|second| split.replacing(&feature.pattern, &second)));
                    rules.extend(split.edited(data, feature));
                }
            }
        }
        rules
    }
}
