//! The hyperplane file.

use dashu_int::ops::BitTest;
use itertools::Itertools;
use linsep_automata::{Alphabet, Error, Spelling, Word};
use linsep_kernels::parse_exact;
use rustc_hash::FxHashSet;
use serde::de::IgnoredAny;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;
use serde_json::value::RawValue;

use super::Hyperplane;

const FORMAT_VERSION: u64 = 1;
/// The bytes that the weights may take beyond their text, since `1e30000` is short to write.
const MOST_GROWTH: usize = 64 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File<'a> {
    #[serde(rename = "format_version")]
    _version: Option<IgnoredAny>,
    alphabet: Option<Vec<Name>>,
    tokens: Option<bool>,
    #[serde(borrow)]
    weights: Vec<Term<'a>>,
    // What `verify hyperplane --json` prints beside the file.
    #[serde(rename = "correct")]
    _correct: Option<IgnoredAny>,
    #[serde(rename = "counterexample")]
    _counterexample: Option<IgnoredAny>,
    #[serde(rename = "formula")]
    _formula: Option<IgnoredAny>,
    #[serde(rename = "dual")]
    _dual: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Term<'a> {
    #[serde(borrow)]
    word: &'a RawValue,
    #[serde(borrow)]
    weight: &'a RawValue,
}

/// A letter. As in an automaton's file, `0` is the same as `"0"`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a letter is a string or an integer")]
enum Name {
    Text(String),
    Integer(i64),
}

fn strings(names: Vec<Name>) -> Vec<String> {
    let string = |name| match name {
        Name::Text(text) => text,
        Name::Integer(number) => number.to_string(),
    };
    names.into_iter().map(string).collect()
}

impl Hyperplane {
    /// Reads a hyperplane file. O(m log m) for m terms.
    ///
    /// ```
    /// let plane = linsep_learner::Hyperplane::from_json(r#"{"weights": [{"word": ["a"], "weight": 0.5}]}"#)?;
    /// assert_eq!(plane.terms()[0].1.to_string(), "1/2");
    /// # Ok::<(), linsep_automata::Error>(())
    /// ```
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let file: File = crate::stored::parse(text, FORMAT_VERSION)?;
        let fault = |value: &RawValue, cause: String| Error::in_part(text, value.get(), cause);

        let spelt = |term: &Term| {
            serde_json::from_str(term.word.get())
                .ok()
                .map(strings)
                .filter(|names| names.iter().all(|name| !name.is_empty()))
                // Unless the alphabet has that letter, ["ε"] is a slip for the empty word.
                .filter(|names| file.alphabet.is_some() || names != &["ε"])
                .ok_or_else(|| {
                    fault(term.word, "this is not a word".into())
                        .with_help(r#"write a list of letters, such as ["a", "b"], or [] for ε"#)
                })
        };
        let words: Vec<Vec<String>> = file.weights.iter().map(spelt).try_collect()?;
        let alphabet = file.alphabet.map_or_else(
            || Alphabet::new(words.iter().flatten().unique()),
            |names| Alphabet::new(strings(names)),
        );
        if alphabet.letter("").is_some() {
            return Err(Error::new("the alphabet has an empty letter"));
        }

        let mut room = text.len() + MOST_GROWTH;
        let mut seen = FxHashSet::default();
        let mut terms = Vec::with_capacity(words.len());
        for (term, names) in file.weights.iter().zip(words) {
            let letter = |name: &String| {
                alphabet.letter(name).ok_or_else(|| {
                    fault(
                        term.word,
                        format!("the letter {name:?} is not in the alphabet"),
                    )
                })
            };
            let word: Word = names.iter().map(letter).try_collect()?;
            if !seen.insert(word.clone()) {
                return Err(fault(term.word, "this word has a weight already".into())
                    .with_help("list each word once"));
            }
            // Some writers of JSON escape the slash of a fraction.
            let number = term.weight.get().trim_matches('"').replace("\\/", "/");
            let weight = parse_exact(&number).map_err(|_| {
                fault(term.weight, "this is not an exact number".into()).with_help(
                    r#"write an integer, a decimal or a fraction, such as "-3" or "5/32""#,
                )
            })?;
            let bytes = (weight.numerator().bit_len() + weight.denominator().bit_len()) / 8;
            room = room.checked_sub(bytes).ok_or_else(|| {
                fault(term.weight, "the weights so far take over 64 MB".into())
                    .with_help("use smaller exponents: only the ratios of the weights matter")
            })?;
            terms.push((word, weight));
        }
        let plane = Self::new(alphabet, terms);
        Ok(match file.tokens {
            Some(tokens) => plane.with_spelling(if tokens {
                Spelling::Tokens
            } else {
                Spelling::Graphemes
            }),
            None => plane,
        })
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
        let line = serde_json::to_string(self).expect("strings and lists always serialise");
        // Quotes inside a string are escaped, so this matches only the start of a term.
        line.replace(r#"{"word":"#, "\n {\"word\":") + "\n"
    }
}

/// The object of the hyperplane file.
impl Serialize for Hyperplane {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut file = serializer.serialize_map(None)?;
        file.serialize_entry("format_version", &FORMAT_VERSION)?;
        file.serialize_entry("alphabet", self.alphabet.names())?;
        if self.spelling == Spelling::Tokens || self.spelling != self.alphabet.spelling() {
            file.serialize_entry("tokens", &(self.spelling == Spelling::Tokens))?;
        }
        file.serialize_entry("weights", &Weights(self))?;
        file.end()
    }
}

/// The terms, written one at a time, since there may be millions.
struct Weights<'a>(&'a Hyperplane);

impl Serialize for Weights<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Hyperplane {
            alphabet, terms, ..
        } = self.0;
        serializer.collect_seq(terms.iter().map(
            |(word, weight)| json!({"word": alphabet.spell(word), "weight": weight.to_string()}),
        ))
    }
}
