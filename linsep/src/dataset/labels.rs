//! Labels, and whether those of a file are Boolean or class names.

use std::ops::Range;

use itertools::Itertools;
use linsep_base::{cite, nfc};

use super::text::is_among;
use super::words::Names;
use super::{DatasetOptions, columns};
use crate::{Error, Input, Message, Result, Setting, message};

/// The labels of a [`Dataset`](crate::Dataset), by position. An inner `None` is an unknown label.
///
/// ```
/// let labels = linsep::Labels::from_names(["noun", "adverb", "noun"]);
/// assert_eq!((labels.name(1), labels.truth(1)), (Some("adverb"), None));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Labels {
    /// No example has a label.
    None,
    /// Whether each example is in the language.
    Boolean(Vec<Option<bool>>),
    /// Each example is in one class.
    Classes {
        /// The names of the classes: integers by their value, then the others by code point.
        names: Vec<String>,
        /// For each example, the position of its class in `names`.
        of: Vec<Option<u32>>,
    },
}

impl Labels {
    /// Boolean labels. O(n).
    pub fn from_bools(labels: impl IntoIterator<Item = bool>) -> Self {
        Self::Boolean(labels.into_iter().map(Some).collect())
    }

    /// Class names, whatever they spell. O(total length + k log k) for k classes.
    pub fn from_names(labels: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut names = Names::default();
        let codes = labels.into_iter().map(|name| names.number(name.as_ref()));
        let codes = codes.collect_vec();
        Self::classes(names.iter().map(Some)).select(&codes)
    }

    /// The label of an example, if it is Boolean and known. O(1).
    pub fn truth(&self, index: usize) -> Option<bool> {
        match self {
            Self::Boolean(truths) => truths[index],
            _ => None,
        }
    }

    /// The label of an example if it is known: `TRUE`, `FALSE` or a class name. O(1).
    pub fn name(&self, index: usize) -> Option<&str> {
        match self {
            Self::Classes { names, of } => Some(&names[of[index]? as usize]),
            _ => Some(["FALSE", "TRUE"][usize::from(self.truth(index)?)]),
        }
    }

    fn classes<'a>(distinct: impl Iterator<Item = Option<&'a str>> + Clone) -> Self {
        let key = |name: &&'a str| (name.parse::<i64>().unwrap_or(i64::MAX), *name);
        let names = distinct.clone().flatten().sorted_by_key(key).collect_vec();
        let position = |name| Some(names.binary_search_by_key(&key(&name?), key).ok()? as u32);
        Self::Classes {
            of: distinct.map(position).collect(),
            names: names.iter().map(|&name| name.into()).collect(),
        }
    }

    /// The labels at these positions.
    pub(super) fn select(&self, positions: &[u32]) -> Self {
        let positions = positions.iter().map(|&position| position as usize);
        match self {
            Self::None => Self::None,
            Self::Boolean(truths) => Self::Boolean(positions.map(|at| truths[at]).collect()),
            Self::Classes { names, of } => Self::Classes {
                names: names.clone(),
                of: positions.map(|at| of[at]).collect(),
            },
        }
    }

    /// How many there are, unless a class has no name.
    pub(super) fn checked_len(&self) -> Result<Option<usize>> {
        Ok(match self {
            Self::None => None,
            Self::Boolean(truths) => Some(truths.len()),
            Self::Classes { names, of } if of.iter().max() >= Some(&Some(names.len() as u32)) => {
                return Err(Error::new("a label is of a class that has no name"));
            }
            Self::Classes { of, .. } => Some(of.len()),
        })
    }
}

/// With the words that spreadsheets in other languages write for TRUE.
#[rustfmt::skip]
const POSITIVE: &[&str] = &[
    "true", "1", "+1", "+",  "yes", "y", "t", "pos", "positive", "accept", "accepted",
    "in", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar",
];

#[rustfmt::skip]
const NEGATIVE: &[&str] = &[
    "false", "0", "-1", "−1", "-", "−",  "no", "n", "f", "neg", "negative",
    "reject", "rejected", "out", "falsch", "faux", "falso", "onwaar",
];

fn number(cell: &str) -> Option<f64> {
    let is_short = cell.len() <= 32;
    let number = is_short.then(|| cell.replace(',', ".").replace('−', "-").parse::<f64>());
    number?.ok().filter(|number| number.is_finite())
}

/// What a Boolean label says.
pub(super) fn truth(cell: &str) -> Option<bool> {
    match cell {
        _ if is_among(cell, POSITIVE) => Some(true),
        _ if is_among(cell, NEGATIVE) => Some(false),
        // `1.0` and `1.0e+00` are labels, but `01` is a word.
        _ if !cell.contains(['.', ',', '+']) => None,
        _ => (number(cell).filter(|&value| value.abs() == 1.0 || value == 0.0))
            .map(|value| value == 1.0),
    }
}

/// Whether a cell is a Boolean label, or the unknown one.
pub(super) fn is_boolean(cell: &str) -> bool {
    cell == "?" || truth(cell).is_some()
}

