//! Scores in parts, and the weights that a model keeps.

use itertools::Itertools;
use linsep::{Explain, Explanation, Hyperplane, Language, Model, RBig, Score, ScoreParts};
use serde_json::json;

use super::{CONTEXT, words};

const RELEASE_2: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/models/0.2.0");

fn stored(name: &str) -> Model {
    let text = std::fs::read_to_string(format!("{RELEASE_2}/{name}.json")).unwrap();
    // The model of three classes has a kernel that gives no shares.
    Model::from_json(&text.replace("\"subsequence\"", "\"spectrum\"")).unwrap()
}

#[track_caller]
fn assert_parts_add_up(explanation: &Explanation, letters: usize) {
    match (&explanation.parts, &explanation.score) {
        (ScoreParts::Terms { terms }, Score::Exact(score)) => {
            let sum = terms
                .iter()
                .fold(RBig::ZERO, |sum, term| sum + &term.weight);
            assert_eq!(sum, *score);
        }
        (ScoreParts::Letters { by_letter, bias }, Score::Float(score)) => {
            let sum = by_letter.iter().sum::<f64>() + bias;
            assert!((sum - score).abs() < 1e-10, "{sum} is not {score}");
            assert_eq!(by_letter.len(), letters);
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_parts_add_up_to_the_score_of_the_class_that_they_speak_for() {
    let names = "factors forbidden gapped-kmer idf mismatch rules-of-three rules-of-two spectrum \
                 three-classes weighted-degree";
    for name in names.split_whitespace() {
        let model = stored(name);
        let letters = model.alphabet().names();
        let word = |seed: usize| {
            let letter = |at: usize| letters[(seed * at * at / 3 + seed) % letters.len()].as_str();
            let foreign = seed.is_multiple_of(5).then_some("Z");
            (0..seed).map(letter).chain(foreign).collect_vec()
        };
        let all = (0..16).map(word).chain([Vec::new()]).collect_vec();
        let dataset = linsep::Dataset::from_tokens(&all).unwrap();
        let predictions = model.score(&dataset, CONTEXT).unwrap();
        let explanations = model.explain(&dataset, CONTEXT).unwrap();
        for (at, (explanation, word)) in explanations.iter().zip_eq(&all).enumerate() {
            assert_parts_add_up(explanation, word.len());
            let class = predictions.classes[at];
            let (class, score) = match predictions.scores_of(at) {
                [only] if !model.has_class_names() => (1, only.decision()),
                [only] => (class, only.decision() * [-1.0, 1.0][class]),
                scores => (class, scores[class].decision()),
            };
            assert_eq!(explanation.speaks_for, model.classes()[class], "{name}");
            assert!(
                (explanation.score.decision() - score).abs() < 1e-10,
                "{name}"
            );
        }
    }
}

#[test]
fn a_rule_shows_the_letters_of_each_term() {
    let rule = json!({"alphabet": ["a", "b", "c"], "rejects_other_letters": true, "weights": [
        {"word": [], "weight": "1/2"},
        {"factors": [["a", "b"], ["c"]], "end": true, "weight": 5},
        {"factors": [["a", "a"]], "tier": ["a", "c"], "weight": -4},
        {"factors": [["c", "c"]], "times": 2, "weight": 3},
        {"word": ["c", "a"], "weight": 9}]});
    let model = Model::from_json(&rule.to_string()).unwrap();
    let long = format!("{}ab{}c", "b".repeat(60), "b".repeat(60));
    let explanations = model.explain(&words(["ababccc", "z", &long]), CONTEXT);
    let texts = (explanations.unwrap().into_iter()).map(|one| one.explain().to_string());
    insta::assert_snapshot!(texts.format("\n\n"), @r"
    score 4.5 (above 0 means TRUE)
      +5  ends(ab..c)        ab....c
      -4  on([ac], has(aa))  a.a....
      +3  atleast(2, cc)     ....ccc
    +0.5  ε                  (the starting value of every word)

    score -17 (above 0 means TRUE)
    -17.5  a letter outside the alphabet  z
     +0.5  ε                              (the starting value of every word)

    score 5.5 (above 0 means TRUE)
      +5  ends(ab..c)  at 61-62, 123
    +0.5  ε            (the starting value of every word)
    ");
}

#[test]
fn the_letters_of_a_feature_are_found_just_where_it_occurs() {
    let weights = [
        json!({"factors": [["a"], ["a", "b"]], "start": true, "end": true}),
        json!({"factors": [["a", "b"]], "start": true, "end": true}),
        json!({"factors": [], "start": true, "end": true}),
        json!({"factors": [["b", "a"], ["a"]], "end": true, "tier": ["a", "b"]}),
        json!({"factors": [["a", "a"]], "times": 3}),
        json!({"word": ["c", "a", "c"]}),
    ];
    let weights = weights.map(|mut term| {
        term["weight"] = 1.into();
        term
    });
    let plane = Hyperplane::from_json(&json!({"weights": weights}).to_string()).unwrap();
    for word in plane.alphabet().words().take(400) {
        for feature in plane.terms().iter().flat_map(|(term, _)| term.features()) {
            let places = feature.places_in(&word);
            assert_eq!(
                places.is_some(),
                feature.occurs_in(&word),
                "{feature:?} {word:?}"
            );
            let found = places.iter().flatten().map(|&at| word[at]).collect_vec();
            assert!(places.is_none() || feature.occurs_in(&found));
        }
    }
}

/// An SVM on both strands of DNA, whose one support vector lacks G and T.
fn motif_model() -> Model {
    let file = json!({"format_version": 3, "model": "svm", "alphabet": ["A", "C"], "cost": 1.0,
        "kernel": {"name": "spectrum", "params": {"length": 3, "both_strands": true, "unknown": ["N"]}},
        "normalize": false, "bias": -1.0,
        "support": [{"word": ["C", "C", "A", "C", "C"], "coefficient": 0.9},
                    {"word": ["A", "A", "A"], "coefficient": -0.6}]});
    Model::from_json(&file.to_string()).unwrap()
}

#[test]
fn an_svm_shows_the_motif_in_the_word() {
    let explanations = motif_model().explain(&words(["TTTACAGGTGGATC"]), CONTEXT);
    insta::assert_snapshot!(explanations.unwrap()[0].explain(), @r"
    score 1.100 (above 0 means TRUE)
    bias -1.000, letters +2.100
    digits show each letter's contribution; 9 = 0.900
    +       36963
      TTTACAGGTGGATC
    - 222
    for TRUE: GGTGG at 7-11 (+2.700)
    ");
}

#[test]
fn kept_weights_serve_words_with_letters_that_the_model_lacks() {
    let model = motif_model();
    model.score(&words(vec!["CCACC"; 2000]), CONTEXT).unwrap();
    let scores = model.score(&words(["GGUGG", "BGGTN", "CCNCC"]), CONTEXT);
    for (found, wanted) in scores.unwrap().decisions().iter().zip([1.7, -0.1, -1.0]) {
        assert!((found - wanted).abs() < 1e-12, "{found} is not {wanted}");
    }
}

#[test]
fn files_are_explained_in_batches_that_fit_the_memory() {
    let (model, tight) = (motif_model(), CONTEXT.clone().with_max_memory(2_000_000));
    let details = linsep::Details {
        explanations: true,
        ..Default::default()
    };
    let explain = |text: String| {
        let (input, mut count) = (linsep::Input::new("words", text), 0);
        let predicted = model.predict_file(&input, &Default::default(), details, &tight, |one| {
            assert_parts_add_up(one.explanation.unwrap(), 1000);
            count += 1;
            Ok(())
        });
        predicted.map(|_| count)
    };
    // The shares of all these letters would take 1.6 MB.
    assert_eq!(
        explain(("CCACA".repeat(200) + "\n").repeat(200)).unwrap(),
        200
    );
    let error = explain("CCACA".repeat(6000)).unwrap_err();
    assert!(
        error.to_string().contains("explaining so long a word"),
        "{error}"
    );
}

#[test]
fn other_models_refuse_to_explain() {
    let svm = Model::from_json(include_str!("../data/models/svm-v1.json")).unwrap();
    let formula = Model::from("pt:ab".parse::<Language>().unwrap());
    for (model, what) in [
        (svm, "an SVM on the kernel subsequence"),
        (stored("tree-sum"), "an SVM on the kernel"),
        (stored("planar-tree-sum"), "a planar model"),
        (formula, "a language without weights"),
    ] {
        let error = model.explain(&words(["ab"]), CONTEXT).unwrap_err();
        assert!(error.to_string().starts_with(what), "{error}");
    }
}

#[test]
fn many_words_get_the_verdicts_of_their_scores() {
    let language: Language = "pt:(abc ^ cab) & !bbaa".parse().unwrap();
    let answer = language.hyperplane(&Default::default(), CONTEXT).unwrap();
    let plane = answer.weights().unwrap().hyperplane.clone();
    // Terms that change no verdict, so that the automaton is worth building.
    let tiny = |word| (word, RBig::from_parts((-1).into(), 1000_u32.into()));
    let more = plane.alphabet().words().skip(40).take(20).map(tiny);
    let more = more.map(|(word, weight)| (linsep::Term::from(word), weight));
    let terms = plane.terms().iter().cloned().chain(more);
    let model = Model::from(Hyperplane::new(plane.alphabet().clone(), terms));
    let letters = linsep::Alphabet::latin(4);
    let dataset = words(letters.words().take(8000).map(|word| letters.show(&word)));
    let verdicts = model.predict(&dataset, CONTEXT).unwrap().classes;
    assert_eq!(verdicts, model.score(&dataset, CONTEXT).unwrap().classes);
    assert!(verdicts.contains(&0) && verdicts.contains(&1));
}
