use itertools::Itertools;
use libsvm_rs::{KernelType, SvmNode, SvmParameter, SvmProblem};
use linsep_automata::{Context, Dfa, Word};
use linsep_kernels::{Gram, Params, Tree};
use linsep_learner::model::letter_ids;
use linsep_learner::svm::{Options, Svm, SvmError, Trained, learn};

use crate::{language, sample};

type Words = Vec<Vec<u32>>;

fn ids(dfa: &Dfa, words: &[Word]) -> Words {
    letter_ids(dfa.alphabet(), dfa.alphabet(), words)
}

fn examples(dfa: &Dfa, count: usize, longest: usize) -> (Words, Vec<bool>) {
    let (words, labels): (Vec<Word>, _) = sample(dfa, count, 0..=longest).into_iter().unzip();
    (ids(dfa, &words), labels)
}

fn fixed(kernel: &str, normalize: bool, bias: bool, cost: f64) -> Options {
    Options {
        kernel: kernel.into(),
        tune_kernel: false,
        normalize: Some(normalize),
        bias: Some(bias),
        cost: Some(cost),
        ..Options::default()
    }
}

fn train((words, labels): &(Words, Vec<bool>), options: &Options) -> Trained<Vec<u32>> {
    learn(words, labels, options, &|_| ()).unwrap()
}

/// LIBSVM's score for each row of a Gram matrix.
fn libsvm_scores(gram: &[Vec<f64>], labels: &[bool], cost: f64) -> Vec<f64> {
    let instance = |(row, number): (&Vec<f64>, i32)| {
        let values = [f64::from(number)].into_iter().chain(row.iter().copied());
        values
            .zip(0..)
            .map(|(value, index)| SvmNode { index, value })
            .collect()
    };
    let problem = SvmProblem {
        labels: labels
            .iter()
            .map(|&label| if label { 1.0 } else { -1.0 })
            .collect(),
        instances: gram.iter().zip(1..).map(instance).collect(),
    };
    let parameter = SvmParameter {
        kernel_type: KernelType::Precomputed,
        c: cost,
        eps: 1e-5,
        ..SvmParameter::default()
    };
    libsvm_rs::set_quiet(true);
    let model = libsvm_rs::train::svm_train(&problem, &parameter);
    let score = |instance: &Vec<SvmNode>| {
        let mut value = [0.0];
        libsvm_rs::predict::predict_values(&model, instance, &mut value);
        value[0] * f64::from(model.label[0])
    };
    problem.instances.iter().map(score).collect()
}

#[test]
fn scores_agree_with_libsvm() {
    let examples = examples(&language("abb ^ ca", 3), 120, 8);
    let (words, labels) = &examples;
    for options in [
        fixed("subsequence", false, true, 0.05),
        fixed("subsequence", true, true, 10.0),
        fixed("subsequence", true, false, 10.0),
        fixed("subsequence-count", true, true, 1.0),
        fixed("parikh", false, false, 1.0),
    ] {
        let Trained {
            svm,
            wrong,
            validated,
        } = train(&examples, &options);
        let kernel = svm.settings.kernel.on_words().unwrap();
        let matrix = Gram::new(&kernel)
            .normalize(svm.settings.normalize)
            .square(words)
            .unwrap();
        // LIBSVM always has a bias, but it comes out zero if each example has a mirror image.
        let sides: &[f64] = if svm.settings.bias {
            &[1.0]
        } else {
            &[1.0, -1.0]
        };
        let points = sides.iter().cartesian_product(0..words.len()).collect_vec();
        let row = |&(side, x): &(&f64, usize)| {
            points
                .iter()
                .map(|&(other, y)| side * other * matrix.row(x)[y])
                .collect()
        };
        let point_labels = points
            .iter()
            .map(|&(&side, x)| labels[x] == (side > 0.0))
            .collect_vec();
        let gram = points.iter().map(row).collect_vec();
        let expected = libsvm_scores(&gram, &point_labels, svm.settings.cost / sides.len() as f64);

        let scores = svm.scores(words, &options.context).unwrap();
        for (score, expected) in scores.iter().zip(expected) {
            assert!(
                (score - expected).abs() < 0.01,
                "{options:?}: {score} against {expected}"
            );
        }
        assert_eq!(
            wrong,
            scores
                .iter()
                .zip(labels)
                .filter(|&(&score, &label)| (score > 0.0) != label)
                .count()
        );
        assert_eq!(validated, None);
    }
}

#[test]
fn the_xor_language_is_learned_exactly() {
    let xor = language("a ^ b", 2);
    let examples = examples(&xor, 100, 6);
    let as_in_the_report = fixed("subsequence", false, true, 1000.0);
    for options in [Options::default(), as_in_the_report] {
        let plane = train(&examples, &options)
            .svm
            .hyperplane(xor.alphabet(), &Context::default());
        assert_eq!(plane.unwrap().to_dfa(&Context::default()).unwrap(), xor);
    }
}

