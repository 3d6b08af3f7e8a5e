//! The planar learner: learning, opening a stored basis, and answering queries.

use std::borrow::Borrow;

use itertools::Itertools;
use linsep_kernels::{Context, Kernel, KernelSpec, Meter, Sum, Tree};
use linsep_learner::planar::PlanarLanguage;
use linsep_verify::truth::kernels::AffineHull;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::measure::{data_files, once, python_peer, ratio, row, seconds, table, time};

const COLUMNS: &[&str] = &[
    "kernel",
    "examples",
    "rank",
    "learn",
    "open",
    "queries",
    "members",
    "distances",
];

pub fn run() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    pool.expect("a thread starts").install(|| {
        words();
        if let Some(trees) = treebank() {
            real_trees(&trees);
            against_rational_elimination(&trees);
            against_flint(&trees);
        }
    });
}

fn spec(name: &str, params: &str) -> KernelSpec {
    let params = serde_json::from_str(params).expect("the parameters are JSON");
    KernelSpec::new(name, params).expect("the kernel exists")
}

fn learn<I: ?Sized + Sync, T: Borrow<I> + Clone + Sync>(
    kernel: &Sum<I>,
    sample: &[T],
) -> PlanarLanguage<Sum<I>, T> {
    PlanarLanguage::fit(kernel.clone(), sample, &Context::default()).expect("within the budget")
}

/// One row of [`COLUMNS`].
fn measure<I: ?Sized + Sync, T: Borrow<I> + Clone + Sync>(
    name: &str,
    kernel: &Sum<I>,
    sample: &[T],
    queries: &[T],
) {
    let (language, budget) = (learn(kernel, sample), &Context::default());
    let basis = language.basis().cloned().collect_vec();
    row(&[
        &name,
        &sample.len(),
        &language.rank(),
        &time(seconds(|| learn(kernel, sample))),
        &time(seconds(|| learn(kernel, &basis))),
        &queries.len(),
        &time(seconds(|| {
            language
                .members(queries, budget)
                .expect("within the budget")
        })),
        &time(seconds(|| {
            language
                .squared_distances(queries, budget)
                .expect("within the budget")
        })),
    ]);
}

fn words() {
    table("Random words of mixed length, one thread", COLUMNS);
    let cases = [
        (
            spec("parikh+gap-weighted", r#"{"length": 2}"#),
            4,
            30,
            10_000,
        ),
        (
            spec("parikh+gap-weighted", r#"{"length": 2}"#),
            4,
            30,
            100_000,
        ),
        (spec("gap-weighted", r#"{"length": 2}"#), 26, 12, 10_000),
        (spec("spectrum", r#"{"length": 5}"#), 4, 200, 10_000),
        (
            spec("gap-weighted", r#"{"length": 3, "lambda": "1/2"}"#),
            4,
            30,
            1_000,
        ),
        (spec("subsequence", "{}"), 4, 60, 200),
    ];
    for (spec, letters, longest, count) in cases {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut words = |count, letters| {
            let word = |_| {
                let length = rng.random_range(longest / 2..=longest);
                (0..length)
                    .map(|_| rng.random_range(0..letters))
                    .collect_vec()
            };
            (0..count).map(word).collect_vec()
        };
        // Half of the queries may have a new letter, which puts them outside.
        let (sample, queries) = (
            words(count, letters),
            [words(100, letters), words(100, letters + 1)].concat(),
        );
        let name = format!("{spec}; {letters} letters, up to {longest} long");
        measure(
            &name,
            &spec.on_words().expect("on words"),
            &sample,
            &queries,
        );
    }
}

fn treebank() -> Option<Vec<Tree>> {
    let files = data_files("LINSEP_TREEBANK", "ptb")?;
    let bank = linsep::Dataset::read_all(&files, &Default::default(), &Context::default());
    Some(bank.expect("Penn brackets").trees()?.to_vec())
}

fn real_trees(trees: &[Tree]) {
    table(
        "The treebank, asked about its own trees with the last leaf renamed, one thread",
        COLUMNS,
    );
    let queries = trees.iter().map(unseen).collect_vec();
    let two_levels = r#"{"max_levels": 2}"#;
    let cases = [
        (spec("bag-of-labels", "{}"), trees.len() / 10),
        (spec("bag-of-labels", "{}"), trees.len()),
        (spec("subtree-count", two_levels), trees.len()),
        (spec("child-subset-count", two_levels), trees.len()),
        (spec("subtree-count", "{}"), trees.len() / 3),
    ];
    for (spec, count) in cases {
        let kernel = spec.on_trees().expect("on trees");
        measure(
            &spec.to_string(),
            &kernel,
            &trees[..count],
            &queries[..count],
        );
    }
}

/// The tree with its last leaf renamed, so that it is no member.
fn unseen(tree: &Tree) -> Tree {
    let last = tree.size() - 1;
    let label = |node: linsep_kernels::Node<'_>| {
        if node.index() == last {
            "unseen"
        } else {
            node.label()
        }
        .to_owned()
    };
    Tree::from_preorder(tree.nodes().map(|node| (label(node), node.arity())))
        .expect("the shape is kept")
}

fn against_rational_elimination(trees: &[Tree]) {
    table(
        "Learning under bag-of-labels, beside Gram–Schmidt over the rationals",
        &["trees", "linsep", "rationals", "ratio"],
    );
    let kernel = spec("bag-of-labels", "{}").on_trees().expect("on trees");
    for count in [25, 100] {
        let sample = &trees[..count.min(trees.len())];
        let features = sample
            .iter()
            .map(|tree| kernel.features(tree, &mut Meter::default()));
        let features: Vec<_> = features.try_collect().expect("labels can be listed");
        let (hull, slow) = once(|| AffineHull::of(&features));
        assert_eq!(hull.rank(), learn(&kernel, sample).rank());
        let fast = seconds(|| learn(&kernel, sample));
        row(&[&sample.len(), &time(fast), &time(slow), &ratio(slow, fast)]);
    }
}

fn against_flint(trees: &[Tree]) {
    let Some(mut peer) = python_peer("planar_flint.py", "flint") else {
        return;
    };
    let kernel = spec("bag-of-labels", "{}").on_trees().expect("on trees");
    let basis = learn(&kernel, trees).basis().cloned().collect_vec();
    let queries = trees.iter().map(unseen).collect_vec();
    let ours = || {
        let distances = learn(&kernel, &basis).squared_distances(&queries, &Context::default());
        distances
            .expect("within the budget")
            .expect("there are trees")
    };
    let labels = |trees: &[Tree]| {
        let of_tree = |tree: &Tree| {
            tree.nodes()
                .map(|node| node.label().to_owned())
                .collect_vec()
        };
        trees.iter().map(of_tree).collect_vec()
    };
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    serde_json::to_writer(
        std::io::BufWriter::new(&file),
        &[labels(&basis), labels(&queries)],
    )
    .expect("it is written");
    let output = peer.arg(file.path()).output().expect("the peer starts");
    let (slow, theirs): (f64, Vec<String>) =
        serde_json::from_slice(&output.stdout).expect("the peer answers");
    assert!(
        ours().iter().map(ToString::to_string).eq(theirs),
        "the distances differ"
    );
    let fast = seconds(ours);
    table(
        "The same exact distances under bag-of-labels, beside FLINT's fmpz_mat.solve alone",
        &["rank", "queries", "linsep", "FLINT", "ratio"],
    );
    row(&[
        &basis.len(),
        &queries.len(),
        &time(fast),
        &time(slow),
        &ratio(slow, fast),
    ]);
}
