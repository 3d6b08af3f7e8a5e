use serde_json::json;

use super::run::Scratch;

#[test]
fn each_line_gets_a_label_and_labelled_lines_give_the_accuracy() {
    let scratch = Scratch::new();
    scratch.write("t.txt", "+ a b\n- b a\n? a a b\n+\n");
    let run = scratch
        .verify(&["predict", "pt:ab", "t.txt"])
        .expect_status(0);
    assert_eq!(run.stdout, "a b\tTRUE\nb a\tFALSE\na a b\tTRUE\n\tFALSE\n");
    assert!(
        run.stderr
            .ends_with("accuracy 0.6667 (2 of 3 labelled words)\n")
    );
}

#[test]
fn a_foreign_letter_is_rejected_by_an_automaton_and_passed_over_by_a_formula() {
    let scratch = Scratch::new();
    scratch.write("t.txt", "azb\nab\n");
    for (language, label) in [("re:ab", "FALSE"), ("pt:ab", "TRUE")] {
        let run = scratch.verify(&["predict", language, "t.txt"]);
        assert_eq!(run.stdout, format!("azb\t{label}\nab\tTRUE\n"));
        assert!(
            run.stderr
                .contains("1 word with letters outside the alphabet, namely {z}")
        );
        assert!(!run.stderr.contains("accuracy"));
    }
}

#[test]
fn a_hyperplane_gives_exact_scores() {
    let scratch = Scratch::new();
    scratch
        .write(
            "h.json",
            r#"{"weights": [{"word": ["a"], "weight": "1/3"}]}"#,
        )
        .write("t.txt", "aa\nε\n");
    assert_eq!(
        scratch
            .verify(&["predict", "h.json", "t.txt", "--json"])
            .json_lines(),
        [
            json!({"word": ["a", "a"], "accepted": true, "score": "1/3"}),
            json!({"word": [], "accepted": false, "score": "0"})
        ]
    );
    assert_eq!(
        scratch
            .verify(&["predict", "h.json", "t.txt", "--scores"])
            .stdout,
        "aa\tTRUE\t1/3\nε\tFALSE\t0\n"
    );
}

#[test]
fn a_model_in_tokens_reads_its_letters_with_or_without_spaces() {
    let scratch = Scratch::new();
    scratch
        .write("s.txt", "3 2\n1 2 0 1\n0 2 1 0\n0 0\n")
        .write("spaced.txt", "0 1 0 1\n")
        .write("joined.txt", "0101\n");
    for method in ["sparse", "svm"] {
        scratch
            .verify(&["learn", "s.txt", "--method", method, "-o", "m.json"])
            .expect_status(0);
        for file in ["spaced.txt", "joined.txt"] {
            let verdict = scratch
                .verify(&["predict", "m.json", file, "--json"])
                .json();
            assert_eq!(verdict["word"], json!(["0", "1", "0", "1"]));
        }
    }
}

#[test]
fn the_summary_has_the_evaluation_and_nothing_else() {
    let scratch = Scratch::new();
    let weights = r#"{"weights": [{"word": ["a"], "weight": 2}, {"word": ["b"], "weight": -1}]}"#;
    scratch.write("h.json", weights).write("u.txt", "a\n");
    scratch.write(
        "t.tsv",
        "a\tTRUE\nab\tTRUE\nb\tTRUE\nba\tFALSE\nbb\tFALSE\n",
    );
    let run = scratch.verify(&["predict", "h.json", "t.tsv", "--summary", "--json"]);
    assert_eq!(
        run.json(),
        json!({
            "examples": 5, "accuracy": 0.6, "balanced_accuracy": (0.5 + 2.0 / 3.0) / 2.0, "auc": 4.0 / 6.0,
            "confusion": {"FALSE": {"FALSE": 1, "TRUE": 1}, "TRUE": {"FALSE": 1, "TRUE": 2}},
        })
    );
    let run = scratch.verify(&["predict", "h.json", "u.txt", "--summary"]);
    run.expect_error(&["u.txt", "no example has a label"]);
}

