//! Every instruction set and both routes give the exact values, up to rounding.

use std::sync::Mutex;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_ratio::RBig;
use fearless_simd::{Level, Simd};
use itertools::{Itertools, iproduct};
use linsep_kernels::{Context, Degeneracy, Error, Gram, Kernel, KernelSpec, Meter, WordKernel};
use quickcheck::{Arbitrary, Gen};

fn kernel(name: &str, params: &str) -> WordKernel {
    let params = serde_json::from_str(params).unwrap();
    KernelSpec::new(name, params)
        .unwrap()
        .on_words_over(&["A", "C", "G", "T"])
        .unwrap()
}

fn words(letters: u32, lengths: impl IntoIterator<Item = usize>) -> Vec<Vec<u32>> {
    let source = &mut Gen::from_size_and_seed(1, letters.into());
    let alphabet = (0..letters).map(|letter| 7 * letter + 3).collect_vec();
    let mut word = |length| {
        (0..length)
            .map(|_| alphabet[usize::from(u8::arbitrary(source)) % alphabet.len()])
            .collect()
    };
    lengths.into_iter().map(&mut word).collect()
}

/// Every level that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lower = [
        best.as_sse2().map(Simd::level),
        best.as_sse4_2().map(Simd::level),
        best.as_avx2().map(Simd::level),
    ];
    #[cfg(target_arch = "aarch64")]
    let lower = [best.as_neon().map(Simd::level)];
    lower.into_iter().flatten().chain([best]).collect()
}

/// A value as m and e with value = m·2ᵉ, since it may lie far outside the range of a float.
fn scaled(value: &RBig) -> (f64, f64) {
    let (numerator, denominator) = (value.numerator(), value.denominator());
    let (above, below) = (numerator.unsigned_abs().bit_len(), denominator.bit_len());
    let mantissa = RBig::from_parts(numerator << below, denominator << above);
    (mantissa.to_f64().value(), above as f64 - below as f64)
}

#[track_caller]
fn assert_close(found: f64, exact: f64, context: &dyn std::fmt::Debug) {
    let close = (found - exact).abs() <= 1e-11 * exact.abs();
    assert!(
        close || found.max(exact) < 1e-300,
        "{found:e} for {exact:e}: {context:?}"
    );
}

/// Compares the normalised matrices, square and not, with exact values under every tuning.
fn check(name: &str, params: &str, words: &[Vec<u32>], routes: &[bool]) {
    let kernel = kernel(name, params);
    let mut exact = vec![vec![(0.0, 0.0); words.len()]; words.len()];
    for (i, j) in iproduct!(0..words.len(), 0..words.len()).filter(|(i, j)| i <= j) {
        let value = kernel.value(&words[i], &words[j], &mut Meter::default());
        exact[i][j] = scaled(&value.unwrap());
        exact[j][i] = exact[i][j];
    }
    let normalized = |i: usize, j: usize| match (exact[i][j], exact[i][i], exact[j][j]) {
        ((0.0, _), ..) => 0.0,
        (both, x, y) => both.0 / (x.0 * y.0).sqrt() * (both.1 - (x.1 + y.1) / 2.0).exp2(),
    };
    let split = words.len() / 3;
    for (simd, &dense) in iproduct!(levels(), routes) {
        let gram = Gram::new(&kernel).normalize(true);
        let gram = gram.instruction_set(simd).explicit_features(dense);
        let square = gram.square(words).unwrap();
        let cross = gram.cross(&words[..split], &words[split..]).unwrap();
        for (i, j) in iproduct!(0..words.len(), 0..words.len()) {
            let context = (name, params, simd, dense, i, j);
            assert_close(square[(i, j)], normalized(i, j), &context);
            assert_eq!(square[(i, j)], square[(j, i)]);
            if i < split && j >= split {
                assert_close(cross[(i, j - split)], normalized(i, j), &context);
            }
        }
    }
}

