//! What a LANG argument is, before it is parsed.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

/// The syntax (`re`, `tre` or `pt`) and the text of an expression; `None` for a file's name.
pub fn expression(argument: &str) -> Option<(&str, &str)> {
    argument
        .split_once(':')
        .filter(|(syntax, _)| ["re", "tre", "pt"].contains(syntax))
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
