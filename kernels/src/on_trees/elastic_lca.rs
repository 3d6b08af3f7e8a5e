//! Pairs of occurrences that are closed under least common ancestors.

use linsep_base::{Meter, Result};

use super::connected::alignments;
use super::{LEVELS, Occurrences, TREE_CELL_STEPS, TreeTerm, Trees, build, store};
use crate::number::Scalar;
use crate::prepaid;
use crate::spec::{Build, Definition};

pub(crate) const DEFINITION: Definition = Definition {
    name: "elastic-lca",
    settings: LEVELS,
    build: Build::Trees(|params| build(ElasticLca, params)),
};

struct ElasticLca;

impl TreeTerm for ElasticLca {
    const OCCURRENCES: Occurrences = Occurrences::Lca;
    const CYCLES: f64 = 11.0;

    /// Below a pair of tops, each aligned pair of children offers every pattern that has its tops
    /// anywhere in their two subtrees. Takes O(|x|·|y|) operations, for each level if bounded.
    fn proper_patterns<A: Scalar>(
        &self,
        a: &A,
        (x, y): Trees<'_>,
        levels: Option<usize>,
        meter: &mut Meter,
    ) -> Result<A::Number> {
        let width = y.size();
        let copies = if levels.is_some() { 2 } else { 1 };
        meter.hold([copies, x.size(), width, size_of::<A::Number>()])?;
        let passes = levels.unwrap_or(1);
        meter.work([TREE_CELL_STEPS, A::CELL_STEPS, passes, x.size(), width])?;
        // For each pair of nodes, the patterns in their subtrees: in this pass, and in the last.
        let mut within = vec![a.zero(); x.size() * width];
        let mut lower = levels.map(|_| within.clone());
        let (mut row, mut scratch) = (vec![a.zero(); width], Vec::new());
        let (mut total, mut paid) = (a.zero(), prepaid(meter));
        for _ in 0..passes {
            total = a.zero();
            for u in (0..x.size()).rev() {
                paid.work([TREE_CELL_STEPS, width])?;
                let offers = lower.as_ref().unwrap_or(&within);
                for (cell, &label) in row.iter_mut().zip(&y.labels) {
                    *cell = a.count(u64::from(label == x.labels[u]));
                }
                for &v in y.by_label.get(x.labels[u]) {
                    let children = (x.children(u), y.children(v));
                    let patterns = alignments(a, children, &mut scratch, |c, d| {
                        Some(offers[c * width + d].clone())
                    });
                    a.add(&mut total, &patterns);
                    a.add(&mut row[v], &patterns);
                }
                for &v in y.inner.iter().rev() {
                    let mut sum = row[v].clone();
                    for &d in y.children(v) {
                        a.add(&mut sum, &row[d]);
                    }
                    row[v] = sum;
                }
                for &c in x.children(u) {
                    for (cell, below) in row.iter_mut().zip(&within[c * width..]) {
                        a.add(cell, below);
                    }
                }
                for (cell, value) in within[u * width..].iter_mut().zip(&row) {
                    store(a, cell, value.clone(), meter)?;
                }
            }
            if let Some(lower) = &mut lower {
                std::mem::swap(lower, &mut within);
            }
        }
        Ok(total)
    }
}
