//! The counts of the windows with some places masked (Ghandi et al. 2014).
//!
//! Two windows of p letters give the same feature under a mask of g places exactly if it covers all
//! d places where they differ. The other p − g places are then chosen among the p − d that agree,
//! so the pair adds C(p − d, p − g) to the kernel.

use dashu_int::UBig;
use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_base::{Meter, Result, Setting};

use crate::definition::{Build, KernelDefinition};
use crate::feature::{ENTRY_BYTES, Features, Pattern};
use crate::letter::{GAP, WordPair};
use crate::on_words::corpus::Corpus;
use crate::on_words::term::WordTerm;
use crate::on_words::window_distances::{WindowShape, binomial};
use crate::on_words::windows::WindowKernel;
use crate::plan::interface::Plans;
use crate::plan::job::Job;

pub(crate) const DEFINITION: KernelDefinition = KernelDefinition {
    name: "gapped-kmer",
    settings: &[
        Setting::Length,
        Setting::Gaps,
        Setting::Mark,
        Setting::BothStrands,
    ],
    build: Build::Words(|params, _| {
        let (length, gaps) = params.window(Setting::Gaps)?;
        Ok(Box::new(GappedKmers { length, gaps }))
    }),
};

struct GappedKmers {
    length: usize,
    gaps: usize,
}

impl GappedKmers {
    /// For each way to mask a window, the places that stay.
    fn kept_places(&self) -> impl Iterator<Item = Vec<usize>> + use<> {
        (0..self.length).combinations(self.length - self.gaps)
    }
}

impl WindowKernel for GappedKmers {
    fn shape(&self) -> WindowShape {
        WindowShape {
            length: self.length,
            radius: self.gaps,
            skips_unknown: false,
        }
    }

    fn pair_weight(&self, distance: usize, meter: &mut Meter) -> Result<UBig> {
        binomial(self.length - distance, self.length - self.gaps, meter)
    }
}

impl WordTerm for GappedKmers {
    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features> {
        let mut features = Features::new();
        if self.length > x.len() {
            return Ok(features);
        }
        for places in self.kept_places() {
            for window in x.windows(self.length) {
                meter.work([64, self.length])?;
                let mut masked = vec![GAP; self.length];
                places
                    .iter()
                    .for_each(|&place| masked[place] = window[place]);
                let count = features.entry(Pattern::Word(masked).into()).or_default();
                if count.is_zero() {
                    meter.hold([ENTRY_BYTES + size_of_val(window)])?;
                }
                *count += RBig::ONE;
            }
        }
        Ok(features)
    }

    fn value(&self, words: WordPair<'_>, meter: &mut Meter) -> Result<RBig> {
        self.exact(words, meter)
    }

    fn as_window_kernel(&self) -> Option<&dyn WindowKernel> {
        Some(self)
    }

    fn fast_plans<'a>(&'a self, corpus: Corpus, job: Job<'a>) -> Result<Option<Plans<'a>>> {
        Ok(Some(vec![self.plan(corpus, job)?]))
    }
}
