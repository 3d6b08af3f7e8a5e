//! Textbook regular expressions, rewritten in the `regex` crate's syntax.

use std::fmt::Write;

use crate::{Alphabet, Error};

/// The pattern, and its alphabet: the given one, else the letters that appear.
pub(super) fn translate(
    text: &str,
    alphabet: Option<&Alphabet>,
) -> Result<(String, Alphabet), Error> {
    let mut pattern = String::new();
    let mut letters = Vec::new();
    let mut open_brackets = Vec::new();
    let mut after_operand = false;
    let mut last_span = 0..0;
    let mut characters = text.char_indices();
    while let Some((start, character)) = characters.next() {
        let span = start..start + character.len_utf8();
        let fault = |cause: &str| Error::at(span.clone(), cause);
        let (piece, needs_operand, is_operand) = match character {
            _ if character.is_whitespace() => continue,
            '+' | '∪' | '|' => ("|", true, false),
            '·' | '∘' | '⋅' => ("", true, false),
            '*' | '∗' => ("{0,}", true, true),
            '⁺' => ("{1,}", true, true),
            'ε' | 'ϵ' => ("(?:)", false, true),
            '∅' => (r"[^\s\S]", false, true),
            'Σ' | '∑' => ("(?s:.)", false, true),
            '(' => {
                open_brackets.push(span.clone());
                ("(?:", false, false)
            }
            ')' => {
                open_brackets
                    .pop()
                    .ok_or_else(|| fault("this bracket closes nothing"))?;
                (")", true, true)
            }
            '.' | '?' | '[' | ']' | '{' | '}' | '^' | ',' | '∩' | '&' | '!' => {
                let help = format!(
                    "for the regex crate's syntax use re:, and for the letter write \\{character}"
                );
                return Err(fault(&format!(
                    "{character:?} has no meaning in a textbook expression"
                ))
                .with_help(help));
            }
            'λ' | 'Λ' if alphabet.is_none() => {
                return Err(fault("this may be the empty word or a letter")
                    .with_help("write ε, or name the letters with --alphabet"));
            }
            _ => {
                let letter = match character {
                    '\\' => {
                        characters
                            .next()
                            .ok_or_else(|| fault("a letter must follow the backslash"))?
                            .1
                    }
                    letter => letter,
                };
                if let Some(alphabet) = alphabet {
                    alphabet.require(&letter.to_string(), span.clone())?;
                }
                letters.push(letter.to_string());
                write!(pattern, r"\x{{{:X}}}", u32::from(letter)).expect("a string takes any text");
                ("", false, true)
            }
        };
        if needs_operand && !after_operand {
            return Err(missing_operand(span, "before"));
        }
        pattern.push_str(piece);
        (after_operand, last_span) = (is_operand, span);
    }
    if let Some(span) = open_brackets.pop() {
        return Err(Error::at(span, "this bracket is never closed"));
    }
    if !after_operand {
        return Err(missing_operand(last_span, "after"));
    }
    Ok((
        pattern,
        alphabet.cloned().unwrap_or_else(|| Alphabet::new(letters)),
    ))
}

fn missing_operand(span: std::ops::Range<usize>, side: &str) -> Error {
    Error::at(span, format!("an expression is missing {side} this"))
        .with_help("in tre:, + is union and the empty word is ε")
}
