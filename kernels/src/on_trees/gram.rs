//! Fills the Gram matrix of a kernel on trees.

use dashu_ratio::RBig;
use itertools::Itertools;

use super::shape::Numbering;
use super::{Difference, Kind, TreeTerm, Trees};
use crate::gram::{Job, Pairwise, Plan, counts_plan, exact_plan};
use crate::number::{Float, Wide, WideFloat};
use crate::{Error, Tree};

pub(super) fn plan<'a>(
    term: &'a TreeTerm,
    items: &'a [&'a Tree],
    job: Job<'a>,
) -> Box<dyn Plan + 'a> {
    if term.lambda.exact < RBig::ZERO {
        // Terms of both signs may cancel, which floats do not survive.
        return exact_plan(term, items, job);
    }
    let trees = items.iter().map(|tree| term.marked(tree)).collect_vec();
    if term.kind == Kind::SubtreeCount && term.max_levels == Some(1) {
        let labels = trees
            .iter()
            .map(|tree| tree.nodes().map(|node| node.label()));
        return counts_plan(labels, job);
    }
    let mut numbering = Numbering::default();
    let shapes = trees.iter().map(|tree| numbering.shape(tree)).collect_vec();
    let floats = Floats {
        term,
        whole: term.lambda.exact.is_one(),
        lambda_bits: term.lambda.wide.log2().abs(),
        job,
    };
    let value = move |i: usize, j: usize| floats.value((&shapes[i], &shapes[j]));
    Box::new(Pairwise {
        job,
        value,
        signed: false,
    })
}

/// A kernel, with what decides how far floats can be trusted for it.
struct Floats<'a> {
    term: &'a TreeTerm,
    whole: bool,
    lambda_bits: f64,
    job: Job<'a>,
}

impl Floats<'_> {
    /// The value by the cheapest arithmetic that gets it right.
    fn value(&self, trees: Trees<'_>) -> Result<Wide, Error> {
        let Difference { all, too_low } = self.difference(trees)?;
        let value = all + -too_low;
        let exact = self.whole && all.to_f64() < 2f64.powi(53);
        // The subtraction may cost three digits, no more.
        if too_low.is_zero() || exact || value.log2() > all.log2() - 10.0 {
            return Ok(value);
        }
        Ok(Wide::from_exact(
            &self.term.exact(trees, &mut self.job.meter())?,
        ))
    }

    fn difference(&self, trees: Trees<'_>) -> Result<Difference<Wide>, Error> {
        // The highest power of λ that must not underflow.
        let power = match self.term.kind {
            Kind::GapWeighted => trees.0.levels + trees.1.levels,
            _ => 1,
        };
        if self.lambda_bits * (power as f64) < 900.0 {
            let Difference { all, too_low } =
                self.term.evaluate(&Float, trees, &mut self.job.meter())?;
            if all.is_finite() && too_low.is_finite() {
                let (all, too_low) = (all.into(), too_low.into());
                return Ok(Difference { all, too_low });
            }
        }
        self.term.evaluate(&WideFloat, trees, &mut self.job.meter())
    }
}
