//! A finished rule, with exact weights and public features, as a hyperplane and as a formula.
//!
//! The score of a word is the bias plus the weights of the *terms* that it meets, and the rule
//! accepts it just when that is above zero. A term is a conjunction of *literals*, each of which
//! says that a [`Feature`] occurs or that it does not. Nothing here depends on the kind of a
//! feature, except that conjunctions of subsequences can be written out as subsequences.

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_automata::{Alphabet, Context, Error, Feature, Formula};
use linsep_base::catch_limit;

use super::constants::{MAX_LAYER_STEPS, MAX_LITERALS, MAX_STATES, MAX_WEIGHTS};
use super::rule::{Literal, Rule, RuleTerm};
use super::view::WordView;
use crate::Hyperplane;
use crate::hyperplane::{Term, layered};

const HUNDREDTHS_PER_NAT: i64 = 100;

/// What the integer weights of a rule stand for.
#[derive(Clone, Copy)]
enum WeightUnit {
    /// Only the sign of a score has a meaning.
    Arbitrary,
    /// A score is the log odds of acceptance, in hundredths of a nat.
    Hundredths,
}

struct FinalTerm {
    /// Each feature with whether it must occur. There is at least one.
    literals: Vec<(Feature, bool)>,
    weight: i64,
}

pub struct FinalRule {
    bias: i64,
    terms: Vec<FinalTerm>,
    unit: WeightUnit,
}

impl FinalRule {
    /// The rule that gives every word this verdict.
    pub fn constant(verdict: bool) -> Self {
        Self {
            bias: verdict.into(),
            terms: Vec::new(),
            unit: WeightUnit::Arbitrary,
        }
    }

    /// From a rule whose scores only give verdicts.
    pub fn of_verdicts(rule: &Rule<i64>, view: &WordView) -> Self {
        Self::new(rule, WeightUnit::Arbitrary, view)
    }

    /// From a rule whose scores are log odds. Its weights are rounded to hundredths.
    pub fn of_log_odds(rule: &Rule<f64>, view: &WordView) -> Self {
        let hundredths = |weight: f64| (weight * HUNDREDTHS_PER_NAT as f64).round() as i64;
        let rounded = rule.with_weights(rule.weights().map(hundredths));
        Self::new(&rounded.normalised(), WeightUnit::Hundredths, view)
    }

    fn new(rule: &Rule<i64>, unit: WeightUnit, view: &WordView) -> Self {
        let literal = |one: &Literal| (view.feature(&one.feature.chain), one.occurs);
        let term = |term: &RuleTerm<i64>| FinalTerm {
            literals: term.literals.iter().map(literal).collect(),
            weight: term.weight,
        };
        Self {
            bias: rule.terms[0].weight,
            terms: rule.terms[1..].iter().map(term).collect(),
            unit,
        }
    }

    pub fn has_log_odds(&self) -> bool {
        matches!(self.unit, WeightUnit::Hundredths)
    }

    pub fn is_constant(&self) -> bool {
        self.terms.is_empty()
    }

    /// Whether some feature is on a tier. A subsequence never is, as a tier does not change it.
    pub fn has_tier(&self) -> bool {
        let mut literals = self.terms.iter().flat_map(|term| &term.literals);
        literals.any(|(feature, _)| feature.tier().is_some())
    }

    /// A hyperplane with the rule's language. If the scores are log odds, it has those scores too.
    pub fn hyperplane(&self, alphabet: &Alphabet, context: &Context) -> Result<Hyperplane, Error> {
        let (plane, divisor) = match self.unit {
            WeightUnit::Arbitrary => (self.over_subsequences(alphabet, context)?, 1),
            WeightUnit::Hundredths => (None, HUNDREDTHS_PER_NAT),
        };
        Ok(plane.unwrap_or_else(|| self.multiplied_out(alphabet, divisor)))
    }