#[test]
fn ids_and_class_names_are_kept_and_read_back() {
    let scratch = Scratch::new();
    for (name, letter) in [("x.txt", "a"), ("y.txt", "b"), ("z.txt", "c")] {
        scratch.write(
            name,
            (1..9)
                .map(|count| letter.repeat(count) + "d\n")
                .collect::<String>(),
        );
    }
    scratch.write("t.csv", "id,word\nfirst,bbd\nsecond,cd\n");
    for method in ["sparse", "svm"] {
        let learn = [
            "learn", "x.txt", "y.txt", "z.txt", "--method", method, "-o", "m.json", "--json",
        ];
        assert_eq!(
            scratch.verify(&learn).json()["classes"],
            json!(["x", "y", "z"])
        );
        let first = &scratch
            .verify(&["predict", "m.json", "t.csv", "--json"])
            .json_lines()[0];
        assert_eq!(
            (&first["id"], &first["class"]),
            (&json!("first"), &json!("y"))
        );
        assert_eq!(first["scores"].as_object().unwrap().len(), 3);
        scratch.verify(&["predict", "m.json", "t.csv", "-o", "out.tsv"]);
        assert_eq!(
            scratch.read("out.tsv"),
            "word\tlabel\tid\nbbd\ty\tfirst\ncd\tz\tsecond\n"
        );
        let again = scratch.verify(&["predict", "m.json", "out.tsv"]);
        assert!(
            again.stderr.contains("accuracy 1.0000 (2 of 2"),
            "{again:?}"
        );
        scratch
            .verify(&["check-pt", "m.json"])
            .expect_error(&["m.json", "3 named classes"]);
    }
}

#[test]
fn several_files_are_a_class_each_and_the_summary_says_which() {
    let scratch = Scratch::new();
    scratch
        .write("pos.fa", ">1\nAC\n>2\nCA\n")
        .write("neg.fa", ">3\nCC\n");
    let run = scratch.verify(&["predict", "pt:AC", "neg.fa", "pos.fa", "--summary"]);
    assert!(run.stdout.starts_with("accuracy 0.6667 (2 of 3"), "{run:?}");
    let read = run.stdout.lines().last().unwrap();
    assert!(
        read.starts_with("Read 3 words") && read.contains("pos.fa"),
        "{run:?}"
    );
    let run = scratch.verify(&["predict", "pt:AC", "pos.fa", "neg.fa"]);
    assert_eq!(run.stdout.lines().count(), 4, "{run:?}");
    assert!(run.stderr.contains("TRUE 2 from pos.fa"), "{run:?}");
}

#[test]
fn named_labels_meet_a_boolean_model_through_positive() {
    let scratch = Scratch::new();
    scratch.write(
        "t.csv",
        "word,label\nab,legal\naab,legal\nba,illegal\nbba,illegal\n",
    );
    let run = |line: &str| scratch.verify(&line.split(' ').collect::<Vec<_>>());
    run("predict pt:ab t.csv --summary").expect_error(&["illegal, legal", "--positive"]);
    run("learn t.csv --method forbidden --length 2").expect_error(&["--positive"]);
    assert!(run("predict pt:ab t.csv").stderr.contains("--positive"));
    let summary = run("predict pt:ab t.csv --summary --positive legal --json").json();
    assert_eq!(summary["accuracy"], 1.0);

    run("learn t.csv -o named.json").expect_status(0);
    run("predict named.json t.csv --positive legal")
        .expect_error(&["--positive", "illegal, legal"]);
}

#[test]
fn one_long_record_is_judged_within_the_memory_or_refused() {
    let scratch = Scratch::new();
    scratch.write("t.fa", format!(">chromosome\n{}\n", "ACGT".repeat(100_000)));
    for flag in ["--scores", "--json"] {
        let run = |megabytes| {
            scratch.verify(&["predict", "pt:AC", "t.fa", flag, "--max-memory", megabytes])
        };
        run("5").expect_error(&["t.fa", "--max-memory"]);
        run("8").expect_status(0);
    }
}

