//! What a LANG argument is, before it is parsed.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

/// The syntax (`re`, `tre` or `pt`) and the text of an expression; `None` for a file's name.
pub fn expression(argument: &str) -> Option<(&'static str, &str)> {
    let (prefix, text) = argument.split_once(':')?;
    Some((
        ["re", "tre", "pt"]
            .into_iter()
            .find(|&syntax| syntax == prefix)?,
        text,
    ))
}

/// An expression in its argument or its file.
#[derive(Debug)]
pub struct Expression {
    pub syntax: &'static str,
    pub input: crate::Input,
    pub span: std::ops::Range<usize>,
}

impl Expression {
    /// The expression with its prefix.
    pub fn whole(&self) -> String {
        format!("{}:{}", self.syntax, self.text())
    }

    pub fn text(&self) -> &str {
        &self.input.text[self.span.clone()]
    }

    /// `error`, whose span is in the expression, at its place in the input.
    pub fn error(&self, error: crate::Error) -> crate::Error {
        let shift =
            |span: std::ops::Range<usize>| span.start + self.span.start..span.end + self.span.start;
        let span = error.span.clone().map(shift);
        self.input.error(error.with_span(span))
    }
}

/// The syntax of a file that holds an expression, and the bytes of that expression.
pub fn expression_in(text: &str) -> Option<(&'static str, std::ops::Range<usize>)> {
    let (syntax, rest) = expression(text.trim_start())?;
    let start = text.len() - rest.len();
    Some((
        syntax,
        start..start + rest.trim_end_matches(['\r', '\n']).len(),
    ))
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
