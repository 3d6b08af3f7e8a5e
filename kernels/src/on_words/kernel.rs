//! What all built-in kernels on words have in common: marks, unknown letters and both strands.

use std::borrow::Cow;

use dashu_ratio::RBig;
use linsep_base::{Meter, Result};

use super::corpus::{Corpus, Strands};
use super::letters::LetterReading;
use super::term::{TermWords, WordTerm};
use crate::feature::{Feature, Features};
use crate::kernel::{Kernel, exact_plans};
use crate::letter::{BLANK_X, END_MARK, START_MARK, in_second_word};
use crate::memory::within_memory;
use crate::plan::interface::Plans;
use crate::plan::job::Job;
use crate::rows::interface::FeatureRows;
use crate::rows::windows::WindowRows;

/// A [`WordTerm`] as a [`Kernel`].
pub(crate) struct OnWords {
    pub term: Box<dyn WordTerm>,
    pub mark: bool,
    pub letters: LetterReading,
}

impl OnWords {
    fn strands<'a>(&self, word: &'a [u32]) -> Strands<'a> {
        let marked = |word: Cow<'a, [u32]>| {
            if self.mark {
                [&[START_MARK], &word[..], &[END_MARK]].concat().into()
            } else {
                word
            }
        };
        let word = self.letters.read(word).map_or(word.into(), Cow::Owned);
        let reverse = self.letters.reverse_complement(&word).map(Cow::Owned);
        (marked(word), reverse.map(marked))
    }
}

/// On both strands the value is K(x, y) + K(x′, y), where x′ is the reverse complement of x. A term
/// that takes both strands has K(x′, y′) = K(x, y), so that value is half the inner product of
/// φ(x) + φ(x′) and φ(y) + φ(y′). These sums are the features, and the half goes into their
/// weights.
impl Kernel for OnWords {
    type Item = [u32];

    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features> {
        let (x, reverse) = self.strands(x);
        let mut features = self.term.features(&x, meter)?;
        if let Some(reverse) = reverse {
            for (feature, value) in self.term.features(&reverse, meter)? {
                *features.entry(feature).or_default() += value;
            }
        }
        features.retain(|feature, _| !feature.pattern.has_letter(BLANK_X));
        Ok(features)
    }

    fn value(&self, x: &[u32], y: &[u32], meter: &mut Meter) -> Result<RBig> {
        let ((x, reverse), (mut y, _)) = (self.strands(x), self.strands(y));
        if y.contains(&BLANK_X) {
            y = y.iter().copied().map(in_second_word).collect();
        }
        within_memory(meter, |meter| {
            let value = self.term.value((&x, &y), meter)?;
            match &reverse {
                Some(reverse) => Ok(value + self.term.value((reverse, &y), meter)?),
                None => Ok(value),
            }
        })
    }

    fn weight(&self, feature: &Feature) -> RBig {
        let weight = self.term.weight(&feature.pattern);
        if self.letters.has_both_strands() {
            weight / RBig::from(2)
        } else {
            weight
        }
    }

    fn as_words<'a>(&'a self, items: &[&'a [u32]]) -> Option<TermWords<'a>> {
        Some(TermWords {
            term: &*self.term,
            words: items.iter().map(|word| self.strands(word)).collect(),
            is_marked: self.mark,
        })
    }

    fn size(&self, x: &[u32]) -> usize {
        x.len()
    }

    fn plans<'a>(&'a self, items: &'a [&'a [u32]], job: Job<'a>) -> Result<Plans<'a>> {
        let corpus = Corpus::new(items.iter().map(|word| self.strands(word)), job)?;
        let plans = self.term.fast_plans(corpus, job)?;
        Ok(plans.unwrap_or_else(|| exact_plans(self, items, job)))
    }

    fn rows(
        &self,
        items: &[&[u32]],
        most_steps: usize,
        job: Job<'_>,
    ) -> Result<Option<Box<dyn FeatureRows>>> {
        let marks = 2 * usize::from(self.mark);
        let lengths: Vec<_> = items.iter().map(|word| word.len() + marks).collect();
        let longest = lengths.iter().copied().max().unwrap_or(0);
        let Some(stencils) = self.term.stencils(longest) else {
            return match &self.plans(items, job)?[..] {
                [only] => only.rows(most_steps),
                _ => Ok(None),
            };
        };
        let words = items.iter().map(|word| self.strands(word));
        let rows = WindowRows::new(stencils, words, &lengths, most_steps, job)?;
        Ok(rows.map(|rows| Box::new(rows) as _))
    }
}
