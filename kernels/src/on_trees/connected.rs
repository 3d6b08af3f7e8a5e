//! What the recurrences over pairs of nodes share.

use linsep_base::{Meter, Result};

use super::TREE_CELL_STEPS;
use super::shape::{Groups, Shape};
use crate::number::Scalar;
use crate::prepaid;

/// Sums, over the non-empty alignments of two lists of children, the product of the weights
/// of the aligned pairs. `row` is scratch space.
#[inline]
pub(super) fn alignments<A: Scalar>(
    a: &A,
    (left, right): (&[usize], &[usize]),
    row: &mut Vec<A::Number>,
    weight: impl Fn(usize, usize) -> Option<A::Number>,
) -> A::Number {
    row.clear();
    row.resize(right.len(), a.zero());
    for &c in left {
        let (mut before, mut gain) = (a.zero(), a.zero());
        for (cell, &d) in row.iter_mut().zip(right) {
            if let Some(weight) = weight(c, d) {
                a.add(&mut gain, &a.mul_add(&weight, &before, &weight));
            }
            before = cell.clone();
            a.add(cell, &gain);
        }
    }
    row.pop().unwrap_or_else(|| a.zero())
}

/// A number for each pair of inner nodes with the same key: the patterns that have their tops there.
pub(super) struct Table<'a, N> {
    /// Each node of x that has partners in y, in preorder, with those partners.
    rows: Vec<(usize, &'a [usize])>,
    starts: Vec<usize>,
    ranks: &'a [u32],
    pairs: usize,
    cells: Vec<N>,
}

impl<'a, N: Clone> Table<'a, N> {
    #[inline]
    pub fn new(x: &Shape, keys: &[u32], groups: &'a Groups) -> Self {
        let (mut rows, mut starts) = (Vec::with_capacity(x.inner.len()), vec![0; x.size()]);
        let mut pairs = 0;
        for &u in &x.inner {
            let partners = groups.get(keys[u]);
            if !partners.is_empty() {
                rows.push((u, partners));
                starts[u] = pairs;
                pairs += partners.len();
            }
        }
        Self {
            rows,
            starts,
            ranks: &groups.ranks,
            pairs,
            cells: Vec::new(),
        }
    }

    #[inline]
    pub fn get(&self, u: usize, v: usize) -> &N {
        &self.cells[self.starts[u] + self.ranks[v] as usize]
    }

    /// Fills the table by `rule`, which reads the cells of the children, and sums it.
    #[inline]
    pub fn sum<A: Scalar<Number = N>>(
        mut self,
        a: &A,
        levels: Option<usize>,
        meter: &mut Meter,
        cost: impl Fn(usize, &[usize]) -> usize,
        mut rule: impl FnMut(&Self, usize, usize) -> N,
    ) -> Result<N> {
        let passes = levels.map_or(1, |levels| levels - 1);
        meter.hold([self.pairs, size_of::<N>()])?;
        let cells = self.rows.iter().map(|&(u, partners)| cost(u, partners));
        meter.work([TREE_CELL_STEPS, A::CELL_STEPS, passes, cells.sum()])?;
        self.cells = vec![a.zero(); self.pairs];
        let (mut total, mut paid) = (a.zero(), prepaid(meter));
        // Children first finishes in one pass. Parents first adds one level a pass.
        if levels.is_none() {
            self.rows.reverse();
        }
        for _ in 0..passes {
            total = a.zero();
            for &(u, partners) in &self.rows {
                paid.work([TREE_CELL_STEPS, cost(u, partners)])?;
                for (cell, &v) in (self.starts[u]..).zip(partners) {
                    let patterns = rule(&self, u, v);
                    a.add(&mut total, &patterns);
                    super::store(a, &mut self.cells[cell], patterns, meter)?;
                }
            }
        }
        Ok(total)
    }
}
