//! The parameters of the built-in kernels.

use std::ops::RangeInclusive;

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_base::{Error, Mention, Message, Result, Setting, message, quoted};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The parameters of a kernel, as given. [`KernelSpec::new`](crate::KernelSpec::new) checks them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Params {
    /// The length of every feature.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// The greatest length of a feature.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_length: Option<usize>,
    /// The masked places of a window.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gaps: Option<usize>,
    /// The most places where a window may differ from a feature.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mismatches: Option<usize>,
    /// The letters that features are made of; those of the inputs unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alphabet: Option<Vec<String>>,
    /// The decay λ; 1 unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "write_lambda", deserialize_with = "read_lambda")]
    pub lambda: Option<RBig>,
    /// The fewest levels of a pattern; 2 unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_levels: Option<usize>,
    /// The most levels of a pattern; unbounded unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_levels: Option<usize>,
    /// Whether to mark the ends of a word, or the root and leaves of a tree.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub mark: bool,
    /// Whether to add the value for the reverse complement of one word, for DNA or RNA.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub both_strands: bool,
}

impl Params {
    /// Each parameter that is given, with its value.
    pub fn given(&self) -> impl Iterator<Item = (Setting, Mention)> {
        let number = |setting: Setting, value: Option<usize>| Some((setting, setting.is(value?)));
        let switch = |setting: Setting, on: bool| on.then(|| (setting, setting.on()));
        let lambda = self.lambda.as_ref();
        let all = [
            number(Setting::Length, self.length),
            number(Setting::MaxLength, self.max_length),
            number(Setting::Gaps, self.gaps),
            number(Setting::Mismatches, self.mismatches),
            self.alphabet
                .as_deref()
                .map(|names| (Setting::Alphabet, Setting::Alphabet.is(listed(names)))),
            lambda.map(|lambda| (Setting::Lambda, Setting::Lambda.is(lambda))),
            number(Setting::MinLevels, self.min_levels),
            number(Setting::MaxLevels, self.max_levels),
            switch(Setting::Mark, self.mark),
            switch(Setting::BothStrands, self.both_strands),
        ];
        all.into_iter().flatten()
    }

    /// The length of a window, and the value of `setting`, which counts some of its places.
    pub(crate) fn window(
        &self,
        setting: Setting,
        places: Option<usize>,
    ) -> Result<(usize, usize), Message> {
        let length = positive(Setting::Length, self.length)?;
        match places {
            None => Err(setting.into()),
            Some(places) if places < length => Ok((length, places)),
            Some(_) => Err(message!["fewer ", setting, " than its ", Setting::Length]),
        }
    }

    /// The lengths of a kernel that takes one length, or all up to a bound.
    pub(crate) fn lengths(&self) -> Result<RangeInclusive<usize>, Message> {
        match (self.length, self.max_length) {
            (Some(_), None) => positive(Setting::Length, self.length).map(|length| length..=length),
            (None, Some(_)) => Ok(1..=positive(Setting::MaxLength, self.max_length)?),
            _ => Err(message![
                "either ",
                Setting::Length,
                " (exactly that length) or ",
                Setting::MaxLength,
                " (all lengths up to it)"
            ]),
        }
    }
}

/// Letters as an alphabet is typed.
fn listed(names: &[String]) -> String {
    let is_plain = |name: &str| name.chars().all(char::is_alphanumeric);
    let names = names.iter().map(|name| {
        if is_plain(name) {
            name.clone()
        } else {
            quoted(name)
        }
    });
    names.format(",").to_string()
}

/// A parameter that must be given, and not be 0.
pub(crate) fn positive(setting: Setting, value: Option<usize>) -> Result<usize, Message> {
    match value {
        None => Err(setting.into()),
        Some(0) => Err(message!["a ", setting, " of at least 1"]),
        Some(value) => Ok(value),
    }
}

/// Reads an integer, a fraction or a decimal, exactly. Quasi-linear in the digits.
///
/// ```
/// use linsep_kernels::parse_exact;
///
/// assert_eq!(parse_exact("0.4"), parse_exact("2/5"));
/// assert_eq!(parse_exact("25e-2"), parse_exact("1/4"));
/// ```
///
/// # Errors
/// If `text` is none of these.
pub fn parse_exact(text: &str) -> Result<RBig> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    match (decimal(above.trim()), decimal(below.trim())) {
        (Some(above), Some(below)) if !below.is_zero() => Ok(above / below),
        _ => {
            Err(Error::new(format!("{text:?} is not a number"))
                .with_help("write it as 2, 1/2 or 0.5"))
        }
    }
}

fn decimal(text: &str) -> Option<RBig> {
    // dashu reads more than decimals, such as an exponent after `@`, which would escape the bound.
    if text.contains(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c)) {
        return None;
    }
    // A 16-bit exponent keeps the power of ten small.
    let exponent = text
        .split_once(['e', 'E'])
        .map_or("0", |(_, exponent)| exponent);
    exponent.parse::<i16>().ok()?;
    RBig::from_str_decimal(text).ok()
}

fn write_lambda<S: Serializer>(lambda: &Option<RBig>, serializer: S) -> Result<S::Ok, S::Error> {
    lambda.as_ref().map(RBig::to_string).serialize(serializer)
}

fn read_lambda<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<RBig>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a number, or a fraction in a string")]
    enum Written {
        Text(String),
        Number(f64),
    }
    let text = Option::deserialize(deserializer)?.map(|written| match written {
        Written::Text(text) => text,
        Written::Number(number) => number.to_string(),
    });
    let lambda = text.as_deref().map(parse_exact).transpose();
    lambda.map_err(serde::de::Error::custom)
}
