//! Kernel settings and inputs, small enough for brute force.

use dashu_ratio::RBig;
use itertools::{Itertools, iproduct};
use linsep_kernels::{Domain, Features, KernelName, KernelSpec, Params, Sum, Tree};
use linsep_verify::truth::kernels::{Term, named};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A kernel with some inputs, and their features by the definition.
pub struct Case<I: ?Sized, T> {
    pub spec: KernelSpec,
    pub kernel: Sum<I>,
    pub items: Vec<T>,
    pub features: Vec<Features>,
}

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn word_case(spec: KernelSpec, items: Vec<Vec<u32>>) -> Case<[u32], Vec<u32>> {
    Case {
        kernel: spec.on_words_over(&named::NUCLEOTIDES).unwrap(),
        features: items
            .iter()
            .map(|x| named::word_features(&spec, x))
            .collect(),
        items,
        spec,
    }
}

pub fn tree_case(spec: KernelSpec, terms: &[Term]) -> Case<Tree, Tree> {
    Case {
        kernel: spec.on_trees().unwrap(),
        features: terms
            .iter()
            .map(|x| named::tree_features(&spec, x))
            .collect(),
        items: terms.iter().map(named::tree).collect(),
        spec,
    }
}

/// Every kernel of `domain` and the given sums, with each choice of parameters that they take.
pub fn settings(domain: Domain, sums: &[&'static str]) -> Vec<KernelSpec> {
    let sizes = |most| itertools::chain([None], (0..=most).map(Some));
    let lambdas = ["1/2", "3", "-2/3"].map(|text| text.parse::<RBig>().ok());
    let lambdas = itertools::chain([None], lambdas);
    let grid = iproduct!(sizes(4), sizes(4), lambdas, [false, true]).collect_vec();
    let params = |(first, second, lambda, mark): (_, _, _, _)| {
        let mut params = Params {
            lambda,
            mark,
            ..Params::default()
        };
        match domain {
            Domain::Words => (params.length, params.max_length) = (first, second),
            Domain::Trees => (params.min_levels, params.max_levels) = (first, second),
        }
        params
    };
    let windows = iproduct!(sizes(2), sizes(2), [false, true]).collect_vec();
    let singles = KernelName::ALL
        .iter()
        .filter(|name| name.domain() == domain);
    let names = singles
        .map(|name| name.as_str())
        .chain(sums.iter().copied());
    let of_name = |name| {
        let specs =
            iproduct!(&grid, &windows).map(|(choice, &(gaps, mismatches, both_strands))| {
                KernelSpec::new(
                    name,
                    Params {
                        gaps,
                        mismatches,
                        both_strands,
                        ..params(choice.clone())
                    },
                )
            });
        let specs = specs.flatten().collect_vec();
        assert!(
            !specs.is_empty(),
            "{name} takes none of the parameters tried"
        );
        specs
    };
    names.flat_map(of_name).collect()
}

pub fn random_word(rng: &mut ChaCha8Rng, letters: u32, max_length: usize) -> Vec<u32> {
    let length = rng.random_range(0..=max_length);
    (0..length).map(|_| rng.random_range(0..letters)).collect()
}

/// A tree of at most `max_size` nodes, grown by adding leaves anywhere.
pub fn random_term(rng: &mut ChaCha8Rng, labels: &[&'static str], max_size: usize) -> Term {
    let leaf = |rng: &mut ChaCha8Rng| Term::leaf(labels[rng.random_range(0..labels.len())]);
    let mut term = leaf(rng);
    for _ in 1..rng.random_range(1..=max_size) {
        let mut node = &mut term;
        while !node.is_leaf() && rng.random_bool(0.6) {
            let child = rng.random_range(0..node.children.len());
            node = &mut node.children[child];
        }
        let place = rng.random_range(0..=node.children.len());
        node.children.insert(place, leaf(rng));
    }
    term
}
