//! The short factors that two words have at the same place (Rätsch and Sonnenburg 2004).
//!
//! A shared factor of n letters weighs p − n + 1, where p is the degree. Each lies within one
//! maximal run of places at which the words agree, so the value is a sum over those runs.

use dashu_int::UBig;
use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_base::{Meter, Result, Setting};

use crate::definition::{Build, KernelDefinition};
use crate::feature::{ENTRY_BYTES, Features, Pattern};
use crate::letter::WordPair;
use crate::number::wide::Wide;
use crate::on_words::corpus::Corpus;
use crate::on_words::routes::place_lanes::{LONGEST_IN_LANES, PlaceLanes};
use crate::on_words::routes::stencils::{Stencil, Stencils, stencil_plan};
use crate::on_words::term::WordTerm;
use crate::plan::interface::Plans;
use crate::plan::job::Job;
use crate::plan::pairwise::pairwise_plan;
use crate::plan::simd::simd_plan;

pub(crate) const DEFINITION: KernelDefinition = KernelDefinition {
    name: "weighted-degree",
    settings: &[Setting::MaxLength, Setting::Mark],
    build: Build::Words(|params, _| {
        let degree = params.positive(Setting::MaxLength)?;
        Ok(Box::new(WeightedDegree { degree }))
    }),
};

struct WeightedDegree {
    degree: usize,
}

impl WeightedDegree {
    /// The value for a run of r places: Σ (p − n + 1)·(r − n + 1) over n from 1 to min(p, r). With
    /// s and l the lesser and the greater of p and r, that is s·(s + 1)·(3l + 1 − s)/6.
    fn of_run(&self, run: usize) -> UBig {
        let (short, long) = (self.degree.min(run), self.degree.max(run));
        UBig::from(short) * (short + 1) * (3u8 * UBig::from(long) + 1u8 - short) / 6u8
    }
}

impl WordTerm for WeightedDegree {
    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features> {
        let mut found = Vec::new();
        for length in 1..=self.degree.min(x.len()) {
            meter.hold([
                x.windows(length).len(),
                ENTRY_BYTES + length * size_of::<u32>(),
            ])?;
            let entry = |(before, factor): (usize, &[u32])| {
                (Pattern::At(before, factor.to_vec()).into(), RBig::ONE)
            };
            found.extend(x.windows(length).enumerate().map(entry));
        }
        Ok(found.into_iter().collect())
    }

    fn value(&self, (x, y): WordPair<'_>, meter: &mut Meter) -> Result<RBig> {
        meter.work([16, x.len().min(y.len())])?;
        let runs = x.iter().zip(y).map(|(a, b)| a == b).dedup_with_count();
        let values = runs
            .filter(|&(_, equal)| equal)
            .map(|(run, _)| self.of_run(run));
        Ok(values.sum::<UBig>().into())
    }

    fn weight(&self, pattern: &Pattern) -> RBig {
        match pattern {
            Pattern::At(_, factor) => (self.degree.saturating_sub(factor.len()) + 1).into(),
            _ => RBig::ONE,
        }
    }

    fn stencils(&self, longest: usize) -> Option<Stencils<'_>> {
        let stencil = |length| Stencil {
            anchored: true,
            weight: (self.degree - length + 1) as f64,
            ..Stencil::factor(length)
        };
        Some(Box::new((1..=self.degree.min(longest)).map(stencil)))
    }

    fn fast_plans<'a>(&'a self, corpus: Corpus, job: Job<'a>) -> Result<Option<Plans<'a>>> {
        // Comparing places is always the faster way to a matrix, so features are listed only on
        // demand.
        if job.tuning.dense == Some(true)
            && let Some(stencils) = self.stencils(corpus.longest)
        {
            return Ok(Some(vec![stencil_plan(corpus, stencils, job)?]));
        }
        let mean_length = corpus.total_length(job.columns()) / job.columns().len() as f64;
        let places = mean_length * job.entries(job.rows()) as f64;
        let one_pair =
            move |words: WordPair<'_>| Ok(Wide::from_exact(&self.value(words, &mut job.meter())?));
        let fits_in_lanes = corpus.longest <= LONGEST_IN_LANES
            && i32::try_from(self.of_run(corpus.longest)).is_ok();
        let plan = match i32::try_from(self.degree) {
            Ok(degree) if fits_in_lanes => {
                let driver = PlaceLanes {
                    corpus,
                    degree,
                    one_pair,
                    job,
                };
                simd_plan(job, 0.3 * places, driver)
            }
            _ => pairwise_plan(job, 30.0 * places, move |i, j| one_pair(corpus.pair(i, j))),
        };
        Ok(Some(vec![plan]))
    }
}
