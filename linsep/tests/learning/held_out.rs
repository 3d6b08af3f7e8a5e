//! The held-out figures estimate how a model does on new examples.

use linsep::{Dataset, Explain, KernelName, Labels, Learned, Learner, Method, SvmOptions};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{CONTEXT, labelled, spectrum, words};

fn word(length: usize, random: &mut ChaCha8Rng) -> String {
    (0..length)
        .map(|_| ['a', 'b', 'c'][random.random_range(0..3)])
        .collect()
}

/// The sparse learner's result, and that of an SVM with little to choose.
fn both(dataset: &Dataset) -> [Learned; 2] {
    let svm = Learner::new(SvmOptions {
        kernel: spectrum(3),
        normalize: Some(true),
        cost: Some(10.0),
        ..SvmOptions::default()
    });
    [Learner::new(Method::Sparse), svm].map(|learner| learner.fit(dataset, CONTEXT).unwrap())
}

#[test]
fn the_accuracy_is_that_on_new_examples_though_the_longest_are_unlike_the_rest() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut sample = |count| {
        labelled((0..count).map(|at| {
            let is_long = at % 5 == 0;
            let text = word(if is_long { 12 } else { 9 }, random);
            let label = if is_long {
                random.random()
            } else {
                text.contains("abc")
            };
            (text, label)
        }))
    };
    let (train, test) = (sample(400), sample(1000));
    for learned in both(&train) {
        let fresh = learned.model.evaluate(&test, CONTEXT).unwrap();
        let error = (fresh.accuracy * (1.0 - fresh.accuracy) / 80.0).sqrt();
        let printed = learned.held_out.unwrap();
        assert!((printed - fresh.accuracy).abs() < 3.0 * error, "{printed}");
        assert!((learned.held_out_auc.unwrap() - fresh.auc.unwrap()).abs() < 0.15);
    }
}

#[test]
fn copies_of_random_labels_are_not_called_a_fit() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    let distinct: Vec<_> = (0..50).map(|at| (word(12, random), at % 5 == 0)).collect();
    for learned in both(&labelled(distinct.iter().cycle().take(150).cloned())) {
        assert_eq!(learned.baseline, Some(0.8));
        assert!(learned.held_out.unwrap() <= 0.8 && !learned.fits);
        let text = learned.explain().to_string();
        assert!(text.contains("on 30 examples held out"), "{text}");
        assert!(text.contains("no more often than always saying FALSE"));
        assert!(!text.contains("this rule fits"), "{text}");
    }
}

#[test]
fn always_saying_no_has_a_balanced_accuracy_and_an_auc_of_a_half() {
    // The kernel sees the same in every word.
    let texts = (0..100).map(|at| format!("{}b{}", "a".repeat(at), "a".repeat(100 - at)));
    let dataset = labelled(texts.zip((0..100).map(|at| at % 10 == 0)));
    let svm = Learner::new(SvmOptions {
        kernel: KernelName::Parikh.into(),
        normalize: Some(true),
        cost: Some(1.0),
        ..SvmOptions::default()
    });
    let summary = serde_json::to_value(svm.fit(&dataset, CONTEXT).unwrap()).unwrap();
    let figures = ["held_out", "baseline", "held_out_balanced", "held_out_auc"];
    assert_eq!(
        figures.map(|key| &summary[key]),
        [0.9, 0.9, 0.5, 0.5].map(serde_json::Value::from).each_ref()
    );
    assert_eq!(
        summary["counts"],
        serde_json::json!({"FALSE": 90, "TRUE": 10})
    );
}

#[test]
fn small_classes_are_tested_too_and_more_than_two_have_no_auc() {
    let classes = (0..20).map(|at| ["a", "b", "c", "d", "e"][at / 4]);
    let texts = classes
        .clone()
        .zip(0..)
        .map(|(class, at)| class.repeat(3 + at % 4));
    let dataset = words(texts).with_labels(Labels::from_names(classes));
    for learned in both(&dataset.unwrap()) {
        assert!(learned.explain().to_string().contains("on 4 examples held"));
        assert_eq!((learned.baseline, learned.held_out_auc), (Some(0.2), None));
    }
}

#[test]
fn nothing_is_held_out_if_a_fifth_would_have_one_class_or_part_copies() {
    let copies = [("a".to_owned(), true), ("b".to_owned(), false)];
    let one_positive = (0..20).map(|at| ("b".repeat(at), at == 0));
    for dataset in [
        labelled(copies.into_iter().cycle().take(40)),
        labelled(one_positive),
    ] {
        let learned = Learner::default().fit(&dataset, CONTEXT).unwrap();
        assert_eq!((learned.fits, learned.held_out), (true, None));
    }
}

#[test]
fn learning_from_positive_examples_is_tested_on_both_labels() {
    for method in [Method::Planar, Method::Forbidden] {
        let fit = |positive: &dyn Fn(usize) -> String| {
            let pairs =
                (1..=20).flat_map(|n| [(positive(n), true), ("b".repeat(n) + "aba", false)]);
            Learner::new(method).fit(&labelled(pairs), CONTEXT).unwrap()
        };
        let regular = fit(&|n| "a".repeat(n));
        assert_eq!((regular.held_out, regular.baseline), (Some(1.0), Some(0.5)));
        assert!(regular.fits);

        // Each word has a letter of its own, so no held-out one is accepted.
        let memorised = fit(&|n| char::from(b'c' + n as u8).to_string());
        assert_eq!((memorised.errors, memorised.held_out), (0, Some(0.5)));
        assert!(!memorised.fits);

        let unlabelled = Learner::new(method)
            .fit(&words(["ab"; 10]), CONTEXT)
            .unwrap();
        assert_eq!((unlabelled.held_out, unlabelled.baseline), (None, None));
    }
}

#[test]
fn a_rule_without_errors_that_does_not_beat_the_baseline_says_both() {
    // Each word has a letter of its own, so no rule can tell a held-out one.
    let positive = ('c'..='g').map(|letter| (letter.to_string(), true));
    let negative = ('h'..='z').map(|letter| (letter.to_string(), false));
    let dataset = labelled(positive.chain(negative));
    let learned = Learner::default().fit(&dataset, CONTEXT).unwrap();
    let text = learned.explain().to_string();
    let headline = "beats the baseline on held-out words, though one agrees with all 24 words";
    assert!(text.contains(headline), "{text}");
}
