//! A rule under construction: weighted conjunctions of features.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::code;
use super::constants::{CONJUNCTION_NATS, SHRINKAGE, TERM_NATS};
use super::data::{Column, Data, Row, Tally};
use super::index::{Bits, members, ones};
use super::pattern::Pattern;

/// That a feature occurs, or that it does not.
#[derive(Clone)]
pub(super) struct Literal {
    pub feature: Rc<Column>,
    pub occurs: bool,
}

impl Literal {
    pub fn new(feature: &Rc<Column>, occurs: bool) -> Self {
        let feature = Rc::clone(feature);
        Self { feature, occurs }
    }

    pub fn is_on(&self, pattern: &Pattern) -> bool {
        self.feature.pattern == *pattern
    }
}

/// A weight for the words that meet all of some literals.
#[derive(Clone)]
pub(super) struct Term {
    pub literals: Vec<Literal>,
    pub weight: f64,
}

impl Term {
    /// The nats for the term beside those for its letters. The bias has none.
    pub fn code_length(&self, data: &Data) -> f64 {
        data.penalty * (TERM_NATS + CONJUNCTION_NATS * (self.literals.len() - 1) as f64)
    }

    pub fn rows(&self, data: &Data) -> Bits {
        let mut rows = data.index.all.clone();
        for literal in &self.literals {
            let flip = if literal.occurs { 0 } else { u64::MAX };
            for (block, has) in rows.iter_mut().zip(&literal.feature.rows) {
                *block &= has ^ flip;
            }
        }
        rows
    }
}

/// The rows that meet the same terms.
pub(super) struct Group {
    /// The positions of those terms, as bits.
    pub terms: u64,
    pub tally: Tally,
}

impl Group {
    pub fn terms(&self) -> impl Iterator<Item = usize> {
        ones(self.terms)
    }
}

/// The first term has no literals: its weight is the bias.
#[derive(Clone)]
pub(super) struct Rule {
    pub terms: Vec<Term>,
    /// The share of the labels that is taken to be wrong.
    pub noise: f64,
    /// Loss and code length together, in nats, as of the last fit.
    pub cost: f64,
}

impl Rule {
    pub fn constant() -> Self {
        let bias = Term {
            literals: Vec::new(),
            weight: 0.0,
        };
        Self {
            terms: vec![bias],
            noise: 0.0,
            cost: f64::MAX,
        }
    }

    /// The rule that gives every word the commoner of the labels, and how many it gets wrong.
    pub fn majority(labels: impl Iterator<Item = bool>) -> (Self, usize) {
        let mut counts = [0, 0];
        labels.for_each(|label| counts[usize::from(label)] += 1);
        let mut rule = Self::constant();
        rule.terms[0].weight = f64::from(counts[1] > counts[0]);
        (rule, counts[0].min(counts[1]))
    }

    /// The distinct features.
    pub fn features(&self) -> Vec<Rc<Column>> {
        let literals = self.terms.iter().flat_map(|term| &term.literals);
        let features = literals.map(|literal| &literal.feature);
        features
            .unique_by(|feature| &feature.pattern)
            .cloned()
            .collect()
    }

    pub fn is_over_subsequences(&self) -> bool {
        (self.features().iter()).all(|feature| feature.pattern.is_subsequence())
    }

    pub fn is_linear(&self) -> bool {
        self.terms.iter().all(|term| term.literals.len() <= 1)
    }

    /// The nats that it takes to write the rule down, weights aside.
    pub fn code_length(&self, data: &Data) -> f64 {
        let structure: f64 = self.terms[1..]
            .iter()
            .map(|term| term.code_length(data))
            .sum();
        code::of_features(data, &self.features()) + structure
    }

    /// The rule with `new` wherever it had `old`.
    pub fn replacing(&self, old: &Pattern, new: &Rc<Column>) -> Self {
        let mut rule = self.clone();
        let literals = rule.terms.iter_mut().flat_map(|term| &mut term.literals);
        for literal in literals.filter(|literal| literal.is_on(old)) {
            literal.feature = Rc::clone(new);
        }
        rule
    }

