//! Matches all the features one edit away from a feature, at about the cost of a few of them.

use linsep_automata::Letter;

use super::{Index, ones};
use crate::sparse::pattern::Pattern;

/// Which edits are wanted. Each kind includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Edits {
    /// A letter is inserted.
    Insertions,
    /// A letter is replaced or deleted.
    Letters,
    /// A joint is opened or closed, or a letter is inserted in a gap, tight against one side.
    Joints,
}

impl Index<'_> {
    /// Calls `visit` with each edit of `pattern`, whose count is dropped, and with the words that
    /// have the edit. It may leave out those that no word has. Returns the steps taken.
    pub fn neighbours(
        &self,
        pattern: &Pattern,
        edits: Edits,
        visit: &mut dyn FnMut(&Pattern, &[u64]),
    ) -> usize {
        let length = pattern.letters.len();
        // Each of these pairs holds a set of words for each slot: across a gap, and with none.
        let both = |tight: Vec<u64>, spread: fn(&Self, &mut [u64])| {
            let mut loose = tight.clone();
            spread(self, &mut loose);
            [loose, tight]
        };
        let mut afters = vec![both(self.ends.clone(), Self::spread_back)];
        for (place, &letter) in pattern.letters.iter().enumerate().rev() {
            let later = &afters[length - place - 1][usize::from(pattern.is_tight(place + 1))];
            afters.push(both(self.retreat(later, letter), Self::spread_back));
        }
        afters.reverse();

        let mut before = both(self.beginnings(), Self::spread);
        let mut found = Found::new(self.by_letter.len(), self.all.len());
        let mut steps = self.by_letter.len();
        for place in 0..=length {
            let [own, next] = [place, place + 1].map(|joint| pattern.is_tight(joint));
            // Each is the number of letters removed, and the joints in their place.
            let mut splices = vec![(0, vec![own, own])];
            if edits >= Edits::Letters && place < length {
                splices.extend([(1, vec![own, next]), (1, vec![own && next])]);
            }
            if edits >= Edits::Joints {
                splices.extend([
                    (0, vec![!own]),
                    (0, vec![true, false]),
                    (0, vec![false, true]),
                ]);
                splices.truncate(splices.len() - if own { 2 } else { 0 });
            }
            for (removed, joints) in splices {
                let mut edited = pattern.spliced(place, removed, &joints);
                let left = &before[usize::from(joints[0])];
                let right = &afters[place + removed][usize::from(joints[joints.len() - 1])];
                steps += 4 * left.len();
                if joints.len() == 1 {
                    visit(&edited, &self.meet(left, right));
                    continue;
                }
                let room: Vec<u64> = left.iter().zip(&right[1..]).map(|(l, r)| l & r).collect();
                steps += self.fill(&room, &mut found);
                // With that letter nothing changes, or the next place gives the same pattern.
                let is_idle = removed == 1 || joints == [own, own] && own == next;
                let idle = pattern.letters.get(place).filter(|_| is_idle);
                found.drain(|letter, words| {
                    if Some(&letter) != idle {
                        edited.letters[place] = letter;
                        steps += 50 + 8 * words.len();
                        visit(&edited, words);
                    }
                });
            }
            if let Some(&letter) = pattern.letters.get(place) {
                before = both(
                    self.advance(&before[usize::from(own)], letter),
                    Self::spread,
                );
            }
        }
        steps
    }

    /// For each letter, finds the words that have it at a slot where they are in `room`. Returns the
    /// steps taken.
    fn fill(&self, room: &[u64], found: &mut Found) -> usize {
        let places = room
            .iter()
            .map(|words| words.count_ones() as usize)
            .sum::<usize>();
        if 2 * places > self.entries {
            for (letter, entries) in (0..)
                .map(Letter)
                .zip(&self.by_letter)
                .filter(|(_, all)| !all.is_empty())
            {
                let blocks = found.of(letter);
                for entry in entries {
                    blocks[entry.block as usize] |= room[entry.slot as usize] & entry.words;
                }
            }
            return self.entries;
        }
        // Over a large alphabet few words have room, and it is quicker to look at each.
        for (block, (words, &start)) in self.words.chunks(64).zip(&self.starts).enumerate() {
            for (position, holders) in room[start..self.starts[block + 1] - 1].iter().enumerate() {
                for bit in ones(*holders) {
                    if let Some(&letter) = words[bit].get(position) {
                        found.of(letter)[block] |= 1 << bit;
                    }
                }
            }
        }
        3 * places
    }
}

/// A set of words for each of some letters.
struct Found {
    blocks: usize,
    letters: Vec<Letter>,
    sets: Vec<u64>,
    /// By letter, where its set ends in `sets`, or zero.
    ends: Vec<u32>,
}

impl Found {
    fn new(letters: usize, blocks: usize) -> Self {
        Self {
            blocks,
            letters: Vec::new(),
            sets: Vec::new(),
            ends: vec![0; letters],
        }
    }

    #[inline]
    fn of(&mut self, letter: Letter) -> &mut [u64] {
        let end = &mut self.ends[letter.index()];
        if *end == 0 {
            self.letters.push(letter);
            self.sets.resize(self.sets.len() + self.blocks, 0);
            *end = self.sets.len() as u32;
        }
        &mut self.sets[*end as usize - self.blocks..*end as usize]
    }

    /// Hands over the sets that are not empty, and starts afresh.
    fn drain(&mut self, mut visit: impl FnMut(Letter, &[u64])) {
        for (letter, words) in self.letters.drain(..).zip(self.sets.chunks(self.blocks)) {
            self.ends[letter.index()] = 0;
            if words.iter().any(|&block| block != 0) {
                visit(letter, words);
            }
        }
        self.sets.clear();
    }
}
