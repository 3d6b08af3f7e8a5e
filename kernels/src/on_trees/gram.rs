//! Fills the Gram matrix of a kernel on trees.

use itertools::Itertools;
use linsep_base::Result;

use super::shape::{Numbering, Shape};
use super::{Difference, OnTrees, Tally, TreeTerm, Trees};
use crate::Tree;
use crate::gram::{Job, Pairwise, Plan, counts_plan, exact_plan};
use crate::number::{Float, Wide, WideFloat};

pub(super) fn plan<'a, K: TreeTerm>(
    kernel: &'a OnTrees<K>,
    items: &'a [&'a Tree],
    job: Job<'a>,
) -> Result<Box<dyn Plan + 'a>> {
    let nodes: usize = items.iter().map(|tree| tree.size()).sum();
    job.context
        .reserve(nodes * Shape::NODE_BYTES, "a Gram matrix")?;
    let trees = items.iter().map(|tree| kernel.marked(tree)).collect_vec();
    if K::TALLY == Tally::Count && kernel.max_levels == Some(1) {
        let labels = trees
            .iter()
            .map(|tree| tree.nodes().map(|node| node.label()));
        return counts_plan(labels, job);
    }
    let mut numbering = Numbering::default();
    let shapes = trees
        .iter()
        .map(|tree| job.context.check().map(|()| numbering.shape(tree)));
    let shapes: Vec<_> = shapes.try_collect()?;
    let lambda = kernel.term.lambda();
    if lambda.is_some_and(|lambda| lambda.is_negative()) {
        return Ok(exact_plan(job, move |i, j, meter| {
            kernel.exact((&shapes[i], &shapes[j]), meter)
        }));
    }
    let floats = Floats {
        kernel,
        whole: lambda.is_none_or(|lambda| lambda.exact.is_one()),
        lambda_bits: lambda.map_or(0.0, |lambda| lambda.wide.log2().abs()),
        job,
    };
    let value = move |i: usize, j: usize| floats.value((&shapes[i], &shapes[j]));
    let signed = false;
    Ok(Box::new(Pairwise { job, value, signed }))
}

/// A kernel, with what decides how far floats can be trusted for it.
struct Floats<'a, K> {
    kernel: &'a OnTrees<K>,
    whole: bool,
    lambda_bits: f64,
    job: Job<'a>,
}

impl<K: TreeTerm> Floats<'_, K> {
    /// The value by the cheapest arithmetic that gets it right.
    fn value(&self, trees: Trees<'_>) -> Result<Wide> {
        let Difference { all, too_low } = self.difference(trees)?;
        let value = all + -too_low;
        let exact = self.whole && all.to_f64() < 2f64.powi(53);
        // The subtraction may cost three digits, no more.
        if too_low.is_zero() || exact || value.log2() > all.log2() - 10.0 {
            return Ok(value);
        }
        Ok(Wide::from_exact(
            &self.kernel.exact(trees, &mut self.job.meter())?,
        ))
    }

    fn difference(&self, trees: Trees<'_>) -> Result<Difference<Wide>> {
        let power = self.kernel.term.highest_power(trees);
        if self.lambda_bits * (power as f64) < 900.0 {
            let Difference { all, too_low } =
                self.kernel.evaluate(&Float, trees, &mut self.job.meter())?;
            if all.is_finite() && too_low.is_finite() {
                let (all, too_low) = (all.into(), too_low.into());
                return Ok(Difference { all, too_low });
            }
        }
        self.kernel
            .evaluate(&WideFloat, trees, &mut self.job.meter())
    }
}
