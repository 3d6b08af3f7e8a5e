//! What each recurrence charges. The manual's table of limits follows from these charges, so a change
//! to one must be meant. The figures are recorded from the code, not derived.

use linsep_kernels::{Error, Kernel, Meter, Tree};

use crate::spec;

/// The steps that `value` spends.
fn charge<T>(value: impl Fn(&mut Meter) -> Result<T, Error>) -> u64 {
    let mut meter = Meter::default();
    assert!(value(&mut meter).is_ok());
    meter.spent()
}

#[test]
fn word_kernels_charge_the_recorded_steps() {
    let (x, y) = ([0, 1, 2, 0, 1, 1, 2, 0, 2], [1, 2, 0, 1, 2, 2, 0]);
    let kernels = [
        ("subsequence", "{}"),
        ("subsequence", r#"{"max_length": 3}"#),
        ("subsequence-count", "{}"),
        ("gap-weighted", r#"{"length": 3, "lambda": "1/2"}"#),
        ("gapped-factor", "{}"),
    ];
    let charges = kernels.map(|(name, params)| {
        let kernel = spec(name, params).on_words().unwrap();
        charge(|meter| kernel.value(&x, &y, meter))
    });
    assert_eq!(charges, [12_448, 46_787, 12_646, 36_391, 56_040]);
}

#[test]
fn tree_kernels_charge_the_recorded_steps() {
    let tree = |text: &str| text.parse::<Tree>().unwrap();
    let x = tree(&format!(
        "(b,{}(a,a,b,a))",
        "(a,(a,a,b,a),b,(a,a,b,a)),".repeat(9)
    ));
    let y = tree(&format!("(a,{}b)", "(a,(a,a,b,a),b,(a,b)),".repeat(7)));
    let names = [
        "co-rooted",
        "subtree-set",
        "subtree-count",
        "child-subset-count",
        "elastic-lca",
        "elastic",
    ];
    let charges = names.map(|name| {
        let kernel = spec(name, r#"{"max_levels": 3, "mark": true}"#)
            .on_trees()
            .unwrap();
        charge(|meter| kernel.value(&x, &y, meter))
    });
    assert_eq!(
        charges,
        [0, 38_387, 1_288_317, 3_020_696, 22_802_791, 36_839_209]
    );
}
