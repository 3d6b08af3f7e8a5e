//! The letters of the support vectors as the digits 0, 1, 2, …, so that a window is a number.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::letter::BLANK_X;
use crate::on_words::corpus::Strands;

/// The digit of a known letter that no support vector has. An unknown letter stays [`BLANK_X`].
const OTHER: u32 = 1 << 31;
/// A letter is rare if it is less than one in this many.
const RARE: usize = 1000;

/// A digit for each letter of the support vectors, the commonest first.
#[derive(Default)]
pub(super) struct Digits {
    of_letter: FxHashMap<u32, u32>,
    /// The number of digits whose letters are not rare.
    pub common: u32,
}

impl Digits {
    pub fn new(support: &[Strands<'_>]) -> Self {
        let mut counts = FxHashMap::<u32, usize>::default();
        for (word, reverse) in support {
            for strand in std::iter::once(word).chain(reverse) {
                for &letter in strand.iter() {
                    *counts.entry(letter).or_default() += 1;
                }
            }
        }
        counts.remove(&BLANK_X);
        let total: usize = counts.values().sum();
        let common = counts.values().filter(|&&count| count * RARE >= total);
        let common = common.count() as u32;
        let ordered =
            (counts.into_iter()).sorted_by_key(|&(letter, count)| (Reverse(count), letter));
        let digits = ordered.map(|(letter, _)| letter).zip(0..);
        Self {
            of_letter: digits.chain([(BLANK_X, BLANK_X)]).collect(),
            common,
        }
    }

    /// The number of digits.
    pub fn count(&self) -> u32 {
        self.of_letter.len().saturating_sub(1) as u32
    }

    /// The words in digits, with their reverse strands if they have those and `most_strands` is 2.
    pub fn spell(&self, words: &[Strands<'_>], most_strands: usize) -> DigitWords {
        let has_reverse = words.iter().any(|(_, reverse)| reverse.is_some());
        let strand_count = most_strands.min(1 + usize::from(has_reverse));
        let letters: usize = words.iter().map(|(word, _)| word.len()).sum();
        let mut spelt = DigitWords {
            digits: Vec::with_capacity(letters * strand_count),
            starts: vec![0],
            greatest: Vec::new(),
            strand_count,
        };
        let digit = |letter| self.of_letter.get(letter).copied().unwrap_or(OTHER);
        for (word, reverse) in words {
            for strand in std::iter::once(word).chain(reverse).take(strand_count) {
                let start = spelt.digits.len();
                spelt.digits.extend(strand.iter().map(digit));
                spelt.starts.push(spelt.digits.len());
                let greatest = spelt.digits[start..].iter().copied().fold(0, u32::max);
                spelt.greatest.push(greatest);
            }
        }
        spelt
    }
}

/// Words in digits, strand after strand.
#[derive(Clone, Default)]
pub(super) struct DigitWords {
    digits: Vec<u32>,
    /// Where each strand starts, and where the last ends.
    starts: Vec<usize>,
    greatest: Vec<u32>,
    /// The strands of each word: 1 or 2.
    pub strand_count: usize,
}

/// One strand of a word.
#[derive(Clone, Copy)]
pub(super) struct Strand<'a> {
    pub digits: &'a [u32],
    /// The greatest of them, which tells whether any needs special care.
    pub greatest: u32,
}

impl Strand<'_> {
    pub fn has_unknown(self) -> bool {
        self.greatest == BLANK_X
    }
}

impl DigitWords {
    fn strand(&self, index: usize) -> Strand<'_> {
        Strand {
            digits: &self.digits[self.starts[index]..self.starts[index + 1]],
            greatest: self.greatest[index],
        }
    }

    /// The word itself.
    pub fn forward(&self, input: usize) -> Strand<'_> {
        self.strand(input * self.strand_count)
    }

    pub fn strands(&self, input: usize) -> impl Iterator<Item = Strand<'_>> {
        let first = input * self.strand_count;
        (first..first + self.strand_count).map(|index| self.strand(index))
    }

    /// Every strand, after the number of its word.
    pub fn all(&self) -> impl Iterator<Item = (usize, Strand<'_>)> {
        (0..self.greatest.len()).map(|index| (index / self.strand_count, self.strand(index)))
    }

    /// All strands, end to end.
    pub fn digits(&self) -> &[u32] {
        &self.digits
    }

    pub fn total_length(&self) -> usize {
        self.digits.len()
    }

    pub fn longest(&self) -> usize {
        let lengths = self.all().map(|(_, strand)| strand.digits.len());
        lengths.max().unwrap_or(0)
    }

    pub fn has_unknown(&self) -> bool {
        self.greatest.contains(&BLANK_X)
    }
}
