//! Tokens to postfix order, by the shunting-yard algorithm, which takes any depth of brackets.

use std::ops::Range;

use super::lexer::{Spelt, Token};
use super::{Connective, Step};
use crate::Error;

type Steps<'a> = Vec<Step<Spelt<'a>>>;

enum Waiting {
    Bracket(Range<usize>),
    Not,
    Join(Connective),
}

pub(super) fn postfix(
    tokens: Vec<(Token<'_>, Range<usize>)>,
    end: usize,
) -> Result<Steps<'_>, Error> {
    let missing_word = |span| {
        Error::at(span, "a word is missing here")
            .with_help("write a word such as ab, or ε, which is always true")
    };
    let (mut steps, mut waiting) = (Vec::new(), Vec::new());
    let mut after_operand = false;
    for (token, span) in tokens {
        match (&token, after_operand) {
            (Token::Join(_) | Token::Close, false) => return Err(missing_word(span)),
            (Token::Atom(_) | Token::Not | Token::Open, true) => {
                return Err(Error::at(span, "a connective is missing before this")
                    .with_help("write &, ^ or |"));
            }
            _ => after_operand = matches!(token, Token::Atom(_) | Token::Close),
        }
        match token {
            Token::Atom(atom) => steps.push(Step::Has(atom)),
            Token::Not => waiting.push(Waiting::Not),
            Token::Open => waiting.push(Waiting::Bracket(span)),
            Token::Join(connective) => {
                release(connective, &mut waiting, &mut steps);
                waiting.push(Waiting::Join(connective));
            }
            Token::Close => {
                release(Connective::Or, &mut waiting, &mut steps);
                waiting
                    .pop()
                    .ok_or_else(|| Error::at(span, "this bracket closes nothing"))?;
            }
        }
    }
    if !after_operand {
        return Err(missing_word(end..end));
    }
    release(Connective::Or, &mut waiting, &mut steps);
    match waiting.pop() {
        Some(Waiting::Bracket(span)) => Err(Error::at(span, "this bracket is never closed")),
        _ => Ok(steps),
    }
}

/// Emits the waiting operators, back to the last bracket, that bind at least as tightly as `next`.
fn release(next: Connective, waiting: &mut Vec<Waiting>, steps: &mut Steps) {
    loop {
        steps.push(match waiting.last() {
            Some(Waiting::Not) => Step::Not,
            Some(&Waiting::Join(connective)) if connective >= next => Step::Join(connective),
            _ => return,
        });
        waiting.pop();
    }
}
