//! The `console` examples of the README and of docs/, run from the top of the repository, and the
//! manual's table and picture of the classes.

use std::collections::BTreeSet;

use itertools::Itertools;
use linsep::Class;

#[test]
fn the_examples_print_what_the_manual_shows() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
    trycmd::TestCases::new()
        .register_bin("verify", std::path::Path::new(env!("CARGO_BIN_EXE_verify")))
        .case("README.md")
        .case("docs/*.md");
}

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../docs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn untiered() -> impl Iterator<Item = Class> + Clone {
    Class::all().filter(|class| !class.is_tier_based())
}

#[test]
fn the_table_has_each_class_with_its_meaning_and_laws() {
    let manual = page("classes.md");
    for class in untiered() {
        let laws = class.laws().iter().map(|law| {
            law.text()
                .map_or(" see below".into(), |text| format!(" `{text}`"))
        });
        let row = format!(
            "| {class} | {} | {} |{} |",
            class.title(),
            class.meaning(),
            laws.format(",")
        );
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
fn the_picture_joins_each_class_to_those_just_above_it() {
    let picture = page("classes.svg");
    let titles = picture
        .lines()
        .filter_map(|line| line.strip_prefix("<title>")?.strip_suffix("</title>"));
    let drawn: BTreeSet<_> = titles
        .filter_map(|title| title.split_once("&#45;&gt;"))
        .collect();
    let between = |low: Class, high| {
        untiered()
            .filter(|&class| low.is_within(class) && class.is_within(high))
            .count()
    };
    let covers = untiered()
        .cartesian_product(untiered())
        .filter(|&(low, high)| between(low, high) == 2);
    assert_eq!(
        drawn,
        covers
            .map(|(low, high)| (low.name(), high.name()))
            .collect()
    );
}
