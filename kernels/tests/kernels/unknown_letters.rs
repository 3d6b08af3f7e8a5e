//! An unknown letter matches nothing, not even itself.

use dashu_ratio::RBig;
use linsep_kernels::{Kernel, Meter};

use crate::spec;

const LETTERS: [&str; 6] = ["A", "C", "G", "T", "N", "E"];

fn value(name: &str, params: &str, x: &str, y: &str) -> RBig {
    let id = |letter| LETTERS.concat().find(letter).unwrap() as u32;
    let [x, y] = [x, y].map(|word| word.chars().map(id).collect::<Vec<_>>());
    let kernel = spec(name, params).on_words_over(&LETTERS).unwrap();
    kernel.value(&x, &y, &mut Meter::default()).unwrap()
}

#[test]
fn a_word_with_an_unknown_letter_has_fewer_features() {
    for (name, params, features_of_anc) in [
        // A, C.
        ("parikh", "", 2),
        ("spectrum", r#", "max_length": 3"#, 2),
        // ε, A, C, AC.
        ("subsequence", "", 4),
        // (), (A), (C), (A,C).
        ("gapped-factor", "", 4),
        // AC, whose span is still 3: (2³)².
        ("gap-weighted", r#", "length": 2, "lambda": 2"#, 64),
        // A·C.
        ("gapped-kmer", r#", "length": 3, "gaps": 1"#, 1),
        ("gappy-pair", r#", "length": 1, "gaps": 1"#, 1),
        // A and C, each weighing 2.
        ("weighted-degree", r#", "max_length": 2"#, 4),
        // AAC, ACC, AGC, ATC, AEC.
        ("mismatch", r#", "length": 3, "mismatches": 1"#, 5),
    ] {
        let params = format!(r#"{{"unknown": ["N"]{params}}}"#);
        let found = value(name, &params, "ANC", "ANC");
        assert_eq!(found, features_of_anc.into(), "{name}");
    }
}

#[test]
fn without_the_parameter_n_is_a_letter() {
    let params = r#"{"length": 2, "both_strands": true}"#;
    assert_eq!(value("spectrum", params, "NNN", "NN"), 4.into());
}

#[test]
fn a_letter_without_a_complement_is_unknown_on_both_strands() {
    let params = r#"{"length": 1, "both_strands": true}"#;
    assert_eq!(value("spectrum", params, "AE", "ET"), 1.into());
}
