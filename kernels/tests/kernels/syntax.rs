//! Terms and Penn brackets.

use itertools::Itertools;
use linsep_kernels::{Tree, parse_trees};

fn tree(text: &str) -> Tree {
    text.parse().unwrap()
}

/// Each tree of a file as a term, with its label.
fn read(text: &str) -> String {
    let entries = parse_trees(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let shown = entries.into_iter().map(|entry| match entry.label {
        Some(label) => format!("{}:{}", entry.tree, &text[label]),
        None => entry.tree.to_string(),
    });
    shown.format(" | ").to_string()
}

#[test]
fn a_penn_file() {
    let entries = parse_trees(include_str!("../data/penn.mrg")).unwrap();
    let leaves = entries.iter().map(|entry| entry.tree.leaves().join(" "));
    let first = "The small automaton -LRB- acyclic -RRB- was minimised *-1 .";
    assert_eq!(leaves.collect_vec(), [first, "café", "Yes !"]);
    let roots = entries.iter().map(|entry| entry.tree.root().label());
    assert_eq!(roots.collect_vec(), ["S", "ROOT", ""]);
}

#[test]
fn both_syntaxes_give_the_same_tree() {
    let expected = Tree::new("S", [Tree::leaf("é"), Tree::new("S", [Tree::leaf("ε")])]);
    for text in [
        "(S,é,(S,ε))",
        " ( S , (é) ,\n(S, ε) ) ",
        "(S e\u{301}(S ε))",
        "( (S é (S ε)) )",
    ] {
        assert_eq!(tree(text), expected, "{text}");
    }
    assert_eq!(tree("(a)"), tree("a"));
    assert_eq!(tree("(a,b,c)").marked(), tree("(#,(a,(b,#),(c,#)))"));
}

#[test]
fn odd_penn_labels_are_read_and_written_back() {
    for (text, leaves) in [
        ("(S (, ,) (CD 1,000))", ", 1,000"),
        ("(PUNCT ,)", ","),
        (r"(NN f\(x\))", r"f\(x\)"),
        (r"(S (SYM \ ) (, ,))", r"\ ,"),
        ("((a, b))", "b"),
        ("((a , b))", ", b"),
        ("((a,b,(c,d)))", "b d"),
        ("a,b", "a,b"),
        ("( (a) (b c))", "a c"),
        (",", ","),
    ] {
        let parsed = tree(text);
        assert_eq!(parsed.leaves().join(" "), leaves);
        let json = serde_json::to_string(&parsed).unwrap();
        assert_eq!(
            serde_json::from_str::<Tree>(&json).unwrap(),
            parsed,
            "{json}"
        );
    }
    assert!(serde_json::to_string(&Tree::leaf("two words")).is_err());
}

#[test]
fn files_as_people_save_them() {
    for text in [
        "(S,a)\tTRUE\n(S,b)\tFALSE",
        "\u{feff}(S,a),TRUE\r\n,\r\n(S,b) ; FALSE;\r\n",
        "My trees\t\nTree\tLabel\n(S,a)\tTRUE\n(S,b)\tFALSE",
        "label,tree\nTRUE,\"(S,a)\"\nFALSE (S b)",
        "# two trees\n\n(S a) TRUE\r(S\n  b) FALSE\n",
        "\"(S,a)\",TRUE\n\"(S,b)\",\"FALSE\"\n",
    ] {
        assert_eq!(read(text), "(S,a):TRUE | (S,b):FALSE");
    }
    assert_eq!(read("a\n(a,b)(a,c)\nb\t1\n"), "a | (a,b) | (a,c) | b:1");
    assert_eq!(read("NP\t0\n(S,NP)"), "NP:0 | (S,NP)");
    assert_eq!(read(" \n"), "");
}

#[test]
fn faults_are_pointed_at() {
    let unbalanced = include_str!("../data/penn-unbalanced.mrg");
    for (text, place, cause) in [
        (
            unbalanced,
            0,
            "unclosed bracket in the tree starting on line 1",
        ),
        (
            "(a,b)\r\n(a,(b,c)\r\n",
            7,
            "unclosed bracket in the tree starting on line 2",
        ),
        (
            "(a,b\n(a,c)\n",
            0,
            "unclosed bracket in the tree starting on line 1",
        ),
        (
            "( (S (N a)\n( (S b))\n",
            0,
            "unclosed bracket in the tree starting on line 1",
        ),
        ("(a,b))", 5, "no opening"),
        ("(a,b c)", 5, "expected a comma"),
        ("(a,b,)", 5, "expected a label"),
        ("(a (b ()))", 7, "expected a label"),
        ("(a,b)\nMy trees", 9, "outside any tree"),
        ("(a,b)\n\tTRUE", 7, "a title or a tree"),
        ("1 (a,b) 0", 8, "outside any tree"),
        ("S(a,b)", 1, "outside any tree"),
        ("Trees\n(a b)", 0, "outside any tree"),
        ("Trees\n(a,b)", 0, "a title or a tree"),
        ("(a b) x y", 6, "outside any tree"),
    ] {
        let error = parse_trees(text).unwrap_err();
        assert!(
            error.span.clone().unwrap().start == place && error.to_string().contains(cause),
            "{text:?}: {error:?}"
        );
    }
    for text in ["", "a b", "(a,b)(a,b)", "()", ")", "S(a,b)"] {
        assert!(text.parse::<Tree>().is_err(), "{text:?}");
    }
}

#[test]
fn a_preorder_must_make_exactly_one_tree() {
    for nodes in [&[][..], &[("a", 1)], &[("a", 0), ("b", 0)]] {
        assert_eq!(Tree::from_preorder(nodes.iter().copied()), None);
    }
}
