//! Matches a subsequence against 64 words at a time.

#[cfg(test)]
mod tests;

use linsep_automata::{Letter, Word};

use super::constants::MAX_LENGTH;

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
    by_letter: Vec<Vec<Entry>>,
    /// The length of all those lists together.
    pub entries: usize,
    /// Every word.
    pub all: Bits,
}

impl<'a> Index<'a> {
    /// The most memory that an index and a search in it take, for words of so many letters in all:
    /// an entry for each letter, and a set of words at each slot for each letter of a subsequence.
    pub fn bytes(letters: usize, longest: usize) -> usize {
        2 * size_of::<Entry>() * letters + 8 * (MAX_LENGTH + 4) * (longest + letters / 64)
    }

    /// Linear in the words' total length.
    pub fn new(words: Vec<&'a [Letter]>, letters: usize) -> Self {
        let mut by_letter: Vec<Vec<Entry>> = vec![Vec::new(); letters];
        let (mut starts, mut all) = (vec![0], Bits::new());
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
            all.push(u64::MAX >> (64 - words.len()));
        }
        Self {
            words,
            entries: by_letter.iter().map(Vec::len).sum(),
            starts,
            by_letter,
            all,
        }
    }

    /// The words that have `part` as a subsequence.
    pub fn matches(&self, part: &[Letter]) -> Bits {
        let before = (part.iter()).fold(self.everywhere(), |before, &letter| {
            self.advance(&before, letter)
        });
        self.at_ends(&before)
    }

    /// Calls `visit` with each word that is `part` with a letter inserted, or with `all_edits` also
    /// replaced or deleted, and with the words that have it as a subsequence, if there are any.
    /// Returns the steps taken.
    pub fn neighbours(
        &self,
        part: &[Letter],
        all_edits: bool,
        visit: &mut dyn FnMut(&[Letter], &[u64]),
    ) -> usize {
        let mut afters = vec![self.everywhere()];
        for (done, &letter) in part.iter().rev().enumerate() {
            afters.push(self.retreat(&afters[done], letter));
        }
        afters.reverse();
        let mut before = self.everywhere();
        let mut found = Found::new(self.by_letter.len(), self.all.len());
        let mut steps = self.by_letter.len();
        for place in 0..=part.len() {
            for removed in 0..=usize::from(all_edits && place < part.len()) {
                let (left, right) = (&part[..place], &part[place + removed..]);
                let after = &afters[place + removed];
                let room: Vec<u64> = before.iter().zip(&after[1..]).map(|(b, a)| b & a).collect();
                steps += 4 * room.len() + self.fill(&room, &mut found);
                let mut edited: Word = [left, &[Letter(0)], right].concat();
                found.drain(|letter, words| {
                    // Otherwise the next place gives the same word, or nothing changes.
                    if part.get(place) != Some(&letter) {
                        edited[place] = letter;
                        steps += 50 + 8 * words.len();
                        visit(&edited, words);
                    }
                });
                if removed == 1 {
                    let meet = |slots: &[usize]| {
                        (slots[0]..slots[1])
                            .fold(0, |words, slot| words | before[slot] & after[slot])
                    };
                    let words: Bits = self.starts.windows(2).map(meet).collect();
                    visit(&[left, right].concat(), &words);
                }
            }
            if let Some(&letter) = part.get(place) {
                before = self.advance(&before, letter);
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

    fn everywhere(&self) -> Vec<u64> {
        let mut slots = Vec::with_capacity(self.starts[self.all.len()]);
        for (&end, &words) in self.starts[1..].iter().zip(&self.all) {
            slots.resize(end, words);
        }
        slots
    }

    fn at_ends(&self, slots: &[u64]) -> Bits {
        self.starts[1..].iter().map(|end| slots[end - 1]).collect()
    }

    /// From the words that have some u before each slot, to those that have u·`letter` there.
    fn advance(&self, before: &[u64], letter: Letter) -> Vec<u64> {
        let mut next = vec![0; before.len()];
        for entry in &self.by_letter[letter.index()] {
            next[entry.slot as usize + 1] = before[entry.slot as usize] & entry.words;
        }
        for slots in self.starts.windows(2) {
            accumulate(next[slots[0]..slots[1]].iter_mut());
        }
        next
    }

    /// From the words that have some u from each slot on, to those that have `letter`·u there.
    fn retreat(&self, after: &[u64], letter: Letter) -> Vec<u64> {
        let mut next = vec![0; after.len()];
        for entry in &self.by_letter[letter.index()] {
            next[entry.slot as usize] = after[entry.slot as usize + 1] & entry.words;
        }
        for slots in self.starts.windows(2) {
            accumulate(next[slots[0]..slots[1]].iter_mut().rev());
        }
        next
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

fn accumulate<'a>(slots: impl Iterator<Item = &'a mut u64>) {
    let mut so_far = 0;
    for slot in slots {
        so_far |= *slot;
        *slot = so_far;
    }
}
