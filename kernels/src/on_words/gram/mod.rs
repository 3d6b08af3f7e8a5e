//! Chooses how to fill the Gram matrix of a kernel on words.

mod explicit;
mod lanes;
mod recurrence;

use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use super::{Kind, WordTerm, gapped_factor};
use crate::gram::{Job, Pairwise, Plan, counts_plan, exact_plan};
use crate::number::{Float, WideFloat};
use lanes::AcrossPairs;
use recurrence::{Subsequences, Weighted};

/// The words of a job, marked if need be, with their letters renumbered from 0.
struct Corpus {
    words: Vec<Vec<u32>>,
    letters: usize,
    longest: usize,
}

impl Corpus {
    fn new(term: &WordTerm, items: &[&[u32]]) -> Self {
        let mut numbers = FxHashMap::default();
        let mut number = |&letter: &u32| {
            let next = numbers.len() as u32;
            *numbers.entry(letter).or_insert(next)
        };
        let words = items
            .iter()
            .map(|word| term.marked(word).iter().map(&mut number).collect());
        let words: Vec<Vec<u32>> = words.collect();
        Self {
            letters: numbers.len(),
            longest: words.iter().map(Vec::len).max().unwrap_or(0),
            words,
        }
    }

    fn total_length(&self, inputs: std::ops::Range<usize>) -> f64 {
        self.words[inputs].iter().map(Vec::len).sum::<usize>() as f64
    }

    /// The cells of all the tables of one row of a recurrence.
    fn cells(&self, job: Job) -> f64 {
        let all = self.total_length(job.rows()) * self.total_length(job.columns());
        if job.is_square() { all / 2.0 } else { all }
    }
}

pub(super) fn plan<'a>(
    term: &'a WordTerm,
    items: &'a [&'a [u32]],
    job: Job<'a>,
) -> Box<dyn Plan + 'a> {
    let (corpus, lambda) = (Corpus::new(term, items), &term.lambda);
    match term.kind {
        Kind::Subsequences { max_length } => explicit::subsequences(corpus, max_length, job)
            .unwrap_or_else(|corpus| AcrossPairs::plan(corpus, Subsequences { max_length }, job)),
        // Terms of both signs may cancel, which floats do not survive.
        Kind::Weighted(_) if lambda.exact < RBig::ZERO => exact_plan(term, items, job),
        Kind::Weighted(lengths) => explicit::weighted(corpus, lengths, lambda, job)
            .unwrap_or_else(|corpus| AcrossPairs::plan(corpus, Weighted { lengths, lambda }, job)),
        Kind::Factors { length } => {
            let factors = (corpus.longest + 1).saturating_sub(length);
            if job.meter().work([2, factors, length]).is_err() {
                // The exact value meets the same limit, and reports it.
                return exact_plan(term, items, job);
            }
            counts_plan(corpus.words.iter().map(|word| word.windows(length)), job)
        }
        Kind::FactorTuples => {
            let value = move |i: usize, j: usize| {
                let words = (&corpus.words[i][..], &corpus.words[j][..]);
                let meter = || job.meter();
                match gapped_factor::shared_tuples(&Float, words, &mut meter())? {
                    plain if plain.is_finite() => Ok(plain.into()),
                    _ => gapped_factor::shared_tuples(&WideFloat, words, &mut meter()),
                }
            };
            Box::new(Pairwise {
                job,
                value,
                signed: false,
            })
        }
    }
}
