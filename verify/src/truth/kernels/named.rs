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

use dashu_ratio::RBig;
use linsep_kernels::{
    END_MARK, Feature, GAP, KernelName, KernelSpec, Params, Pattern, START_MARK, Tree,
};

use super::point::{Features, dot, power, tally};
use super::strings::{self, Marked};
use super::term::Term;
use super::trees::{self, Family};

/// The letters by id, for the kernels that depend on which they are.
pub const NUCLEOTIDES: [&str; 4] = ["A", "C", "G", "T"];

/// The id of the one letter that is unknown, in a kernel that has the parameter `unknown`.
pub const UNKNOWN: u32 = 4;

/// The features of one kernel, on an input that is marked already.
enum FeatureMap {
    OnWords(fn(&[u32], &Params) -> Features<Pattern>),
    OnTrees(fn(&Term, &Params) -> Features<Pattern>),
}

/// The match has no default, so a kernel without a definition does not compile.
fn feature_map(name: KernelName) -> FeatureMap {
    use FeatureMap::{OnTrees, OnWords};
    match name {
        KernelName::Subsequence => {
            OnWords(|word, params| words(strings::subsequence(word, params.max_length)))
        }
        KernelName::SubsequenceCount => {
            OnWords(|word, params| words(strings::subsequence_count(word, &lambda(params))))
        }
        KernelName::GapWeighted => OnWords(|word, params| {
            let of_length = |length| strings::gap_weighted(word, length, &lambda(params));
            words(lengths(params).flat_map(of_length).collect())
        }),
        KernelName::Parikh => OnWords(|word, _| words(strings::parikh(word))),
        KernelName::GappedFactor => {
            OnWords(|word, _| renamed(strings::gapped_factor(word), Pattern::Factors))
        }
        KernelName::Spectrum => OnWords(|word, params| {
            let of_length = |length| strings::spectrum(word, length);
            words(lengths(params).flat_map(of_length).collect())
        }),
        KernelName::GappedKmer => OnWords(|word, params| {
            masked(strings::gapped_kmer(
                word,
                given(params.length),
                given(params.gaps),
            ))
        }),
        KernelName::GappyPair => OnWords(|word, params| {
            masked(strings::gappy_pair(
                word,
                given(params.length),
                given(params.gaps),
            ))
        }),
        KernelName::Mismatch => OnWords(|word, params| {
            let (length, mismatches) = (given(params.length), given(params.mismatches));
            words(strings::mismatch(word, &[0, 1, 2, 3], length, mismatches))
        }),
        KernelName::WeightedDegree => OnWords(|word, params| {
            let factors = strings::placed_factors(word, given(params.max_length));
            renamed(factors, |(before, factor)| Pattern::At(before, factor))
        }),
        KernelName::BagOfLabels => OnTrees(|term, _| subtrees(trees::bag_of_labels(term))),
        KernelName::CoRooted => OnTrees(|term, params| patterns(Family::CoRooted, term, params)),
        KernelName::SubtreeSet => {
            OnTrees(|term, params| patterns(Family::SubtreeSet, term, params))
        }
        KernelName::SubtreeCount => {
            OnTrees(|term, params| patterns(Family::SubtreeCount, term, params))
        }
        KernelName::ChildSubsetCount => {
            OnTrees(|term, params| patterns(Family::ChildSubsetCount, term, params))
        }
        KernelName::Elastic => OnTrees(|term, params| patterns(Family::Elastic, term, params)),
        KernelName::ElasticLca => {
            OnTrees(|term, params| patterns(Family::ElasticLca, term, params))
        }
        KernelName::GapWeightedSubtree => {
            OnTrees(|term, params| patterns(Family::GapWeighted(lambda(params)), term, params))
        }
    }
}

/// The weight of a feature in the inner product, which is 1 for most kernels.
fn weight(name: KernelName, params: &Params, pattern: &Pattern) -> RBig {
    match (name, pattern) {
        // As in Collins and Duffy's kernel.
        (KernelName::SubtreeCount, Pattern::Tree(tree)) => {
            power(&lambda(params), tree.size() - tree.leaves().count())
        }
        (KernelName::ChildSubsetCount, Pattern::Tree(tree)) => power(&lambda(params), tree.size()),
        (KernelName::WeightedDegree, Pattern::At(_, factor)) => {
            (given(params.max_length) - factor.len() + 1).into()
        }
        _ => RBig::ONE,
    }
}

