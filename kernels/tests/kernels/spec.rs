//! Names and parameters: what is accepted, what is refused, and what is stored.

use linsep_kernels::{Domain, KernelName, KernelSpec, Params, parse_exact};

use crate::spec;

#[test]
fn a_wrong_description_names_its_cause() {
    for (name, params, cause) in [
        (
            "subsequense",
            "{}",
            "no kernel \"subsequense\"; the kernels are subsequence, ",
        ),
        ("parikh+", "{}", "no kernel \"\""),
        ("parikh+elastic", "{}", "elastic compares trees, not words"),
        (
            "parikh",
            r#"{"lambda": 1}"#,
            "parikh does not take `lambda`; it takes `mark`",
        ),
        (
            "bag-of-labels",
            r#"{"min_levels": 1}"#,
            "does not take `min_levels`",
        ),
        ("spectrum", "{}", "spectrum needs either `length`"),
        (
            "spectrum",
            r#"{"length": 2, "max_length": 3}"#,
            "spectrum needs either `length`",
        ),
        (
            "gapped-kmer",
            r#"{"length": 3}"#,
            "gapped-kmer needs `gaps`",
        ),
        (
            "mismatch",
            r#"{"length": 3, "mismatches": 3}"#,
            "fewer `mismatches` than its `length`",
        ),
        (
            "weighted-degree",
            r#"{"max_length": 3, "both_strands": true}"#,
            "does not take `both_strands`",
        ),
        (
            "child-subset-count",
            r#"{"lambda": -1}"#,
            "`lambda` above 0",
        ),
        ("spectrum", r#"{"length": 0}"#, "`length` of at least 1"),
        ("gap-weighted", "{}", "either `length`"),
        (
            "gap-weighted",
            r#"{"length": 2, "max_length": 2}"#,
            "either `length`",
        ),
        (
            "gap-weighted",
            r#"{"max_length": 0}"#,
            "`max_length` of at least 1",
        ),
        (
            "subsequence-count",
            r#"{"lambda": "0/3"}"#,
            "`lambda` other than 0",
        ),
        ("subtree-count", r#"{"lambda": -1}"#, "`lambda` above 0"),
        (
            "elastic",
            r#"{"min_levels": 0}"#,
            "`min_levels` of at least 1",
        ),
        ("elastic", r#"{"max_levels": 1}"#, "which is 2 unless given"),
    ] {
        let error = KernelSpec::new(name, serde_json::from_str(params).unwrap()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(spec("elastic", "{}").on_words().is_err());
    assert!(spec("parikh", "{}").on_trees().is_err());
}

#[test]
fn names_are_read_as_people_type_them() {
    let typed = KernelSpec::new("Bag_of_Labels + ELASTIC", Params::default()).unwrap();
    assert_eq!(
        typed.terms(),
        [KernelName::BagOfLabels, KernelName::Elastic]
    );
    assert_eq!(typed.domain(), Domain::Trees);
}

#[test]
fn the_stored_form_is_fixed_and_checked() {
    let stored =
        r#"{"name":"parikh+gap-weighted","params":{"length":2,"lambda":"2/5","mark":true}}"#;
    let read: KernelSpec = serde_json::from_str(stored).unwrap();
    assert_eq!(
        read,
        spec(
            "parikh+gap-weighted",
            r#"{"length": 2, "lambda": 0.4, "mark": true}"#
        )
    );
    assert_eq!(serde_json::to_string(&read).unwrap(), stored);
    assert_eq!(
        read.to_string(),
        "parikh+gap-weighted `length = 2` `lambda = 2/5` `mark = true`"
    );
    for wrong in [
        r#"{"name": "spectrum"}"#,
        r#"{"name": "parikh", "params": {"marks": true}}"#,
    ] {
        assert!(
            serde_json::from_str::<KernelSpec>(wrong).is_err(),
            "{wrong}"
        );
    }
}

#[test]
fn lambda_is_read_exactly() {
    for (text, value) in [
        ("0.1", "1/10"),
        (".5", "1/2"),
        (" -6/4 ", "-3/2"),
        ("2.5E2", "250"),
    ] {
        assert_eq!(parse_exact(text).unwrap().to_string(), value);
    }
    for text in [
        "",
        "half",
        "0,5",
        "1/0",
        "1/2/3",
        "1e999999999",
        "NaN",
        "1@999999999999",
        "1_0",
        "0.(3)",
        "0.-5",
        ".",
    ] {
        assert!(parse_exact(text).is_err(), "{text}");
    }
}
