//! Pairs of connected occurrences, in which a node may keep any of its children.

use linsep_base::{Meter, Result};

use super::connected::{Table, alignments};
use super::{LEVELS, Occurrences, TreeTerm, Trees, build};
use crate::number::Scalar;
use crate::spec::{Build, Definition};

pub(crate) const DEFINITION: Definition = Definition {
    name: "child-subset-count",
    settings: LEVELS,
    build: Build::Trees(|params| build(ChildSubsets, params)),
};

struct ChildSubsets;

impl TreeTerm for ChildSubsets {
    const OCCURRENCES: Occurrences = Occurrences::Connected;

    fn proper_patterns<A: Scalar>(
        &self,
        a: &A,
        (x, y): Trees<'_>,
        levels: Option<usize>,
        meter: &mut Meter,
    ) -> Result<A::Number> {
        let table = Table::new(x, &x.labels, &y.by_label);
        let cost = |u, partners: &[usize]| {
            let theirs = partners.iter().map(|&v| y.children(v).len());
            x.children(u).len() * theirs.sum::<usize>()
        };
        let mut row = Vec::new();
        table.sum(a, levels, meter, cost, |table, u, v| {
            alignments(a, (x.children(u), y.children(v)), &mut row, |c, d| {
                (x.labels[c] == y.labels[d]).then(|| {
                    let mut patterns = a.one();
                    if x.sizes[c] > 1 && y.sizes[d] > 1 {
                        a.add(&mut patterns, table.get(c, d));
                    }
                    patterns
                })
            })
        })
    }
}
