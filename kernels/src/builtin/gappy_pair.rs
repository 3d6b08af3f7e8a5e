//! The counts of the pairs of factors that stand a short way apart. It is the gappy pair kernel of
//! KeBABS (Palme, Hochreiter and Bodenhofer 2015).
//!
//! A feature is two factors of p letters each, with the number of letters between them. A word of n
//! letters has only about n·(gaps + 1) features, so an SVM on them learns in linear time.

use dashu_ratio::RBig;
use linsep_base::{Meter, Result, Setting};

use crate::definition::{Build, KernelDefinition};
use crate::feature::{ENTRY_BYTES, Features, Pattern};
use crate::letter::GAP;
use crate::on_words::routes::stencils::{Stencil, Stencils};
use crate::on_words::term::WordTerm;

pub(crate) const DEFINITION: KernelDefinition = KernelDefinition {
    name: "gappy-pair",
    settings: &[
        Setting::Length,
        Setting::Gaps,
        Setting::Mark,
        Setting::BothStrands,
    ],
    build: Build::Words(|params, _| {
        let length = params.positive(Setting::Length)?;
        let gaps = params.gaps.ok_or(Setting::Gaps)?;
        Ok(Box::new(GappyPairs { length, gaps }))
    }),
};

struct GappyPairs {
    /// Of each factor.
    length: usize,
    /// The most letters between the two.
    gaps: usize,
}

impl GappyPairs {
    /// The numbers of letters that a pair may span within `room` letters.
    fn spans(&self, room: usize) -> impl Iterator<Item = usize> + use<> {
        let shortest = self.length.saturating_mul(2);
        shortest..=shortest.saturating_add(self.gaps).min(room)
    }
}

impl WordTerm for GappyPairs {
    fn features(&self, x: &[u32], meter: &mut Meter) -> Result<Features> {
        let mut features = Features::new();
        for span in self.spans(x.len()) {
            for window in x.windows(span) {
                meter.work([64, span])?;
                let mut masked = window.to_vec();
                masked[self.length..span - self.length].fill(GAP);
                let count = features.entry(Pattern::Word(masked).into()).or_default();
                if count.is_zero() {
                    meter.hold([ENTRY_BYTES + size_of_val(window)])?;
                }
                *count += RBig::ONE;
            }
        }
        Ok(features)
    }

    fn stencils(&self, longest: usize) -> Option<Stencils<'_>> {
        let stencil = |span: usize| Stencil {
            length: span,
            places: (0..self.length).chain(span - self.length..span).collect(),
            anchored: false,
            skips_unknown: false,
            weight: 1.0,
        };
        Some(Box::new(self.spans(longest).map(stencil)))
    }
}
