//! Words with their right verdicts, indexed for matching a subsequence in all of them at once.

use fixedbitset::FixedBitSet;
use linsep_base::Result;

use crate::{Letter, Meter, Word};

const BLOCK: usize = u64::BITS as usize;
/// The steps charged for moving one cursor.
pub(super) const STEPS_PER_CURSOR: usize = 2;

/// How far a subsequence has been matched in one word of a [`Sample`], each letter at its first
/// chance.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    /// The position after the last letter that was matched.
    position: u32,
    /// The position after the word's last letter.
    end: u32,
    /// The number of the word.
    pub(super) word: u32,
    /// What it costs to misjudge the word.
    pub(super) weight: u32,
}

impl Cursor {
    pub(super) fn total_weight(cursors: &[Self]) -> i64 {
        cursors.iter().map(|cursor| i64::from(cursor.weight)).sum()
    }

    /// The cursor after the next position that is set in `positions`, and whether that is still
    /// inside the word.
    #[inline]
    fn advanced(self, positions: &[u64]) -> (Self, bool) {
        let mut position = self.position as usize;
        let mut ahead = positions[position / BLOCK] >> (position % BLOCK);
        while ahead == 0 {
            position = (position + 1).next_multiple_of(BLOCK);
            ahead = positions[position / BLOCK];
        }
        let position = position as u32 + ahead.trailing_zeros() + 1;
        (Self { position, ..self }, position <= self.end)
    }
}

/// The words lie end to end in one text, each from the start of a block of 64 positions.
pub(super) struct Sample {
    pub(super) words: Vec<Word>,
    /// For each word, the cursor at its start.
    pub(super) starts: Vec<Cursor>,
    /// The words that are to be accepted.
    pub(super) accepted: FixedBitSet,
    /// For each letter, its positions in the text, as bits. The position after each word is set
    /// too, so that a search stops there.
    positions: Vec<Vec<u64>>,
    block_count: usize,
}

impl Sample {
    pub(super) fn new(letter_count: usize) -> Self {
        Self {
            words: Vec::new(),
            starts: Vec::new(),
            accepted: FixedBitSet::new(),
            positions: vec![Vec::new(); letter_count],
            block_count: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    pub(super) fn add(
        &mut self,
        word: Word,
        accepts: bool,
        weight: u32,
        meter: &mut Meter,
    ) -> Result<()> {
        let blocks = word.len() / BLOCK + 1;
        meter.hold([blocks, self.positions.len() + BLOCK / 2, size_of::<u64>()])?;
        let start = self.block_count * BLOCK;
        let end = start + word.len();
        let last = u32::try_from(end + 1).map_err(|_| meter.exhausted())? - 1;
        self.block_count += blocks;
        for positions in &mut self.positions {
            positions.resize(self.block_count, 0);
            positions[end / BLOCK] |= 1 << (end % BLOCK);
        }
        for (position, letter) in (start..).zip(&word) {
            self.positions[letter.index()][position / BLOCK] |= 1 << (position % BLOCK);
        }
        let number = self.len();
        self.starts.push(Cursor {
            position: start as u32,
            end: last,
            word: number as u32,
            weight,
        });
        self.words.push(word);
        self.accepted.grow(number + 1);
        self.accepted.set(number, accepts);
        Ok(())
    }

    /// The total weight of the cursors that `letter` follows.
    pub(super) fn weight_with(&self, letter: Letter, cursors: &[Cursor]) -> i64 {
        let positions = &self.positions[letter.index()][..];
        let weight = |cursor: &Cursor| {
            let (_, is_found) = cursor.advanced(positions);
            i64::from(cursor.weight) * i64::from(is_found)
        };
        cursors.iter().map(weight).sum()
    }

    /// Moves each cursor past the next `letter`, and drops those that find none.
    pub(super) fn advance(&self, letter: Letter, cursors: &mut Vec<Cursor>) {
        let positions = &self.positions[letter.index()][..];
        let mut kept = 0;
        // Unlike `retain_mut`, this has no branch that depends on the match.
        for place in 0..cursors.len() {
            let (cursor, is_found) = cursors[place].advanced(positions);
            cursors[kept] = cursor;
            kept += usize::from(is_found);
        }
        cursors.truncate(kept);
    }

    /// Adds to `found` the words from number `first` on that have the subsequence `part`.
    pub(super) fn find(
        &self,
        part: &[Letter],
        first: usize,
        found: &mut FixedBitSet,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut cursors = self.starts[first..].to_vec();
        for &letter in part {
            meter.work([cursors.len() + 1, STEPS_PER_CURSOR])?;
            self.advance(letter, &mut cursors);
        }
        found.grow(self.len());
        found.extend(cursors.iter().map(|cursor| cursor.word as usize));
        Ok(())
    }
}
