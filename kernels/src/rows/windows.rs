//! The features of [stencils](Stencil), found anew in each word whenever they are needed.
//!
//! A feature's number is the letters at the stencil's places, read as digits. So only the words are
//! stored, and w has a table for each stencil, with a number for every choice of letters. Adding a
//! word to w adds the step to the entry of each of its windows, and ⟨w, φ(x)⟩ sums the entries of
//! the windows of x, each table times the weight of its stencil.
//!
//! On both strands, K(x, y) counts what y shares with x and with its reverse complement. So both
//! strands of a word are added to w, and only the word itself is looked up.

use fearless_simd::{Level, dispatch};
use linsep_base::{Numbering, Result};

use super::interface::FeatureRows;
use crate::letter::BLANK_X;
use crate::on_words::corpus::Strands;
use crate::on_words::routes::stencils::Stencil;
use crate::plan::job::Job;

/// An unknown letter. The others are numbered from 0, and stay below it.
const UNKNOWN: u8 = u8::MAX;
/// The steps of a budget for one window: a scattered read, and finding where.
const STEPS_PER_WINDOW: usize = 4;
/// With more entries than this, the tables are too slow to read and too large to have several.
const MOST_ENTRIES: usize = 1 << 23;
/// The windows that are numbered at a time, and how many of them fill the widest register.
const BATCH: usize = 128;
const LANES: usize = 16;

pub(crate) struct WindowRows {
    tables: Vec<StencilTable>,
    width: usize,
    /// The strands of all words, one after another, and then [`LANES`] letters that mean nothing.
    letters: Vec<u8>,
    /// Where each strand starts in `letters`, and where the last ends.
    starts: Vec<usize>,
    strands_per_word: usize,
    has_unknown: Vec<bool>,
    /// The number of different known letters.
    base: u32,
    steps: usize,
    simd: Level,
}

struct StencilTable {
    stencil: Stencil,
    /// Where it starts in w.
    start: usize,
}

impl WindowRows {
    /// `None` if the tables would be too large, or a word would take more than `most_steps` on
    /// average. `lengths` are those of the words.
    pub fn new<'a>(
        stencils: impl Iterator<Item = Stencil>,
        words: impl Iterator<Item = Strands<'a>>,
        lengths: &[usize],
        most_steps: usize,
        job: Job<'_>,
    ) -> Result<Option<Self>> {
        let (mut kept, mut windows) = (Vec::new(), 0);
        for stencil in stencils {
            job.context.check()?;
            let in_word = |length: &usize| (length + 1).saturating_sub(stencil.length);
            windows += lengths.iter().map(in_word).sum::<usize>();
            if STEPS_PER_WINDOW * windows / lengths.len() > most_steps
                || stencil.places.len() > MOST_ENTRIES.ilog2() as usize
            {
                return Ok(None);
            }
            kept.push(stencil);
        }
        let mut rows = Self {
            tables: Vec::new(),
            width: 0,
            letters: Vec::new(),
            starts: vec![0],
            strands_per_word: 1,
            has_unknown: Vec::new(),
            base: 0,
            steps: STEPS_PER_WINDOW * windows / lengths.len(),
            simd: job.tuning.simd,
        };
        let longest = lengths.iter().copied().max().unwrap_or(0);
        let fits = rows.store(words, job)? && rows.lay_out(kept, longest);
        Ok(fits.then_some(rows))
    }

    /// Returns false if there are too many different letters.
    fn store<'a>(&mut self, words: impl Iterator<Item = Strands<'a>>, job: Job) -> Result<bool> {
        let mut numbers = Numbering::default();
        for (word, reverse) in words {
            let bytes = self.bytes() + 2 * word.len();
            job.context.reserve(bytes, "listing features")?;
            self.strands_per_word = 1 + usize::from(reverse.is_some());
            self.has_unknown.push(word.contains(&BLANK_X));
            for strand in std::iter::once(word).chain(reverse) {
                self.letters
                    .extend(strand.iter().map(|&letter| match letter {
                        BLANK_X => UNKNOWN,
                        known => numbers.number(known) as u8,
                    }));
                self.starts.push(self.letters.len());
            }
            if numbers.len() > usize::from(UNKNOWN) {
                return Ok(false);
            }
        }
        self.letters.extend([0; LANES]);
        self.base = numbers.len().max(1) as u32;
        Ok(true)
    }

    /// Gives each stencil its part of w. Returns false if that has too many entries.
    fn lay_out(&mut self, stencils: Vec<Stencil>, longest: usize) -> bool {
        for stencil in stencils {
            let choices = f64::from(self.base).powf(stencil.places.len() as f64);
            let entries = choices * if stencil.anchored { longest } else { 1 } as f64;
            if self.width as f64 + entries > MOST_ENTRIES as f64 {
                return false;
            }
            let start = self.width;
            self.tables.push(StencilTable { stencil, start });
            self.width += entries.round() as usize;
        }
        true
    }

    /// Calls `visit` with some numbers of features and their table, until it has had that of every
    /// window of one strand under every stencil.
    #[inline(always)]
    fn for_each_batch(&self, strand: usize, mut visit: impl FnMut(&StencilTable, &[u32])) {
        let (start, end) = (self.starts[strand], self.starts[strand + 1]);
        let has_unknown = self.has_unknown[strand / self.strands_per_word];
        let mut numbers = [[0; LANES]; BATCH / LANES];
        for table in &self.tables {
            let stencil = &table.stencil;
            let windows = (end - start + 1).saturating_sub(stencil.length);
            for first in (0..windows).step_by(BATCH) {
                let (letters, count) = (&self.letters[start + first..], BATCH.min(windows - first));
                for (offset, out) in (0..count).step_by(LANES).zip(&mut numbers) {
                    *out = self.features(stencil, &letters[offset..], first + offset);
                }
                let mut numbers = &mut numbers.as_flattened_mut()[..count];
                if has_unknown {
                    numbers = without_unknown(numbers, stencil, letters);
                }
                visit(table, numbers);
            }
        }
    }

    /// The features of the first [`LANES`] windows of `letters`, which have `before` letters of
    /// their word before them. That of a window with an unknown letter means nothing.
    #[inline(always)]
    fn features(&self, stencil: &Stencil, letters: &[u8], before: usize) -> [u32; LANES] {
        let mut numbers = [0; LANES];
        if stencil.anchored {
            numbers = std::array::from_fn(|lane| (before + lane) as u32);
        }
        for &place in &stencil.places {
            let digits = &letters[place..][..LANES];
            for lane in 0..LANES {
                let shifted = numbers[lane].wrapping_mul(self.base);
                numbers[lane] = shifted.wrapping_add(digits[lane].into());
            }
        }
        numbers
    }
}

