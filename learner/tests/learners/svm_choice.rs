//! How the SVM chooses its kernel, and how it holds many examples.

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_kernels::{
    Context, Error, Features, Gram, Kernel, KernelSpec, Meter, Params, WordKernel,
};
use linsep_learner::svm::{Candidate, Options, choose, train};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const CONTEXT: &Context = &Context::new();

fn spectrum(length: usize) -> WordKernel {
    let params = Params {
        length: Some(length),
        ..Params::default()
    };
    KernelSpec::new("spectrum", params)
        .unwrap()
        .on_words()
        .unwrap()
}

fn candidates<K>(kernels: &[K]) -> Vec<Candidate<'_, K>> {
    let candidate = |kernel| Candidate {
        kernel,
        normalize: true,
        idf: false,
        is_language: false,
    };
    kernels.iter().map(candidate).collect()
}

/// `count` words for each class, which start with its code and go on at random.
fn coded(codes: &[Vec<u32>], count: usize, rest: usize) -> (Vec<Vec<u32>>, Vec<usize>) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let example = |(_, class): (usize, usize)| {
        let rest = (0..rest).map(|_| random.random_range(0..4));
        (codes[class].iter().copied().chain(rest).collect(), class)
    };
    (0..count)
        .cartesian_product(0..codes.len())
        .map(example)
        .unzip()
}

fn fixed(cost: f64) -> Options {
    Options {
        normalize: Some(true),
        cost: Some(cost),
        ..Options::default()
    }
}

#[test]
fn a_usual_kernel_wins_unless_it_makes_clearly_more_errors() {
    let (words, classes) = coded(&[vec![0, 1, 2, 3, 0, 1], vec![1, 0, 3, 2, 1, 0]], 60, 3);
    let kernels = [1, 3, 5].map(spectrum);
    let winner = |usual: Vec<usize>| {
        let options = Options {
            usual,
            ..Options::default()
        };
        let trained = choose(&candidates(&kernels), &words, &classes, &options, CONTEXT);
        trained.unwrap().candidate
    };
    assert_eq!([winner(vec![1]), winner(vec![2])], [1, 2]);
    // The two codes have the same letters.
    assert_ne!(winner(vec![0]), 0);
}

#[test]
fn a_weight_counts_as_so_many_copies() {
    let (words, classes) = coded(&[vec![0, 1], vec![1, 0]], 20, 8);
    let copies = (0..words.len())
        .map(|example| 1 + example % 3)
        .collect_vec();
    let weighted = Options {
        weights: copies.iter().map(|&count| count as f64).collect(),
        ..fixed(0.5)
    };
    let repeated = (0..words.len()).flat_map(|example| vec![example; copies[example]]);
    let (more_words, more_classes): (Vec<_>, Vec<_>) =
        repeated.map(|at| (words[at].clone(), classes[at])).unzip();
    let kernel = spectrum(2);
    let [by_weights, by_copies, plain] = [
        train(&kernel, &words, &classes, &weighted, CONTEXT),
        train(&kernel, &more_words, &more_classes, &fixed(0.5), CONTEXT),
        train(&kernel, &words, &classes, &fixed(0.5), CONTEXT),
    ]
    .map(|trained| {
        trained
            .unwrap()
            .svm
            .scores(&kernel, &words, CONTEXT)
            .unwrap()
    });
    let is_close = |other: &[f64]| {
        by_weights
            .iter()
            .zip(other)
            .all(|(a, b)| (a - b).abs() < 0.01)
    };
    assert!(is_close(&by_copies) && !is_close(&plain));
}

#[test]
fn features_that_are_never_stored_give_an_optimum() {
    let (words, classes) = coded(&[vec![0, 1], vec![1, 0]], 300, 12);
    // Neither the matrix nor the stored features fit, and rows of the matrix would be refused.
    let context = Context::new().with_max_memory(200_000);
    // Under the first kernel the points are far from orthogonal, and under the second close to it.
    for kernel in [spectrum(2), spectrum(4)] {
        let trained = train(&kernel, &words, &classes, &fixed(1.0), &context).unwrap();
        let (svm, function) = (&trained.svm, &trained.svm.functions[0]);
        let matrix = Gram::new(&kernel)
            .normalize(true)
            .cross(&words, &svm.support)
            .unwrap();
        for (example, &class) in classes.iter().enumerate() {
            let terms = matrix.row(example).iter().zip(&function.coefficients);
            let score = function.bias + terms.map(|(value, c)| value * c).sum::<f64>();
            let margin = if class == 1 { score } else { -score };
            let place = trained.support.binary_search(&example);
            let size = place.map_or(0.0, |place| function.coefficients[place].abs());
            assert!((margin > 0.998 || size == 1.0) && (margin < 1.002 || size == 0.0));
        }
    }
}

/// Whether two words have the same letter at one place. Its time is estimated as for words of `size`
/// letters.
struct SameLetter {
    place: usize,
    size: usize,
}

impl Kernel for SameLetter {
    type Item = [u32];

    fn features(&self, word: &[u32], meter: &mut Meter) -> Result<Features, Error> {
        spectrum(1).features(&word[self.place..=self.place], meter)
    }

    fn value(&self, x: &[u32], y: &[u32], _: &mut Meter) -> Result<RBig, Error> {
        Ok(u8::from(x[self.place] == y[self.place]).into())
    }

    fn size(&self, _: &[u32]) -> usize {
        self.size
    }
}

#[test]
fn a_slow_kernel_that_is_far_better_is_fitted_to_a_part() {
    let (words, classes) = coded(&[vec![0], vec![1]], 1000, 1);
    // The smallest round has time for it, and all examples would take over half an hour.
    let is_slow = |kernel: &SameLetter| Gram::new(kernel).estimate(&words[..62]).unwrap() > 2.5;
    let slow = (1..)
        .map(|size| SameLetter { place: 0, size })
        .find(is_slow);
    let kernels = [SameLetter { place: 1, size: 0 }, slow.unwrap()];
    let options = Options {
        held_out: vec![0, 1, 3],
        ..fixed(1.0)
    };
    let trained = choose(&candidates(&kernels), &words, &classes, &options, CONTEXT).unwrap();
    assert_eq!(trained.candidate, 1);
    assert!(
        (1000..1900).contains(&trained.fitted_to),
        "{}",
        trained.fitted_to
    );
    assert!(trained.wrong.is_empty());
    let is_second = trained.held_out_scores.iter().map(|&score| score > 0.0);
    assert_eq!(is_second.collect_vec(), [false, true, true]);
    let support = trained.support.iter().map(|&example| &words[example]);
    itertools::assert_equal(support.sorted(), trained.svm.support.iter().sorted());
}