const BOTH_ROUTES: &[bool] = &[false, true];

#[test]
fn more_short_words_than_lanes() {
    let words = words(3, (0..70).map(|index| index * 5 % 8));
    check("subsequence", "{}", &words, BOTH_ROUTES);
    check(
        "subsequence",
        r#"{"max_length": 0}"#,
        &words[..9],
        BOTH_ROUTES,
    );
    check(
        "gap-weighted",
        r#"{"length": 3, "lambda": "1/2"}"#,
        &words,
        BOTH_ROUTES,
    );
    let params = r#"{"length": 2, "mark": true}"#;
    check("parikh+spectrum+gapped-factor", params, &words, BOTH_ROUTES);
}

#[test]
fn words_that_have_most_features_are_counted_in_a_table() {
    let words = words(4, [300, 2, 180, 260]);
    for (name, params) in [
        ("mismatch", r#"{"length": 4, "mismatches": 1}"#),
        (
            "mismatch",
            r#"{"length": 4, "mismatches": 2, "both_strands": true, "unknown": ["T"]}"#,
        ),
        (
            "gapped-kmer",
            r#"{"length": 5, "gaps": 2, "both_strands": true}"#,
        ),
        (
            "gappy-pair",
            r#"{"length": 2, "gaps": 3, "both_strands": true}"#,
        ),
        ("spectrum", r#"{"max_length": 4}"#),
    ] {
        check(name, params, &words, BOTH_ROUTES);
    }
}

#[test]
fn words_wider_than_a_strip() {
    let words = words(4, [70, 0, 33, 1, 66]);
    check(
        "subsequence",
        r#"{"max_length": 3, "mark": true}"#,
        &words,
        BOTH_ROUTES,
    );
    check(
        "subsequence-count",
        r#"{"lambda": "2/3"}"#,
        &words,
        &[false],
    );
    for params in [
        r#"{"length": 1}"#,
        r#"{"length": 3, "lambda": "3/2"}"#,
        r#"{"max_length": 3, "lambda": "1/2"}"#,
    ] {
        check("gap-weighted", params, &words, BOTH_ROUTES);
    }
}

#[test]
fn features_in_many_slices() {
    let mut words = words(45, [20, 12, 0, 25, 30]);
    words.push(words[4][3..].to_vec());
    check("subsequence", r#"{"max_length": 4}"#, &words, &[true]);
    check(
        "gap-weighted",
        r#"{"max_length": 2, "lambda": "1/2"}"#,
        &words,
        &[true],
    );
    let long = self::words(45, [900, 3, 1000]);
    check("spectrum", r#"{"length": 2}"#, &long, BOTH_ROUTES);
}

/// Random DNA, with words that share long stretches, so that bytes of weights fill up.
fn dna(lengths: impl IntoIterator<Item = usize>) -> Vec<Vec<u32>> {
    let mut words = words(4, lengths);
    words.iter_mut().flatten().for_each(|letter| *letter /= 7);
    let mut mutant = words[0].clone();
    mutant[9] ^= 1;
    let reverse = mutant.iter().rev().map(|letter| 3 - letter).collect();
    words.extend([mutant, reverse, vec![0; 40], vec![0; 33], vec![]]);
    words
}

#[test]
fn windows_in_full_and_ragged_blocks() {
    let words = dna((0..110).map(|index| {
        if index % 9 == 8 {
            index / 4
        } else {
            31 + index % 3
        }
    }));
    for params in [
        r#"{"length": 11, "gaps": 4, "both_strands": true}"#,
        r#"{"length": 1, "gaps": 0}"#,
    ] {
        check("gapped-kmer", params, &words, &[false]);
    }
    check(
        "mismatch",
        r#"{"length": 5, "mismatches": 3}"#,
        &words,
        BOTH_ROUTES,
    );
    check(
        "weighted-degree",
        r#"{"max_length": 5}"#,
        &words,
        BOTH_ROUTES,
    );
}

#[test]
fn windows_at_the_limits_of_a_byte() {
    let words = dna([300, 15, 16, 64, 128]);
    for (length, gaps) in [
        (15, 14),
        (16, 14),
        (16, 15),
        (127, 3),
        (128, 3),
        (400, 1),
        (100, 14),
    ] {
        let params = format!(r#"{{"length": {length}, "gaps": {gaps}}}"#);
        check("gapped-kmer", &params, &words, &[false]);
    }
    let params = r#"{"length": 20, "gaps": 2, "mark": true, "both_strands": true}"#;
    check("gapped-kmer", params, &words, BOTH_ROUTES);
    check(
        "mismatch",
        r#"{"length": 12, "mismatches": 2, "both_strands": true}"#,
        &words,
        &[false],
    );
    check(
        "spectrum",
        r#"{"max_length": 35, "both_strands": true}"#,
        &words,
        BOTH_ROUTES,
    );
    for degree in [200, 1_000_000, usize::MAX] {
        check(
            "weighted-degree",
            &format!(r#"{{"max_length": {degree}}}"#),
            &words,
            &[false],
        );
    }
    for letters in [254, 255] {
        let words = [
            (0..letters).collect_vec(),
            (0..letters).rev().step_by(2).collect(),
            vec![letters - 1; 3],
        ];
        check(
            "gapped-kmer",
            r#"{"length": 3, "gaps": 2}"#,
            &words,
            BOTH_ROUTES,
        );
    }
}

#[test]
fn unknown_letters_match_nothing_on_every_route() {
    // The id 4 has no name, and so is unknown, as T is.
    let mut words = dna((0..66).map(|index| 20 + index % 3));
    words.truncate(66);
    for (index, word) in words.iter_mut().enumerate() {
        if index % 8 != 0 {
            word.iter_mut()
                .for_each(|letter| *letter = (*letter).min(2));
        }
        if index % 16 == 1 {
            word[11] = 4;
        }
    }
    let with_unknown = |params| format!(r#"{{{params}, "unknown": ["T"]}}"#);
    // Enough words to fill the widest register, where a strip may skip its test for negative indices.
    let params = with_unknown(r#""length": 4, "mismatches": 1"#);
    check("mismatch", &params, &words, BOTH_ROUTES);
    let few = [
        &words[0][..12],
        &words[1][8..],
        &words[2][..9],
        &words[8][..7],
        &[4, 4, 3],
    ]
    .map(<[u32]>::to_vec);
    for (name, params) in [
        (
            "gapped-kmer",
            r#""length": 5, "gaps": 2, "both_strands": true"#,
        ),
        (
            "mismatch",
            r#""length": 5, "mismatches": 2, "both_strands": true"#,
        ),
        (
            "spectrum+weighted-degree",
            r#""max_length": 3, "mark": true"#,
        ),
        ("subsequence+gapped-factor", r#""max_length": 3"#),
        ("gap-weighted", r#""max_length": 3, "lambda": "1/2""#),
        ("subsequence+subsequence-count", r#""lambda": "1/2""#),
    ] {
        check(name, &with_unknown(params), &few, BOTH_ROUTES);
    }
}

#[test]
fn tuples_of_short_and_of_long_common_factors() {
    let mut words = dna([70, 9, 1, 25, 50]);
    words.extend([32, 33].map(|length| [&[3, 3], &words[0][20..][..length]].concat()));
    check("gapped-factor", "{}", &words, &[false]);
}

#[test]
fn counts_pass_16_and_32_bits() {
    let words = words(2, [40, 5, 20, 26, 55, 90, 30]);
    check("subsequence", "{}", &words, &[false]);
    check(
        "subsequence",
        r#"{"max_length": 18}"#,
        &words[..4],
        &[false],
    );
}

#[test]
fn values_pass_both_ends_of_f64() {
    let words = words(3, [14, 0, 3, 9, 12, 5]);
    for lambda in ["1e-40", "1e30", "1e-400", "-1/2"] {
        let params = format!(r#"{{"lambda": "{lambda}", "length": 4}}"#);
        check("gap-weighted", &params, &words, BOTH_ROUTES);
        check(
            "subsequence-count",
            &format!(r#"{{"lambda": "{lambda}"}}"#),
            &words[1..4],
            &[false],
        );
    }
}

/// The two words share only `ab`, and only across a gap whose weight underflows on the way.
#[test]
fn a_tiny_entry_keeps_its_digits() {
    let gapped = |filler, gap| [vec![0], vec![filler; gap], vec![1]].concat();
    for gap in [8, 9] {
        let words = [gapped(2, gap), gapped(3, gap), vec![0, 1]];
        check(
            "gap-weighted",
            r#"{"length": 2, "lambda": "1e-15"}"#,
            &words,
            BOTH_ROUTES,
        );
    }
}

#[test]
fn more_letters_than_16_bits_hold() {
    let words = (0..66_000).map(|letter| vec![letter]).collect_vec();
    let kernel = kernel("subsequence", "{}");
    let gram = Gram::new(&kernel).explicit_features(false);
    let matrix = gram.cross(&words[..1], &words).unwrap();
    assert_eq!(
        matrix
            .values()
            .iter()
            .positions(|&value| value != 1.0)
            .collect_vec(),
        [0]
    );
}

#[test]
fn threads_change_no_bit_and_progress_ends_at_the_total() {
    let words = words(4, (0..90).map(|index| index * 7 % 31));
    let kernel = kernel(
        "subsequence-count+spectrum",
        r#"{"length": 2, "lambda": "1/3"}"#,
    );
    let [one, three] = [1, 3].map(|threads| {
        let reports = std::sync::Arc::new(Mutex::new(Vec::new()));
        let heard = reports.clone();
        let context = Context::new()
            .with_progress(move |now| heard.lock().unwrap().push((now.done, now.total)));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let matrix = pool
            .unwrap()
            .install(|| Gram::new(&kernel).context(&context).square(&words));
        let entries = 2 * 90 * 91 / 2;
        assert_eq!(
            reports.lock().unwrap().iter().copied().max(),
            Some((entries, Some(entries)))
        );
        matrix.unwrap()
    });
    assert_eq!(one, three);
}

#[test]
fn raw_values_out_of_range_are_refused() {
    let words = words(2, [12, 10, 1]);
    for lambda in ["1e30", "1e-200"] {
        let kernel = kernel("subsequence-count", &format!(r#"{{"lambda": "{lambda}"}}"#));
        let gram = Gram::new(&kernel);
        assert_eq!(gram.square(&words), Err(Error::out_of_range()));
        assert_eq!(
            gram.cross(&words[..1], &words[1..]),
            Err(Error::out_of_range())
        );
    }
    assert!(Error::out_of_range().to_string().contains("normalize"));
}

#[test]
fn useless_matrices_are_recognised_raw_or_normalised() {
    let words = words(4, [80; 6]);
    for (params, expected) in [
        ("{}", Some(Degeneracy::NearlyIdentity)),
        (r#"{"max_length": 2}"#, Some(Degeneracy::NearlyConstant)),
        (r#"{"max_length": 16}"#, None),
    ] {
        let kernel = kernel("subsequence", params);
        for normalize in [false, true] {
            let matrix = Gram::new(&kernel).normalize(normalize).square(&words);
            assert_eq!(matrix.unwrap().degeneracy(), expected, "{params}");
        }
    }
}

#[test]
fn an_empty_side_gives_an_empty_matrix() {
    let (kernel, words) = (kernel("parikh", "{}"), words(2, [3]));
    let matrix = Gram::new(&kernel).cross(&words[..0], &words).unwrap();
    assert_eq!(
        (matrix.rows(), matrix.columns(), matrix.values()),
        (0, 1, &[][..])
    );
}
