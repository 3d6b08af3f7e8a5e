//! The counts of the factors of one length, or up to a length.
//!
//! K(x, y) = Σᵤ cᵤ(x)·cᵤ(y), where cᵤ counts the occurrences of the factor u.

use std::ops::RangeInclusive;

use dashu_ratio::RBig;
use linsep_base::{Meter, Result, Setting};
use rustc_hash::FxHashMap;

use crate::definition::{Build, KernelDefinition};
use crate::feature::{ENTRY_BYTES, Features, Pattern};
use crate::letter::WordPair;
use crate::on_words::routes::stencils::{Stencil, Stencils};
use crate::on_words::term::WordTerm;

pub(crate) const DEFINITION: KernelDefinition = KernelDefinition {
    name: "spectrum",
    settings: &[
        Setting::Length,
        Setting::MaxLength,
        Setting::Mark,
        Setting::BothStrands,
    ],
    build: Build::Words(|params, _| {
        let lengths = params.lengths()?;
        Ok(Box::new(Spectrum { lengths }))
    }),
};

pub(crate) struct Spectrum {
    pub lengths: RangeInclusive<usize>,
}

impl Spectrum {
    /// The lengths that are at most `room`.
    fn lengths_within(&self, room: usize) -> RangeInclusive<usize> {
        *self.lengths.start()..=room.min(*self.lengths.end())
    }
}

impl WordTerm for Spectrum {
    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features> {
        let mut found = Vec::new();
        for length in self.lengths_within(x.len()) {
            let counts = factor_counts(x, length, meter)?;
            meter.hold([counts.len(), ENTRY_BYTES + length * size_of::<u32>()])?;
            let entry = |(factor, count): (&[u32], u64)| {
                (Pattern::Word(factor.to_vec()).into(), count.into())
            };
            found.extend(counts.into_iter().map(entry));
        }
        Ok(found.into_iter().collect())
    }

    fn value(&self, (x, y): WordPair<'_>, meter: &mut Meter) -> Result<RBig> {
        let mut shared = 0;
        for length in self.lengths_within(x.len().min(y.len())) {
            // A copy of the meter refuses a hopeless length before any work is done.
            meter
                .clone()
                .work([x.len() + y.len() + 2 - 2 * length, length])?;
            let (counts, before) = (factor_counts(x, length, meter)?, shared);
            for factor in y.windows(length) {
                meter.work([length])?;
                shared += counts.get(factor).map_or(0, |&count| u128::from(count));
            }
            // Words that share no factor of this length share no longer one.
            if shared == before {
                break;
            }
        }
        Ok(shared.into())
    }

    fn stencils(&self, longest: usize) -> Option<Stencils<'_>> {
        Some(Box::new(self.lengths_within(longest).map(Stencil::factor)))
    }
}

/// How often each factor of `length` letters occurs in `x`.
fn factor_counts<'a>(
    x: &'a [u32],
    length: usize,
    meter: &mut Meter,
) -> Result<FxHashMap<&'a [u32], u64>> {
    let mut counts = FxHashMap::default();
    for factor in x.windows(length) {
        if counts.len() == counts.capacity() {
            meter.hold([2, counts.len(), size_of::<(&[u32], u64)>()])?;
        }
        meter.work([length])?;
        *counts.entry(factor).or_default() += 1;
    }
    Ok(counts)
}
