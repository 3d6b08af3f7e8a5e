//! The features for linear learners, against exact values.

use itertools::Itertools;
use linsep_kernels::{Context, Gram, Kernel, Meter};
use quickcheck::Gen;

use crate::{random_word, spec};

const LETTERS: [&str; 5] = ["A", "C", "G", "T", "N"];

#[test]
fn products_of_rows_are_the_kernel_s_values() {
    let source = &mut Gen::from_size_and_seed(256, 1);
    // Some words are shorter than a window, and one has more windows than are numbered at a time.
    let words = [(4, 0), (4, 1), (5, 4), (4, 9), (5, 21), (2, 17), (5, 140)]
        .map(|(letters, length)| random_word(source, letters, length));
    for (name, params) in [
        ("gappy-pair", r#""length": 1, "gaps": 3, "mark": true"#),
        (
            "gappy-pair",
            r#""length": 2, "gaps": 5, "both_strands": true"#,
        ),
        ("spectrum", r#""max_length": 3, "both_strands": true"#),
        ("weighted-degree", r#""max_length": 3"#),
        ("gap-weighted", r#""max_length": 3, "lambda": "1/2""#),
        ("subsequence", r#""max_length": 4"#),
    ] {
        let spec = spec(name, &format!(r#"{{{params}, "unknown": ["N"]}}"#));
        let kernel = spec.on_words_over(&LETTERS).unwrap();
        let rows = Gram::new(&kernel).rows(&words, 10_000).unwrap().unwrap();
        let value = |i: usize, j: usize| {
            let exact = kernel.value(&words[i], &words[j], &mut Meter::default());
            exact.unwrap().to_f64().value()
        };
        let norms = (0..words.len()).map(|i| value(i, i).sqrt()).collect_vec();
        let mut w = vec![0.0; rows.width()];
        for i in 0..words.len() {
            rows.add(&mut w, i, 1.0);
            for j in 0..=i {
                let error = (rows.dot(&w, j) - value(i, j)).abs();
                assert!(
                    error <= rows.precision() * norms[i] * norms[j],
                    "{spec}: {i}, {j}"
                );
            }
            rows.add(&mut w, i, -1.0);
            assert!(w.iter().all(|&weight| weight == 0.0), "{spec}");
        }
    }
}

#[test]
fn rows_that_would_be_slow_or_large_are_not_given() {
    let words = [(0..30).collect_vec(), (0..30).rev().collect_vec()];
    let has_rows = |params, most_steps, context: &Context| {
        let kernel = spec("spectrum", params).on_words().unwrap();
        let rows = Gram::new(&kernel).context(context).rows(&words, most_steps);
        rows.unwrap().is_some()
    };
    let context = Context::default();
    assert!(has_rows(r#"{"length": 2}"#, 1000, &context));
    assert!(!has_rows(r#"{"length": 2}"#, 10, &context));
    assert!(!has_rows(r#"{"length": 8}"#, 1000, &context));
    assert!(!has_rows(
        r#"{"length": 2}"#,
        1000,
        &context.with_max_memory(40)
    ));
}
