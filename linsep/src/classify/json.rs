//! A classification for a script.

use linsep_automata::classes::{Forbidden, Verdict, Witness};
use linsep_automata::{Alphabet, Letter};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Classification, MARKERS};

/// A value whose letters are written by name.
struct Spelt<'a, T>(&'a Alphabet, T);

/// What an iterator gives, as a list.
struct List<I>(I);

/// What an iterator gives, as an object.
struct Object<F>(F);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl<F: Fn() -> I, I: Iterator<Item = (K, V)>, K: Serialize, V: Serialize> Serialize for Object<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}

fn names<'a>(alphabet: &'a Alphabet, word: &'a [Letter]) -> impl Iterator<Item = &'a str> + Clone {
    word.iter().map(|&letter| alphabet.name(letter))
}

impl Serialize for Classification {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let alphabet = self.dfa().alphabet();
        let verdicts = || {
            (self.verdicts().iter())
                .map(|(class, verdict)| (class.name(), Spelt(alphabet, verdict)))
        };
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("input", self.language.source())?;
        object.serialize_entry("states", &self.dfa().state_count())?;
        object.serialize_entry("alphabet", alphabet.names())?;
        object.serialize_entry("tier", &List(names(alphabet, self.tier())))?;
        object.serialize_entry(
            "smallest",
            &List(self.smallest().iter().map(|class| class.name())),
        )?;
        object.serialize_entry("classes", &Object(verdicts))?;
        object.end()
    }
}

impl Serialize for Spelt<'_, &Verdict> {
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
                        &List(list.iter().map(|item| Spelt(alphabet, item))),
                    )?;
                }
                if parameters.is_incomplete {
                    object.serialize_entry("incomplete", &true)?;
                }
            }
            Verdict::NonMember(witness) => {
                object.serialize_entry("witness", &Spelt(alphabet, witness))?
            }
            Verdict::Undecided => {}
        }
        object.end()
    }
}

impl Serialize for Spelt<'_, &Forbidden> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(alphabet, item) = *self;
        let (start, end) = (
            item.at_start.then_some(MARKERS[0]),
            item.at_end.then_some(MARKERS[1]),
        );
        serializer.collect_seq(
            start
                .into_iter()
                .chain(names(alphabet, &item.word))
                .chain(end),
        )
    }
}

impl Serialize for Spelt<'_, &Witness> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(alphabet, witness) = *self;
        let words =
            || (witness.words()).map(|(variable, word)| (variable, List(names(alphabet, word))));
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("class", witness.class.name())?;
        object.serialize_entry("law", &witness.law.text())?;
        object.serialize_entry("words", &Object(words))?;
        object.end()
    }
}
