//! A rule with integer weights as a Boolean formula, and as a hyperplane.

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_automata::{Alphabet, Context, Error, Formula, Word};

use super::rule::{Literal, Rule, Term};
use crate::Hyperplane;
use crate::hyperplane::layered;

/// Limits on writing out a rule with conjunctions; past them it is not short.
const MAX_LITERALS: usize = 400;
const MAX_STATES: usize = 50_000;
const MAX_STEPS: u64 = 150_000_000;
const MAX_WORDS: usize = 5_000;

#[derive(Clone, PartialEq)]
enum Expression {
    Literal(Word, bool),
    /// A conjunction if the flag is set, else a disjunction. Either may be empty.
    Join(bool, Vec<Expression>),
}

impl Expression {
    fn constant(value: bool) -> Self {
        Self::Join(value, Vec::new())
    }

    fn join(all: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Self::Join(inner, parts) if inner == all => flat.extend(parts),
                part if part == Self::constant(!all) => return part,
                part => flat.push(part),
            }
        }
        match <[Self; 1]>::try_from(flat) {
            Ok([only]) => only,
            Err(flat) => Self::Join(all, flat),
        }
    }

    /// That `term` does the score more good than harm.
    fn helps(term: &Term) -> Self {
        let wanted = term.weight > 0.0;
        let literal = |one: &Literal| Self::Literal(one.feature.word.clone(), one.occurs == wanted);
        Self::join(wanted, term.literals.iter().map(literal))
    }

    /// That `least` and the sizes of the weights of the terms that help add up to more than zero.
    fn threshold(least: f64, terms: &[&Term], room: &mut usize) -> Option<Self> {
        let most = least + terms.iter().map(|term| term.weight.abs()).sum::<f64>();
        if least > 0.0 || most <= 0.0 {
            return Some(Self::constant(least > 0.0));
        }
        *room = room.checked_sub(terms[0].literals.len())?;
        let with = Self::threshold(least + terms[0].weight.abs(), &terms[1..], room)?;
        let without = Self::threshold(least, &terms[1..], room)?;
        if with == without {
            return Some(with);
        }
        let with = Self::join(true, [Self::helps(terms[0]), with]);
        Some(Self::join(false, [with, without]))
    }

    fn text(&self, alphabet: &Alphabet) -> String {
        let inner = |part: &Self| match part {
            Self::Literal(..) => part.text(alphabet),
            Self::Join(..) => format!("({})", part.text(alphabet)),
        };
        match self {
            Self::Literal(word, true) => Formula::atom(alphabet, word),
            Self::Literal(word, false) => format!("!{}", Formula::atom(alphabet, word)),
            Self::Join(all, parts) if parts.is_empty() => if *all { "ε" } else { "!ε" }.into(),
            Self::Join(all, parts) => {
                parts
                    .iter()
                    .map(inner)
                    .join(if *all { " & " } else { " | " })
            }
        }
    }
}

impl Rule {
    /// The rule in the syntax of [`Formula`], unless that takes more than `literals` literals.
    pub fn formula(&self, alphabet: &Alphabet, mut literals: usize) -> Option<String> {
        let order = |term: &&Term| {
            let word = &term.literals[0].feature.word;
            (-term.weight.abs() as i64, word.len(), word.clone())
        };
        let terms = self.terms[1..].iter().sorted_by_key(order).collect_vec();
        let harm: f64 = terms.iter().map(|term| term.weight.min(0.0)).sum();
        let expression = Expression::threshold(self.terms[0].weight + harm, &terms, &mut literals)?;
        Some(expression.text(alphabet))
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
        let Some(text) = self.formula(alphabet, MAX_LITERALS) else {
            return Ok(None);
        };
        let formula = Formula::parse_over(&text, Some(alphabet), alphabet.spelling())?;
        let context = (context.quiet().with_budget(MAX_STEPS)).with_max_states(MAX_STATES);
        let layers = (formula.to_dfa(&context)).and_then(|dfa| Ok(layered(&dfa, &context)?));
        match layers {
            Ok(layers) => {
                Ok(Some(layers.hyperplane()).filter(|plane| plane.terms().len() <= MAX_WORDS))
            }
            Err(error) if error.is_limit() => Ok(None),
            Err(error) => Err(error),
        }
    }
}