/// Whether a cell is a Boolean label, and unlike `1`, `+` or `y` hardly ever a word or a class.
pub(super) fn is_boolean_word(cell: &str) -> bool {
    cell.len() > 1 && cell.starts_with(char::is_alphabetic) && truth(cell).is_some()
}

pub(super) fn is_true_or_false(cell: &str) -> bool {
    is_among(cell, &["true", "false"])
}

/// The labels as the files spell them. The empty one stands for a missing label.
#[derive(Default)]
pub(super) struct LabelCounts<'a> {
    pub names: Names,
    seen: Vec<Seen<'a>>,
}

pub(super) struct Seen<'a> {
    pub count: usize,
    /// Where it first stands.
    pub input: &'a Input,
    pub span: Range<usize>,
    pub may_be_header: bool,
}

impl<'a> LabelCounts<'a> {
    /// Counts a label, and gives its position in what [`LabelCounts::meanings`] returns.
    pub fn add(&mut self, label: &str, first: impl FnOnce() -> Seen<'a>) -> u32 {
        let code = self.names.number(&nfc(label));
        match self.seen.get_mut(code as usize) {
            Some(seen) => seen.count += 1,
            None => self.seen.push(first()),
        }
        code
    }

    /// What each spelling means.
    pub fn meanings(&self, options: &DatasetOptions) -> Result<Labels> {
        let all = self.names.iter().zip(&self.seen);
        let known = all.clone().filter(|(name, _)| is_known(name));
        let (boolean, others): (Vec<_>, Vec<_>) = known.partition(|(name, _)| is_boolean(name));
        if boolean.is_empty() && others.is_empty() {
            return Ok(Labels::None);
        }
        let refuse = |found: Option<Spelt>, cause: &str, help: Message| {
            let Some((name, seen)) = found else {
                return Ok(());
            };
            let error = Error::at(seen.span.clone(), cause.replace("{}", &cite(name)));
            Err(seen.input.error(error.with_help(help)))
        };
        let help = r##"label all examples or none (? is unknown), and start a title with "# ""##;
        let missing = all.clone().find(|(name, _)| name.is_empty());
        refuse(missing, "this example has no label", help.into())?;

        let has = |value| boolean.iter().any(|(name, _)| number(name) == Some(value));
        let are_classes = options.class_names || !others.is_empty() || has(0.0) && has(-1.0);
        let stray = stray(&boolean, &others, options).filter(|_| !options.class_names);
        let may_be_header = |&(name, seen): &Spelt| {
            // As in `Wort,accepted` above labels that are 1 and 0.
            let differs = |other| truth(other) == truth(name) && !is_among(other, &[name]);
            let is_odd = is_boolean_word(name) && !is_true_or_false(name);
            let is_class = are_classes && stray.is_none_or(|stray| stray.0 == name);
            let is_alone = seen.may_be_header && seen.count == 1 && is_known(name);
            is_alone && (is_class || is_odd && self.names.iter().any(differs))
        };
        let cause = "only the first row has the label {}: it may be a header";
        let help = message!["correct it, or name the columns with ", columns::settings()];
        refuse(all.clone().find(may_be_header), cause, help)?;

        let help = "correct it, or for class names that repeat give ";
        let help = || message![help, Setting::LabelColumn];
        refuse(stray, "the label {} stands among Boolean ones", help())?;
        let is_word = |(name, _): &Spelt| name.len() > 2 && options.label_column.is_none();
        let loose = |(name, _): &Spelt| name.trim_end_matches('.').to_lowercase();
        let mut twins = others.into_iter().filter(is_word).duplicates_by(loose);
        refuse(twins.next(), "the class {} is spelt in two ways", help())?;
        Ok(match are_classes {
            true => Labels::classes(self.names.iter().map(|name| is_known(name).then_some(name))),
            false => Labels::Boolean(self.names.iter().map(truth).collect()),
        })
    }
}

pub(super) fn is_known(label: &str) -> bool {
    !matches!(label, "" | "?")
}

type Spelt<'a> = (&'a str, &'a Seen<'a>);

/// A label that is more likely a slip among Boolean ones than the name of a class.
fn stray<'a>(
    boolean: &[Spelt],
    others: &[Spelt<'a>],
    options: &DatasetOptions,
) -> Option<Spelt<'a>> {
    let numbers_are_classes = others.iter().any(|(name, _)| number(name).is_some());
    // Integers and single letters are as often class names.
    let is_plainly_boolean = |name: &str| match number(name) {
        Some(_) => !numbers_are_classes,
        None => name.len() > 1 || !name.starts_with(char::is_alphabetic),
    };
    let plain = boolean.iter().filter(|(name, _)| is_plainly_boolean(name));
    let sides = plain.map(|(name, _)| truth(name)).unique().count();
    // One such word among several classes is chance: the tag `IN`, or the language `no`.
    let is_mixed = sides == 2 || sides == 1 && others.len() == 1;
    let is_class = |(name, seen): &Spelt| {
        is_among(name, &["neutral", "neu"]) || options.label_column.is_some() && seen.count > 1
    };
    (others.iter().copied()).find(|other| is_mixed && !is_class(other))
}
