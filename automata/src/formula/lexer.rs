//! A formula's text as words, connectives and brackets.

use std::borrow::Cow;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::Connective;
use crate::{Error, Spelling};

/// A letter and where it stands.
#[derive(Clone, Debug)]
pub(super) struct Typed<'a> {
    pub(super) name: Cow<'a, str>,
    pub(super) span: Range<usize>,
}

pub(super) enum Token<'a> {
    Word(Vec<Typed<'a>>),
    Not,
    Join(Connective),
    Open,
    Close,
}

/// Signs that are operators in other notations, so that reading them as letters would mislead.
const FOREIGN_OPERATORS: [char; 3] = ['*', '+', '~'];

fn operator(character: char) -> Option<Token<'static>> {
    Some(match character {
        '!' | '¬' => Token::Not,
        '&' | '∧' => Token::Join(Connective::And),
        '^' | '⊕' => Token::Join(Connective::Xor),
        '|' | '∨' => Token::Join(Connective::Or),
        '(' => Token::Open,
        ')' => Token::Close,
        _ => return None,
    })
}

pub(super) fn needs_quotes(character: char) -> bool {
    character.is_whitespace()
        || character.is_control()
        || character == '"'
        || FOREIGN_OPERATORS.contains(&character)
        || operator(character).is_some()
}

pub(super) fn tokens(
    text: &str,
    spelling: Spelling,
) -> Result<Vec<(Token<'_>, Range<usize>)>, Error> {
    let mut tokens = Vec::new();
    // The letters of the unquoted run just before, in the same word.
    let mut previous_run = 0;
    let mut start = 0;
    while let Some(character) = text[start..].chars().next() {
        let mut span = start..start + character.len_utf8();
        if let Some(token) = operator(character) {
            tokens.push((token, span.clone()));
            previous_run = 0;
        } else if !character.is_whitespace() {
            let letters = if character == '"' {
                quoted_letter(text, &mut span)?
            } else {
                unquoted_run(text, &mut span, spelling)?
            };
            let run = if character == '"' { 0 } else { letters.len() };
            if previous_run.min(run) > 0 && previous_run.max(run) > 1 {
                let help = "put &, ^ or | between words; a letter of several characters needs double quotes, or --tokens";
                return Err(
                    Error::at(span, "a connective is missing before this word").with_help(help)
                );
            }
            previous_run = run;
            match tokens.last_mut() {
                Some((Token::Word(word), _)) => word.extend(letters),
                _ => tokens.push((Token::Word(letters), span.clone())),
            }
        }
        start = span.end;
    }
    Ok(tokens)
}

/// Reads the string that `span` opens, and widens `span` to it.
fn quoted_letter<'a>(text: &'a str, span: &mut Range<usize>) -> Result<Vec<Typed<'a>>, Error> {
    let mut strings = serde_json::Deserializer::from_str(&text[span.start..]).into_iter::<String>();
    let Some(Ok(name)) = strings.next() else {
        return Err(Error::at(
            span.clone(),
            "this quoted letter is not closed, or has a bad escape",
        )
        .with_help(r#"inside quotes write \" and \\"#));
    };
    span.end = span.start + strings.byte_offset();
    if name.is_empty() {
        return Err(
            Error::at(span.clone(), "a letter cannot be empty").with_help("the empty word is ε")
        );
    }
    Ok(vec![Typed {
        name: name.into(),
        span: span.clone(),
    }])
}

/// Reads the letters from the start of `span` to the next sign or space, and widens `span` to them.
fn unquoted_run<'a>(
    text: &'a str,
    span: &mut Range<usize>,
    spelling: Spelling,
) -> Result<Vec<Typed<'a>>, Error> {
    let run = text[span.start..]
        .split(needs_quotes)
        .next()
        .unwrap_or_default();
    if run.is_empty() {
        let help =
            "the connectives are !, &, ^ and |; to use this as a letter, put it in double quotes";
        return Err(Error::at(
            span.clone(),
            format!("{:?} has no meaning in a formula", &text[span.clone()]),
        )
        .with_help(help));
    }
    span.end = span.start + run.len();
    let pieces = match spelling {
        Spelling::Graphemes => run.grapheme_indices(true).collect(),
        Spelling::Tokens => vec![(0, run)],
    };
    let typed = |(offset, name): (usize, &'a str)| Typed {
        name: name.into(),
        span: span.start + offset..span.start + offset + name.len(),
    };
    Ok(pieces
        .into_iter()
        .filter(|&(_, name)| name != "ε")
        .map(typed)
        .collect())
}