/// The numbers of those windows of `letters` that their unknown letters do not rule out.
fn without_unknown<'a>(numbers: &'a mut [u32], stencil: &Stencil, letters: &[u8]) -> &'a mut [u32] {
    let mut kept = 0;
    for window in 0..numbers.len() {
        numbers[kept] = numbers[window];
        kept += usize::from(stencil.counts(&letters[window..][..stencil.length], UNKNOWN));
    }
    &mut numbers[..kept]
}

impl FeatureRows for WindowRows {
    fn width(&self) -> usize {
        self.width
    }

    fn dot(&self, w: &[f64], row: usize) -> f64 {
        let mut total = 0.0;
        dispatch!(self.simd, _ => self.for_each_batch(
            row * self.strands_per_word,
            #[inline(always)]
            |table, numbers| total += table.stencil.weight * sum_at(&w[table.start..], numbers),
        ));
        total
    }

    fn add(&self, w: &mut [f64], row: usize, step: f64) {
        for strand in row * self.strands_per_word..(row + 1) * self.strands_per_word {
            dispatch!(self.simd, _ => self.for_each_batch(
                strand,
                #[inline(always)]
                |table, numbers| {
                    let entries = &mut w[table.start..];
                    numbers.iter().for_each(|&number| entries[number as usize] += step);
                },
            ));
        }
    }

    fn steps(&self) -> usize {
        self.steps
    }

    fn bytes(&self) -> usize {
        self.letters.capacity() + size_of_val(&self.starts[..])
    }

    fn precision(&self) -> f64 {
        1e-12
    }
}

/// The sum of the entries with these numbers. It keeps four sums, so that the additions overlap.
#[inline(always)]
fn sum_at(entries: &[f64], numbers: &[u32]) -> f64 {
    let (fours, rest) = numbers.as_chunks::<4>();
    let mut sums = [0.0; 4];
    for four in fours {
        for (sum, &number) in sums.iter_mut().zip(four) {
            *sum += entries[number as usize];
        }
    }
    let rest = rest.iter().map(|&number| entries[number as usize]);
    sums.into_iter().chain(rest).sum()
}
