//! Matches a feature against 64 words at a time.

mod edits;
#[cfg(test)]
mod tests;

pub(super) use edits::Edits;

use linsep_automata::Letter;

use super::constants::MAX_LENGTH;
use super::pattern::Pattern;

/// A set of words, as one bit for each.
pub(super) type Bits = Vec<u64>;

/// The members of a set, in order.
pub(super) fn members(bits: &[u64]) -> impl Iterator<Item = usize> {
    let blocks = bits.iter().enumerate();
    blocks.flat_map(|(block, &mask)| ones(mask).map(move |bit| block * 64 + bit))
}

/// The positions of the bits that are set.
pub(super) fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = mask.trailing_zeros() as usize;
        mask &= mask.checked_sub(1)?;
        Some(bit)
    })
}

pub(super) fn contains(bits: &[u64], row: usize) -> bool {
    bits[row / 64] >> (row % 64) & 1 == 1
}

/// The words of one block that have some letter at one position.
#[derive(Clone, Copy)]
struct Entry {
    block: u32,
    slot: u32,
    words: u64,
}

/// Words in blocks of 64. A block has a slot for each position in its longest word and one for the
/// end, so words of like length should be neighbours.
pub(super) struct Index<'a> {
    words: Vec<&'a [Letter]>,
    /// Each block's first slot, then the number of slots.
    starts: Vec<usize>,
    /// By slot, the words that end there.
    ends: Vec<u64>,
    by_letter: Vec<Vec<Entry>>,
    /// The length of all those lists together.
    pub entries: usize,
    /// Every word.
    pub all: Bits,
}

impl<'a> Index<'a> {
    /// The most memory that two indexes and a search in one take, for words of so many letters:
    /// entries for each letter, and two sets of words at each slot for each letter of a feature.
    pub fn bytes(letters: usize, longest: usize) -> usize {
        4 * size_of::<Entry>() * letters + 8 * (2 * MAX_LENGTH + 8) * (longest + letters / 64)
    }

    /// Linear in the words' total length.
    pub fn new(words: Vec<&'a [Letter]>, letters: usize) -> Self {
        let mut by_letter: Vec<Vec<Entry>> = vec![Vec::new(); letters];
        let (mut starts, mut ends, mut all) = (vec![0], Vec::new(), Bits::new());
        let (mut holders, mut seen) = (vec![0u64; letters], Vec::new());
        for (block, words) in words.chunks(64).enumerate() {
            let longest = words.iter().map(|word| word.len()).max().unwrap_or(0);
            for position in 0..longest {
                for (bit, word) in words.iter().enumerate() {
                    if let Some(letter) = word.get(position) {
                        if holders[letter.index()] == 0 {
                            seen.push(letter.index());
                        }
                        holders[letter.index()] |= 1 << bit;
                    }
                }
                for letter in seen.drain(..) {
                    by_letter[letter].push(Entry {
                        block: block as u32,
                        slot: (starts[block] + position) as u32,
                        words: std::mem::take(&mut holders[letter]),
                    });
                }
            }
            starts.push(starts[block] + longest + 1);
            ends.resize(starts[block + 1], 0);
            for (bit, word) in words.iter().enumerate() {
                ends[starts[block] + word.len()] |= 1 << bit;
            }
            all.push(u64::MAX >> (64 - words.len()));
        }
        Self {
            words,
            entries: by_letter.iter().map(Vec::len).sum(),
            starts,
            ends,
            by_letter,
            all,
        }
    }

    /// The words that have `pattern`.
    pub fn matches(&self, pattern: &Pattern) -> Bits {
        let mut reached = self.beginnings();
        for (joint, &letter) in pattern.letters.iter().enumerate() {
            if !pattern.is_tight(joint) {
                self.spread(&mut reached);
            }
            reached = self.advance(&reached, letter);
        }
        if pattern.anchors().end {
            return self.meet(&reached, &self.ends);
        }
        let often_enough = |slots: &[usize]| {
            // Entry t holds the words with t occurrences or more so far.
            let mut counts = vec![0; pattern.times as usize + 1];
            counts[0] = u64::MAX;
            for words in &reached[slots[0]..slots[1]] {
                (1..counts.len())
                    .rev()
                    .for_each(|t| counts[t] |= counts[t - 1] & words);
            }
            counts[pattern.times as usize]
        };
        self.starts.windows(2).map(often_enough).collect()
    }

    /// By slot, the words that start there.
    fn beginnings(&self) -> Vec<u64> {
        let mut slots = vec![0; self.ends.len()];
        (self.starts.iter().zip(&self.all)).for_each(|(&start, &words)| slots[start] = words);
        slots
    }

    /// The words that are in both sets at some slot.
    fn meet(&self, before: &[u64], after: &[u64]) -> Bits {
        let in_block = |slots: &[usize]| {
            (slots[0]..slots[1]).fold(0, |words, slot| words | before[slot] & after[slot])
        };
        self.starts.windows(2).map(in_block).collect()
    }

    /// From the words in which some u ends at each slot, to those in which u·`letter` does.
    fn advance(&self, before: &[u64], letter: Letter) -> Vec<u64> {
        let mut next = vec![0; before.len()];
        for entry in &self.by_letter[letter.index()] {
            next[entry.slot as usize + 1] = before[entry.slot as usize] & entry.words;
        }
        next
    }

    /// From the words in which some u starts at each slot, to those in which `letter`·u does.
    fn retreat(&self, after: &[u64], letter: Letter) -> Vec<u64> {
        let mut next = vec![0; after.len()];
        for entry in &self.by_letter[letter.index()] {
            next[entry.slot as usize] = after[entry.slot as usize + 1] & entry.words;
        }
        next
    }

    /// Crosses a gap: a word that is at one slot is at all the later ones.
    fn spread(&self, slots: &mut [u64]) {
        for block in self.starts.windows(2) {
            accumulate(slots[block[0]..block[1]].iter_mut());
        }
    }

    /// The same towards the start.
    fn spread_back(&self, slots: &mut [u64]) {
        for block in self.starts.windows(2) {
            accumulate(slots[block[0]..block[1]].iter_mut().rev());
        }
    }
}

fn accumulate<'a>(slots: impl Iterator<Item = &'a mut u64>) {
    let mut so_far = 0;
    for slot in slots {
        so_far |= *slot;
        *slot = so_far;
    }
}
