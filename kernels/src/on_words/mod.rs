//! The kernels on words.

mod features;
mod gap_weighted;
mod gapped_factor;
mod gram;
mod subsequence;

use std::borrow::Cow;

use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use crate::Meter;
use crate::gram::{Job, Plans};
use crate::number::{Constant, Exact};
use crate::{Error, Features, Kernel, KernelName, Params};
use gap_weighted::Lengths;

/// The letter that marking puts before a word. No alphabet may use this id.
pub const START_MARK: u32 = u32::MAX - 1;

/// The letter that marking puts after a word. No alphabet may use this id.
pub const END_MARK: u32 = u32::MAX;

/// One built-in kernel on words.
pub(crate) struct WordTerm {
    kind: Kind,
    lambda: Constant,
    mark: bool,
}

#[derive(Clone, Copy)]
enum Kind {
    Subsequences { max_length: Option<usize> },
    Weighted(Lengths),
    Factors { length: usize },
    FactorTuples,
}

impl WordTerm {
    /// `name` must be a kernel on words, and `params` must have been checked for it.
    pub fn new(name: KernelName, params: &Params) -> Self {
        let max_length = params.max_length;
        let kind = match (name, params.length, max_length) {
            (KernelName::Subsequence, ..) => Kind::Subsequences { max_length },
            (KernelName::SubsequenceCount, ..) => Kind::Weighted(Lengths::All),
            (KernelName::GapWeighted, Some(length), _) => Kind::Weighted(Lengths::Exactly(length)),
            (KernelName::GapWeighted, _, Some(length)) => Kind::Weighted(Lengths::UpTo(length)),
            (KernelName::Parikh, ..) => Kind::Factors { length: 1 },
            (KernelName::Spectrum, Some(length), _) => Kind::Factors { length },
            (KernelName::GappedFactor, ..) => Kind::FactorTuples,
            _ => unreachable!("{name} was checked to be a kernel on words"),
        };
        Self {
            kind,
            lambda: Constant::lambda(params.lambda.as_ref()),
            mark: params.mark,
        }
    }

    fn marked<'a>(&self, word: &'a [u32]) -> Cow<'a, [u32]> {
        if self.mark {
            Cow::Owned([&[START_MARK], word, &[END_MARK]].concat())
        } else {
            Cow::Borrowed(word)
        }
    }
}

impl Kernel for WordTerm {
    type Item = [u32];

    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features, Error> {
        let (x, meter) = (&*self.marked(x), meter);
        match self.kind {
            Kind::Subsequences { max_length } => features::subsequences(x, max_length, meter),
            Kind::Weighted(lengths) => {
                features::weighted_subsequences(x, (lengths, &self.lambda.exact), meter)
            }
            Kind::Factors { length } => features::factors(x, length, meter),
            Kind::FactorTuples => features::factor_tuples(x, meter),
        }
    }

    fn value(&self, x: &[u32], y: &[u32], meter: &mut Meter) -> Result<RBig, Error> {
        let words = (&*self.marked(x), &*self.marked(y));
        let a = Exact::new(self.lambda.exact.denominator().clone());
        let value = match self.kind {
            Kind::Subsequences { max_length } => {
                subsequence::shared_subsequences(&a, words, max_length, meter)
            }
            Kind::Weighted(lengths) => {
                gap_weighted::weighted_subsequences(&a, words, (lengths, &self.lambda), meter)
            }
            Kind::Factors { length } => return shared_factors(words, length, meter),
            Kind::FactorTuples => gapped_factor::shared_tuples(&a, words, meter),
        };
        Ok(a.finish(value?))
    }

    fn size(&self, x: &[u32]) -> usize {
        x.len()
    }

    fn plans<'a>(&'a self, items: &'a [&'a [u32]], job: Job<'a>) -> Plans<'a> {
        vec![gram::plan(self, items, job)]
    }
}

/// How many places of y a recurrence takes at a time, so that `rows` rows of `T` stay in the
/// first-level cache.
#[inline]
fn strip_width<T>(rows: usize) -> usize {
    (24 * 1024 / size_of::<T>() / rows).clamp(16, 64)
}

fn shared_factors(
    (x, y): (&[u32], &[u32]),
    length: usize,
    meter: &mut Meter,
) -> Result<RBig, Error> {
    meter.work([x.windows(length).len() + y.windows(length).len(), length])?;
    let mut counts = FxHashMap::<&[u32], u128>::default();
    for factor in x.windows(length) {
        *counts.entry(factor).or_default() += 1;
    }
    let shared = y.windows(length).filter_map(|factor| counts.get(factor));
    Ok(shared.sum::<u128>().into())
}
