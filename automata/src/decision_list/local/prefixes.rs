//! The prefixes of a list's cases, and which of them a word has as subsequences.
//!
//! Each prefix of each case has a bit, in the order of the list. A word that has a prefix has the
//! next longer one after it reads that one's last letter. So one shift and one mask advance all the
//! cases at once.
//!
//! The list is run on words that should all get one verdict. A case with that verdict is *right*,
//! and any other is *wrong*. The *rest* of a prefix is what follows it in its case.

use itertools::izip;
use linsep_base::Result;

use crate::decision_list::list::Case;
use crate::{Letter, Meter};

const BLOCK: usize = u64::BITS as usize;

/// The numbering of the prefixes. A set of them is a slice of `width` blocks.
pub(super) struct Prefixes {
    pub(super) width: usize,
    /// The bit of each case's empty prefix, and then the number of bits.
    starts: Vec<usize>,
    /// The prefixes whose rest is empty.
    pub(super) whole: Vec<u64>,
    /// The prefixes of right cases.
    pub(super) right: Vec<u64>,
    /// For each letter, the prefixes that end in it.
    ending_in: Vec<u64>,
    /// For each prefix p of a right case, the prefixes that it *overrules*: those whose rest contains
    /// the rest of p, in the cases that are later or have no wrong case before p's. A word that has p
    /// and goes on to meet one of these cases meets p's case too.
    overruled: Vec<u64>,
}

fn insert(set: &mut [u64], bit: usize) {
    set[bit / BLOCK] |= 1 << (bit % BLOCK);
}

impl Prefixes {
    /// The prefixes of "has" cases, for words that should get `verdict`.
    pub(super) fn new(
        cases: &[Case],
        verdict: bool,
        letter_count: usize,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut starts = vec![0];
        for case in cases {
            starts.push(starts[starts.len() - 1] + case.word.len() + 1);
        }
        let count = starts[cases.len()];
        let width = count.div_ceil(BLOCK);
        meter.work([count + letter_count, width + cases.len(), 4])?;
        let bytes = (count + letter_count) * width * size_of::<u64>();
        meter.context().reserve(bytes, "the decision list")?;
        let mut prefixes = Self {
            width,
            starts,
            whole: vec![0; width],
            right: vec![0; width],
            ending_in: vec![0; letter_count * width],
            overruled: vec![0; count * width],
        };
        let mut after_last_wrong = 0;
        for (number, case) in cases.iter().enumerate() {
            let bits = prefixes.starts[number]..prefixes.starts[number + 1];
            insert(&mut prefixes.whole, bits.end - 1);
            for (bit, letter) in bits.clone().skip(1).zip(&case.word) {
                insert(&mut prefixes.ending_in[letter.index() * width..], bit);
            }
            if case.accepts == verdict {
                bits.for_each(|bit| insert(&mut prefixes.right, bit));
                prefixes.find_overruled(cases, number, after_last_wrong);
            } else {
                after_last_wrong = number + 1;
            }
        }
        Ok(prefixes)
    }

    /// Fills in what the prefixes of case `number` overrule, among the cases from `first` on.
    fn find_overruled(&mut self, cases: &[Case], number: usize, first: usize) {
        let (word, start, width) = (&cases[number].word, self.starts[number], self.width);
        for (other, other_start) in cases.iter().zip(&self.starts).skip(first) {
            // Match from the ends: `word[length..]` is the longest suffix in `other.word[place..]`.
            let mut length = word.len();
            for place in (0..=other.word.len()).rev() {
                if length > 0 && other.word.get(place) == Some(&word[length - 1]) {
                    length -= 1;
                }
                let set = &mut self.overruled[(start + length) * width..];
                insert(set, other_start + place);
            }
        }
        // A prefix overrules all that a shorter one does.
        for block in (start + 1) * width..self.starts[number + 1] * width {
            self.overruled[block] |= self.overruled[block - width];
        }
    }

    /// The prefixes that the empty word has.
    pub(super) fn empty(&self) -> Vec<u64> {
        let mut set = vec![0; self.width];
        let starts = &self.starts[..self.starts.len() - 1];
        starts.iter().for_each(|&bit| insert(&mut set, bit));
        set
    }

    /// Writes to `after` the prefixes of a word that had `before` and reads `letter`.
    pub(super) fn advance(&self, before: &[u64], letter: Letter, after: &mut [u64]) {
        let ending = &self.ending_in[letter.index() * self.width..];
        let mut carry = 0;
        for (after, &before, ending) in izip!(after, before, ending) {
            *after = before | (before << 1 | carry) & ending;
            carry = before >> (BLOCK - 1);
        }
    }

    /// Adds to `before` the prefixes from which reading `letter` gives one of `after`, and tells
    /// whether any is new.
    pub(super) fn retreat(&self, after: &[u64], letter: Letter, before: &mut [u64]) -> bool {
        let ending = &self.ending_in[letter.index() * self.width..][..self.width];
        let (mut carry, mut added) = (0, 0);
        for (before, &after, ending) in izip!(before, after, ending).rev() {
            let found = after | (after & ending) >> 1 | carry;
            carry = (after & ending) << (BLOCK - 1);
            added |= found & !*before;
            *before |= found;
        }
        added != 0
    }

    /// Writes to `overruled` what the right prefixes in `set` overrule, but for those in `known`.
    pub(super) fn overruled_by(&self, set: &[u64], known: &[u64], overruled: &mut [u64]) {
        overruled.fill(0);
        for (block, (set, known, right)) in izip!(set, known, &self.right).enumerate() {
            let mut new = set & right & !known;
            while new != 0 {
                let bit = block * BLOCK + new.trailing_zeros() as usize;
                for (all, more) in overruled
                    .iter_mut()
                    .zip(&self.overruled[bit * self.width..])
                {
                    *all |= more;
                }
                new &= new - 1;
            }
        }
    }

    /// Takes out of `set` the prefixes after its last wrong one. `false` if it has no wrong one.
    pub(super) fn cut_after_last_wrong(&self, set: &mut [u64]) -> bool {
        for (block, right) in set.iter_mut().zip(&self.right).rev() {
            let wrong = *block & !right;
            if wrong != 0 {
                *block &= u64::MAX >> wrong.leading_zeros();
                return true;
            }
            *block = 0;
        }
        false
    }

    /// The number of the first case that is whole in `set`.
    pub(super) fn first_whole(&self, set: &[u64]) -> Option<usize> {
        let whole = set.iter().zip(&self.whole).map(|(set, whole)| set & whole);
        let (block, bits) = whole.enumerate().find(|&(_, bits)| bits != 0)?;
        let bit = block * BLOCK + bits.trailing_zeros() as usize;
        Some(self.starts.partition_point(|&start| start <= bit) - 1)
    }
}
