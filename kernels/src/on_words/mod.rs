//! The kernels on words.

pub(crate) mod gap_weighted;
pub(crate) mod gapped_factor;
mod gram;
pub(crate) mod parikh;
pub(crate) mod spectrum;
pub(crate) mod subsequence;
pub(crate) mod subsequence_count;

use std::borrow::Cow;

use dashu_ratio::RBig;
use linsep_base::{Meter, Result};

use crate::gram::{Job, Plan, Plans};
use crate::{Features, Kernel};
use gram::Corpus;

/// The letter that marking puts before a word. No alphabet may use this id.
pub const START_MARK: u32 = u32::MAX - 1;

/// The letter that marking puts after a word. No alphabet may use this id.
pub const END_MARK: u32 = u32::MAX;

/// The two words that a kernel compares.
type Words<'a, L = u32> = (&'a [L], &'a [L]);

/// A built-in kernel on words that are marked already.
pub(crate) trait WordTerm: Send + Sync {
    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features>;

    fn value(&self, words: Words<'_>, meter: &mut Meter) -> Result<RBig>;

    fn plan<'a>(&'a self, corpus: Corpus, job: Job<'a>) -> Result<Box<dyn Plan + 'a>>;
}

/// Adds to a term what all kernels on words have in common.
pub(crate) struct OnWords {
    pub term: Box<dyn WordTerm>,
    pub mark: bool,
}

impl OnWords {
    fn marked<'a>(&self, word: &'a [u32]) -> Cow<'a, [u32]> {
        if self.mark {
            Cow::Owned([&[START_MARK], word, &[END_MARK]].concat())
        } else {
            Cow::Borrowed(word)
        }
    }
}

impl Kernel for OnWords {
    type Item = [u32];

    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features> {
        self.term.features(&self.marked(x), meter)
    }

    fn value(&self, x: &[u32], y: &[u32], meter: &mut Meter) -> Result<RBig> {
        self.term.value((&self.marked(x), &self.marked(y)), meter)
    }

    fn size(&self, x: &[u32]) -> usize {
        x.len()
    }

    fn plans<'a>(&'a self, items: &'a [&'a [u32]], job: Job<'a>) -> Result<Plans<'a>> {
        let corpus = Corpus::new(items.iter().map(|word| self.marked(word)), job)?;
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
