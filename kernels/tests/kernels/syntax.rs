//! Terms and Penn brackets.

use itertools::Itertools;
use linsep_kernels::Tree;

fn tree(text: &str) -> Tree {
    text.parse().unwrap()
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
fn what_is_not_one_tree_is_refused() {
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
