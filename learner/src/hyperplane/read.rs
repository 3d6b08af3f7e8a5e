//! Reading the hyperplane file.

use dashu_int::ops::BitTest;
use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_automata::{Alphabet, Anchors, Feature, Letter, Spelling, Word};
use linsep_base::{Error, Numbering, Result};
use linsep_kernels::parse_exact;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::{Hyperplane, Term};
use crate::calibration::Calibration;

const LATEST_VERSION: u64 = 4;
/// The bytes that the weights may take beyond their text, since `1e30000` is short to write.
const MOST_GROWTH: usize = 64 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HyperplaneFile<'a> {
    #[serde(rename = "format_version")]
    _version: Option<IgnoredAny>,
    alphabet: Option<Vec<LetterName>>,
    tokens: Option<bool>,
    #[serde(default)]
    rejects_other_letters: bool,
    calibration: Option<Calibration>,
    #[serde(borrow)]
    weights: Vec<&'a RawValue>,
    // What the JSON of a construction has beside the file.
    #[serde(rename = "correct")]
    _correct: Option<IgnoredAny>,
    #[serde(rename = "separable")]
    _separable: Option<IgnoredAny>,
    #[serde(rename = "counterexample")]
    _counterexample: Option<IgnoredAny>,
    #[serde(rename = "formula")]
    _formula: Option<IgnoredAny>,
    #[serde(rename = "dual")]
    _dual: Option<IgnoredAny>,
}

/// A term with its weight, or one feature of a product.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a word and a weight")]
struct TermText<'a> {
    #[serde(borrow)]
    word: Option<&'a RawValue>,
    #[serde(borrow)]
    factors: Option<Vec<&'a RawValue>>,
    #[serde(default)]
    start: bool,
    #[serde(default)]
    end: bool,
    times: Option<u32>,
    #[serde(borrow)]
    tier: Option<&'a RawValue>,
    #[serde(borrow)]
    all: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    weight: Option<&'a RawValue>,
}

/// A letter. As in an automaton's file, `0` is the same as `"0"`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a letter is a string or an integer")]
enum LetterName {
    Text(String),
    Integer(i64),
}

impl From<LetterName> for String {
    fn from(name: LetterName) -> Self {
        match name {
            LetterName::Text(text) => text,
            LetterName::Integer(number) => number.to_string(),
        }
    }
}

struct TermReader<'a> {
    text: &'a str,
    declared: Option<Alphabet>,
    /// The letters, numbered as they come.
    numbers: Numbering<String>,
    /// The bytes that further weights may take.
    room: usize,
}

impl Hyperplane {
    /// Reads a hyperplane file. O(m log m) for m terms.
    ///
    /// ```
    /// let plane = linsep_learner::Hyperplane::from_json(r#"{"weights": [{"word": ["a"], "weight": 0.5}]}"#)?;
    /// assert_eq!(plane.terms()[0].1.to_string(), "1/2");
    /// # Ok::<(), linsep_automata::Error>(())
    /// ```
    pub fn from_json(text: &str) -> Result<Self> {
        Ok(Self::with_calibration_from_json(text)?.0)
    }

    /// The same, and the calibration that the file of a learned rule has.
    pub fn with_calibration_from_json(text: &str) -> Result<(Self, Option<Calibration>)> {
        let file: HyperplaneFile = crate::stored::parse(text, LATEST_VERSION)?;
        let mut reader = TermReader {
            text,
            declared: (file.alphabet)
                .map(|names| Alphabet::new(names.into_iter().map(String::from))),
            numbers: Numbering::default(),
            room: text.len() + MOST_GROWTH,
        };
        let mut terms: Vec<_> =
            (file.weights.iter().map(|entry| reader.term(entry))).try_collect()?;
        let alphabet =
            (reader.declared.take()).unwrap_or_else(|| Alphabet::new(reader.numbers.keys()));
        if alphabet.letter("").is_some() {
            return Err(Error::new("the alphabet has an empty letter"));
        }
        let names = reader.numbers.keys().iter();
        let letters = names.filter_map(|name| alphabet.letter(name)).collect_vec();
        for (term, _) in &mut terms {
            *term = term.renamed(|number| letters[number.index()]);
        }
        let mut seen = FxHashSet::default();
        if let Some(again) = terms.iter().position(|(term, _)| !seen.insert(term)) {
            let entry = reader.entry(file.weights[again])?;
            let (place, noun) = entry
                .word
                .map_or((file.weights[again], "term"), |word| (word, "word"));
            let error = reader.fault(place, &format!("this {noun} has a weight already"));
            return Err(error.with_help(format!("list each {noun} once")));
        }
        let mut plane = Self::new(alphabet, terms);
        if file.rejects_other_letters {
            plane = plane.rejecting_other_letters();
        }
        if let Some(tokens) = file.tokens {
            plane = plane.with_spelling(Spelling::of(tokens));
        }
        (file.calibration.iter()).try_for_each(|calibration| calibration.check(2))?;
        Ok((plane, file.calibration))
    }
}