    /// The rule with one more term.
    pub fn with(mut self, literals: Vec<Literal>, weight: f64) -> Self {
        self.terms.push(Term { literals, weight });
        self
    }

    /// The same scores with at most one term for a feature that stands alone, never negated.
    pub fn tidied(mut self) -> Self {
        for mut term in self.terms.split_off(1) {
            if let [literal] = &mut term.literals[..] {
                if !std::mem::replace(&mut literal.occurs, true) {
                    self.terms[0].weight += term.weight;
                    term.weight = -term.weight;
                }
                let is_twin = |other: &&mut Term| matches!(&other.literals[..], [one] if one.is_on(&literal.feature.pattern));
                if let Some(twin) = self.terms.iter_mut().find(is_twin) {
                    twin.weight += term.weight;
                    continue;
                }
            }
            self.terms.push(term);
        }
        self
    }

    /// The rule with smaller weights. A fit that starts there can still move every word.
    pub fn shrunk(&self) -> Self {
        let mut rule = self.clone();
        rule.terms
            .iter_mut()
            .for_each(|term| term.weight *= SHRINKAGE);
        rule
    }

    /// The same rule, matched against other rows.
    pub fn moved_to(&self, data: &Data) -> Self {
        self.features().iter().fold(self.clone(), |rule, old| {
            rule.replacing(&old.pattern, &data.column(&old.pattern))
        })
    }

    /// The verdict on a word in which just these features occur.
    pub fn accepts_given(&self, occurs: impl Fn(&Pattern) -> bool) -> bool {
        let holds = |one: &Literal| occurs(&one.feature.pattern) == one.occurs;
        let met = self
            .terms
            .iter()
            .filter(|term| term.literals.iter().all(holds));
        met.map(|term| term.weight).sum::<f64>() > 0.0
    }

    pub fn score(&self, group: &Group) -> f64 {
        group.terms().map(|term| self.terms[term].weight).sum()
    }

    pub fn weights(&self) -> Vec<f64> {
        self.terms.iter().map(|term| term.weight).collect()
    }

    pub fn set_weights(&mut self, weights: &[f64]) {
        for (term, &weight) in self.terms.iter_mut().zip(weights) {
            term.weight = weight;
        }
    }

    /// The groups of rows, and the group of each row.
    pub fn groups(&self, data: &Data) -> (Vec<Group>, Vec<u32>) {
        data.spend(data.rows.len() * (4 + self.terms.len()));
        let mut keys = vec![1u64; data.rows.len()];
        for (position, term) in self.terms.iter().enumerate().skip(1) {
            members(&term.rows(data)).for_each(|row| keys[row] |= 1 << position);
        }
        let mut groups = Vec::new();
        let mut numbers = FxHashMap::default();
        let enter = |(row, terms): (&Row, u64)| {
            let number = *numbers.entry(terms).or_insert_with(|| {
                let tally = Tally::default();
                groups.push(Group { terms, tally });
                groups.len() - 1
            });
            groups[number].tally[row.kind()] += 1.0;
            number as u32
        };
        let group_of = data.rows.iter().zip(keys).map(enter).collect();
        (groups, group_of)
    }

    /// For each row, the entry for its kind in `value` of its score.
    pub fn by_row(&self, data: &Data, value: impl Fn(f64) -> Tally) -> Vec<f64> {
        let (groups, group_of) = self.groups(data);
        let values = groups
            .iter()
            .map(|group| value(self.score(group)))
            .collect_vec();
        let rows = data.rows.iter().zip(group_of);
        rows.map(|(row, group)| values[group as usize][row.kind()])
            .collect()
    }

    /// The number of words that get the wrong label.
    pub fn errors(&self, data: &Data) -> usize {
        let wrong = |score: f64| [f64::from(score > 0.0), f64::from(score <= 0.0), 0.0, 0.0];
        self.by_row(data, wrong).iter().sum::<f64>() as usize
    }
}
