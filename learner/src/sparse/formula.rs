//! A rule with integer weights as a Boolean formula, and as a hyperplane.

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_automata::{Alphabet, Context, Error, Formula};

use super::constants::{MAX_LAYER_STEPS, MAX_LITERALS, MAX_STATES, MAX_WEIGHTS};
use super::rule::{Literal, Rule, Term};
use crate::Hyperplane;
use crate::hyperplane::{self, layered};

/// That `term` does the score more good than harm.
fn helps(alphabet: &Alphabet, term: &Term) -> Formula {
    let literal = |one: &Literal| {
        let atom = Formula::atom(alphabet, one.feature.pattern.feature());
        if one.occurs == (term.weight > 0.0) {
            atom
        } else {
            !atom
        }
    };
    if term.weight > 0.0 {
        Formula::all(alphabet, term.literals.iter().map(literal))
    } else {
        Formula::any(alphabet, term.literals.iter().map(literal))
    }
}

/// That `least` and the sizes of the weights of the terms that help add up to more than zero.
fn threshold(
    alphabet: &Alphabet,
    least: f64,
    terms: &[&Term],
    room: &mut usize,
) -> Option<Formula> {
    let most = least + terms.iter().map(|term| term.weight.abs()).sum::<f64>();
    if least > 0.0 || most <= 0.0 {
        return Some(Formula::constant(alphabet, least > 0.0));
    }
    *room = room.checked_sub(terms[0].literals.len())?;
    let with = threshold(alphabet, least + terms[0].weight.abs(), &terms[1..], room)?;
    let without = threshold(alphabet, least, &terms[1..], room)?;
    if with == without {
        return Some(with);
    }
    let with = Formula::all(alphabet, [helps(alphabet, terms[0]), with]);
    Some(Formula::any(alphabet, [with, without]))
}

impl Rule {
    /// The rule as a formula, unless that takes more than `literals` literals.
    pub fn formula(&self, alphabet: &Alphabet, mut literals: usize) -> Option<Formula> {
        let order = |term: &&Term| {
            let feature = term.literals[0].feature.pattern.feature();
            (-term.weight.abs() as i64, feature)
        };
        let terms = self.terms[1..].iter().sorted_by_key(order).collect_vec();
        let harm: f64 = terms.iter().map(|term| term.weight.min(0.0)).sum();
        threshold(alphabet, self.terms[0].weight + harm, &terms, &mut literals)
    }

    /// The hyperplane with the rule's scores over `unit`. A conjunction is multiplied out, with
    /// 1 − [f] for each feature f that it negates.
    pub fn products(&self, alphabet: &Alphabet, unit: f64) -> Hyperplane {
        let multiplied = self.terms.iter().flat_map(|term| {
            let mut products = vec![(Vec::new(), term.weight as i64)];
            for literal in &term.literals {
                let sign = if literal.occurs { 1 } else { -1 };
                let feature = [literal.feature.pattern.feature()];
                let times = |(product, weight): &(Vec<_>, i64)| {
                    ([&product[..], &feature].concat(), sign * weight)
                };
                let with = products.iter().map(times).collect_vec();
                products.retain(|_| !literal.occurs);
                products.extend(with);
            }
            products
        });
        let unit = RBig::from(unit as i64);
        let terms = multiplied
            .map(|(product, weight)| (hyperplane::Term::all(product), RBig::from(weight) / &unit));
        Hyperplane::new(alphabet.clone(), terms)
    }

    /// A hyperplane with the rule's language. Conjunctions of subsequences are written out as
    /// subsequences by the layered construction, unless that is too long.
    pub fn hyperplane(&self, alphabet: &Alphabet, context: &Context) -> Result<Hyperplane, Error> {
        let is_layered = !self.is_linear() && self.is_over_subsequences();
        if let Some(formula) = self.formula(alphabet, MAX_LITERALS).filter(|_| is_layered) {
            let context =
                (context.quiet().with_budget(MAX_LAYER_STEPS)).with_max_states(MAX_STATES);
            let layers = (formula.to_dfa(&context)).and_then(|dfa| layered(&dfa, &context));
            match layers.map(|layers| layers.hyperplane()) {
                Ok(plane) if plane.terms().len() <= MAX_WEIGHTS => return Ok(plane),
                Err(error) if !error.is_limit() => return Err(error),
                _ => {}
            }
        }
        Ok(self.products(alphabet, 1.0))
    }
}
