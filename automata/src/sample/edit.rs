//! Trying random edits on a word until one changes its label.
//!
//! After the edit, an edited word has the same letters as the word. So its label is known as soon as
//! it reaches a place in the same state as the word did, or as an earlier edit that kept the label.
//! There are n·ℓ pairs of a state and a place, so all the edits together read O(n·ℓ) letters, and a
//! bounded number more for each.

use std::ops::{Range, RangeInclusive};

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rustc_hash::FxHashSet;

use crate::{Dfa, Letter, State, Word};

/// The states of failed edits are remembered at one place in this many.
const PLACES_BETWEEN_RECORDS: usize = 64;

/// An insertion, a deletion or a substitution.
struct Edit {
    removed: Range<usize>,
    added: Option<Letter>,
}

impl Edit {
    fn random(length: usize, letter_count: usize, rng: &mut impl Rng) -> Option<Self> {
        let &(removed, adds) = [(1, true), (0, true), (1, false)].choose(rng)?;
        let place = rng.random_range(0..=length.checked_sub(removed)?);
        let letter = Letter(rng.random_range(0..letter_count as u32));
        Some(Self {
            removed: place..place + removed,
            added: adds.then_some(letter),
        })
    }

    fn length_after(&self, length: usize) -> usize {
        length + self.added.as_slice().len() - self.removed.len()
    }

    fn applied_to(&self, word: &[Letter]) -> Word {
        let (before, after) = (&word[..self.removed.start], &word[self.removed.end..]);
        [before, self.added.as_slice(), after].concat()
    }
}

/// A word of the other label and a wanted length, one edit from `word`, if `tries` edits find one.
pub(super) fn edit_across(
    dfa: &Dfa,
    word: &[Letter],
    lengths: &RangeInclusive<usize>,
    tries: usize,
    rng: &mut impl Rng,
) -> Option<Word> {
    // The state at each place, which is a number of letters read.
    let mut states = Vec::with_capacity(word.len() + 1);
    let mut last = dfa.start();
    states.push(last);
    states.extend(word.iter().map(|&letter| {
        last = dfa.next(last, letter);
        last
    }));

    let mut failed: FxHashSet<(usize, State)> = FxHashSet::default();
    let changes_label = |edit: &Edit| {
        let mut state = dfa.run(states[edit.removed.start], edit.added.as_slice());
        for place in edit.removed.end..word.len() {
            let is_recorded = (place + 1) % PLACES_BETWEEN_RECORDS == 0 && tries > 1;
            if state == states[place] || is_recorded && !failed.insert((place, state)) {
                return false;
            }
            state = dfa.next(state, word[place]);
        }
        dfa.is_accepting(state) != dfa.is_accepting(last)
    };
    let edit = (0..tries)
        .filter_map(|_| Edit::random(word.len(), dfa.alphabet().len(), rng))
        .filter(|edit| lengths.contains(&edit.length_after(word.len())))
        .find(changes_label)?;
    Some(edit.applied_to(word))
}
