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
use super::{Features, Term, dot, power, tally};
use dashu_ratio::RBig;
use linsep_kernels::{END_MARK, Feature, GAP, KernelName, KernelSpec, Pattern, START_MARK, Tree};

/// The letters by id, for the kernels that depend on which they are.
pub const NUCLEOTIDES: [&str; 4] = ["A", "C", "G", "T"];

/// The features of a word. Exponential in its length. Under `mismatch` or both strands, the alphabet
/// is [`NUCLEOTIDES`], and under both strands the features of the two are added.
///
/// # Panics
/// If the kernel compares trees.
pub fn word_features(spec: &KernelSpec, word: &[u32]) -> Features<Feature> {
    side_by_side(spec, |name| {
        let mut strands = vec![word.to_vec()];
        if has_two_strands(spec, name) {
            strands.push(word.iter().rev().map(|id| 3 - id).collect());
        }
        tally(
            strands
                .iter()
                .flat_map(|strand| strand_features(spec, name, strand)),
        )
    })
}

fn has_two_strands(spec: &KernelSpec, name: KernelName) -> bool {
    use KernelName::{GappedKmer, Mismatch, Spectrum};
    spec.params().both_strands && matches!(name, Spectrum | GappedKmer | Mismatch)
}

fn strand_features(spec: &KernelSpec, name: KernelName, word: &[u32]) -> Features<Pattern> {
    let (params, lambda) = (spec.params(), lambda(spec));
    let id = |letter| match letter {
        Marked::Start => START_MARK,
        Marked::Letter(id) => id,
        Marked::End => END_MARK,
    };
    let marked: Vec<_> = strings::marked(word).into_iter().map(id).collect();
    let word = if params.mark && name != KernelName::Mismatch {
        &marked
    } else {
        word
    };
    let features = match (name, params.length, params.max_length) {
        (KernelName::GappedFactor, ..) => {
            return renamed(strings::gapped_factor(word), Pattern::Factors);
        }
        (KernelName::WeightedDegree, _, Some(p)) => {
            return renamed(strings::placed_factors(word, p), |(before, factor)| {
                Pattern::At(before, factor)
            });
        }
        (KernelName::GappedKmer, Some(p), _) => {
            let filled =
                |window: Vec<Option<u32>>| window.iter().map(|id| id.unwrap_or(GAP)).collect();
            let windows = strings::gapped_kmer(word, p, params.gaps.expect("it is required"));
            return renamed(windows, |window| Pattern::Word(filled(window)));
        }
        (KernelName::Mismatch, Some(p), _) => strings::mismatch(
            word,
            &[0, 1, 2, 3],
            p,
            params.mismatches.expect("it is required"),
        ),
        (KernelName::Parikh, ..) => strings::parikh(word),
        (KernelName::Subsequence, _, most) => strings::subsequence(word, most),
        (KernelName::SubsequenceCount, ..) => strings::subsequence_count(word, &lambda),
        (KernelName::Spectrum, Some(p), _) => strings::spectrum(word, p),
        (KernelName::Spectrum, _, Some(p)) => {
            (1..=p).flat_map(|p| strings::spectrum(word, p)).collect()
        }
        (KernelName::GapWeighted, Some(p), _) => strings::gap_weighted(word, p, &lambda),
        (KernelName::GapWeighted, _, Some(p)) => strings::gap_weighted_up_to(word, p, &lambda),
        _ => panic!("{name} is not defined on words"),
    };
    renamed(features, Pattern::Word)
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

/// The kernel's value, from the features of its two arguments. O(size of the features).
pub fn inner_product(spec: &KernelSpec, x: &Features<Feature>, y: &Features<Feature>) -> RBig {
    let weighted = x
        .iter()
        .map(|(feature, value)| (feature.clone(), value * weight(spec, feature)));
    dot(&weighted.collect(), y)
}

fn weight(spec: &KernelSpec, feature: &Feature) -> RBig {
    use KernelName::{ChildSubsetCount, GapWeightedSubtree, SubtreeCount};
    let lambda_is_taken = spec
        .terms()
        .iter()
        .any(|name| matches!(name, SubtreeCount | GapWeightedSubtree));
    match (&feature.pattern, spec.terms()[feature.term]) {
        // As in Collins and Duffy's kernel.
        (Pattern::Tree(tree), SubtreeCount) => {
            power(&lambda(spec), tree.size() - tree.leaves().count())
        }
        (Pattern::Tree(tree), ChildSubsetCount) if !lambda_is_taken => {
            power(&lambda(spec), tree.size())
        }
        (Pattern::At(_, factor), _) => {
            (spec.params().max_length.expect("it is required") - factor.len() + 1).into()
        }
        (_, name) if has_two_strands(spec, name) => RBig::ONE / RBig::from(2),
        _ => RBig::ONE,
    }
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
