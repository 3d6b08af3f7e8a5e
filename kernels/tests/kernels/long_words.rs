//! Words whose values lie far outside the range of `f64`, or cost too much.

use dashu_int::UBig;
use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_kernels::{Gram, Kernel, Meter};
use quickcheck::Gen;

use crate::{assert_normalized, random_word, spec};

/// The number of distinct subsequences of each prefix, by the textbook recurrence.
fn distinct_subsequences(word: &[u32]) -> Vec<RBig> {
    let (mut counts, mut before_last) = (vec![UBig::ONE], [UBig::ZERO; 4]);
    for (place, &letter) in word.iter().enumerate() {
        let repeated = std::mem::replace(&mut before_last[letter as usize], counts[place].clone());
        counts.push(&counts[place] * 2u8 - repeated);
    }
    counts.into_iter().map(RBig::from).collect()
}

/// A word shares with its prefix exactly the subsequences of the prefix.
#[test]
fn subsequence_is_accurate_from_0_to_5000_letters() {
    let word = random_word(&mut Gen::from_size_and_seed(1, 4), 2, 5000);
    let (counts, lengths) = (distinct_subsequences(&word), [0, 1, 70, 2600]);
    let kernel = spec("subsequence", "{}").on_words().unwrap();
    let gram = Gram::new(&kernel).normalize(true);
    let matrix = gram
        .cross(&[&word[..]], &lengths.map(|length| &word[..length]))
        .unwrap();
    for (&entry, length) in matrix.row(0).iter().zip(lengths) {
        let exact = [&counts[length], &counts[5000], &counts[length]];
        assert_normalized(entry, exact, &format!("{length} letters"));
    }
    assert!(matrix[(0, 3)] > 0.0);
}

#[test]
fn gapped_factor_is_accurate_beyond_f64() {
    // With all letters different, each is skipped, starts a factor, or continues one.
    let (mut ending_outside, mut ending_inside) = (RBig::ONE, RBig::ZERO);
    for _ in 0..800 {
        let all = &ending_outside + &ending_inside;
        (ending_outside, ending_inside) = (all.clone(), all + ending_inside);
    }
    let (word, all) = ((0..800).collect_vec(), ending_outside + ending_inside);
    let kernel = spec("gapped-factor", "{}").on_words().unwrap();
    let matrix = Gram::new(&kernel)
        .normalize(true)
        .cross(&[&word[..]], &[&word[..1]]);
    assert!(all.to_f64().value().is_infinite());
    assert_normalized(
        matrix.unwrap()[(0, 0)],
        [&2.into(), &all, &2.into()],
        "800 letters",
    );
}

#[test]
#[ignore = "takes minutes: exact values of thousands of digits"]
fn every_kernel_is_accurate_on_mixed_lengths() {
    let source = &mut Gen::from_size_and_seed(1, 5);
    let mut words = [0, 1, 4, 90, 1400, 5000]
        .map(|length| random_word(source, 4, length))
        .to_vec();
    // Its halves are swapped, so that the small cells of a row matter in the end.
    words.push([&words[4][700..], &words[4][..700]].concat());
    for (name, params) in [
        ("subsequence", "{}"),
        ("subsequence", r#"{"max_length": 6}"#),
        ("subsequence-count", "{}"),
        ("subsequence-count", r#"{"lambda": "1/2"}"#),
        ("gap-weighted", r#"{"length": 3, "lambda": "1/2"}"#),
        ("gapped-factor+spectrum+parikh", r#"{"length": 4}"#),
    ] {
        let kernel = spec(name, params).on_words().unwrap();
        let matrix = Gram::new(&kernel).normalize(true).square(&words).unwrap();
        let exact = |i: usize, j: usize| {
            kernel
                .value(&words[i], &words[j], &mut Meter::new(u64::MAX))
                .unwrap()
        };
        let squares = (0..words.len()).map(|i| exact(i, i)).collect_vec();
        for [i, j] in (0..words.len()).array_combinations() {
            let context = format!("{name} {params} at {i}, {j}");
            assert_normalized(
                matrix[(i, j)],
                [&exact(i, j), &squares[i], &squares[j]],
                &context,
            );
        }
    }
}

#[test]
fn costly_words_are_refused_and_the_flag_is_named() {
    let word = random_word(&mut Gen::from_size_and_seed(1, 6), 4, 2000);
    let context = linsep_kernels::Context::new().with_budget(100_000);
    let meter = || context.numeric_meter("a kernel value");
    let refusal = meter().exhausted();
    for (name, params) in [
        ("subsequence", "{}"),
        ("subsequence-count", "{}"),
        ("gap-weighted", r#"{"length": 8}"#),
        ("gapped-factor", "{}"),
        ("spectrum", r#"{"length": 100}"#),
    ] {
        let kernel = spec(name, params).on_words().unwrap();
        assert_eq!(
            kernel.value(&word, &word, &mut meter()),
            Err(refusal.clone()),
            "{name}"
        );
        assert_eq!(
            kernel.features(&word, &mut meter()),
            Err(refusal.clone()),
            "{name}"
        );
        let matrix = Gram::new(&kernel).context(&context).square(&[&word[..]]);
        assert_eq!(matrix, Err(refusal.clone()), "{name}");
    }
    assert!(refusal.to_string().contains("`budget`"));
}

#[test]
fn a_bound_past_the_length_costs_nothing() {
    let word = random_word(&mut Gen::from_size_and_seed(1, 7), 3, 30);
    let value = |name, params| {
        let kernel = spec(name, params).on_words().unwrap();
        kernel
            .value(&word, &word, &mut Meter::new(100_000))
            .unwrap()
    };
    for bound in [
        r#"{"max_length": 30}"#,
        r#"{"max_length": 18446744073709551615}"#,
    ] {
        assert_eq!(value("subsequence", bound), value("subsequence", "{}"));
        assert_eq!(
            value("gap-weighted", bound),
            value("subsequence-count", "{}")
        );
    }
    assert_eq!(
        value("gap-weighted", r#"{"length": 18446744073709551615}"#),
        RBig::ZERO
    );
}
