//! Numbers for strings.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Distinct strings, numbered from 0 as they come and stored end to end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interner {
    text: String,
    ends: Vec<usize>,
    numbers: HashTable<u32>,
    /// One more than the number of each one-character string met, by code point. Most letters are
    /// such, and looking them up is a reader's inner loop.
    by_character: Vec<u32>,
}

impl Interner {
    #[inline]
    pub(crate) fn number(&mut self, name: &str) -> u32 {
        let code = match *name.as_bytes() {
            [byte] => usize::from(byte),
            [high @ 0xC0..=0xFF, low] => usize::from(high & 0x1F) << 6 | usize::from(low & 0x3F),
            _ => return self.hashed(name),
        };
        if self.by_character.len() <= code {
            self.by_character.resize(code + 1, 0);
        }
        if self.by_character[code] == 0 {
            self.by_character[code] = self.hashed(name) + 1;
        }
        self.by_character[code] - 1
    }

    fn hashed(&mut self, name: &str) -> u32 {
        let hash = FxBuildHasher.hash_one(name);
        if let Some(&known) = self.numbers.find(hash, |&known| self.get(known) == name) {
            return known;
        }
        let new = self.ends.len() as u32;
        self.text.push_str(name);
        self.ends.push(self.text.len());
        let rehash = |&known: &u32| FxBuildHasher.hash_one(slice(&self.text, &self.ends, known));
        self.numbers.insert_unique(hash, new, rehash);
        new
    }

    #[inline]
    pub(crate) fn get(&self, number: u32) -> &str {
        slice(&self.text, &self.ends, number)
    }

    /// Every string, by number.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.ends.len() as u32).map(|number| self.get(number))
    }
}

#[inline]
fn slice<'a>(text: &'a str, ends: &[usize], number: u32) -> &'a str {
    let number = number as usize;
    &text[number.checked_sub(1).map_or(0, |before| ends[before])..ends[number]]
}
