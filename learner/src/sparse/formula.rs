//! A rule with integer weights as a Boolean formula, and as a hyperplane.

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_automata::{Alphabet, Context, Error, Formula};

use super::constants::{MAX_LAYER_STEPS, MAX_LITERALS, MAX_STATES, MAX_WEIGHTS};
use super::rule::{Literal, Rule, Term};
use crate::Hyperplane;
use crate::hyperplane::layered;

/// That `term` does the score more good than harm.
fn helps(alphabet: &Alphabet, term: &Term) -> Formula {
    let literal = |one: &Literal| {
        let atom = Formula::atom(alphabet, one.feature.word.clone());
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
    /// The rule in the syntax of [`Formula`], unless that takes more than `literals` literals.
    pub fn formula(&self, alphabet: &Alphabet, mut literals: usize) -> Option<Formula> {
        let order = |term: &&Term| {
            let word = &term.literals[0].feature.word;
            (-term.weight.abs() as i64, word.len(), word.clone())
        };
        let terms = self.terms[1..].iter().sorted_by_key(order).collect_vec();
        let harm: f64 = terms.iter().map(|term| term.weight.min(0.0)).sum();
        threshold(alphabet, self.terms[0].weight + harm, &terms, &mut literals)
    }

    /// A hyperplane with the rule's language, unless conjunctions make it too long.
    pub fn hyperplane(
        &self,
        alphabet: &Alphabet,
        context: &Context,
    ) -> Result<Option<Hyperplane>, Error> {
        if self.is_linear() {
            let weights = self.clone().tidied().terms.into_iter().map(|term| {
                let word = term.literals.first().map(|only| only.feature.word.clone());
                (word.unwrap_or_default(), RBig::from(term.weight as i64))
            });
            return Ok(Some(Hyperplane::new(alphabet.clone(), weights)));
        }
        let Some(formula) = self.formula(alphabet, MAX_LITERALS) else {
            return Ok(None);
        };
        let context = (context.quiet().with_budget(MAX_LAYER_STEPS)).with_max_states(MAX_STATES);
        let layers = (formula.to_dfa(&context)).and_then(|dfa| layered(&dfa, &context));
        match layers {
            Ok(layers) => {
                Ok(Some(layers.hyperplane()).filter(|plane| plane.terms().len() <= MAX_WEIGHTS))
            }
            Err(error) if error.is_limit() => Ok(None),
            Err(error) => Err(error),
        }
    }
}