impl<'a> TermReader<'a> {
    fn fault(&self, value: &RawValue, cause: &str) -> Error {
        Error::in_part(self.text, value.get(), cause)
    }

    fn entry(&self, value: &'a RawValue) -> Result<TermText<'a>> {
        serde_json::from_str(value.get()).map_err(|error| {
            let error = Error::of_json(value.get(), &error);
            let part = (error.span.clone()).map_or(value.get(), |span| &value.get()[span]);
            Error::in_part(self.text, part, error.cause.clone())
        })
    }

    fn term(&mut self, value: &'a RawValue) -> Result<(Term, RBig)> {
        let mut entry = self.entry(value)?;
        let weight = entry.weight.take();
        let weight = weight.ok_or_else(|| self.fault(value, "missing field `weight`"))?;
        let term = match entry {
            TermText {
                all: Some(parts),
                word: None,
                factors: None,
                start: false,
                end: false,
                times: None,
                tier: None,
                ..
            } => {
                let feature = |part| self.entry(part).and_then(|entry| self.feature(entry, part));
                Term::all(parts.into_iter().map(feature).collect::<Result<Vec<_>>>()?)
            }
            entry => self.feature(entry, value)?.into(),
        };
        Ok((term, self.weight(weight)?))
    }

    fn feature(&mut self, entry: TermText, value: &RawValue) -> Result<Feature> {
        let tier = entry.tier;
        let feature = self.feature_without_tier(entry, value)?;
        Ok(match tier {
            Some(tier) => feature.on(&self.letters(tier, "a tier", "")?),
            None => feature,
        })
    }

    fn feature_without_tier(&mut self, entry: TermText, value: &RawValue) -> Result<Feature> {
        let (start, end) = (entry.start, entry.end);
        let is_alone = entry.all.is_none() && entry.weight.is_none();
        match (entry.word, entry.factors.as_deref(), entry.times) {
            (Some(word), None, None) if is_alone && !start && !end => Ok(self.word(word)?.into()),
            (None, Some([factor]), Some(times)) if is_alone && !start && !end => {
                Ok(Feature::repeated(self.word(factor)?, times))
            }
            (None, Some(factors), None) if is_alone => {
                let factors: Vec<_> = factors.iter().map(|one| self.word(one)).try_collect()?;
                Ok(Feature::new(Anchors { start, end }, factors))
            }
            _ => Err(self.fault(value, "these keys make no term").with_help(
                "give `word`; or `factors`, perhaps with `start` and `end`; or one factor with `times`; any of those with a `tier`; or `all`, a list of those without weights",
            )),
        }
    }

    fn word(&mut self, value: &RawValue) -> Result<Word> {
        self.letters(value, "a word", ", or [] for ε")
    }

    /// A list of letters. An error calls it `noun`, and ends its help with `hint`.
    fn letters(&mut self, value: &RawValue, noun: &str, hint: &str) -> Result<Word> {
        let names = serde_json::from_str::<Vec<LetterName>>(value.get())
            .ok()
            .map(|names| names.into_iter().map(String::from).collect_vec())
            .filter(|names| names.iter().all(|name| !name.is_empty()))
            // Unless the alphabet has that letter, ["ε"] is a slip for the empty word.
            .filter(|names| self.declared.is_some() || names != &["ε"])
            .ok_or_else(|| {
                (self.fault(value, &format!("this is not {noun}"))).with_help(format!(
                    r#"write a list of letters, such as ["a", "b"]{hint}"#
                ))
            })?;
        let number = |name: String| {
            if let Some(known) = self.numbers.get(&name) {
                return Ok(Letter(known));
            }
            if (self.declared.as_ref()).is_some_and(|all| all.letter(&name).is_none()) {
                return Err(self.fault(
                    value,
                    &format!("the letter {name:?} is not in the alphabet"),
                ));
            }
            Ok(Letter(self.numbers.number(name)))
        };
        names.into_iter().map(number).collect()
    }

    fn weight(&mut self, value: &RawValue) -> Result<RBig> {
        // Some writers of JSON escape the slash of a fraction.
        let number = value.get().trim_matches('"').replace("\\/", "/");
        let weight = parse_exact(&number).map_err(|_| {
            (self.fault(value, "this is not an exact number"))
                .with_help(r#"write an integer, a decimal or a fraction, such as "-3" or "5/32""#)
        })?;
        let bytes = (weight.numerator().bit_len() + weight.denominator().bit_len()) / 8;
        self.room = self.room.checked_sub(bytes).ok_or_else(|| {
            (self.fault(value, "the weights so far take over 64 MB"))
                .with_help("use smaller exponents: only the ratios of the weights matter")
        })?;
        Ok(weight)
    }
}