const CALIBRATED: &str = r#"{"calibration": {"of": "score", "slope": 1, "offsets": [0, 0]},
    "weights": [{"word": ["a", "b"], "weight": "3/2"}, {"word": ["b"], "weight": "-3/2"}]}"#;

#[test]
fn probabilities_and_explanations_have_their_columns_and_keys() {
    let scratch = Scratch::new();
    scratch.write("h.json", CALIBRATED).write("t.txt", "aab\n");
    let predict =
        |flags: &[&str]| scratch.verify(&[&["predict", "h.json", "t.txt"], flags].concat());
    assert_eq!(
        predict(&["--probabilities"]).stdout,
        "word\tlabel\tprobability\naab\tFALSE\t0.5\n"
    );
    assert_eq!(
        predict(&["--explain"]).stdout,
        "aab\tFALSE\n  score 0 (above 0 means TRUE)\n  -1.5  b   ..b\n  +1.5  ab  a.b\n\n"
    );
    assert_eq!(
        predict(&["--explain", "--probabilities", "--json"]).json(),
        json!({"word": ["a", "a", "b"], "accepted": false, "score": "0", "probability": 0.5,
            "explanation": {"speaks_for": "TRUE", "score": "0", "terms": [
                {"feature": "b", "weight": "-3/2", "places": [2]},
                {"feature": "ab", "weight": "3/2", "places": [0, 2]}]}})
    );
    predict(&["--explain", "-o", "out.csv"]).expect_error(&["csv", "ends in .txt"]);
}

#[test]
fn a_list_with_probabilities_reads_back_and_has_a_summary() {
    let scratch = Scratch::new();
    scratch
        .write("h.json", CALIBRATED)
        .write("t.txt", "bb\naab\n");
    let run = |line: &str| scratch.verify(&line.split(' ').collect::<Vec<_>>());
    run("predict h.json t.txt --probabilities --scores -o p.csv").expect_status(0);
    assert_eq!(
        scratch.read("p.csv"),
        "word,label,score,probability\nbb,FALSE,'-3/2,0.182426\naab,FALSE,0,0.5\n"
    );
    let summary = run("predict h.json p.csv --probabilities --summary --json").json();
    assert_eq!(summary["accuracy"], 1.0);
    assert!(summary["log_loss"].is_f64());
}

#[test]
fn a_model_with_scores_only_names_the_flag_for_those() {
    let scratch = Scratch::new();
    scratch.write("h.json", r#"{"weights": [{"word": ["a"], "weight": 1}]}"#);
    scratch.write("t.txt", "+ a\n- b\n");
    for more in [&[][..], &["--summary"]] {
        let run =
            scratch.verify(&[&["predict", "h.json", "t.txt", "--probabilities"], more].concat());
        run.expect_error(&["scores but no probabilities", "use --scores"]);
    }
}

#[test]
fn named_classes_have_a_probability_each() {
    let scratch = Scratch::new();
    let model = json!({"format_version": 4, "model": "rules", "classes": ["no", "yes"],
        "calibration": {"of": "score", "slope": 1, "offsets": [0, 0]},
        "rules": [{"alphabet": ["a"], "weights": []}]});
    scratch
        .write("m.json", model.to_string())
        .write("t.txt", "a\n");
    let arguments = ["predict", "m.json", "t.txt", "--probabilities", "--json"];
    assert_eq!(
        scratch.verify(&arguments[..4]).stdout,
        "word\tlabel\tprobability no\tprobability yes\na\tno\t0.5\t0.5\n"
    );
    let line = scratch.verify(&arguments).json();
    assert_eq!(line["probabilities"], json!({"no": 0.5, "yes": 0.5}));
}

#[test]
fn a_language_without_weights_gives_no_probability_and_no_explanation() {
    let scratch = Scratch::new();
    scratch.write("t.txt", "ab\n");
    for (flag, cause) in [
        ("--probabilities", "no calibration"),
        ("--explain", "cannot explain"),
    ] {
        let run = scratch.verify(&["predict", "pt:ab", "t.txt", flag]);
        run.expect_error(&[cause]);
        assert_eq!(run.stdout, "");
    }
}