/// The features of a word. Exponential in its length.
///
/// Under `mismatch` or both strands, the alphabet is [`NUCLEOTIDES`]. Under both strands the features
/// of the two are added. With the parameter `unknown`, no feature has the letter [`UNKNOWN`].
///
/// # Panics
/// If the kernel compares trees.
pub fn word_features(spec: &KernelSpec, word: &[u32]) -> Features<Feature> {
    side_by_side(spec, |name, params| {
        let FeatureMap::OnWords(features) = feature_map(name) else {
            panic!("{name} is not defined on words");
        };
        let mut strands = vec![word.to_vec()];
        if params.both_strands {
            let complement = |&id: &u32| if id == UNKNOWN { id } else { 3 - id };
            strands.push(word.iter().rev().map(complement).collect());
        }
        if params.mark {
            strands = strands.iter().map(|strand| marked(strand)).collect();
        }
        let mut all = tally(strands.iter().flat_map(|strand| features(strand, params)));
        if params.unknown.is_some() {
            all.retain(|pattern, _| !has_unknown(pattern));
        }
        all
    })
}

/// The features of a tree. Exponential in its size.
///
/// # Panics
/// If the kernel compares words.
pub fn tree_features(spec: &KernelSpec, term: &Term) -> Features<Feature> {
    side_by_side(spec, |name, params| {
        let FeatureMap::OnTrees(features) = feature_map(name) else {
            panic!("{name} is not defined on trees");
        };
        let term = if params.mark { &term.marked() } else { term };
        features(term, params)
    })
}

/// The kernel's value, from the features of its two arguments. O(size of the features).
pub fn inner_product(spec: &KernelSpec, x: &Features<Feature>, y: &Features<Feature>) -> RBig {
    let terms: Vec<_> = spec.terms_with_params().collect();
    let weighted = x.iter().map(|(feature, value)| {
        let (name, params) = terms[feature.term];
        let strands = RBig::from(if params.both_strands { 2 } else { 1 });
        let weight = weight(name, params, &feature.pattern) / strands;
        (feature.clone(), value * weight)
    });
    dot(&weighted.collect(), y)
}

/// The term as the library holds it. O(size · levels).
pub fn tree(term: &Term) -> Tree {
    Tree::new(term.label, term.children.iter().map(tree))
}

/// The features of a sum: those of each term, kept apart.
fn side_by_side(
    spec: &KernelSpec,
    of_term: impl Fn(KernelName, &Params) -> Features<Pattern>,
) -> Features<Feature> {
    let mut all = Features::new();
    for (term, (name, params)) in spec.terms_with_params().enumerate() {
        let entries = of_term(name, params).into_iter();
        all.extend(entries.map(|(pattern, value)| (Feature { term, pattern }, value)));
    }
    all
}

fn masked(windows: Features<Vec<Option<u32>>>) -> Features<Pattern> {
    renamed(windows, |window| {
        Pattern::Word(window.iter().map(|id| id.unwrap_or(GAP)).collect())
    })
}

fn marked(word: &[u32]) -> Vec<u32> {
    let id = |letter| match letter {
        Marked::Start => START_MARK,
        Marked::Letter(id) => id,
        Marked::End => END_MARK,
    };
    strings::marked(word).into_iter().map(id).collect()
}

fn has_unknown(pattern: &Pattern) -> bool {
    match pattern {
        Pattern::Word(word) | Pattern::At(_, word) => word.contains(&UNKNOWN),
        Pattern::Factors(factors) => factors.concat().contains(&UNKNOWN),
        Pattern::Tree(_) | Pattern::Named(_) => false,
    }
}

fn given(parameter: Option<usize>) -> usize {
    parameter.expect("the kernel requires it")
}

fn lambda(params: &Params) -> RBig {
    params.lambda.clone().unwrap_or(RBig::ONE)
}

/// The one length, or all lengths up to the bound.
fn lengths(params: &Params) -> std::ops::RangeInclusive<usize> {
    match params.length {
        Some(length) => length..=length,
        None => 1..=given(params.max_length),
    }
}

/// The patterns of a family that have as many levels as the parameters allow.
fn patterns(family: Family, term: &Term, params: &Params) -> Features<Pattern> {
    let levels = params.min_levels.unwrap_or(2)..=params.max_levels.unwrap_or(usize::MAX);
    subtrees(family.features(term, levels))
}

fn words(features: Features<Vec<u32>>) -> Features<Pattern> {
    renamed(features, Pattern::Word)
}

fn subtrees(features: Features<Term>) -> Features<Pattern> {
    renamed(features, |term| Pattern::Tree(tree(&term)))
}

fn renamed<F>(features: Features<F>, pattern: impl Fn(F) -> Pattern) -> Features<Pattern> {
    let entries = features.into_iter();
    entries.map(|(f, value)| (pattern(f), value)).collect()
}