    /// The hyperplane whose scores are the rule's, divided by `divisor`. A conjunction is the
    /// product of [f] for each feature f that must occur, and of 1 − [f] for each that must not.
    fn multiplied_out(&self, alphabet: &Alphabet, divisor: i64) -> Hyperplane {
        let mut all = vec![(Vec::new(), self.bias)];
        for term in &self.terms {
            let mut products: Vec<(Vec<Feature>, i64)> = vec![(Vec::new(), term.weight)];
            for (feature, occurs) in &term.literals {
                let sign = if *occurs { 1 } else { -1 };
                let mut with_feature = products.clone();
                for (product, weight) in &mut with_feature {
                    product.push(feature.clone());
                    *weight *= sign;
                }
                if *occurs {
                    products.clear();
                }
                products.append(&mut with_feature);
            }
            all.append(&mut products);
        }
        let divisor = RBig::from(divisor);
        let term = |(product, weight)| (Term::all(product), RBig::from(weight) / &divisor);
        Hyperplane::new(alphabet.clone(), all.into_iter().map(term))
    }

    /// For a rule with conjunctions of subsequences, a hyperplane of its language with no products.
    /// That language is piecewise testable, so the layered construction gives one from its
    /// automaton. `None` for any other rule, or if the result would be too large.
    fn over_subsequences(
        &self,
        alphabet: &Alphabet,
        context: &Context,
    ) -> Result<Option<Hyperplane>, Error> {
        let is_linear = self.terms.iter().all(|term| term.literals.len() == 1);
        let mut literals = self.terms.iter().flat_map(|term| &term.literals);
        if is_linear || literals.any(|(feature, _)| feature.as_subsequence().is_none()) {
            return Ok(None);
        }
        let Some(formula) = self.formula(alphabet, MAX_LITERALS) else {
            return Ok(None);
        };
        let context = context.quiet().with_budget(MAX_LAYER_STEPS);
        let context = context.with_max_states(MAX_STATES);
        let layers = (formula.to_dfa(&context)).and_then(|dfa| layered(&dfa, &context));
        let plane = catch_limit(layers)?.ok().map(|layers| layers.hyperplane());
        Ok(plane.filter(|plane| plane.terms().len() <= MAX_WEIGHTS))
    }

    /// The rule's language as a formula, unless writing it takes more than `most_literals`
    /// literals.
    ///
    /// Call a term *favourable* on a word if its weight is positive and the word meets it, or its
    /// weight is negative and the word does not. Then the score is the least possible score plus
    /// |weight| for each favourable term, which is a monotone threshold function.
    pub fn formula(&self, alphabet: &Alphabet, mut most_literals: usize) -> Option<Formula> {
        let mut terms = self.terms.iter().collect_vec();
        terms.sort_by_key(|&term| (-term.weight.abs(), &term.literals[0].0));
        let least_score = self.bias + terms.iter().map(|term| term.weight.min(0)).sum::<i64>();
        threshold(alphabet, least_score, &terms, &mut most_literals)
    }
}

/// The formula for: `base` + Σ |weight| over the favourable `terms` is above zero.
///
/// It splits on the first term, the heaviest: (it is favourable and F₁) or F₀, where F₁ is the
/// formula for the other terms with that weight added, and F₀ without it. No negation is needed, as
/// F₀ implies F₁. `None` if the splits take more than `literals_left` literals.
fn threshold(
    alphabet: &Alphabet,
    base: i64,
    terms: &[&FinalTerm],
    literals_left: &mut usize,
) -> Option<Formula> {
    let greatest = base + terms.iter().map(|term| term.weight.abs()).sum::<i64>();
    if base > 0 || greatest <= 0 {
        return Some(Formula::constant(alphabet, base > 0));
    }
    let (first, others) = (terms[0], &terms[1..]);
    *literals_left = literals_left.checked_sub(first.literals.len())?;
    let with = threshold(alphabet, base + first.weight.abs(), others, literals_left)?;
    let without = threshold(alphabet, base, others, literals_left)?;
    if with == without {
        return Some(with);
    }
    let with = Formula::all(alphabet, [is_favourable(alphabet, first), with]);
    Some(Formula::any(alphabet, [with, without]))
}

/// The term's conjunction if its weight is positive, and else its negation by De Morgan's law.
fn is_favourable(alphabet: &Alphabet, term: &FinalTerm) -> Formula {
    let is_positive = term.weight > 0;
    let literals = term.literals.iter().map(|(feature, occurs)| {
        let atom = Formula::atom(alphabet, feature.clone());
        if *occurs == is_positive { atom } else { !atom }
    });
    match is_positive {
        true => Formula::all(alphabet, literals),
        false => Formula::any(alphabet, literals),
    }
}
