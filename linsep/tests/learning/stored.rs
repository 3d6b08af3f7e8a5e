use itertools::Itertools;
use linsep::{Dataset, Input, Model, Spelling};

use super::{CONTEXT, is_language, trees, words};

const SVM: &str = include_str!("../data/models/svm-v1.json");
const SVM_NORMALIZED: &str = include_str!("../data/models/svm-normalized-v1.json");
const SVM_TREES: &str = include_str!("../data/models/svm-trees-v1.json");
const PLANAR_WORDS: &str = include_str!("../data/models/planar-words-v1.json");
const PLANAR_TREES: &str = include_str!("../data/models/planar-trees-v1.json");

#[test]
fn files_of_version_1_are_read_whole() {
    for text in [SVM, SVM_NORMALIZED, SVM_TREES, PLANAR_WORDS, PLANAR_TREES] {
        let again = Model::from_json(text).unwrap().to_json().unwrap();
        assert_eq!(again, text);
    }
}

#[test]
fn files_of_version_1_give_the_answers_that_their_release_gave() {
    let language = Model::from_json(SVM).unwrap().language(CONTEXT).unwrap();
    assert!(is_language(&language, "pt:a ^ b"));
    let spelling = Model::from_json(PLANAR_WORDS).unwrap().spelling();
    assert_eq!(spelling, Spelling::Tokens);

    let tokens = Dataset::from_strings(["out in", "in", "out in in out"], spelling);
    for (text, dataset, classes, decisions) in [
        (
            SVM_NORMALIZED,
            words(["abbc", "cab", "zab"]),
            [1, 0, 1],
            [0.6868334124364335, -0.13559062891465867, 0.331680221493619],
        ),
        (
            SVM_TREES,
            trees(&["(U (S a b))", "(T c (S b a))", "(U a)"]),
            [1, 0, 0],
            [1.0, -1.0, 0.0],
        ),
        (PLANAR_WORDS, tokens, [1, 0, 1], [0.0, -0.5, 0.0]),
        (
            PLANAR_TREES,
            trees(&["(S a (S a (S a b)))", "(S a a)", "(S b a)"]),
            [1, 0, 1],
            [0.0, -1.5, 0.0],
        ),
    ] {
        let model = Model::from_json(text).unwrap();
        assert_eq!(model.predict(&dataset, CONTEXT).unwrap().classes, classes);
        let scored = model.score(&dataset, CONTEXT).unwrap();
        assert_eq!(scored.classes, classes);
        for (found, wanted) in scored.decisions().iter().zip(decisions) {
            assert!((found - wanted).abs() < 1e-9, "{found} is not {wanted}");
        }
    }
}

/// The models that release 0.2.0 stored, and the answers that it gave with them.
const RELEASE_2: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/models/0.2.0");

fn stored_by_release_2(name: &str) -> String {
    std::fs::read_to_string(format!("{RELEASE_2}/{name}")).unwrap()
}

/// A score that is written as a decimal or as a fraction.
fn value(score: &str) -> f64 {
    let (numerator, denominator) = score.split_once('/').unwrap_or((score, "1"));
    numerator.parse::<f64>().unwrap() / denominator.parse::<f64>().unwrap()
}

#[test]
fn files_of_version_2_are_read_whole_and_keep_their_scores() {
    let table = stored_by_release_2("scores.tsv");
    assert_eq!(table.lines().count(), 53);
    for row in table.lines() {
        let cells: Vec<_> = row.split('\t').collect();
        let (name, item, class, scores) = (cells[0], cells[1], cells[2], &cells[3..]);
        let text = stored_by_release_2(&format!("{name}.json"));
        let model = Model::from_json(&text).unwrap();
        assert_eq!(model.to_json().unwrap(), text, "{name}");

        let input = Input::new("item", item);
        let mut found = Vec::new();
        let predicted = model.predict_file(&input, &Default::default(), true, CONTEXT, |one| {
            assert_eq!(one.class, class, "{row}");
            found.extend(one.scores_by_class().map(|score| value(&score.to_string())));
            Ok(())
        });
        predicted.unwrap();
        for (found, wanted) in found.into_iter().zip_eq(scores) {
            assert!((found - value(wanted)).abs() < 1e-9, "{row}: {found}");
        }
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    for (text, old, new, cause) in [
        (
            SVM,
            "version\": 1",
            "version\": 9, \"new\": 0",
            "format_version 9 is newer",
        ),
        (SVM, "\"svm\"", "\"forest\"", "forest"),
        (SVM, "\"cost\"", "\"price\"", "price"),
        (
            SVM,
            "[\"a\",\"b\"],\n",
            "[\"a\"],\n",
            "the letter \"b\" is not in the alphabet",
        ),
        (SVM, "\"support\"", "\"basis\"", "\"support\" is missing"),
        (SVM, "subsequence", "parikh+elastic", "elastic"),
        (
            PLANAR_TREES,
            "bag-of-labels",
            "parikh",
            "\"alphabet\" is missing",
        ),
        (PLANAR_WORDS, "parikh", "elastic", "entry 1 of \"basis\""),
    ] {
        let error = Model::from_json(&text.replace(old, new)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
