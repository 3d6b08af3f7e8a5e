//! The kernels on words.

pub(crate) mod gap_weighted;
pub(crate) mod gapped_factor;
pub(crate) mod gapped_kmer;
mod gram;
pub(crate) mod mismatch;
pub(crate) mod parikh;
pub(crate) mod spectrum;
pub(crate) mod subsequence;
pub(crate) mod subsequence_count;
pub(crate) mod weighted_degree;
mod windows;

use std::borrow::Cow;

use dashu_ratio::RBig;
use linsep_base::{Error, Meter, Result};

use crate::gram::{Job, Plan, Plans};
use crate::{Feature, Features, Kernel, Pattern};
use gram::Corpus;

/// The letter that marking puts before a word. No alphabet may use this id.
pub const START_MARK: u32 = u32::MAX - 1;

/// The letter that marking puts after a word. No alphabet may use this id.
pub const END_MARK: u32 = u32::MAX;

/// A masked place in a feature of `gapped-kmer`. No alphabet may use this id.
pub const GAP: u32 = u32::MAX - 2;

/// The two words that a kernel compares.
type Words<'a, L = u32> = (&'a [L], &'a [L]);

/// A built-in kernel on words that are marked already.
pub(crate) trait WordTerm: Send + Sync {
    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features>;

    fn value(&self, words: Words<'_>, meter: &mut Meter) -> Result<RBig>;

    /// The weight of a feature in the inner product.
    fn weight(&self, _pattern: &Pattern) -> RBig {
        RBig::ONE
    }

    /// A kernel that takes both strands sums over the strands of each row.
    fn plan<'a>(&'a self, corpus: Corpus, job: Job<'a>) -> Result<Box<dyn Plan + 'a>>;
}

/// Adds to a term what all kernels on words have in common.
pub(crate) struct OnWords {
    pub term: Box<dyn WordTerm>,
    pub mark: bool,
    /// The size of the alphabet, if the values depend on it.
    pub letters: Option<usize>,
    /// For both strands, the complement of each letter.
    pub complements: Option<Vec<u32>>,
}

/// A word, and its reverse complement if that counts too.
type Strands<'a> = (Cow<'a, [u32]>, Option<Cow<'a, [u32]>>);

impl OnWords {
    fn strands<'a>(&self, word: &'a [u32]) -> Result<Strands<'a>> {
        if let Some(letters) = self.letters
            && let Some(id) = word.iter().find(|&&id| id as usize >= letters)
        {
            return Err(Error::new(format!(
                "letter {id} is outside the kernel's alphabet of {letters}"
            )));
        }
        let marked = |word: Cow<'a, [u32]>| {
            if self.mark {
                [&[START_MARK], &word[..], &[END_MARK]].concat().into()
            } else {
                word
            }
        };
        let reverse = |complements: &Vec<u32>| {
            word.iter()
                .rev()
                .map(|&id| complements[id as usize])
                .collect()
        };
        Ok((
            marked(word.into()),
            self.complements.as_ref().map(reverse).map(marked),
        ))
    }
}

/// With x′ the reverse complement, K(x′, y′) = K(x, y). So K(x, y) + K(x′, y) is half the product of
/// φ(x) + φ(x′) and φ(y) + φ(y′).
impl Kernel for OnWords {
    type Item = [u32];

    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features> {
        let (x, reverse) = self.strands(x)?;
        let mut features = self.term.features(&x, meter)?;
        if let Some(reverse) = reverse {
            for (feature, value) in self.term.features(&reverse, meter)? {
                *features.entry(feature).or_default() += value;
            }
        }
        Ok(features)
    }

    fn value(&self, x: &[u32], y: &[u32], meter: &mut Meter) -> Result<RBig> {
        let ((x, reverse), (y, _)) = (self.strands(x)?, self.strands(y)?);
        let value = self.term.value((&x, &y), meter)?;
        match reverse {
            Some(reverse) => Ok(value + self.term.value((&reverse, &y), meter)?),
            None => Ok(value),
        }
    }

    fn weight(&self, feature: &Feature) -> RBig {
        let weight = self.term.weight(&feature.pattern);
        if self.complements.is_some() {
            weight / RBig::from(2)
        } else {
            weight
        }
    }

    fn size(&self, x: &[u32]) -> usize {
        x.len()
    }

    fn plans<'a>(&'a self, items: &'a [&'a [u32]], job: Job<'a>) -> Result<Plans<'a>> {
        let corpus = Corpus::new(items.iter().map(|word| self.strands(word)), job)?;
        Ok(vec![self.term.plan(corpus, job)?])
    }
}

/// How many places of y a recurrence takes at a time, so that `rows` rows of `T` stay in the
/// first-level cache.
#[inline]
fn strip_width<T>(rows: usize) -> usize {
    (24 * 1024 / size_of::<T>() / rows).clamp(16, 64)
}

/// The memory of the long numbers that a recurrence carries from one strip to the next.
#[derive(Default)]
struct Carried {
    bytes: usize,
    paid: usize,
}

impl Carried {
    /// The work is paid in advance, so this is also where cancelling is noticed.
    #[inline(always)]
    fn next_strip(&mut self, meter: &Meter) -> Result<()> {
        self.bytes = 0;
        meter.context().check()
    }

    #[inline(always)]
    fn add(&mut self, bytes: usize, meter: &mut Meter) -> Result<()> {
        self.bytes += bytes;
        if bytes > 0 && self.bytes > self.paid {
            meter.hold([self.bytes - std::mem::replace(&mut self.paid, self.bytes)])?;
        }
        Ok(())
    }
}
