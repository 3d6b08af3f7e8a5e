//! What an edge's label means, which depends on who wrote the file.

use super::lexer::unquoted;
use super::parser::Graph;
use super::{FLEXFRINGE_DUMMY, OWN_NAME, is_numbered};
use crate::format::builder::Builder;
use crate::format::labels::{CommaRule, Conventions, TYPED_EPSILON, comma_parts};
use crate::format::{Automaton, Commas};
use crate::text::{cite, is_among};
use crate::{Error, State};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// AALpy, LearnLib, and this project's plain output: a label is one letter.
    Learner,
    /// The same, but a letter such as `<Esc>` comes without quotes.
    PySimpleAutomata,
    /// A letter, a space, and perhaps a count.
    FlexFringe,
    /// This project's drawings: letters between commas, escaped where they could be misread.
    Drawing,
    Typed,
}

const ONE_LETTER: Conventions<'_> = Conventions {
    commas: CommaRule::Usually(Commas::Literal),
    ..Conventions::PLAIN
};

#[rustfmt::skip]
const TYPED: Conventions<'_> = Conventions {
    epsilon: &[
        "ε", "ϵ", "ɛ", "<eps>", "@epsilon", r"\epsilon", r"\varepsilon", r"$\epsilon$", r"$\varepsilon$",
    ],
    doubtful: TYPED_EPSILON,
    commas: CommaRule::Usually(Commas::Choice),
};

impl Dialect {
    pub fn of(graph: &Graph<'_>, dummies: &[State]) -> Self {
        let names: Vec<_> = dummies
            .iter()
            .map(|&dummy| graph.builder.states.name(dummy))
            .collect();
        let has_dummy = |stem| names.iter().any(|name| is_numbered(name, stem));
        let mut starts = graph
            .builder
            .starts
            .iter()
            .map(|start| &graph.nodes[start.index()]);
        if names
            .iter()
            .any(|name| name != "__start" && is_numbered(name, "__start"))
        {
            Self::Learner
        } else if has_dummy("fake") && starts.clone().any(|start| start.is_root) {
            Self::PySimpleAutomata
        } else if has_dummy(FLEXFRINGE_DUMMY)
            && starts.any(|start| {
                start.label.contains("fin:") || graph.name == "DFA" && start.label.contains('#')
            })
        {
            Self::FlexFringe
        } else if unquoted(graph.name) == OWN_NAME {
            Self::Drawing
        } else {
            Self::Typed
        }
    }

    pub fn finish(self, mut builder: Builder<'_>) -> Result<Automaton, Error> {
        let options = builder.options;
        if matches!(self, Self::Learner | Self::PySimpleAutomata) && options.commas.is_none() {
            let looks_typed = |label: &&str| {
                *label == "\"ε\"" || *label == "ε" || comma_parts(&unquoted(label)).len() > 1
            };
            let label = builder.labels().map(|(label, _)| label).find(looks_typed);
            let note = label.filter(|_| options.epsilon.is_none()).map(|label| format!("the label {label} is read as one letter, as learning tools mean it; see --commas and --epsilon"));
            builder.notes.extend(note);
        }
        match self {
            Self::Learner => builder.finish_decoding(ONE_LETTER, |raw| Ok(vec![shown(raw, false)])),
            Self::PySimpleAutomata => builder.finish_decoding(ONE_LETTER, |raw| {
                Ok(vec![if raw.starts_with('<') {
                    raw.into()
                } else {
                    shown(raw, false)
                }])
            }),
            Self::FlexFringe => builder.finish_decoding(Conventions::PLAIN, flexfringe_letter),
            Self::Drawing => builder.finish_decoding(Conventions::PLAIN, |raw| {
                let letter = |part| {
                    if part == "ε" {
                        String::new()
                    } else {
                        unescaped(part, false)
                    }
                };
                let text = unquoted(raw);
                Ok(text
                    .split(',')
                    .map(|part| part.trim_matches(' '))
                    .map(letter)
                    .collect())
            }),
            Self::Typed if options.commas == Some(Commas::Literal) => {
                builder.finish_decoding(TYPED, |raw| Ok(vec![shown(raw, false)]))
            }
            Self::Typed => {
                let is_listed = |part: &str| {
                    options
                        .alphabet
                        .as_ref()
                        .is_some_and(|all| all.letter(part).is_some())
                };
                builder.finish_decoding(TYPED, |raw| typed_lines(raw, is_listed))
            }
        }
    }
}

