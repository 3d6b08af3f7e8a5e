//! What a LANG argument is, before it is parsed.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::de::IgnoredAny;

use crate::{Alphabet, Error, Input, Result, Spelling};

/// The three kinds of expression, by their prefixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
pub enum ExpressionSyntax {
    #[strum(serialize = "re")]
    Regex,
    #[strum(serialize = "tre")]
    Textbook,
    #[strum(serialize = "pt")]
    Formula,
}

/// The syntax and the text of an expression; `None` for a file's name.
pub fn split_prefix(argument: &str) -> Option<(ExpressionSyntax, &str)> {
    let (prefix, text) = argument.split_once(':')?;
    Some((prefix.parse().ok()?, text))
}

/// An expression in its argument or its file.
#[derive(Debug)]
pub struct Expression {
    pub syntax: ExpressionSyntax,
    /// What follows the prefix. Comments are overwritten with spaces, so that places stay right.
    pub text: String,
    pub input: Input,
    /// The byte of the input at which `text` starts.
    offset: usize,
}

impl Expression {
    /// The expression that `argument` is, if it is one. Messages call it `name`.
    pub fn of_argument(name: &str, argument: &str) -> Option<Self> {
        let (syntax, text) = split_prefix(argument)?;
        Some(Self {
            syntax,
            text: text.into(),
            input: Input::new(name, text),
            offset: 0,
        })
    }

    /// The expression that a file holds after any lines of comment, if it holds one.
    pub fn of_file(
        input: &Input,
        alphabet: Option<&Alphabet>,
        spelling: Spelling,
    ) -> Result<Option<Self>> {
        let mut rest = input.text.trim_start();
        while rest.starts_with('#') {
            rest = rest[line_length(rest)..].trim_start();
        }
        let Some((syntax, text)) = split_prefix(rest) else {
            return Ok(None);
        };
        let mut expression = Self {
            syntax,
            text: text.into(),
            input: input.clone(),
            offset: input.text.len() - text.len(),
        };
        let is_letter = |name| alphabet.is_some_and(|all| all.letter(name).is_some());
        let comments = match is_letter("#") {
            true => Vec::new(),
            false => expression.comments(),
        };
        let first_line = line_length(text);
        let has_remark = comments.first().is_some_and(|one| one.start < first_line);
        // Only here is a `#` between spaces a letter without being listed.
        let may_be_letter =
            syntax == ExpressionSyntax::Regex && spelling == Spelling::Tokens && alphabet.is_none();
        expression.blank_out(&comments, may_be_letter)?;
        expression.trim_end(if is_letter(" ") && !has_remark {
            first_line
        } else {
            0
        });
        Ok(Some(expression))
    }

    fn blank_out(&mut self, comments: &[Range<usize>], may_be_letter: bool) -> Result<()> {
        let mut blanked = String::with_capacity(self.text.len());
        for comment in comments {
            blanked += &self.text[blanked.len()..comment.start];
            if may_be_letter
                && !blanked
                    .trim_end_matches([' ', '\t'])
                    .ends_with(['\n', '\r'])
            {
                let place = comment.start..comment.start + 1;
                let error = Error::at(place, "this may be a letter or start a comment");
                let help = r"write the letter as \#, or give the comment a line of its own";
                return Err(self.error(error.with_help(help)));
            }
            blanked += &" ".repeat(comment.len());
        }
        blanked += &self.text[blanked.len()..];
        self.text = blanked;
        Ok(())
    }

    /// A comment runs from a `#` with white space on both sides to the end of its line.
    fn comments(&self) -> Vec<Range<usize>> {
        let mut comments: Vec<Range<usize>> = Vec::new();
        let (mut is_quoted, mut is_escaped, mut follows_space) = (false, false, false);
        for (place, character) in self.text.char_indices() {
            if comments.last().is_some_and(|last| last.contains(&place)) {
                continue;
            }
            let rest = &self.text[place..];
            match character {
                _ if is_escaped => {}
                '"' if self.syntax != ExpressionSyntax::Regex => is_quoted = !is_quoted,
                '#' if follows_space && !is_quoted => {
                    let next = rest.trim_start_matches('#').chars().next();
                    if next.is_none_or(char::is_whitespace) {
                        comments.push(place..place + line_length(rest));
                    }
                }
                _ => {}
            }
            follows_space = character.is_whitespace() && !is_escaped;
            is_escaped = character == '\\' && !is_escaped;
        }
        comments
    }

    /// Drops the white space at the end, but neither an escaped space nor the first `kept` bytes.
    fn trim_end(&mut self, kept: usize) {
        let mut end = self.text.trim_end().len();
        let backslashes = end - self.text[..end].trim_end_matches('\\').len();
        if backslashes % 2 == 1 {
            end = self.text.ceil_char_boundary(end + 1);
        }
        self.text.truncate(end.max(kept));
    }

    /// The expression with its prefix.
    pub fn whole(&self) -> String {
        format!("{}:{}", self.syntax, self.text)
    }

    /// `error`, whose span is in the expression, at its place in the input.
    pub fn error(&self, error: Error) -> Error {
        let shift = |span: Range<usize>| span.start + self.offset..span.end + self.offset;
        let span = error.span.clone().map(shift);
        self.input.error(error.with_span(span))
    }
}

fn line_length(text: &str) -> usize {
    text.find(['\n', '\r']).unwrap_or(text.len())
}

/// What a file holds, by its top-level keys if it is JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// An automaton, in any format.
    Automaton,
    /// Weights.
    Hyperplane,
    /// A learned model other than a hyperplane.
    Model,
}

impl FileKind {
    pub(super) fn of(text: &str) -> Self {
        // A model as this library writes it tells its kind in its second line, and may be long.
        if text.starts_with("{\"format_version\": ")
            && (text.lines().nth(1)).is_some_and(|line| line == " \"model\": \"svm\",")
        {
            return Self::Model;
        }
        // The search is far quicker than parsing a large automaton twice.
        let may_be_other = text.trim_start().starts_with('{')
            && ["\"model\"", "\"weights\""]
                .iter()
                .any(|key| text.contains(key));
        let keys =
            may_be_other.then(|| serde_json::from_str::<BTreeMap<String, IgnoredAny>>(text).ok());
        let keys = keys.flatten().unwrap_or_default();
        if keys.contains_key("transitions") {
            Self::Automaton
        } else if keys.contains_key("model") {
            Self::Model
        } else if keys.contains_key("weights") {
            Self::Hyperplane
        } else {
            Self::Automaton
        }
    }
}
