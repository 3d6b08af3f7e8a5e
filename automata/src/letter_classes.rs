//! Letters that act alike. Real automata have many letters and few that differ.

use rustc_hash::FxHashMap;

use crate::{Dfa, Letter};

/// One step of a quick hash. Its users stay right when it collides.
#[inline]
pub(crate) fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(26) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl Dfa {
    /// The letters that do not loop at every state, with repeats. O(n·k).
    pub fn moving_letters(&self) -> impl Iterator<Item = Letter> {
        (self.states()).flat_map(|state| self.exits(state).map(|(letter, _)| letter))
    }

    /// One letter, the first, for each way in which letters move the states. Letters that loop
    /// everywhere are left out. Letters are matched by a hash, whose collision can only keep one too
    /// many. O(n·k).
    ///
    /// ```
    /// use linsep_automata::{Alphabet, Dfa, Letter};
    /// let has_b = Dfa::shuffle_ideal(&Alphabet::latin(3), &[Letter(1)]);
    /// assert_eq!(has_b.distinct_letters(), [Letter(1)]);
    /// ```
    pub fn distinct_letters(&self) -> Vec<Letter> {
        let letters = self.alphabet().letters().zip(self.letter_representatives());
        letters
            .filter(|&(letter, first)| letter == first && !self.is_neutral(letter))
            .map(|(letter, _)| letter)
            .collect()
    }

    /// Whether `letter` loops everywhere. O(n).
    pub(crate) fn is_neutral(&self, letter: Letter) -> bool {
        self.states().all(|state| self.next(state, letter) == state)
    }

    /// For each letter, the first that acts alike, or itself if their hashes collide. O(n·k).
    pub(crate) fn letter_representatives(&self) -> Vec<Letter> {
        let mut hashes = vec![0; self.alphabet().len()];
        for state in self.states() {
            for (hash, to) in hashes.iter_mut().zip(self.row(state)) {
                *hash = mix(*hash, u64::from(to.0));
            }
        }
        let mut first_with_hash = FxHashMap::default();
        let mut firsts: Vec<_> = (self.alphabet().letters().zip(hashes))
            .map(|(letter, hash)| *first_with_hash.entry(hash).or_insert(letter))
            .collect();
        if first_with_hash.len() == firsts.len() {
            return firsts;
        }
        for row in self.states().map(|state| self.row(state)) {
            for ((letter, first), &to) in self.alphabet().letters().zip(&mut firsts).zip(row) {
                if row[first.index()] != to {
                    *first = letter;
                }
            }
        }
        firsts
    }
}
