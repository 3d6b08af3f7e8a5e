//! The routes to a Gram matrix that several kernels on words share.

pub(super) mod explicit;
pub(super) mod lanes;

use std::ops::{Deref, Range};

use linsep_base::Result;
use rustc_hash::FxHashMap;

use super::Words;
use crate::gram::Job;

/// The words of a job, with their letters renumbered from 0.
pub(crate) struct Corpus {
    pub words: Vec<Vec<u32>>,
    pub letters: usize,
    pub longest: usize,
}

impl Corpus {
    pub(super) fn new(
        words: impl Iterator<Item = impl Deref<Target = [u32]>>,
        job: Job<'_>,
    ) -> Result<Self> {
        let mut numbers = FxHashMap::default();
        let mut number = |&letter: &u32| {
            let next = numbers.len() as u32;
            *numbers.entry(letter).or_insert(next)
        };
        let mut bytes = 0;
        let words = words.map(|word| {
            bytes += size_of_val(&*word) + 2 * size_of::<Vec<u32>>();
            job.context.reserve(bytes, "a Gram matrix")?;
            Ok(word.iter().map(&mut number).collect())
        });
        let words: Vec<Vec<u32>> = words.collect::<Result<_>>()?;
        Ok(Self {
            letters: numbers.len(),
            longest: words.iter().map(Vec::len).max().unwrap_or(0),
            words,
        })
    }

    pub(super) fn pair(&self, i: usize, j: usize) -> Words<'_> {
        (&self.words[i], &self.words[j])
    }

    fn total_length(&self, inputs: Range<usize>) -> f64 {
        self.words[inputs].iter().map(Vec::len).sum::<usize>() as f64
    }

    /// The cells of all the tables of one row of a recurrence.
    fn cells(&self, job: Job) -> f64 {
        let all = self.total_length(job.rows()) * self.total_length(job.columns());
        if job.is_square() { all / 2.0 } else { all }
    }
}
