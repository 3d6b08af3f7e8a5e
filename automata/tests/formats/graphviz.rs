//! A DOT file is the graph that Graphviz makes of it.

use super::{data, language, minimal};

#[test]
fn each_graph_has_the_language_of_its_picture() {
    for (name, expected) in [
        ("rings", "{a} [a]"),
        ("rings-one", "{a} [a]"),
        ("subgraph-reopened", "{a} [a]"),
        ("edge-key", "{b} [b]"),
        (
            "late-defaults",
            "{a|b|c|d|e} [a.b] [a.b.c] [a.b.d] [a.b.c.c]",
        ),
        ("subgraph-scopes", "{a|b} [a] [a.b]"),
        ("strict", "{a|b} [a] [a.b] [a.b.b] [a.b.b.b]"),
        ("escapes", r#"{"|&|\|é} ["] [&] [\] [".é]"#),
    ] {
        let text = data(&format!("graphviz/{name}.dot"));
        assert_eq!(language(&text, ""), expected, "{name}");
    }
}

#[test]
fn a_file_and_its_rewriting_are_one_language() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/graphviz");
    let files = std::fs::read_dir(folder).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let rewritings: Vec<_> = names.filter(|name| name.ends_with(".gv")).collect();
    assert_eq!(rewritings.len(), 21);
    for name in rewritings {
        let stem = name.split('.').next().unwrap();
        let is_typed = std::fs::exists(format!("{folder}/{stem}.dot")).unwrap();
        let source = format!(
            "{}/{stem}.dot",
            if is_typed { "graphviz" } else { "formats" }
        );
        let rewriting = data(&format!("graphviz/{name}"));
        assert_eq!(
            minimal(&rewriting, ""),
            minimal(&data(&source), ""),
            "{name}"
        );
    }
}
