//! A model has a score for each item and class, and these must fit in the memory.

use itertools::Itertools;
use linsep::{Context, Input, Model};
use serde_json::json;

use super::{CONTEXT, words};

const CLASSES: usize = 100;
const WORDS: usize = 1000;

/// Class n scores n + 1 if the word has n a's, so the class of a word is its number of a's.
fn counting_rules() -> Model {
    let rule = |class: usize| {
        let weights = [json!({"word": vec!["a"; class], "weight": class + 1})];
        json!({"alphabet": ["a", "b"], "weights": weights})
    };
    let file = json!({
        "format_version": 2,
        "model": "rules",
        "classes": (0..CLASSES).map(|class| format!("{class:02}")).collect_vec(),
        "rules": (0..CLASSES).map(rule).collect_vec(),
    });
    Model::from_json(&file.to_string()).unwrap()
}

fn expected_classes() -> Vec<usize> {
    (0..WORDS).map(|at| at * 7 % CLASSES).collect()
}

fn texts() -> Vec<String> {
    let text = |class| "a".repeat(class) + "b";
    expected_classes().into_iter().map(text).collect()
}

/// All the scores take 6.4 MB.
fn with_megabytes(megabytes: usize) -> Context {
    Context::new().with_max_memory(megabytes * 1_000_000)
}

#[test]
fn classes_need_no_room_for_all_the_scores() {
    let predictions = counting_rules().predict(&words(texts()), &with_megabytes(2));
    assert_eq!(predictions.unwrap().classes, expected_classes());
}

#[test]
fn scores_that_are_kept_are_the_same_in_parts_or_are_refused() {
    let (model, dataset) = (counting_rules(), words(texts()));
    let at_once = model.score(&dataset, CONTEXT).unwrap();
    assert_eq!(model.score(&dataset, &with_megabytes(12)).unwrap(), at_once);
    let error = model.score(&dataset, &with_megabytes(2)).unwrap_err();
    assert!(error.is_limit(), "{error}");
    assert!(error.to_string().contains("so many scores"), "{error}");
}

#[test]
fn a_file_is_scored_in_batches_that_fit() {
    let (input, mut classes) = (Input::new("words", texts().join("\n")), Vec::new());
    let (model, tight) = (counting_rules(), &with_megabytes(2));
    let outcome = model.predict_file(&input, &Default::default(), true, tight, |one| {
        assert_eq!(one.scores.len(), CLASSES);
        classes.push(one.class.parse::<usize>().unwrap());
        Ok(())
    });
    outcome.unwrap();
    assert_eq!(classes, expected_classes());
}
