//! Calibrations: how they are fitted, stored and used.

use itertools::Itertools;
use linsep::{
    Calibration, CalibrationInput, Dataset, Input, Labels, Language, Learner, Method, Model,
    SvmOptions,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{CONTEXT, is_language, labelled, spectrum, words};

/// Scores of 3,000 examples, and classes drawn with the probabilities of `slope` and `offsets`.
fn drawn(slope: f64, offsets: &[f64], spread: f64) -> (Vec<f64>, Vec<usize>) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut scores, mut classes) = (Vec::new(), Vec::new());
    let skipped = usize::from(offsets.len() == 2);
    for _ in 0..3000 {
        let mut own = vec![0.0; offsets.len()];
        own[skipped..].fill_with(|| random.random_range(-spread..spread));
        let odds = own.iter().zip(offsets).map(|(s, b)| (slope * s + b).exp());
        let mut left = random.random::<f64>() * odds.clone().sum::<f64>();
        let is_reached = |odds: &f64| {
            left -= odds;
            left <= 0.0
        };
        classes.push(odds.collect_vec().iter().position(is_reached).unwrap());
        scores.extend(&own[skipped..]);
    }
    (scores, classes)
}

#[test]
fn the_fit_finds_the_slope_and_only_such_offsets_as_there_are() {
    for (slope, offsets, spread) in [
        (2.0, &[0.0, 0.0][..], 2.0),
        (0.003, &[0.0, -1.5], 1000.0),
        (3.0, &[0.0, 0.0, 0.0], 1.0),
        (3.0, &[0.0, 1.0, -1.0, 0.0], 1.0),
    ] {
        let (scores, classes) = drawn(slope, offsets, spread);
        let found = Calibration::of_scores(&scores, &classes, offsets.len());
        assert!((found.slope / slope - 1.0).abs() < 0.1, "{found:?}");
        let has_none = |offsets: &[f64]| offsets.iter().all(|&offset| offset == 0.0);
        assert_eq!(has_none(&found.offsets), has_none(offsets), "{found:?}");
        for (one, wanted) in found.offsets.iter().zip(offsets) {
            assert!((one - found.offsets[0] - wanted).abs() < 0.25, "{found:?}");
        }
    }
}

#[test]
fn a_verdict_is_as_likely_as_it_was_right_by_the_rule_of_succession() {
    let of_true = |calibration: &Calibration, score| calibration.probabilities(&[score])[1];
    let fitted = Calibration::of_verdicts(&[1, 1, 1, 0, 0, 0, 0], &[1, 1, 1, 0, 0, 0, 1]);
    assert!((of_true(&fitted, 7.0) - 4.0 / 5.0).abs() < 1e-5);
    assert!((of_true(&fitted, 0.0) - 2.0 / 6.0).abs() < 1e-5);
    let useless = Calibration::of_verdicts(&[1, 0, 0], &[0, 1, 1]);
    assert!((of_true(&useless, 1.0) - 3.0 / 5.0).abs() < 1e-5);
    assert_eq!(of_true(&useless, 1.0), of_true(&useless, -1.0));
}

/// Random words over three letters.
fn random_words(count: usize, seed: u64) -> Vec<String> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut word = |_| (0..7).map(|_| random.random_range('a'..='c')).collect();
    (0..count).map(&mut word).collect()
}

/// Words that are TRUE if they have ab, with every so many labels turned over.
fn noisy(count: usize, seed: u64, period: usize) -> Dataset {
    let label = |(at, word): (usize, String)| {
        let label = word.contains("ab") != at.is_multiple_of(period);
        (word, label)
    };
    labelled((1..).zip(random_words(count, seed)).map(label))
}

fn svm() -> Learner {
    Learner::new(SvmOptions {
        kernel: spectrum(2),
        normalize: Some(true),
        cost: Some(3.0),
        ..SvmOptions::default()
    })
}

#[test]
fn probabilities_fit_new_examples_and_survive_the_file() {
    for learner in [Learner::default(), svm()] {
        let model = learner.fit(&noisy(400, 1, 14), CONTEXT).unwrap().model;
        let text = model.to_json().unwrap();
        assert!(text.replace(' ', "").starts_with("{\"format_version\":4,"));
        let opened = Model::from_json(&text).unwrap();
        assert_eq!(opened.calibration(), model.calibration());
        assert_eq!(opened.to_json().unwrap(), text);

        // Labels of which one in 14 is wrong have a log loss of 0.257 at best.
        let evaluation = opened.evaluate(&noisy(1400, 2, 14), CONTEXT).unwrap();
        let (loss, error) = (evaluation.log_loss, evaluation.calibration_error);
        assert!((0.25..0.36).contains(&loss.unwrap()), "{evaluation:?}");
        assert!(error.unwrap() < 0.08, "{evaluation:?}");
    }
}

#[test]
fn a_rule_with_a_calibration_is_still_a_language() {
    let model = Learner::default()
        .fit(&noisy(200, 3, 999), CONTEXT)
        .unwrap()
        .model;
    assert_eq!(model.calibration().unwrap().of, CalibrationInput::Verdict);
    let input = Input::new("rule", model.to_json().unwrap());
    let language = Language::from_input(&input, &Default::default(), CONTEXT).unwrap();
    assert!(is_language(&language, "re:[abc]*ab[abc]*"));
}

#[test]
fn of_many_classes_the_one_that_is_given_is_the_likeliest() {
    let texts = random_words(150, 4);
    let marked = |(at, word): (usize, &String)| format!("{word}{}", ["xx", "yy", "zz"][at % 3]);
    let dataset = words(texts.iter().enumerate().map(marked));
    let names = (0..150).map(|at| ["x", "y", "z"][at % 3]);
    let dataset = dataset.with_labels(Labels::from_names(names)).unwrap();
    for learner in [Learner::default(), svm()] {
        let model = learner.fit(&dataset, CONTEXT).unwrap().model;
        let predictions = model.probabilities(&dataset, CONTEXT).unwrap();
        for (at, &class) in predictions.classes.iter().enumerate() {
            let probabilities = predictions.probabilities_of(at);
            assert!((probabilities.iter().sum::<f64>() - 1.0).abs() < 1e-12);
            assert!(probabilities[class] > 0.5, "{probabilities:?}");
        }
    }
}

#[test]
fn a_model_without_a_calibration_says_so_and_keeps_the_older_format() {
    let few = labelled([("ab".into(), true), ("ba".into(), false)]);
    for learner in [Learner::new(Method::Sparse), svm()] {
        let model = learner.fit(&few, CONTEXT).unwrap().model;
        let error = model.probabilities(&few, CONTEXT).unwrap_err();
        assert!(error.to_string().contains("has no calibration"), "{error}");
        let text = model.to_json().unwrap().replace(' ', "");
        assert!(!text.contains("\"format_version\":4"), "{text}");
    }
}

#[test]
fn a_damaged_calibration_is_refused() {
    let svm = include_str!("../data/models/svm-v1.json");
    let rule = r#"{"weights": [], "cost"}"#;
    for (calibration, cause) in [
        (
            r#""of": "score", "slope": 1, "offsets": [0]"#,
            "needs 2 offsets",
        ),
        (
            r#""of": "score", "slope": -1, "offsets": [0, 0]"#,
            "negative slope",
        ),
        (r#""of": "luck", "slope": 1, "offsets": [0, 0]"#, "luck"),
    ] {
        let key = format!("\"calibration\": {{{calibration}}}");
        let svm = svm.replace("\"cost\"", &format!("{key}, \"cost\""));
        for text in [svm, rule.replace("\"cost\"", &key)] {
            let error = Model::from_json(&text).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
