//! The definition behind each name of a kernel, in the library's own terms for features.
//!
//! The library's types only carry names and parameters here.
//!
//! ```
//! use linsep_kernels::{KernelSpec, Params};
//! use linsep_verify::truth::kernels::{Term, named};
//!
//! let spec = KernelSpec::new("parikh+subsequence", Params::default())?;
//! let point = named::word_features(&spec, &[0, 0]);
//! assert_eq!(named::inner_product(&spec, &point, &point), (4 + 3).into());
//!
//! let (spec, term) = (KernelSpec::new("elastic", Params::default())?, Term::of("(a,b,b)"));
//! assert_eq!(named::tree_features(&spec, &term).len(), 2);
//! assert_eq!(named::tree(&term).size(), 3);
//! # Ok::<(), linsep_kernels::Error>(())
//! ```

use super::strings::{self, Marked};
use super::trees::{self, Family};
use super::{Features, Term, dot, power};
use dashu_ratio::RBig;
use linsep_kernels::{END_MARK, Feature, KernelName, KernelSpec, Pattern, START_MARK, Tree};

/// The features of a word. Exponential in its length.
///
/// # Panics
/// If the kernel compares trees.
pub fn word_features(spec: &KernelSpec, word: &[u32]) -> Features<Feature> {
    let (params, lambda) = (spec.params(), lambda(spec));
    let id = |letter| match letter {
        Marked::Start => START_MARK,
        Marked::Letter(id) => id,
        Marked::End => END_MARK,
    };
    let marked: Vec<_> = strings::marked(word).into_iter().map(id).collect();
    let word = if params.mark { &marked } else { word };
    side_by_side(spec, |name| {
        let features = match (name, params.length, params.max_length) {
            (KernelName::GappedFactor, ..) => {
                return renamed(strings::gapped_factor(word), Pattern::Factors);
            }
            (KernelName::Parikh, ..) => strings::parikh(word),
            (KernelName::Subsequence, _, most) => strings::subsequence(word, most),
            (KernelName::SubsequenceCount, ..) => strings::subsequence_count(word, &lambda),
            (KernelName::Spectrum, Some(length), _) => strings::spectrum(word, length),
            (KernelName::GapWeighted, Some(p), _) => strings::gap_weighted(word, p, &lambda),
            (KernelName::GapWeighted, _, Some(p)) => strings::gap_weighted_up_to(word, p, &lambda),
            _ => panic!("{name} is not defined on words"),
        };
        renamed(features, Pattern::Word)
    })
}

/// The features of a tree. Exponential in its size.
///
/// # Panics
/// If the kernel compares words.
pub fn tree_features(spec: &KernelSpec, term: &Term) -> Features<Feature> {
    let params = spec.params();
    let term = if params.mark { &term.marked() } else { term };
    let levels = params.min_levels.unwrap_or(2)..=params.max_levels.unwrap_or(usize::MAX);
    let pattern = |pattern| Pattern::Tree(tree(&pattern));
    side_by_side(spec, |name| {
        let family = match name {
            KernelName::BagOfLabels => return renamed(trees::bag_of_labels(term), pattern),
            KernelName::CoRooted => Family::CoRooted,
            KernelName::SubtreeSet => Family::SubtreeSet,
            KernelName::SubtreeCount => Family::SubtreeCount,
            KernelName::ChildSubsetCount => Family::ChildSubsetCount,
            KernelName::Elastic => Family::Elastic,
            KernelName::ElasticLca => Family::ElasticLca,
            KernelName::GapWeightedSubtree => Family::GapWeighted(lambda(spec)),
            _ => panic!("{name} is not defined on trees"),
        };
        renamed(family.features(term, levels.clone()), pattern)
    })
}

/// The kernel's value, from the features of its two arguments. Under `subtree-count` a pattern
/// weighs λ for each of its inner nodes, as in Collins and Duffy's kernel. O(size of the features).
pub fn inner_product(spec: &KernelSpec, x: &Features<Feature>, y: &Features<Feature>) -> RBig {
    let weighted = x.iter().map(|(feature, value)| {
        let inner_nodes = match (&feature.pattern, spec.terms()[feature.term]) {
            (Pattern::Tree(tree), KernelName::SubtreeCount) => tree.size() - tree.leaves().count(),
            _ => 0,
        };
        (feature.clone(), value * power(&lambda(spec), inner_nodes))
    });
    dot(&weighted.collect(), y)
}

/// The term as the library holds it. O(size · levels).
pub fn tree(term: &Term) -> Tree {
    Tree::new(term.label, term.children.iter().map(tree))
}

fn lambda(spec: &KernelSpec) -> RBig {
    spec.params().lambda.clone().unwrap_or(RBig::ONE)
}

fn renamed<F>(features: Features<F>, pattern: impl Fn(F) -> Pattern) -> Features<Pattern> {
    let entries = features.into_iter();
    entries.map(|(f, value)| (pattern(f), value)).collect()
}

/// The features of a sum: those of each term, kept apart.
fn side_by_side(
    spec: &KernelSpec,
    of_term: impl Fn(KernelName) -> Features<Pattern>,
) -> Features<Feature> {
    let mut all = Features::new();
    for (term, &name) in spec.terms().iter().enumerate() {
        let entries = of_term(name).into_iter();
        all.extend(entries.map(|(pattern, value)| (Feature { term, pattern }, value)));
    }
    all
}
