//! Writing the hyperplane file.

use std::ops::Not;

use dashu_int::ops::UnsignedAbs;
use dashu_ratio::RBig;
use linsep_automata::{Alphabet, Feature, FeatureParts, Spelling};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Hyperplane, Term};
use crate::calibration::Calibration;

const MOST_DECIMALS: usize = 6;
/// The first version of the file that can hold a calibration.
const CALIBRATED_VERSION: u8 = 4;

#[derive(Default, Serialize)]
struct WrittenTerm<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    word: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    factors: Option<Vec<Vec<&'a str>>>,
    #[serde(skip_serializing_if = "Not::not")]
    start: bool,
    #[serde(skip_serializing_if = "Not::not")]
    end: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    times: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tier: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    all: Vec<Self>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<String>,
}

impl<'a> WrittenTerm<'a> {
    fn of_feature(feature: &Feature, alphabet: &'a Alphabet) -> Self {
        Self::of_parts(feature.parts(), alphabet)
    }

    fn of_parts(parts: FeatureParts, alphabet: &'a Alphabet) -> Self {
        let mut written = Self::default();
        match parts {
            FeatureParts::Subsequence(word) => written.word = Some(alphabet.spell(word)),
            FeatureParts::Factors { factors, anchors } => {
                written.factors = Some(factors.iter().map(|one| alphabet.spell(one)).collect());
                (written.start, written.end) = (anchors.start, anchors.end);
            }
            FeatureParts::Repeated { factor, times } => {
                written.factors = Some(vec![alphabet.spell(factor)]);
                written.times = Some(times);
            }
            FeatureParts::OnTier { tier, parts } => {
                written = Self::of_parts(*parts, alphabet);
                written.tier = Some(alphabet.spell(tier));
            }
        }
        written
    }

    fn of_term(term: &Term, alphabet: &'a Alphabet) -> Self {
        match term.features() {
            [only] => Self::of_feature(only, alphabet),
            several => Self {
                all: (several.iter().map(|one| Self::of_feature(one, alphabet))).collect(),
                ..Self::default()
            },
        }
    }
}

/// A weight as a short decimal if it is one, else as a fraction. O(1) for a small weight.
///
/// ```
/// use linsep_learner::hyperplane::decimal;
/// assert_eq!(decimal(&"-1/20".parse().unwrap()), "-0.05");
/// assert_eq!(decimal(&"1/3".parse().unwrap()), "1/3");
/// ```
pub fn decimal(weight: &RBig) -> String {
    let scaled = weight * RBig::from(10u32.pow(MOST_DECIMALS as u32));
    if weight.is_int() || !scaled.is_int() {
        return weight.to_string();
    }
    let digits = format!(
        "{:0>1$}",
        scaled.numerator().unsigned_abs().to_string(),
        MOST_DECIMALS + 1
    );
    let (whole, decimals) = digits.split_at(digits.len() - MOST_DECIMALS);
    let sign = if *weight < RBig::ZERO { "-" } else { "" };
    format!("{sign}{whole}.{}", decimals.trim_end_matches('0'))
}

impl Hyperplane {
    /// The first version of the file that can hold it.
    fn format_version(&self) -> u8 {
        let mut features = self.terms.iter().flat_map(|(term, _)| term.features());
        if self.rejects_other_letters() {
            3
        } else if self.is_over_subsequences() {
            1
        } else if features.all(|feature| feature.tier().is_none()) {
            2
        } else {
            3
        }
    }

    /// The file, with one weight on each line. Linear in its size.
    ///
    /// ```
    /// use linsep_learner::Hyperplane;
    /// let plane = Hyperplane::from_json(r#"{"weights": [{"word": ["a"], "weight": "1/2"}]}"#)?;
    /// assert_eq!(Hyperplane::from_json(&plane.to_json())?, plane);
    /// # Ok::<(), linsep_automata::Error>(())
    /// ```
    pub fn to_json(&self) -> String {
        self.to_json_with(None)
    }

    /// The same, with the calibration of a learned rule if there is one.
    pub fn to_json_with(&self, calibration: Option<&Calibration>) -> String {
        let file = WrittenFile(self, calibration);
        let line = serde_json::to_string(&file).expect("strings and lists always serialise");
        // Quotes inside a string are escaped, so these match only the bounds of terms.
        let lines = ["word", "factors", "all"].iter().fold(line, |lines, key| {
            lines.replace(
                &format!(r#""}},{{"{key}":"#),
                &format!("\"}},\n {{\"{key}\":"),
            )
        });
        lines.replacen(r#""weights":[{"#, "\"weights\":[\n {", 1) + "\n"
    }
}

/// The object of the hyperplane file.
impl Serialize for Hyperplane {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        WrittenFile(self, None).serialize(serializer)
    }
}

struct WrittenFile<'a>(&'a Hyperplane, Option<&'a Calibration>);

impl Serialize for WrittenFile<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(plane, calibration) = self;
        let version = plane.format_version();
        let mut file = serializer.serialize_map(None)?;
        let needed = calibration.map_or(version, |_| CALIBRATED_VERSION);
        file.serialize_entry("format_version", &needed)?;
        file.serialize_entry("alphabet", plane.alphabet.names())?;
        if plane.spelling == Spelling::Tokens || plane.spelling != plane.alphabet.spelling() {
            file.serialize_entry("tokens", &(plane.spelling == Spelling::Tokens))?;
        }
        if plane.rejects_other_letters() {
            file.serialize_entry("rejects_other_letters", &true)?;
        }
        if let Some(calibration) = calibration {
            file.serialize_entry("calibration", calibration)?;
        }
        let number = if version == 1 {
            RBig::to_string
        } else {
            decimal
        };
        file.serialize_entry("weights", &WrittenWeights(plane, number))?;
        file.end()
    }
}

/// The terms, written one at a time, since there may be millions.
struct WrittenWeights<'a>(&'a Hyperplane, fn(&RBig) -> String);

impl Serialize for WrittenWeights<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(plane, number) = self;
        serializer.collect_seq(plane.terms.iter().map(|(term, weight)| WrittenTerm {
            weight: Some(number(weight)),
            ..WrittenTerm::of_term(term, &plane.alphabet)
        }))
    }
}