#[test]
fn the_hyperplane_accepts_what_the_machine_does() {
    let target = language("abb ^ ca", 3);
    let words = target.alphabet().words().take(400).collect_vec();
    for (normalize, bias, mark) in [
        (false, true, false),
        (true, false, false),
        (true, false, true),
    ] {
        let mut options = fixed("subsequence", normalize, bias, 1.0);
        options.params = Params {
            mark,
            max_length: Some(3),
            ..Params::default()
        };
        let svm = train(&examples(&target, 40, 6), &options).svm;
        let plane = svm
            .hyperplane(target.alphabet(), &Context::default())
            .unwrap();
        let scores = svm.scores(&ids(&target, &words), &options.context).unwrap();
        assert!(
            words
                .iter()
                .zip(scores)
                .all(|(word, score)| plane.accepts(word) == (score > 0.0))
        );
    }
}

#[test]
fn a_score_that_floats_would_round_to_zero_keeps_its_sign() {
    let settings = train(
        &(vec![vec![], vec![0]], vec![false, true]),
        &fixed("subsequence", false, true, 1.0),
    )
    .svm
    .settings;
    let support = vec![(vec![], 1e20), (vec![], 1.0), (vec![], -1e20)];
    let svm = Svm {
        settings,
        support,
        bias: 0.0,
    };
    assert_eq!(svm.scores(&[vec![0]], &Context::default()).unwrap(), [1.0]);
}

#[test]
fn examples_that_the_kernel_cannot_tell_apart_count_as_wrong() {
    let examples = (vec![vec![0, 1, 2, 3]; 10], [true, false].repeat(5));
    let mut options = fixed("subsequence", true, false, 10.0);
    options.params.max_length = Some(1);
    assert_eq!(train(&examples, &options).wrong, 5);
}

#[test]
fn cross_validation_finds_the_length_that_matters() {
    let options = Options {
        kernel: "spectrum".into(),
        ..Options::default()
    };
    let words = (0..256u32)
        .map(|bits| (0..8).map(|bit| bits >> bit & 1).collect_vec())
        .collect_vec();
    let labels = words
        .iter()
        .map(|word| word.windows(3).any(|three| three == [1, 0, 1]))
        .collect();
    let trained = train(&(words, labels), &options);
    assert_eq!(
        (
            trained.svm.settings.kernel.params().length,
            trained.validated
        ),
        (Some(3), Some(1.0))
    );
}

#[test]
fn trees_are_learned_too() {
    let trees = |texts: &[&str]| {
        texts
            .iter()
            .map(|text| text.parse::<Tree>().unwrap())
            .collect_vec()
    };
    let items = trees(&["(S,a,b)", "(S,b,a)", "(T,(S,a,b))", "(T,(S,b,a))"]);
    let options = fixed("subtree-count", false, true, 10.0);
    let svm = learn(&items, &[true, false, true, false], &options, &|_| ())
        .unwrap()
        .svm;
    let scores = svm
        .scores(
            &trees(&["(U,c,(S,a,b))", "(U,c,(S,b,a))"]),
            &options.context,
        )
        .unwrap();
    assert!(scores[0] > 0.0 && scores[1] < 0.0);
}

#[test]
fn what_cannot_be_done_is_refused() {
    let target = language("abb ^ ca", 3);
    let examples = examples(&target, 40, 8);
    let error = |labels: &[bool], options: Options| {
        learn(&examples.0, labels, &options, &|_| ()).unwrap_err()
    };
    assert_eq!(error(&[true; 40], Options::default()), SvmError::OneLabel);
    assert_eq!(
        error(&examples.1, fixed("parikh", true, true, 0.0)),
        SvmError::BadCost(0.0)
    );
    let within = |steps, options| Options {
        context: Context::new().with_budget(steps),
        ..options
    };
    assert_eq!(
        error(&examples.1, within(1000, Options::default())),
        SvmError::TooManyExamples(40)
    );
    let stubborn = within(100_000, fixed("parikh", false, true, 1e9));
    assert_eq!(
        error(&examples.1, stubborn),
        SvmError::NoConvergence(100_000)
    );

    let refusal = |options, limit| {
        train(&examples, &options)
            .svm
            .hyperplane(target.alphabet(), &Context::new().with_max_states(limit))
            .unwrap_err()
    };
    assert_eq!(
        refusal(fixed("subsequence", true, true, 1.0), 1 << 20),
        SvmError::NormalizedWithBias
    );
    assert_eq!(
        refusal(fixed("parikh", false, true, 1.0), 1 << 20),
        SvmError::OtherKernel("parikh".into())
    );
    assert_eq!(
        refusal(fixed("subsequence", false, true, 1.0), 100),
        SvmError::TooManySubsequences(100)
    );
}
