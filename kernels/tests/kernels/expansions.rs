//! Summed weights against kernel values and features in exact numbers.

use std::collections::BTreeMap;

use itertools::Itertools;
use linsep_kernels::{
    Context, Expansion, Feature, GAP, KeptWeights, Kernel, Meter, Pattern, Tree, rarity,
};
use quickcheck::Gen;

use crate::{below, random_word, spec};

/// Support vectors have the first four letters, or the first six. No support vector has the last.
const NAMES: [&str; 7] = ["A", "C", "G", "T", "N", "R", "S"];

const WITH_SHARES: [(&str, &str); 12] = [
    ("parikh", r#"{"mark": true}"#),
    (
        "spectrum",
        r#"{"max_length": 3, "both_strands": true, "unknown": ["N"]}"#,
    ),
    ("spectrum", r#"{"length": 17}"#),
    ("weighted-degree", r#"{"max_length": 5, "unknown": ["N"]}"#),
    (
        "gapped-kmer",
        r#"{"length": 5, "gaps": 2, "both_strands": true, "unknown": ["N"]}"#,
    ),
    ("gapped-kmer", r#"{"length": 4, "gaps": 1, "mark": true}"#),
    ("gapped-kmer", r#"{"length": 18, "gaps": 1}"#),
    (
        "mismatch",
        r#"{"length": 4, "mismatches": 1, "both_strands": true, "unknown": ["N"]}"#,
    ),
    (
        "mismatch",
        r#"{"length": 3, "mismatches": 2, "unknown": ["N"]}"#,
    ),
    (
        "mismatch",
        r#"{"length": 17, "mismatches": 1, "unknown": ["N"]}"#,
    ),
    (
        "gappy-pair",
        r#"{"length": 2, "gaps": 3, "both_strands": true, "unknown": ["N"]}"#,
    ),
    ("parikh+gapped-kmer", r#"{"length": 3, "gaps": 1}"#),
];

const WITHOUT_SHARES: [(&str, &str); 4] = [
    (
        "gap-weighted",
        r#"{"max_length": 3, "lambda": "1/2", "unknown": ["N"]}"#,
    ),
    ("subsequence", r#"{"max_length": 3, "mark": true}"#),
    ("parikh+subsequence", r#"{"max_length": 2}"#),
    (
        "spectrum+gap-weighted",
        r#"{"length": 2, "lambda": "-1/2"}"#,
    ),
];

/// Support vectors with coefficients for two functions, and other items.
struct Case<T> {
    support: Vec<T>,
    coefficients: [Vec<f64>; 2],
    items: Vec<T>,
}

impl<T> Case<T> {
    fn new(source: &mut Gen, support: Vec<T>, items: Vec<T>) -> Self {
        let mut coefficient = |_| below(source, 200) as f64 / 70.0 - 1.4;
        Self {
            coefficients: [0, 1].map(|_| (0..support.len()).map(&mut coefficient).collect()),
            support,
            items,
        }
    }
}

/// Words over `letters` letters, most of which are variants of one word and so share long windows.
fn word_case(seed: u64, letters: u32) -> Case<Vec<u32>> {
    let source = &mut Gen::from_size_and_seed(100, seed);
    let common = random_word(source, 4, 22);
    let mut variant = |letters: u32, number: usize| {
        let mut word = common[..[22, 21, 19, 22, 5, 2, 0][number % 7]].to_vec();
        for _ in 0..number % 3 * usize::from(!word.is_empty()) {
            let place = below(source, word.len());
            word[place] = letters - 1 - below(source, 3) as u32;
        }
        word
    };
    let support = (0..10).map(|number| variant(letters, number)).collect();
    let mut items = (0..9).map(|number| variant(7, number)).collect_vec();
    items.push([&common[..], &common[..5]].concat());
    Case::new(source, support, items)
}

/// Each feature of `item` times the root of its weight.
fn features<K: Kernel>(kernel: &K, item: &K::Item) -> BTreeMap<Feature, f64> {
    let exact = kernel.features(item, &mut Meter::default()).unwrap();
    let rounded = |(feature, value): (Feature, dashu_ratio::RBig)| {
        let weight = kernel.weight(&feature).to_f64().value();
        (feature, value.to_f64().value() * weight.sqrt())
    };
    exact.into_iter().map(rounded).collect()
}

/// The values by the definition, from the features.
fn by_definition<K: Kernel>(expansion: &Expansion<K>, items: &[&K::Item]) -> Vec<f64> {
    let of = |item: &&K::Item| features(expansion.kernel, item);
    let raw = expansion.support.iter().map(of).collect_vec();
    let scaled = |mut point: BTreeMap<Feature, f64>| {
        for (feature, value) in point.iter_mut().filter(|_| expansion.idf) {
            let having = raw.iter().filter(|one| one.contains_key(feature)).count();
            *value *= rarity(raw.len(), having as f64);
        }
        let norm = point.values().map(|v| v * v).sum::<f64>().sqrt();
        if expansion.normalize {
            point.values_mut().for_each(|value| *value /= norm);
        }
        point
    };
    let support = raw.iter().cloned().map(scaled).collect_vec();
    let mut values = Vec::new();
    for point in items.iter().map(of).map(scaled) {
        let product = |other: &BTreeMap<_, f64>| -> f64 {
            let terms = point.iter().filter_map(|(f, v)| Some(v * other.get(f)?));
            terms.sum()
        };
        let products = support.iter().map(product).collect_vec();
        for coefficients in expansion.coefficients {
            values.push(products.iter().zip(*coefficients).map(|(k, c)| k * c).sum());
        }
    }
    values
}

#[track_caller]
fn assert_close(found: &[f64], wanted: &[f64], what: &str) {
    assert_eq!(found.len(), wanted.len(), "{what}");
    let size = wanted.iter().fold(1.0, |most, value| value.abs().max(most));
    for (found, wanted) in found.iter().zip(wanted) {
        let is_close = (found - wanted).abs() < 1e-10 * size;
        assert!(is_close, "{what}: {found} for {wanted}");
    }
}

/// Calls `check` with the case as an expansion, and with its items.
fn with_expansion<K: Kernel, T: std::borrow::Borrow<K::Item>>(
    kernel: &K,
    case: &Case<T>,
    [normalize, idf]: [bool; 2],
    check: impl FnOnce(&Expansion<K>, &[&K::Item]),
) {
    let expansion = Expansion {
        kernel,
        support: &case.support.iter().map(T::borrow).collect_vec(),
        coefficients: &case.coefficients.each_ref().map(Vec::as_slice),
        normalize,
        idf,
    };
    check(&expansion, &case.items.iter().map(T::borrow).collect_vec());
}

/// Checks the values of a first call, and those from weights.
fn check_values<K: Kernel>(expansion: &Expansion<K>, items: &[&K::Item], what: &str) {
    let (wanted, context) = (by_definition(expansion, items), Context::default());
    for kept in [KeptWeights::default(), KeptWeights::eager()] {
        let found = expansion.values(items, &kept, &context).unwrap();
        assert_close(
            &found.iter().map(|one| one.value).collect_vec(),
            &wanted,
            what,
        );
        for (found, wanted) in found.iter().zip(&wanted) {
            assert!(
                (found.value - wanted).abs() <= found.error + 1e-14,
                "{what}"
            );
        }
    }
    let kept = KeptWeights::eager();
    expansion.values(items, &kept, &context).unwrap();
    assert!(kept.bytes() > 0, "{what} has no weights");
}

#[test]
fn the_weights_give_the_values_of_the_definition() {
    for (seed, (name, params)) in (0..).zip(WITH_SHARES.iter().chain(&WITHOUT_SHARES)) {
        let kernel = spec(name, params).on_words_over(&NAMES).unwrap();
        for (letters, settings) in [(4, [true, false]), (6, [false, false]), (6, [true, true])] {
            // The windows of this kernel are too many for a table, and its masks leave out N.
            if *name == "mismatch" && letters == 6 && (params.contains("17") || settings[1]) {
                continue;
            }
            let what = format!("{name} {params} {letters} {settings:?}");
            with_expansion(
                &kernel,
                &word_case(seed, letters),
                settings,
                |all, items| {
                    check_values(all, items, &what);
                },
            );
        }
    }
}

#[test]
fn a_rare_letter_of_the_support_vectors_counts_in_a_table_of_windows() {
    let mut case = word_case(1, 4);
    let source = &mut Gen::from_size_and_seed(100, 2);
    case.support[0] = random_word(source, 4, 3000);
    case.support[0][7..10].copy_from_slice(&[5, 4, 0]);
    for (name, params) in [WITH_SHARES[4], WITH_SHARES[7]] {
        let kernel = spec(name, params).on_words_over(&NAMES).unwrap();
        with_expansion(&kernel, &case, [true, false], |expansion, items| {
            let values = |kept| {
                let found = expansion.values(&items[..1], &kept, &Context::default());
                found.unwrap().iter().map(|one| one.value).collect_vec()
            };
            let exact = |coefficients: &&[f64]| -> f64 {
                let value = |x, y| kernel.value(x, y, &mut Meter::default()).unwrap();
                let value = |x, y| value(x, y).to_f64().value();
                let cosine =
                    |x| value(x, items[0]) / (value(x, x) * value(items[0], items[0])).sqrt();
                let terms = expansion.support.iter().zip(*coefficients);
                terms
                    .map(|(x, c)| c * cosine(x))
                    .filter(|term| !term.is_nan())
                    .sum()
            };
            let wanted = expansion.coefficients.iter().map(exact).collect_vec();
            assert_close(&values(KeptWeights::eager()), &wanted, name);
        });
    }
}

#[test]
fn trees_have_weights_where_their_features_are_few() {
    let trees =
        |texts: &[&str]| -> Vec<Tree> { texts.iter().map(|t| t.parse().unwrap()).collect() };
    let support = trees(&["(a (b c) c)", "(a b)", "(b (a b) (a b))", "(c)"]);
    let items = trees(&["(a (b c) (b c))", "(d (a b))", "(b (a b) (a d))"]);
    let case = Case::new(&mut Gen::from_size_and_seed(100, 3), support, items);
    for (name, params) in [
        ("bag-of-labels", "{}"),
        ("subtree-count", r#"{"lambda": "1/3"}"#),
    ] {
        let kernel = spec(name, params).on_trees().unwrap();
        for settings in [[false, false], [true, true]] {
            with_expansion(&kernel, &case, settings, |all, items| {
                check_values(all, items, name)
            });
        }
    }
}

#[test]
fn the_shares_add_up_to_the_value_and_are_the_same_with_and_without_tables() {
    let context = Context::default();
    for (seed, (name, params)) in (20..).zip(WITH_SHARES) {
        let kernel = spec(name, params).on_words_over(&NAMES).unwrap();
        for (letters, settings) in [(4, [false, false]), (6, [true, name == "spectrum"])] {
            let what = format!("{name} {params} {letters}");
            with_expansion(
                &kernel,
                &word_case(seed, letters),
                settings,
                |all, items| {
                    let values = all
                        .values(items, &KeptWeights::default(), &context)
                        .unwrap();
                    let functions = (0..items.len()).map(|at| at % 2).collect_vec();
                    let together = all.shares(items, &functions, &KeptWeights::eager(), &context);
                    for (at, shares) in together.unwrap().iter().enumerate() {
                        let total = shares.by_letter.iter().sum::<f64>() + shares.rest;
                        assert_close(&[total], &[values[2 * at + at % 2].value], &what);
                        assert_eq!(shares.by_letter.len(), items[at].len());
                        let (item, function) = (&items[at..=at], &functions[at..]);
                        let alone = all.shares(item, function, &KeptWeights::default(), &context);
                        assert_close(&alone.unwrap()[0].by_letter, &shares.by_letter, &what);
                    }
                },
            );
        }
    }
}

#[test]
fn a_feature_goes_in_equal_parts_to_the_letters_that_it_looks_at() {
    let kernel = spec("gapped-kmer", r#"{"length": 5, "gaps": 2}"#)
        .on_words()
        .unwrap();
    with_expansion(&kernel, &word_case(5, 4), [false, false], |all, items| {
        let (word, mut wanted) = (items[1], vec![0.0; items[1].len()]);
        for (vector, coefficient) in all.support.iter().zip(all.coefficients[0]) {
            let of_vector = features(&kernel, vector);
            for (start, window) in word.windows(5).enumerate() {
                for feature in features(&kernel, window).into_keys() {
                    let weight = coefficient * of_vector.get(&feature).unwrap_or(&0.0);
                    let Pattern::Word(masked) = feature.pattern else {
                        panic!("not a masked window")
                    };
                    let places = masked.iter().positions(|&letter| letter != GAP);
                    places.for_each(|place| wanted[start + place] += weight / 3.0);
                }
            }
        }
        let shares = all.shares(&[word], &[0], &KeptWeights::default(), &Context::default());
        assert_close(&shares.unwrap()[0].by_letter, &wanted, "gapped-kmer");
    });
}

#[test]
fn other_kernels_give_no_shares() {
    for (name, params) in WITHOUT_SHARES {
        let kernel = spec(name, params).on_words_over(&NAMES).unwrap();
        with_expansion(&kernel, &word_case(0, 4), [false, false], |all, items| {
            let (kept, context) = (KeptWeights::default(), Context::default());
            assert!(!all.has_shares());
            assert!(all.shares(&items[..1], &[0], &kept, &context).is_err());
        });
    }
}

#[test]
fn a_table_waits_until_it_pays_and_keeps_to_the_memory_limit() {
    let source = &mut Gen::from_size_and_seed(100, 4);
    let mut words = |count| (0..count).map(|_| random_word(source, 4, 60)).collect_vec();
    let (support, items) = (words(150), words(40));
    let case = Case::new(source, support, items);
    let kernel = spec("gapped-kmer", r#"{"length": 8, "gaps": 4}"#)
        .on_words()
        .unwrap();
    with_expansion(&kernel, &case, [false, false], |expansion, items| {
        let (kept, context) = (KeptWeights::default(), Context::default());
        let first = expansion.values(&items[..1], &kept, &context).unwrap();
        assert_eq!(kept.bytes(), 0);
        for _ in 0..16 {
            expansion.values(items, &kept, &context).unwrap();
        }
        assert!(kept.bytes() > 0);
        let again = expansion.values(&items[..1], &kept, &context).unwrap();
        assert_close(&[again[0].value], &[first[0].value], "from the table");

        let (kept, tight) = (KeptWeights::eager(), context.with_max_memory(700_000));
        let within = expansion.values(&items[..1], &kept, &tight).unwrap();
        assert_close(&[within[0].value], &[first[0].value], "within the limit");
        assert!(kept.bytes() <= tight.max_reserved());
    });
}

#[test]
fn under_idf_functions_whose_weights_do_not_fit_together_are_summed_in_turn() {
    let source = &mut Gen::from_size_and_seed(100, 6);
    let words = (0..30).map(|_| random_word(source, 4, 40)).collect_vec();
    let words = words.iter().map(Vec::as_slice).collect_vec();
    let coefficients = (0..101).map(|f| (0..30).map(|at| (f * at % 7) as f64).collect_vec());
    let coefficients = coefficients.collect_vec();
    let expansion = Expansion {
        kernel: &spec("spectrum", r#"{"length": 5}"#).on_words().unwrap(),
        support: &words,
        coefficients: &coefficients.iter().map(Vec::as_slice).collect_vec(),
        normalize: true,
        idf: true,
    };
    let (kept, tight) = (
        KeptWeights::default(),
        Context::default().with_max_memory(400_000),
    );
    let found = expansion.values(&words[..3], &kept, &tight).unwrap();
    let found = found.iter().map(|one| one.value).collect_vec();
    assert_close(&found, &by_definition(&expansion, &words[..3]), "in halves");
    assert_eq!(kept.bytes(), 0);
}

#[test]
fn unknown_letters_count_under_mismatch_wherever_they_stand() {
    let (source, context) = (&mut Gen::from_size_and_seed(100, 7), Context::default());
    for params in [
        r#"{"length": 3, "mismatches": 1, "unknown": ["N"]}"#,
        r#"{"length": 2, "mismatches": 1, "unknown": ["N"], "both_strands": true}"#,
    ] {
        let kernel = spec("mismatch", params).on_words_over(&NAMES).unwrap();
        for letters in [4, 5] {
            let support = (0..6).map(|_| random_word(source, letters, 9)).collect();
            let mut items = (0..6).map(|_| random_word(source, 5, 9)).collect_vec();
            items.extend([vec![4; 5], vec![4, 0, 1, 6, 4]]);
            let case = Case::new(source, support, items);
            with_expansion(&kernel, &case, [false, false], |all, items| {
                check_values(all, items, params);
                let wanted = by_definition(all, items)
                    .into_iter()
                    .step_by(2)
                    .collect_vec();
                let shares = all.shares(items, &[0; 8], &KeptWeights::eager(), &context);
                let totals = shares.unwrap().into_iter();
                let totals = totals.map(|one| one.by_letter.iter().sum::<f64>() + one.rest);
                assert_close(&totals.collect_vec(), &wanted, params);
            });
        }
    }
}

#[test]
fn a_letter_that_no_support_vector_has_gets_no_share_of_a_mark() {
    for (name, params) in [WITH_SHARES[0], WITH_SHARES[5]] {
        let kernel = spec(name, params).on_words_over(&NAMES).unwrap();
        with_expansion(&kernel, &word_case(2, 4), [false, false], |all, _| {
            let word = [&[6], &all.support[0][1..], &[6]].concat();
            let shares = all.shares(&[&word], &[0], &KeptWeights::default(), &Context::default());
            let shares = shares.unwrap().remove(0);
            assert_eq!(
                [shares.by_letter[0], shares.by_letter[word.len() - 1]],
                [0.0; 2]
            );
            assert_ne!(shares.rest, 0.0, "{name}");
        });
    }
}

#[test]
fn long_words_take_turns_in_the_memory_and_the_shares_are_charged() {
    let source = &mut Gen::from_size_and_seed(100, 8);
    let support = (0..3).map(|_| random_word(source, 4, 30)).collect();
    let case = Case::new(source, support, vec![[0, 1, 2, 3, 1].repeat(4000); 20]);
    let kernel = spec("spectrum", r#"{"length": 2}"#).on_words().unwrap();
    with_expansion(&kernel, &case, [true, false], |all, items| {
        let wanted = by_definition(all, &items[..1]).repeat(items.len());
        // Under the first limit a chunk fits but not all words do. Under the second no chunk fits.
        for bytes in [6_000_000, 1_500_000] {
            let context = Context::default().with_max_memory(bytes);
            let found = all.values(items, &KeptWeights::eager(), &context).unwrap();
            assert_close(
                &found.iter().map(|one| one.value).collect_vec(),
                &wanted,
                "long words",
            );
        }
        let context = Context::default().with_max_memory(4_000_000);
        let error = all
            .shares(items, &[0; 20], &KeptWeights::eager(), &context)
            .unwrap_err();
        assert!(error.to_string().starts_with("predicting needs"), "{error}");
    });
}

#[test]
fn closer_values_sum_weights_only_where_that_pays_and_keep_them() {
    let (source, context) = (&mut Gen::from_size_and_seed(100, 9), Context::default());
    let support = (0..500).map(|_| random_word(source, 4, 20)).collect();
    let case = Case::new(source, support, vec![vec![0, 1, 2, 3, 0, 1]]);
    for (params, pays) in [
        (r#"{"length": 12, "gaps": 4}"#, false),
        (r#"{"length": 3, "gaps": 1}"#, true),
    ] {
        let kernel = spec("gapped-kmer", params).on_words().unwrap();
        with_expansion(&kernel, &case, [true, false], |all, items| {
            let kept = KeptWeights::default();
            let closer = all.closer_values(items, &kept, &context).unwrap();
            assert_eq!(
                (closer.is_some(), kept.bytes() > 0),
                (pays, pays),
                "{params}"
            );
            if pays {
                assert_eq!(all.closer_values(items, &kept, &context).unwrap(), None);
            }
        });
    }
}
