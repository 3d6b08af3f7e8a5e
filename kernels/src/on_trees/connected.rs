//! Common patterns whose occurrences are connected: `subtree-count`, `co-rooted` and
//! `child-subset-count`.
//!
//! Like every recurrence on trees, these count the patterns of 2 to `levels` levels.

use super::shape::{Groups, NO_PRODUCTION, Shape};
use super::{TREE_CELL_STEPS, Trees};
use crate::Error;
use crate::Meter;
use crate::number::{Constant, Scalar};

/// Pairs of occurrences in which each node has all its children or none, with a factor λ for
/// each production. Only nodes with the same production are ever compared.
pub(super) fn subtree_count<A: Scalar>(
    a: &A,
    (x, y): Trees<'_>,
    (levels, lambda): (Option<usize>, &Constant),
    meter: &mut Meter,
) -> Result<A::Number, Error> {
    let lambda = a.constant(lambda);
    let table = Table::new(x, &x.productions, &y.by_production);
    let cost = |u, partners: &[usize]| x.children(u).len() * partners.len();
    table.sum(a, levels, meter, cost, |table, u, v| {
        let mut product = lambda.clone();
        for (&c, &d) in x.children(u).iter().zip(y.children(v)) {
            if same_production((x, y), c, d) {
                product = a.mul_add(&product, table.get(c, d), &product);
            }
        }
        product
    })
}

/// Pairs of connected occurrences, in which a node may keep any of its children.
pub(super) fn child_subset_count<A: Scalar>(
    a: &A,
    (x, y): Trees<'_>,
    levels: Option<usize>,
    meter: &mut Meter,
) -> Result<A::Number, Error> {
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

/// The patterns that occur at both roots, each node with all its children or none. Takes
/// linear time.
pub(super) fn co_rooted<A: Scalar>(
    a: &A,
    (x, y): Trees<'_>,
    levels: Option<usize>,
    meter: &mut Meter,
) -> Result<A::Number, Error> {
    let deep_enough = |u: usize| levels.is_none_or(|levels| x.depths[u] + 2 <= levels);
    let expands = |u, v| same_production((x, y), u, v) && deep_enough(u);
    if !expands(0, 0) {
        return Ok(a.zero());
    }
    // Each open pair has the child to look at next and the product over those before it.
    let mut open = vec![(0, 0, 0, a.one())];
    let mut finished = a.zero();
    while let Some((u, v, next, product)) = open.pop() {
        let product = a.mul_add(&product, &finished, &product);
        meter.spend(a.take_steps())?;
        let Some(&c) = x.children(u).get(next) else {
            finished = product;
            continue;
        };
        let d = y.children(v)[next];
        finished = a.zero();
        open.push((u, v, next + 1, product));
        if expands(c, d) {
            open.push((c, d, 0, a.one()));
        }
    }
    Ok(finished)
}

#[inline]
fn same_production((x, y): Trees<'_>, u: usize, v: usize) -> bool {
    x.productions[u] == y.productions[v] && x.productions[u] != NO_PRODUCTION
}

/// A number for each pair of inner nodes with the same key: the patterns that have their tops there.
struct Table<'a, N> {
    /// Each node of x that has partners in y, in preorder, with those partners.
    rows: Vec<(usize, &'a [usize])>,
    starts: Vec<usize>,
    ranks: &'a [u32],
    pairs: usize,
    cells: Vec<N>,
}

impl<'a, N: Clone> Table<'a, N> {
    #[inline]
    fn new(x: &Shape, keys: &[u32], groups: &'a Groups) -> Self {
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
    fn get(&self, u: usize, v: usize) -> &N {
        &self.cells[self.starts[u] + self.ranks[v] as usize]
    }

    /// Fills the table by `rule`, which reads the cells of the children, and sums it.
    #[inline]
    fn sum<A: Scalar<Number = N>>(
        mut self,
        a: &A,
        levels: Option<usize>,
        meter: &mut Meter,
        cost: impl Fn(usize, &[usize]) -> usize,
        mut rule: impl FnMut(&Self, usize, usize) -> N,
    ) -> Result<N, Error> {
        let passes = levels.map_or(1, |levels| levels - 1);
        meter.hold([self.pairs, size_of::<N>()])?;
        let cells = self.rows.iter().map(|&(u, partners)| cost(u, partners));
        meter.work([TREE_CELL_STEPS, A::CELL_STEPS, passes, cells.sum()])?;
        self.cells = vec![a.zero(); self.pairs];
        let mut total = a.zero();
        // Children first finishes in one pass. Parents first adds one level a pass.
        if levels.is_none() {
            self.rows.reverse();
        }
        for _ in 0..passes {
            total = a.zero();
            for &(u, partners) in &self.rows {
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
