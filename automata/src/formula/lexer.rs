//! A formula's text as words, connectives and brackets.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use linsep_base::{Piece, Result, Setting, message, scan};

use super::Connective;
use crate::{Alphabet, Error, Spelling};

/// The last three are operators in other notations, so that reading them as letters would mislead.
const OPERATORS: &str = "!¬&∧^⊕|∨()ε*+~";

/// A letter and where it stands.
#[derive(Clone, Debug)]
pub(super) struct Typed<'a> {
    pub(super) name: Cow<'a, str>,
    pub(super) span: Range<usize>,
    is_bare: bool,
}

pub(super) enum Token<'a> {
    Word(Vec<Typed<'a>>),
    Not,
    Join(Connective),
    Open,
    Close,
}

pub(super) fn tokens<'a>(
    text: &'a str,
    alphabet: Option<&Alphabet>,
    spelling: Spelling,
) -> Result<Vec<(Token<'a>, Range<usize>)>> {
    let mut tokens = Vec::new();
    for (piece, span) in scan(text, OPERATORS, spelling, alphabet)? {
        let letter = |name, is_bare| {
            let span = span.clone();
            Token::Word(vec![Typed {
                name,
                span,
                is_bare,
            }])
        };
        let token = match piece {
            Piece::Bare(name) => letter(name.into(), true),
            Piece::Quoted(name) => letter(name, false),
            Piece::Operator('ε') => letter("".into(), false),
            Piece::Operator(sign) => operator(sign, &span)?,
        };
        match (tokens.last_mut(), token) {
            (Some((Token::Word(word), _)), Token::Word(more)) => word.extend(more),
            (_, token) => tokens.push((token, span)),
        }
    }
    for (token, _) in &mut tokens {
        if let Token::Word(word) = token {
            if spelling == Spelling::Graphemes {
                refuse_two_words(word)?;
            }
            word.retain(|letter| !letter.name.is_empty());
        }
    }
    Ok(tokens)
}

fn operator(sign: char, span: &Range<usize>) -> Result<Token<'static>> {
    Ok(match sign {
        '!' | '¬' => Token::Not,
        '&' | '∧' => Token::Join(Connective::And),
        '^' | '⊕' => Token::Join(Connective::Xor),
        '|' | '∨' => Token::Join(Connective::Or),
        '(' => Token::Open,
        ')' => Token::Close,
        _ => {
            let cause = format!("\"{sign}\" has no meaning in a formula");
            let help = "the connectives are !, &, ^ and |; to use this as a letter, put it in double quotes";
            return Err(Error::at(span.clone(), cause).with_help(help));
        }
    })
}

/// Spaces may part single letters, but `ab ba` is a slip.
fn refuse_two_words(word: &[Typed]) -> Result<()> {
    let runs = word.chunk_by(|x, y| x.is_bare && y.is_bare && x.span.end == y.span.start);
    for (before, run) in runs.tuple_windows() {
        if before[0].is_bare && run[0].is_bare && before.len() + run.len() > 2 {
            let span = run[0].span.start..run[run.len() - 1].span.end;
            let help = "put &, ^ or | between words; a letter of several characters needs double quotes, or ";
            let error = Error::at(span, "a connective is missing before this word");
            return Err(error.with_help(message![help, Setting::Tokens.on()]));
        }
    }
    Ok(())
}
