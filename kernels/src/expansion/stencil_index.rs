//! Numbers for the features of one stencil, which stay the same from one word to the next.
//!
//! The letters at the stencil's places are read as the digits of a number. If there are few such
//! numbers, each is the number of its feature. Otherwise they are looked up in a hash table, as many
//! digits at a time as 32 bits hold, like the edges of a trie.

use fearless_simd::{Level, dispatch};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::digits::Strand;
use crate::letter::BLANK_X;
use crate::on_words::routes::stencils::{Stencil, append};

/// The number of a window that has no feature, or one that no support vector has.
pub(super) const ABSENT: u32 = u32::MAX;

pub(super) struct StencilIndex {
    pub stencil: Stencil,
    /// The number of digits, which is at least 2.
    base: u32,
    /// The starting places of a window that the features tell apart.
    starts: u32,
    /// From a number and the next digits to the next number. Those below `starts` are the roots.
    /// It is `None` if the digits themselves are the number.
    trie: Option<FxHashMap<(u32, u32), u32>>,
    simd: Level,
}

impl StencilIndex {
    /// For words of up to `longest` letters over `letters` digits. The digits themselves are the
    /// number if there are at most `most_direct` ways to choose them.
    pub fn new(stencil: Stencil, letters: u32, longest: usize, most_direct: f64) -> Self {
        let mut index = Self {
            base: letters.max(2),
            starts: if stencil.anchored { longest as u32 } else { 1 },
            stencil,
            trie: None,
            simd: Level::new(),
        };
        if index.possible_features() > most_direct.min(f64::from(u32::MAX / 2)) {
            index.trie = Some(FxHashMap::default());
        }
        index
    }

    pub fn possible_features(&self) -> f64 {
        f64::from(self.starts)
            * f64::from(self.base)
                .powf(self.stencil.places.len() as f64)
                .round()
    }

    /// The look-ups in a hash table that a window takes.
    pub fn look_ups(&self) -> usize {
        match self.trie {
            Some(_) => self.stencil.places.len().div_ceil(self.places_per_step()),
            None => 0,
        }
    }

    fn places_per_step(&self) -> usize {
        u32::MAX.ilog(self.base) as usize
    }

    /// Every number so far is below this.
    pub fn dimension(&self) -> usize {
        match &self.trie {
            Some(trie) => self.starts as usize + trie.len(),
            None => self.possible_features() as usize,
        }
    }

    /// Gives each feature of `strand` a number, if it has none yet.
    pub fn insert(&mut self, strand: Strand<'_>, scratch: &mut Vec<u32>) {
        if let Some(mut trie) = self.trie.take() {
            scratch.clear();
            self.walk(strand, scratch, |edge| {
                let next = self.starts + trie.len() as u32;
                *trie.entry(edge).or_insert(next)
            });
            self.trie = Some(trie);
        }
    }

    /// Appends the number of each window of `strand`.
    pub fn look_up(&self, strand: Strand<'_>, numbers: &mut Vec<u32>) {
        if let Some(trie) = &self.trie {
            let follow = |edge| trie.get(&edge).copied().unwrap_or(ABSENT);
            return self.walk(strand, numbers, follow);
        }
        let numbers = self.roots(strand, numbers);
        self.append_digits(numbers, strand, &self.stencil.places);
        self.leave_out(strand, numbers);
    }

    /// Appends the number that `follow` leads to for each window.
    fn walk(
        &self,
        strand: Strand<'_>,
        numbers: &mut Vec<u32>,
        mut follow: impl FnMut((u32, u32)) -> u32,
    ) {
        let numbers = self.roots(strand, numbers);
        self.leave_out(strand, numbers);
        let mut digits = vec![0; numbers.len()];
        for places in self.stencil.places.chunks(self.places_per_step()) {
            digits.fill(0);
            self.append_digits(&mut digits, strand, places);
            for (number, &digits) in numbers.iter_mut().zip(&digits) {
                if *number != ABSENT {
                    *number = follow((*number, digits));
                }
            }
        }
    }

    /// Appends a number for each window, which is its start if that counts and else 0.
    fn roots<'n>(&self, strand: Strand<'_>, numbers: &'n mut Vec<u32>) -> &'n mut [u32] {
        let (before, windows) = (numbers.len(), strand.digits.windows(self.stencil.length));
        numbers.resize(before + windows.len(), 0);
        if self.stencil.anchored {
            numbers[before..].iter_mut().set_from(0..);
        }
        &mut numbers[before..]
    }

    fn append_digits(&self, numbers: &mut [u32], strand: Strand<'_>, places: &[usize]) {
        if !numbers.is_empty() {
            dispatch!(self.simd, _ => append(numbers, strand.digits, places, self.base));
        }
    }

    /// Marks the windows that start too late, or have a letter without a digit, as [`ABSENT`].
    fn leave_out(&self, strand: Strand<'_>, numbers: &mut [u32]) {
        let stencil = &self.stencil;
        if stencil.anchored {
            let late = numbers.get_mut(self.starts as usize..);
            late.unwrap_or_default().fill(ABSENT);
        }
        if strand.greatest < self.base {
            return;
        }
        for (number, window) in numbers
            .iter_mut()
            .zip(strand.digits.windows(stencil.length))
        {
            let lacks_digit = stencil.places.iter().any(|&at| window[at] >= self.base);
            if lacks_digit || stencil.skips_unknown && window.contains(&BLANK_X) {
                *number = ABSENT;
            }
        }
    }
}
