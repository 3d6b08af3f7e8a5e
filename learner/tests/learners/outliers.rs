//! The planar learner on samples with outliers, and its approximate distances.

use itertools::Itertools;
use linsep_kernels::{Context, KernelSpec, Params, WordKernel};
use linsep_learner::planar::PlanarLanguage;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const CONTEXT: &Context = &Context::new();

fn kernel(name: &str, params: Params) -> WordKernel {
    KernelSpec::new(name, params).unwrap().on_words().unwrap()
}

fn without_outliers(
    sample: &[Vec<u32>],
    share: f64,
) -> (PlanarLanguage<WordKernel, Vec<u32>>, Vec<usize>) {
    let parikh = kernel("parikh", Params::default());
    PlanarLanguage::fit_without_outliers(parikh, sample, share, CONTEXT).unwrap()
}

fn random_words(rng: &mut ChaCha8Rng, count: usize) -> Vec<Vec<u32>> {
    let word = |_| {
        (0..rng.random_range(0..7))
            .map(|_| rng.random_range(0..4))
            .collect()
    };
    (0..count).map(word).collect()
}

#[test]
fn planted_outliers_are_left_out_and_no_others() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for planted in 0..10 {
        // Equally many of 0 and 1, and twice as many of 3 as of 2.
        let mut sound = || {
            let counts = [
                [0, 1].repeat(rng.random_range(0..9)),
                [2, 3, 3].repeat(rng.random_range(0..9)),
            ];
            counts.concat()
        };
        let mut sample = (0..200).map(|_| sound()).collect_vec();
        let mut places = (0..200).collect_vec();
        places.shuffle(&mut rng);
        let places = places[..planted].iter().copied().sorted().collect_vec();
        for &place in &places {
            sample[place].push(rng.random_range(0..6));
        }
        let (language, outliers) = without_outliers(&sample, 0.1);
        assert_eq!((language.rank(), outliers), (3, places));
    }
}

#[test]
fn the_outliers_are_just_the_examples_outside_and_within_the_share() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut found = 0;
    for case in 0..200 {
        let sample = random_words(&mut rng, case % 12);
        let tenths = case % 10;
        let (language, outliers) = without_outliers(&sample, tenths as f64 / 10.0);
        let members = language.members(&sample, CONTEXT).unwrap();
        assert_eq!(outliers, members.iter().positions(|is| !is).collect_vec());
        assert!(10 * outliers.len() <= tenths * sample.len());
        found += outliers.len();
    }
    assert!(found > 50, "{found}");
}

#[test]
fn copies_go_together_or_not_at_all() {
    let mut sample = (1..=97).map(|n| [0, 1].repeat(n % 20)).collect_vec();
    sample.extend([vec![2], vec![2], vec![2]]);
    assert_eq!(without_outliers(&sample, 0.03).1, [97, 98, 99]);
    assert_eq!(without_outliers(&sample, 0.029).1, [0; 0]);
}

#[test]
fn approximate_distances_are_near_the_exact_ones() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let decaying = Params {
        length: Some(2),
        lambda: Some("2/3".parse().unwrap()),
        ..Params::default()
    };
    let kernels = [
        kernel("parikh", Params::default()),
        kernel("subsequence", Params::default()),
        kernel("gap-weighted", decaying),
    ];
    for (kernel, size) in kernels.iter().cartesian_product(1..12) {
        let words = random_words(&mut rng, 30);
        let language = PlanarLanguage::fit(kernel.clone(), &words[..size], CONTEXT).unwrap();
        let exact = language
            .squared_distances(&words, CONTEXT)
            .unwrap()
            .unwrap();
        let near = language.approximate_squared_distances(&words, CONTEXT);
        for (exact, near) in exact.iter().zip_eq(near.unwrap()) {
            let exact = exact.to_f64().value();
            assert!((exact - near).abs() <= 1e-6 * exact, "{exact} {near}");
        }
    }
}

#[test]
fn one_letter_too_many_is_seen_among_counts_in_the_thousands() {
    let mut sample = (1..=100).map(|n| [0, 1].repeat(100 * n)).collect_vec();
    sample[37].push(1);
    let (language, outliers) = without_outliers(&sample, 0.1);
    assert_eq!((language.rank(), outliers), (2, vec![37]));
}
