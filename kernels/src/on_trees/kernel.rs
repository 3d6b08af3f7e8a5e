//! A [`TreeTerm`] as a [`Kernel`].

use dashu_ratio::RBig;
use linsep_base::{Meter, Result, Setting, message};

use super::features::pattern_features;
use super::gram::{label_weight, tree_plans};
use super::levels::OnTrees;
use super::numbered::{NumberedTree, TreeNumbering};
use super::term::TreeTerm;
use crate::definition::BuildResult;
use crate::feature::{Feature, Features, Pattern};
use crate::kernel::Kernel;
use crate::memory::within_memory;
use crate::params::Params;
use crate::plan::interface::Plans;
use crate::plan::job::Job;
use crate::tree::flat::Tree;

/// The parameters of a kernel that [`with_levels`] builds.
pub(crate) const LEVELS: &[Setting] = &[Setting::MinLevels, Setting::MaxLevels, Setting::Mark];

/// The same with λ.
pub(crate) const LEVELS_AND_LAMBDA: &[Setting] = &[
    Setting::MinLevels,
    Setting::MaxLevels,
    Setting::Lambda,
    Setting::Mark,
];

/// The kernel of `term`, with the levels and the marks that `params` ask for.
pub(crate) fn with_levels(
    term: impl TreeTerm,
    params: &Params,
) -> BuildResult<dyn Kernel<Item = Tree>> {
    let min_levels = match params.min_levels {
        Some(_) => params.positive(Setting::MinLevels)?,
        None => 2,
    };
    if params.max_levels.is_some_and(|most| most < min_levels) {
        let (most, least) = (Setting::MaxLevels, Setting::MinLevels);
        return Err(message![
            "a ",
            most,
            " of at least ",
            least,
            ", which is 2 unless given"
        ]);
    }
    Ok(Box::new(OnTrees {
        term,
        min_levels,
        max_levels: params.max_levels,
        mark: params.mark,
    }))
}

impl<K: TreeTerm> Kernel for OnTrees<K> {
    type Item = Tree;

    fn features(&self, x: &Tree, meter: &mut Meter) -> Result<Features> {
        pattern_features(self, &self.marked(x), meter)
    }

    fn value(&self, x: &Tree, y: &Tree, meter: &mut Meter) -> Result<RBig> {
        meter.context().reserve(
            (x.size() + y.size()) * NumberedTree::NODE_BYTES,
            "a kernel value",
        )?;
        let (x, y) = (self.marked(x), self.marked(y));
        let mut numbering = TreeNumbering::default();
        let (x, y) = (numbering.number(&x), numbering.number(&y));
        within_memory(meter, |meter| self.exact((&x, &y), self.min_levels, meter))
    }

    fn weight(&self, feature: &Feature) -> RBig {
        match &feature.pattern {
            Pattern::Tree(pattern) => self.term.weight(pattern),
            _ => RBig::ONE,
        }
    }

    fn labels(&self, x: &Tree, visit: &mut dyn FnMut(&str)) -> Option<f64> {
        let weight = label_weight(self).filter(|_| self.max_levels == Some(1))?;
        self.marked(x).nodes().for_each(|node| visit(node.label()));
        Some(weight)
    }

    fn size(&self, x: &Tree) -> usize {
        x.size()
    }

    fn plans<'a>(&'a self, items: &'a [&'a Tree], job: Job<'a>) -> Result<Plans<'a>> {
        tree_plans(self, items, job)
    }
}
