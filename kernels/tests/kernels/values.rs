//! Values enumerated from the definitions, by every route that the crate has.

use std::borrow::Borrow;

use dashu_ratio::RBig;
use linsep_kernels::{Domain, Gram, Kernel, KernelSpec, Meter, Params, Tree};

#[derive(serde::Deserialize)]
struct Case {
    kernel: String,
    params: Params,
    x: String,
    y: String,
    value: String,
}

fn check<K: Kernel, T: Borrow<K::Item>>(kernel: &K, items: [T; 2], expected: &RBig, line: &str) {
    let (x, y, meter) = (items[0].borrow(), items[1].borrow(), &mut Meter::default());
    assert_eq!(&kernel.value(x, y, meter).unwrap(), expected, "{line}");
    assert_eq!(&kernel.value(y, x, meter).unwrap(), expected, "{line}");

    let [left, right] = [x, y].map(|item| kernel.features(item, meter).unwrap());
    let terms = left
        .iter()
        .filter_map(|(feature, value)| Some(right.get(feature)? * value * kernel.weight(feature)));
    let dot = terms.fold(RBig::ZERO, |sum, term| sum + term);
    assert_eq!(&dot, expected, "features of {line}");

    let (entry, expected) = (
        Gram::new(kernel).square(&items).unwrap()[(0, 1)],
        expected.to_f64().value(),
    );
    assert!(
        (entry - expected).abs() <= 1e-12 * expected.abs(),
        "{entry} for {line}"
    );
}

#[test]
fn recurrences_features_and_matrices_give_the_enumerated_values() {
    let lines = include_str!("../data/kernel-values.jsonl").lines();
    assert_eq!(lines.clone().count(), 300);
    for line in lines {
        let case: Case = serde_json::from_str(line).unwrap();
        let spec = KernelSpec::new(&case.kernel, case.params).unwrap();
        let (texts, expected) = ([case.x, case.y], case.value.parse().unwrap());
        match spec.domain() {
            Domain::Words => {
                let words = texts.map(|text| text.chars().map(u32::from).collect::<Vec<_>>());
                check(&spec.on_words().unwrap(), words, &expected, line);
            }
            Domain::Trees => {
                let trees = texts.map(|text| text.parse::<Tree>().unwrap());
                check(&spec.on_trees().unwrap(), trees, &expected, line);
            }
        }
    }
}
