//! A classification for a script. It is written straight from the answer, without a tree of JSON
//! values in between, since a list of forbidden words may be long.

use linsep_automata::classes::{ClassWitness, Forbidden, Verdict};
use linsep_automata::{Alphabet, Letter};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::classification::Classification;
use super::forbidden::{END_MARKER, START_MARKER};

/// A value whose letters are written by name.
struct WithLetterNames<'a, T>(&'a Alphabet, T);

/// What an iterator gives, as an array.
struct JsonArray<I>(I);

/// The keys and values that a function iterates over, as an object.
struct JsonObject<F>(F);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for JsonArray<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl<F: Fn() -> I, I: Iterator<Item = (K, V)>, K: Serialize, V: Serialize> Serialize
    for JsonObject<F>
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}

fn names<'a>(alphabet: &'a Alphabet, word: &'a [Letter]) -> impl Iterator<Item = &'a str> + Clone {
    word.iter().map(|&letter| alphabet.name(letter))
}

impl Serialize for Classification {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let alphabet = self.alphabet();
        let verdicts = || {
            (self.verdicts().iter())
                .map(|(class, verdict)| (class.name(), WithLetterNames(alphabet, verdict)))
        };
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("input", self.language.source())?;
        object.serialize_entry("states", &self.dfa().state_count())?;
        object.serialize_entry("alphabet", alphabet.names())?;
        object.serialize_entry("tier", &JsonArray(names(alphabet, self.tier())))?;
        object.serialize_entry(
            "smallest",
            &JsonArray(self.smallest().iter().map(|class| class.name())),
        )?;
        object.serialize_entry("classes", &JsonObject(verdicts))?;
        if let Some(found) = self.constraints() {
            let spelling = self.language.spelling();
            let formulas = found.formulas.iter().map(|formula| formula.show(spelling));
            object.serialize_entry("constraints", &JsonArray(formulas))?;
            object.serialize_entry("exact", &found.is_exact())?;
            let leftover = found.leftover.as_ref().map(|word| alphabet.spell(word));
            object.serialize_entry("leftover", &leftover)?;
            object.serialize_entry("stopped", &found.limit.is_some())?;
        }
        object.end()
    }
}

impl Serialize for WithLetterNames<'_, &Verdict> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(alphabet, verdict) = *self;
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("member", &verdict.is_member())?;
        match verdict {
            Verdict::Member(parameters) => {
                for (key, value) in [("k", parameters.k), ("threshold", parameters.threshold)] {
                    if let Some(value) = value {
                        object.serialize_entry(key, &value)?;
                    }
                }
                if let Some(list) = &parameters.forbidden {
                    object.serialize_entry(
                        "forbidden",
                        &JsonArray(list.iter().map(|item| WithLetterNames(alphabet, item))),
                    )?;
                }
                if parameters.is_incomplete {
                    object.serialize_entry("incomplete", &true)?;
                }
            }
            Verdict::NonMember(witness) => {
                object.serialize_entry("witness", &WithLetterNames(alphabet, witness))?
            }
            Verdict::Undecided => {}
        }
        object.end()
    }
}

impl Serialize for WithLetterNames<'_, &Forbidden> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(alphabet, item) = *self;
        let start = item.at_start.then_some(START_MARKER);
        let end = item.at_end.then_some(END_MARKER);
        serializer.collect_seq(itertools::chain!(start, names(alphabet, &item.word), end))
    }
}

impl Serialize for WithLetterNames<'_, &ClassWitness> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(alphabet, witness) = *self;
        let words = || {
            (witness.words()).map(|(variable, word)| (variable, JsonArray(names(alphabet, word))))
        };
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("class", witness.class.name())?;
        object.serialize_entry("law", &witness.law.text())?;
        object.serialize_entry("words", &JsonObject(words))?;
        object.end()
    }
}
