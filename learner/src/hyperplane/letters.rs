//! Working on the few letters that matter, out of many.

use itertools::Itertools;
use linsep_automata::{Alphabet, Letter, Word};

/// Some letters of an alphabet, as an alphabet of their own.
pub(super) struct SubAlphabet {
    pub(super) alphabet: Alphabet,
    letters: Vec<Letter>,
}

impl SubAlphabet {
    pub(super) fn new(whole: &Alphabet, letters: impl Iterator<Item = Letter>) -> Self {
        let mut is_kept = vec![false; whole.len()];
        letters.for_each(|letter| is_kept[letter.index()] = true);
        let letters = whole
            .letters()
            .filter(|letter| is_kept[letter.index()])
            .collect_vec();
        let alphabet = if letters.len() == whole.len() {
            whole.clone()
        } else {
            Alphabet::new(whole.spell(&letters))
        };
        Self { alphabet, letters }
    }

    pub(super) fn narrow(&self, word: &[Letter]) -> Word {
        word.iter()
            .map(|letter| Letter(self.letters.partition_point(|other| other < letter) as u32))
            .collect()
    }

    pub(super) fn widen(&self, word: &[Letter]) -> Word {
        word.iter()
            .map(|letter| self.letters[letter.index()])
            .collect()
    }
}
