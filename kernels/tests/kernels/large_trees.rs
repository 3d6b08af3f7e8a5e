//! Trees 100,000 deep or wide overflow no stack: they get a value or a clear refusal.

use std::iter;

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_base::Setting;
use linsep_kernels::{Error, Gram, Kernel, KernelName, Meter, Tree};

use crate::{assert_normalized, spec};

const SIZE: usize = 100_000;

fn chain(size: usize, label: impl Fn(usize) -> String) -> Tree {
    Tree::from_preorder((0..size).map(|depth| (label(depth), usize::from(depth + 1 < size))))
        .unwrap()
}

fn fan(width: usize) -> Tree {
    Tree::new("a", iter::repeat_n(Tree::leaf("a"), width))
}

fn value(name: &str, x: &Tree, y: &Tree) -> Result<RBig, Error> {
    spec(name, "{}")
        .on_trees()
        .unwrap()
        .value(x, y, &mut Meter::default())
}

#[test]
fn deep_and_wide_trees_are_written_and_read() {
    for (tree, levels) in [(chain(SIZE, |_| "a".into()), SIZE), (fan(SIZE), 2)] {
        assert!(tree.to_string().parse::<Tree>().unwrap() == tree);
        assert!(format!("{tree:#}").parse::<Tree>().unwrap() == tree);
        assert_eq!(tree.marked().levels(), levels + 2);
    }
}

#[test]
fn linear_cases_get_their_values() {
    let (deep, wide) = (chain(SIZE, |depth| depth.to_string()), fan(SIZE));
    assert_eq!(value("co-rooted", &deep, &deep), Ok((SIZE - 1).into()));
    assert_eq!(
        value("subtree-count", &deep, &deep),
        Ok((SIZE * (SIZE - 1) / 2).into())
    );
    assert_eq!(value("subtree-set", &wide, &wide), Ok(RBig::ONE));
    for name in ["child-subset-count", "elastic", "elastic-lca"] {
        assert_eq!(value(name, &wide, &fan(1)), Ok(SIZE.into()), "{name}");
    }
}

#[test]
fn quadratic_cases_are_refused() {
    let (deep, wide) = (chain(SIZE, |_| "a".into()), fan(SIZE));
    let refusal = Err(Meter::default().exhausted());
    for name in [
        "subtree-count",
        "child-subset-count",
        "elastic",
        "elastic-lca",
        "gap-weighted-subtree",
    ] {
        assert_eq!(value(name, &deep, &deep), refusal, "{name}");
    }
    assert_eq!(value("child-subset-count", &wide, &wide), refusal);
}

#[test]
fn exponentially_many_features_are_refused() {
    let tree = Tree::new("r", (0..40).map(|label| chain(2, |_| label.to_string())));
    for name in KernelName::ALL
        .iter()
        .filter(|name| name.settings().contains(&Setting::MaxLevels))
    {
        let features = spec(name.as_str(), "{}")
            .on_trees()
            .unwrap()
            .features(&tree, &mut Meter::new(1 << 20));
        assert_eq!(features, Err(Meter::new(1 << 20).exhausted()), "{name}");
    }
}

/// The reduction from counting the models of a monotone formula: every subset is a class.
#[test]
fn subtree_set_stops_at_its_limit_of_sets() {
    let part = |without: usize| {
        let child = |place| if place == without { "x" } else { "(x,y)" };
        format!("(r,{})", (0..9).map(child).join(","))
    };
    let whole: Tree = part(9).parse().unwrap();
    let parts: Tree = format!("(z,{})", (0..9).map(part).join(","))
        .parse()
        .unwrap();
    let kernel = spec("subtree-set", "{}").on_trees().unwrap();
    // The 511 proper subsets of the children, and (x,y).
    assert_eq!(
        kernel.value(&whole, &parts, &mut Meter::new(5_110_000)),
        Ok(512.into())
    );
    for limit in [505, 510] {
        let refusal = kernel.value(&whole, &parts, &mut Meter::new(limit * 10_000));
        assert!(
            refusal
                .unwrap_err()
                .to_string()
                .contains(&format!("more than {limit} sets"))
        );
    }
    let refusal = kernel
        .value(&whole, &parts, &mut Meter::new(5_000_000))
        .unwrap_err();
    assert!(refusal.to_string().contains("more than 500 sets"));
    assert!(refusal.to_string().contains("`budget`"));
}

#[test]
fn counts_beyond_f64_are_normalised() {
    let bushes = |pairs| {
        let child = |place| Tree::new("b", [Tree::leaf(if place < pairs { "c" } else { "d" })]);
        Tree::new("a", (0..1100).map(child))
    };
    let trees = [bushes(1100), bushes(1000)];
    let kernel = spec("co-rooted", "{}").on_trees().unwrap();
    let refusal = Gram::new(&kernel).square(&trees).unwrap_err();
    assert!(refusal.to_string().contains("outside the range"));
    let matrix = Gram::new(&kernel).normalize(true).square(&trees).unwrap();
    let [shared, all] = [1000, 1100].map(|exponent| RBig::from(2).pow(exponent));
    assert_normalized(matrix[(0, 1)], [&shared, &all, &all], "co-rooted");
}
