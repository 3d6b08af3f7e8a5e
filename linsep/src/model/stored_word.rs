//! The words of a model file, which may have millions of letters in all.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::de::{DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{Alphabet, Error, Result};

/// Ends each name. UTF-8 never has this byte.
const END: u8 = 0xFF;

/// A list of the names of letters, held in one buffer in place of a string for each.
pub struct StoredWord(Vec<u8>);

impl<'de> Deserialize<'de> for StoredWord {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::with_capacity(64)))
    }
}

impl<'de> Visitor<'de> for StoredWord {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut names: A) -> Result<Self, A::Error> {
        while names.next_element_seed(NextName(&mut self.0))?.is_some() {}
        Ok(self)
    }
}

/// Appends one name to the buffer.
struct NextName<'a>(&'a mut Vec<u8>);

impl<'de> DeserializeSeed<'de> for NextName<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for NextName<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_str<E>(self, name: &str) -> Result<(), E> {
        self.0.extend_from_slice(name.as_bytes());
        self.0.push(END);
        Ok(())
    }
}

/// Finds the letters of an alphabet by hashing their names.
pub struct LetterIndex<'a> {
    alphabet: &'a Alphabet,
    ids: FxHashMap<&'a [u8], u32>,
}

impl<'a> LetterIndex<'a> {
    pub fn new(alphabet: &'a Alphabet) -> Self {
        let names = alphabet.names().iter().map(String::as_bytes);
        Self {
            alphabet,
            ids: names.zip(0..).collect(),
        }
    }

    /// The ids of the letters of `word`.
    pub fn ids(&self, StoredWord(names): &StoredWord) -> Result<Vec<u32>> {
        let mut ids = Vec::with_capacity(names.iter().filter(|&&byte| byte == END).count());
        for name in names.split_inclusive(|&byte| byte == END) {
            let name = &name[..name.len() - 1];
            ids.push(match self.ids.get(name) {
                Some(&id) => id,
                None => self.in_any_normal_form(&String::from_utf8_lossy(name))?,
            });
        }
        Ok(ids)
    }

    fn in_any_normal_form(&self, name: &str) -> Result<u32> {
        let missing = || Error::new(format!("the letter {name:?} is not in the alphabet"));
        Ok(self.alphabet.letter(name).ok_or_else(missing)?.0)
    }
}
