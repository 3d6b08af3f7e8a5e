//! The counts of the factors of one length.

use dashu_ratio::RBig;
use linsep_base::{Meter, Result, Setting};
use rustc_hash::FxHashMap;

use super::{Corpus, WordTerm, Words};
use crate::feature::ENTRY_BYTES;
use crate::gram::{Job, Plan, counts_plan};
use crate::spec::{Build, Definition, positive};
use crate::{Features, Pattern};

pub(crate) const DEFINITION: Definition = Definition {
    name: "spectrum",
    settings: &[Setting::Length, Setting::Mark],
    build: Build::Words(|params| {
        let length = positive(Setting::Length, params.length)?;
        Ok(Box::new(Spectrum { length }))
    }),
};

pub(super) struct Spectrum {
    pub length: usize,
}

impl WordTerm for Spectrum {
    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features> {
        let counts = factor_counts(x, self.length, meter)?;
        meter.hold([
            counts.len(),
            ENTRY_BYTES.saturating_add(self.length.saturating_mul(4)),
        ])?;
        let entry =
            |(factor, count): (&[u32], u64)| (Pattern::Word(factor.to_vec()).into(), count.into());
        Ok(counts.into_iter().map(entry).collect())
    }

    fn value(&self, (x, y): Words<'_>, meter: &mut Meter) -> Result<RBig> {
        meter.clone().work([
            x.windows(self.length).len() + y.windows(self.length).len(),
            self.length,
        ])?;
        let (counts, mut shared) = (factor_counts(x, self.length, meter)?, 0);
        for factor in y.windows(self.length) {
            meter.work([self.length])?;
            shared += counts.get(factor).map_or(0, |&count| u128::from(count));
        }
        Ok(shared.into())
    }

    fn plan<'a>(&'a self, corpus: Corpus, job: Job<'a>) -> Result<Box<dyn Plan + 'a>> {
        let factors = (corpus.longest + 1).saturating_sub(self.length);
        job.meter().work([2, factors, self.length])?;
        counts_plan(
            corpus.words.iter().map(|word| word.windows(self.length)),
            job,
        )
    }
}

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
