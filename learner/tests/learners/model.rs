use linsep_automata::{Context, Spelling};
use linsep_kernels::Tree;
use linsep_learner::model::{Model, Score};

use crate::language;

const SVM: &str = include_str!("../data/svm-v1.json");
const PLANAR_WORDS: &str = include_str!("../data/planar-words-v1.json");
const PLANAR_TREES: &str = include_str!("../data/planar-trees-v1.json");

#[test]
fn files_of_version_1_are_read_whole() {
    for text in [SVM, PLANAR_WORDS, PLANAR_TREES] {
        assert_eq!(
            Model::from_json(text).unwrap().to_json().unwrap(),
            text.replace('\r', "")
        );
    }
}

#[test]
fn files_of_version_1_keep_their_meaning() {
    let plane = Model::from_json(SVM)
        .unwrap()
        .hyperplane(&Context::default())
        .unwrap();
    assert_eq!(
        plane.to_dfa(&Context::default()).unwrap(),
        language("a ^ b", 2)
    );

    let Ok(Model::Words {
        spelling,
        classifier,
        ..
    }) = Model::from_json(PLANAR_WORDS)
    else {
        panic!("a model of words")
    };
    let distances = ["0", "1/2"].map(|text| Score::SquaredDistance(text.parse().unwrap()));
    assert_eq!(
        classifier
            .scores(&[vec![1, 0], vec![0]], &Context::default())
            .unwrap(),
        distances
    );
    assert_eq!(spelling, Spelling::Tokens);

    let Ok(Model::Trees(classifier)) = Model::from_json(PLANAR_TREES) else {
        panic!("a model of trees")
    };
    let trees = ["(S,a,(S,a,(S,a,b)))", "(S,a,a)"].map(|text| text.parse::<Tree>().unwrap());
    assert_eq!(
        classifier.accepts(&trees, &Context::default()).unwrap(),
        [true, false]
    );
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    for (text, old, new, cause) in [
        (
            SVM,
            "\"format_version\": 1",
            "\"format_version\": 2, \"new\": 0",
            "format_version 2 is newer",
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
        let error = Model::from_json(&text.replace('\r', "").replace(old, new))
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}
