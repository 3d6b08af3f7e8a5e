//! The crate's own examples and laws, in one binary so that it links once.

mod budgets;
mod expansions;
mod large_trees;
mod laws;
mod limits;
mod long_words;
mod routes;
mod rows;
mod spec;
mod syntax;
mod unknown_letters;
mod values;
mod windows;

use dashu_ratio::RBig;
use linsep_kernels::KernelSpec;
use quickcheck::{Arbitrary, Gen};

/// A kernel from its name and its parameters in JSON.
fn spec(name: &str, params: &str) -> KernelSpec {
    KernelSpec::new(name, serde_json::from_str(params).unwrap()).unwrap()
}

/// A number below `bound`, which is small.
fn below(source: &mut Gen, bound: usize) -> usize {
    *source.choose(&(0..bound).collect::<Vec<_>>()).unwrap()
}

fn random_word(source: &mut Gen, letters: u32, length: usize) -> Vec<u32> {
    (0..length)
        .map(|_| u32::from(u8::arbitrary(source)) % letters)
        .collect()
}

/// Asserts that `entry` is K(x, y)/√(K(x, x)·K(y, y)) to nine digits, by comparing squares exactly.
#[track_caller]
fn assert_normalized(entry: f64, [xy, xx, yy]: [&RBig; 3], context: &str) {
    if xy.is_zero() {
        return assert_eq!(entry, 0.0, "{context}");
    }
    let square = xy.sqr() / (xx * yy);
    if entry == 0.0 {
        return assert!(
            square * RBig::from(10).pow(600) < RBig::ONE,
            "0 for {context}"
        );
    }
    let ratio = RBig::try_from(entry).unwrap().sqr() / square;
    let error = (ratio.to_f64().value().sqrt() - 1.0).abs();
    assert!(error < 1e-9, "{entry:e} is off by {error:e} for {context}");
    assert_eq!(entry > 0.0, *xy > RBig::ZERO, "{context}");
}
