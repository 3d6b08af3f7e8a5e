//! The words of a Gram matrix, and their layout in SIMD lanes.

use std::borrow::Cow;
use std::ops::Range;

use linsep_base::{Numbering, Result};

use crate::letter::{BLANK_X, WordPair, in_second_word};
use crate::plan::job::Job;

/// A word, and its reverse complement if that counts too.
pub(crate) type Strands<'a> = (Cow<'a, [u32]>, Option<Cow<'a, [u32]>>);

/// The words of a job, by their numbers in it. Their letters are renumbered from 0, so that they
/// fit in narrow lanes and can be digits.
#[derive(Clone)]
pub(crate) struct Corpus {
    /// Each word as a row has it, with [`BLANK_X`] for an unknown letter.
    pub words: Vec<Vec<u32>>,
    /// The reverse complement of each word, or none at all.
    reverses: Vec<Vec<u32>>,
    /// Each word that has an unknown letter, as a [column](Self::column) has it.
    column_forms: Vec<Option<Vec<u32>>>,
    /// The number of different known letters.
    pub letters: usize,
    /// The length of the longest word.
    pub longest: usize,
}

impl Corpus {
    pub fn new<'a>(inputs: impl Iterator<Item = Strands<'a>>, job: Job<'_>) -> Result<Self> {
        let mut letters = Numbering::default();
        let (mut words, mut reverses, mut bytes) = (Vec::new(), Vec::new(), 0);
        let mut renumber = |word: &[u32]| {
            bytes += size_of_val(word) + 2 * size_of::<Vec<u32>>();
            job.context.reserve(bytes, "a Gram matrix")?;
            let number = |&letter: &u32| match letter {
                BLANK_X => BLANK_X,
                known => letters.number(known),
            };
            Result::<Vec<u32>>::Ok(word.iter().map(number).collect())
        };
        for (word, reverse) in inputs {
            words.push(renumber(&word)?);
            reverses.extend(reverse.as_deref().map(&mut renumber).transpose()?);
        }
        Ok(Self {
            column_forms: words.iter().map(|word| column_form(word)).collect(),
            letters: letters.len(),
            longest: words.iter().map(Vec::len).max().unwrap_or(0),
            words,
            reverses,
        })
    }

    /// One word whose letters are below `letters` already, or unknown.
    pub fn of_one(word: Vec<u32>, letters: usize) -> Self {
        Self {
            column_forms: vec![column_form(&word)],
            letters,
            longest: word.len(),
            words: vec![word],
            reverses: Vec::new(),
        }
    }

    /// The two words of an entry.
    pub fn pair(&self, row: usize, column: usize) -> WordPair<'_> {
        (&self.words[row], self.column(column))
    }

    /// A word as a column has it, with [`BLANK_Y`](crate::letter::BLANK_Y) for an unknown letter.
    pub fn column(&self, input: usize) -> &[u32] {
        self.column_forms[input]
            .as_ref()
            .unwrap_or(&self.words[input])
    }

    /// Several words as columns.
    pub fn columns(&self, inputs: Range<usize>) -> Vec<&[u32]> {
        inputs.map(|input| self.column(input)).collect()
    }

    pub fn has_unknown(&self, input: usize) -> bool {
        self.column_forms[input].is_some()
    }

    /// The word as a row has it, and then its reverse complement if that counts too.
    pub fn strands(&self, input: usize) -> impl Iterator<Item = &[u32]> {
        let strands = std::iter::once(&self.words[input]).chain(self.reverses.get(input));
        strands.map(Vec::as_slice)
    }

    pub fn strand_count(&self) -> usize {
        if self.reverses.is_empty() { 1 } else { 2 }
    }

    pub fn total_length(&self, inputs: Range<usize>) -> f64 {
        self.words[inputs].iter().map(Vec::len).sum::<usize>() as f64
    }

    /// The pairs of letters that the entries compare.
    pub fn cells(&self, job: Job) -> f64 {
        job.cells(|input| self.words[input].len()) * self.strand_count() as f64
    }
}

/// The word as a column has it, if it has an unknown letter.
fn column_form(word: &[u32]) -> Option<Vec<u32>> {
    let letters = word.iter().copied().map(in_second_word);
    word.contains(&BLANK_X).then(|| letters.collect())
}

/// The length of the longest of `words`.
pub(crate) fn longest_length(words: &[impl AsRef<[u32]>]) -> usize {
    let lengths = words.iter().map(|word| word.as_ref().len());
    lengths.max().unwrap_or(0)
}

/// Lays `words` side by side in `out`, one to a lane: `out[before + j]` has letter j of each.
///
/// `padding` fills what is left: the ends of the shorter words, the lanes without a word, and
/// `before` and `after` more places. It should match nothing. `set_letter` takes a register, a lane
/// and a letter.
#[inline(always)]
pub(crate) fn interleave<R: Copy>(
    words: &[impl AsRef<[u32]>],
    padding: R,
    [before, after]: [usize; 2],
    out: &mut Vec<R>,
    set_letter: impl Fn(&mut R, usize, u32),
) {
    out.clear();
    out.resize(before + longest_length(words) + after, padding);
    for (lane, word) in words.iter().enumerate() {
        for (register, &letter) in out[before..].iter_mut().zip(word.as_ref()) {
            set_letter(register, lane, letter);
        }
    }
}
