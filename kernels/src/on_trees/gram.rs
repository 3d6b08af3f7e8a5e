//! Chooses how to fill the Gram matrix of a kernel on trees.

use itertools::Itertools;
use linsep_base::{Meter, Numbering, Result};

use super::edge_index::EdgeIndex;
use super::levels::{LevelSums, OnTrees};
use super::numbered::{NumberedTree, TreeNumbering, TreePair};
use super::term::{FeatureValue, TreeTerm};
use crate::number::constant::Constant;
use crate::number::float::{Float, WideFloat};
use crate::number::wide::Wide;
use crate::plan::interface::{Plan, Plans};
use crate::plan::job::Job;
use crate::plan::pairwise::{exact_plan, pairwise_plan};
use crate::plan::sparse::{CountForecast, CountedPlan, FeatureOccurrences};
use crate::tree::flat::Tree;

/// How many times faster the index of edges is than one pair at a time.
const INDEX_GAIN: f64 = 15.0;

/// Counts labels if only single nodes are patterns. Otherwise it uses the index of edges if the
/// kernel can, and else computes one pair at a time.
pub(crate) fn tree_plans<'a, K: TreeTerm>(
    kernel: &'a OnTrees<K>,
    items: &'a [&'a Tree],
    job: Job<'a>,
) -> Result<Plans<'a>> {
    let nodes: usize = items.iter().map(|tree| tree.size()).sum();
    job.context
        .reserve(nodes * NumberedTree::NODE_BYTES, "a Gram matrix")?;
    let trees = items.iter().map(|tree| kernel.marked(tree)).collect_vec();
    let lambda = kernel.term.lambda();
    let floats = FloatValues {
        kernel,
        whole: lambda.is_none_or(|lambda| lambda.exact.is_one()),
        lambda_bits: lambda.map_or(0.0, |lambda| lambda.wide.log2().abs()),
        job,
    };
    let label_weight = label_weight(kernel);
    let labels = |weight| label_counts(trees.iter().map(|tree| &**tree), weight, job);
    if let (Some(weight), Some(1)) = (label_weight, kernel.max_levels) {
        return Ok(vec![labels(weight)]);
    }
    let mut numbering = TreeNumbering::default();
    let numbered = trees
        .iter()
        .map(|tree| job.context.check().map(|()| numbering.number(tree)));
    let numbered: Vec<_> = numbered.try_collect()?;
    let size = |input: usize| trees[input].size();
    if lambda.is_some_and(|lambda| lambda.is_negative()) {
        let exact = move |i: usize, j: usize, meter: &mut Meter| {
            kernel.exact((&numbered[i], &numbered[j]), kernel.min_levels, meter)
        };
        return Ok(vec![exact_plan(job, size, exact)]);
    }
    let tallest = numbered.iter().map(|tree| tree.levels).max().unwrap_or(0);
    let passes = kernel
        .max_levels
        .filter(|&levels| levels < tallest)
        .map_or(1, |levels| levels.max(2) - 1);
    let cycles = K::CYCLES * passes as f64 * job.cells(size);
    if let Some((rule, weight)) = kernel.term.edge_rule().zip(label_weight)
        && kernel.min_levels <= 2
    {
        let mut plans: Plans<'a> = vec![Box::new(EdgeIndex {
            rule,
            levels: kernel.max_levels,
            trees: numbered,
            value: move |x: &NumberedTree, y: &NumberedTree| floats.value((x, y), 2),
            job,
            cycles: cycles / INDEX_GAIN,
        })];
        plans.extend((kernel.min_levels == 1).then(|| labels(weight)));
        return Ok(plans);
    }
    let value =
        move |i: usize, j: usize| floats.value((&numbered[i], &numbered[j]), kernel.min_levels);
    Ok(vec![pairwise_plan(job, cycles, value)])
}

/// What a pattern of one node weighs, if the features are counts and λ is safe in plain floats.
pub(super) fn label_weight<K: TreeTerm>(kernel: &OnTrees<K>) -> Option<f64> {
    let is_safe = |lambda: &Constant| lambda.wide.log2().abs() < 150.0;
    let is_plain =
        K::FEATURE_VALUE == FeatureValue::Count && kernel.term.lambda().is_none_or(is_safe);
    is_plain.then(|| Wide::from_exact(&kernel.term.weight(&Tree::leaf(""))).to_f64())
}

/// The plan for the patterns of one node.
fn label_counts<'a, 't>(
    trees: impl Iterator<Item = &'t Tree>,
    weight: f64,
    job: Job<'a>,
) -> Box<dyn Plan + 'a> {
    let (mut numbers, mut starts, mut features) = (Numbering::default(), vec![0], Vec::new());
    for tree in trees {
        features.extend(tree.nodes().map(|node| numbers.number(node.label())));
        starts.push(features.len());
    }
    let dimension = numbers.len();
    let forecast = CountForecast {
        occurrences: features.len() as f64,
        dimension: dimension as f64,
        products: 10.0 * job.entries(job.rows()) as f64,
    };
    let labels = FeatureOccurrences {
        starts,
        features,
        dimension,
        weight,
    };
    CountedPlan::plan(job, vec![forecast], move |_| Ok(labels.clone()))
}

/// A kernel, with what decides how far floats can be trusted for it.
struct FloatValues<'a, K> {
    kernel: &'a OnTrees<K>,
    /// Whether all values are whole numbers, which floats hold exactly below 2⁵³.
    whole: bool,
    /// |log₂ λ|.
    lambda_bits: f64,
    job: Job<'a>,
}

impl<K: TreeTerm> FloatValues<'_, K> {
    /// The value by the cheapest arithmetic that gets it right.
    fn value(&self, trees: TreePair<'_>, min_levels: usize) -> Result<Wide> {
        let LevelSums { all, too_low } = self.difference(trees, min_levels)?;
        let value = all + -too_low;
        let exact = self.whole && all.to_f64() < 2f64.powi(53);
        // A result of at least 2⁻¹⁰ of `all` has lost at most three digits in the subtraction.
        if too_low.is_zero() || exact || value.log2() > all.log2() - 10.0 {
            return Ok(value);
        }
        Ok(Wide::from_exact(&self.job.entry(|meter| {
            self.kernel.exact(trees, min_levels, meter)
        })?))
    }

    fn difference(&self, trees: TreePair<'_>, min_levels: usize) -> Result<LevelSums<Wide>> {
        let power = self.kernel.term.highest_power(trees);
        if self.lambda_bits * (power as f64) < 900.0 {
            let LevelSums { all, too_low } = self
                .job
                .entry(|meter| self.kernel.evaluate(&Float, trees, min_levels, meter))?;
            if all.is_finite() && too_low.is_finite() {
                let (all, too_low) = (all.into(), too_low.into());
                return Ok(LevelSums { all, too_low });
            }
        }
        self.job
            .entry(|meter| self.kernel.evaluate(&WideFloat, trees, min_levels, meter))
    }
}
