//! The kernels on trees.

mod connected;
mod elastic;
mod elastic_lca;
mod features;
mod gram;
mod shape;
mod subtree_set;

use std::borrow::Cow;

use dashu_int::ops::UnsignedAbs;
use dashu_ratio::RBig;

use crate::Meter;
use crate::gram::{Job, Plans};
use crate::number::{Arithmetic, Constant, Exact, Scalar};
use crate::{Error, Feature, Features, Kernel, KernelName, Params, Pattern, Tree};
use shape::{Numbering, Shape};

/// The two trees that a recurrence compares.
type Trees<'a> = (&'a Shape, &'a Shape);

/// How many cells of a recurrence on words one cell of a recurrence on trees is worth.
const TREE_CELL_STEPS: usize = 4;

/// One built-in kernel on trees.
pub(crate) struct TreeTerm {
    kind: Kind,
    min_levels: usize,
    max_levels: Option<usize>,
    lambda: Constant,
    inverse: Constant,
    mark: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    CoRooted,
    SubtreeSet,
    SubtreeCount,
    ChildSubsets,
    Elastic,
    ElasticLca,
    GapWeighted,
}

impl Kind {
    /// Whether each node of an occurrence has all its children or none.
    fn keeps_all_children(self) -> bool {
        matches!(self, Self::CoRooted | Self::SubtreeSet | Self::SubtreeCount)
    }
}

/// A kernel's value is `all − too_low`.
struct Difference<N> {
    all: N,
    too_low: N,
}

impl TreeTerm {
    /// `name` must be a kernel on trees, and `params` must have been checked for it.
    pub fn new(name: KernelName, params: &Params) -> Self {
        let kind = match name {
            KernelName::CoRooted => Kind::CoRooted,
            KernelName::SubtreeSet => Kind::SubtreeSet,
            KernelName::SubtreeCount | KernelName::BagOfLabels => Kind::SubtreeCount,
            KernelName::ChildSubsetCount => Kind::ChildSubsets,
            KernelName::Elastic => Kind::Elastic,
            KernelName::ElasticLca => Kind::ElasticLca,
            KernelName::GapWeightedSubtree => Kind::GapWeighted,
            _ => unreachable!("{name} was checked to be a kernel on trees"),
        };
        let (min_levels, max_levels) = match name {
            KernelName::BagOfLabels => (1, Some(1)),
            _ => (params.min_levels.unwrap_or(2), params.max_levels),
        };
        let takes_lambda = name.flags().contains(&"--lambda");
        let lambda = Constant::lambda(params.lambda.as_ref().filter(|_| takes_lambda));
        Self {
            kind,
            min_levels,
            max_levels,
            inverse: Constant::new(RBig::ONE / &lambda.exact),
            lambda,
            mark: params.mark,
        }
    }