/// The text that Graphviz shows for a label, with line breaks if `breaks_lines`.
pub(super) fn shown(raw: &str, breaks_lines: bool) -> String {
    let text = unquoted(raw);
    if !raw.starts_with('<') {
        return unescaped(&text, breaks_lines);
    }
    let without_tag = |piece: &'_ str| match piece.split_once('>') {
        Some((tag, rest)) if tag.to_ascii_lowercase().starts_with("br") => format!("\n{rest}"),
        Some((_, rest)) => rest.into(),
        None => piece.into(),
    };
    let plain: String = text.split('<').map(without_tag).collect();
    match plain.trim() {
        // `<eps>` and `<<eps>>` are meant as they stand.
        "" => text.into(),
        _ if is_among(raw, TYPED.epsilon) => raw.into(),
        plain => html_escape::decode_html_entities(plain).into(),
    }
}

fn unescaped(text: &str, breaks_lines: bool) -> String {
    let break_lines = |piece: &str| match piece {
        _ if !breaks_lines || piece.contains(r"\lambda") => piece.to_owned(),
        _ => piece
            .replace(r"\n", "\n")
            .replace(r"\l", "\n")
            .replace(r"\r", "\n"),
    };
    let pieces: Vec<_> = text.split(r"\\").map(break_lines).collect();
    html_escape::decode_html_entities(&pieces.join(r"\")).into()
}

fn flexfringe_letter(raw: &str) -> Result<Vec<String>, Error> {
    let text = unquoted(raw);
    match text.split_whitespace().next() {
        Some(letter) if !text.contains(" \\n") => Ok(vec![letter.into()]),
        _ => Err(Error::new(
            "this arc has a guard, which a finite automaton cannot hold",
        )),
    }
}

/// The lines of a typed label, each a further choice.
fn typed_lines(raw: &str, is_listed: impl Fn(&str) -> bool) -> Result<Vec<String>, Error> {
    let text = shown(raw, true);
    let lines: Vec<_> = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    let Some((last, others)) = lines.split_last() else {
        let error = Error::new("this label is blank");
        return Err(error.with_help(
            "write ε if the arc reads nothing, or keep a space as a letter with --commas literal",
        ));
    };
    let others = others.iter().map(|line| {
        line.strip_suffix(',')
            .filter(|rest| !rest.is_empty())
            .unwrap_or(line)
    });
    let lines: Vec<_> = others.chain([*last]).collect();
    let mut parts = lines.iter().flat_map(|line| comma_parts(line));
    if let Some(part) = parts.find(|part| is_shorthand(part) && !is_listed(part)) {
        let cause = format!(
            "the label {} may be one letter or stand for several",
            cite(part)
        );
        let help =
            "list the letters with commas between them, or keep it as one with --commas literal";
        return Err(Error::new(cause).with_help(help));
    }
    Ok(lines.into_iter().map(String::from).collect())
}

/// Whether a typed label looks like `a|b`, `a b`, `0-9`, `{a,b}`, `Σ`, `p & q` or `else`.
fn is_shorthand(part: &str) -> bool {
    let marks: Vec<char> = part.chars().filter(|c| !c.is_whitespace()).collect();
    let is_list_of_characters = |separator: &str| {
        let mut items = part.split(separator).map(str::trim);
        part.contains(separator) && items.all(|item| item.chars().count() == 1)
    };
    let is_range = matches!(marks[..], [low, '-' | '–', high] | [low, '.', '.', high] if low.is_alphanumeric() && low < high);
    let is_set = matches!(
        marks[..],
        ['[', _, _, .., ']'] | ['{', _, _, .., '}'] | ['Σ', ..] | [.., '…'] | [.., '.', '.', '.']
    );
    let is_union = part
        .split('|')
        .filter(|side| !side.trim().is_empty())
        .count()
        > 1;
    let is_guard = part.contains(" & ") || matches!(marks[..], ['~' | '¬', _, ..]);
    is_range
        || is_guard
        || is_set
        || is_union
        || [" ", "+", ";", " or "]
            .into_iter()
            .any(is_list_of_characters)
        || is_among(part, &["else", "otherwise", r"\Sigma"])
}