    fn marked<'a>(&self, tree: &'a Tree) -> Cow<'a, Tree> {
        if self.mark {
            Cow::Owned(tree.marked())
        } else {
            Cow::Borrowed(tree)
        }
    }

    fn exact(&self, trees: Trees<'_>, meter: &mut Meter) -> Result<RBig, Error> {
        let lambda = &self.lambda.exact;
        let a = Exact::new(match self.kind {
            Kind::GapWeighted => lambda.denominator() * lambda.numerator().unsigned_abs(),
            _ => lambda.denominator().clone(),
        });
        let Difference { all, too_low } = self.evaluate(&a, trees, meter)?;
        Ok(a.finish(a.sub(&all, &too_low)))
    }

    fn evaluate<A: Scalar>(
        &self,
        a: &A,
        trees: Trees<'_>,
        meter: &mut Meter,
    ) -> Result<Difference<A::Number>, Error> {
        let (mut all, mut too_low) = (a.zero(), a.zero());
        if self.min_levels <= trees.0.levels.min(trees.1.levels) {
            all = self.proper_patterns(a, trees, self.max_levels, meter)?;
            too_low = self.proper_patterns(a, trees, Some(self.min_levels - 1), meter)?;
        }
        if self.min_levels == 1 {
            a.add(&mut all, &self.single_nodes(a, trees));
        }
        Ok(Difference { all, too_low })
    }

    /// The part of the value that comes from patterns of 2 to `levels` levels.
    fn proper_patterns<A: Scalar>(
        &self,
        a: &A,
        trees: Trees<'_>,
        levels: Option<usize>,
        meter: &mut Meter,
    ) -> Result<A::Number, Error> {
        if levels.is_some_and(|levels| levels < 2) {
            return Ok(a.zero());
        }
        let levels = levels.filter(|&levels| levels < trees.0.levels.min(trees.1.levels));
        match self.kind {
            Kind::CoRooted => connected::co_rooted(a, trees, levels, meter),
            Kind::SubtreeSet => subtree_set::subtree_set(a, trees, levels, meter),
            Kind::SubtreeCount => connected::subtree_count(a, trees, (levels, &self.lambda), meter),
            Kind::ChildSubsets => connected::child_subset_count(a, trees, levels, meter),
            Kind::Elastic => elastic::elastic(a, trees, levels, meter),
            Kind::ElasticLca => elastic_lca::elastic_lca(a, trees, levels, meter),
            Kind::GapWeighted => elastic::gap_weighted_subtree(
                a,
                trees,
                (levels, &self.lambda, &self.inverse),
                meter,
            ),
        }
    }

    /// The part of the value that comes from patterns of one node.
    fn single_nodes<A: Scalar>(&self, a: &A, (x, y): Trees<'_>) -> A::Number {
        let pairs = x.label_counts.iter().filter_map(|(label, &count)| {
            Some(u64::from(count) * u64::from(*y.label_counts.get(label)?))
        });
        match self.kind {
            Kind::CoRooted => a.count(u64::from(x.labels[0] == y.labels[0])),
            Kind::SubtreeSet => a.count(pairs.count() as u64),
            Kind::GapWeighted => {
                let lambda = a.constant(&self.lambda);
                a.mul(&a.count(pairs.sum()), &a.mul(&lambda, &lambda))
            }
            _ => a.count(pairs.sum()),
        }
    }
}

/// Puts `value` in a table, paying for the memory and the work of long numbers.
#[inline(always)]
fn store<A: Arithmetic>(
    a: &A,
    cell: &mut A::Number,
    value: A::Number,
    meter: &mut Meter,
) -> Result<(), Error> {
    let growth = a.heap_bytes(&value).saturating_sub(a.heap_bytes(cell));
    *cell = value;
    match a.take_steps() {
        0 if growth == 0 => Ok(()),
        steps => meter.spend(steps).and(meter.hold([growth])),
    }
}

impl Kernel for TreeTerm {
    type Item = Tree;

    fn features(&self, x: &Tree, meter: &mut Meter) -> Result<Features, Error> {
        features::features(self, &self.marked(x), meter)
    }

    fn value(&self, x: &Tree, y: &Tree, meter: &mut Meter) -> Result<RBig, Error> {
        let (x, y) = (self.marked(x), self.marked(y));
        let mut numbering = Numbering::default();
        self.exact((&numbering.shape(&x), &numbering.shape(&y)), meter)
    }

    fn weight(&self, feature: &Feature) -> RBig {
        match &feature.pattern {
            Pattern::Tree(pattern) if self.kind == Kind::SubtreeCount => {
                let productions = pattern.nodes().filter(|node| !node.is_leaf()).count();
                self.lambda.exact.pow(productions as _)
            }
            _ => RBig::ONE,
        }
    }

    fn size(&self, x: &Tree) -> usize {
        x.size()
    }

    fn plans<'a>(&'a self, items: &'a [&'a Tree], job: Job<'a>) -> Plans<'a> {
        vec![gram::plan(self, items, job)]
    }
}
