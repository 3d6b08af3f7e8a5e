//! The manual: its `console` examples, its links, and its tables of kernels and classes.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use linsep::Class;

fn top() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The Markdown files in the top folder and in docs/.
fn pages() -> impl Iterator<Item = PathBuf> {
    [top().to_owned(), top().join("docs")]
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
}

/// Each line of a page, after the language of the block of code that it is in, if it is in one.
fn lines_of(page: &Path) -> Vec<(Option<String>, String)> {
    let mut language = None;
    let mut lines = Vec::new();
    for line in fs::read_to_string(page).unwrap().lines() {
        match line.trim_start().strip_prefix("```") {
            Some(_) if language.is_some() => language = None,
            Some(name) => language = Some(name.to_owned()),
            None => lines.push((language.clone(), line.to_owned())),
        }
    }
    lines
}

fn prose_of(page: &Path) -> impl Iterator<Item = String> + use<> {
    let lines = lines_of(page).into_iter();
    lines.filter_map(|(language, line)| language.is_none().then_some(line))
}

#[test]
fn the_examples_print_what_the_manual_shows() {
    // Some examples write files, so they run in a copy.
    let scratch = tempfile::tempdir().unwrap();
    copy(&top().join("fixtures"), &scratch.path().join("fixtures"));
    std::env::set_current_dir(&scratch).unwrap();
    let cases = trycmd::TestCases::new();
    cases.register_bin("verify", Path::new(env!("CARGO_BIN_EXE_verify")));
    for page in pages() {
        cases.case(page);
    }
    cases.run();
}

/// trycmd and doctest would match these against anything, and a reader would not see the output.
#[test]
fn no_example_has_a_wildcard() {
    let mut found = Vec::new();
    for page in pages() {
        for (language, line) in lines_of(&page) {
            let has_wildcard = match language.as_deref() {
                Some("console") => line.contains("[..]") || line.trim() == "...",
                // At the start of a line, the dots are Python's second prompt.
                Some("pycon") => line.strip_prefix("... ").unwrap_or(&line).contains("..."),
                _ => false,
            };
            if has_wildcard {
                found.push(format!("{}: {line}", page.display()));
            }
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

/// The anchors that GitHub gives to the headings of a page.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: String| {
        let title = heading.trim_start_matches('#').trim().to_lowercase();
        title
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    let headings = prose_of(page).filter(|line| line.starts_with('#'));
    headings.map(anchor).collect()
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        // Between backticks, `[…](…)` is an expression.
        let prose = prose_of(&page).join("\n").split('`').step_by(2).join("");
        let links = prose.split("](").skip(1);
        let links = links.filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            let has_anchor = || anchor.is_empty() || anchors(&target).contains(&anchor.to_owned());
            if !(target.exists() && has_anchor()) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

fn page(name: &str) -> String {
    fs::read_to_string(top().join("docs").join(name)).unwrap()
}

#[test]
fn the_tables_have_a_row_for_each_kernel() {
    let manual = page("kernels.md");
    for name in linsep::KernelName::ALL {
        assert!(manual.contains(&format!("\n| `{name}` |")), "{name}");
    }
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
fn each_class_has_a_source() {
    let manual = page("classes.md");
    let (_, sources) = manual.split_once("\n## Sources\n").unwrap();
    let rows = sources.lines().take_while(|line| !line.starts_with("## "));
    let first_cells = rows.filter_map(|row| row.strip_prefix("| ")?.split(" |").next());
    let named: BTreeSet<_> = first_cells.flat_map(|cell| cell.split(", ")).collect();
    for class in untiered() {
        assert!(named.contains(class.name()), "{class}");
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
    // The picture may leave a class out, but what it shows of the others must be right.
    let names: BTreeSet<_> = drawn.iter().flat_map(|&(low, high)| [low, high]).collect();
    assert!(!names.is_empty());
    let shown = || untiered().filter(|class| names.contains(class.name()));
    let between = |low: Class, high| {
        shown()
            .filter(|&class| low.is_within(class) && class.is_within(high))
            .count()
    };
    let covers = shown()
        .cartesian_product(shown())
        .filter(|&(low, high)| between(low, high) == 2);
    assert_eq!(
        drawn,
        covers
            .map(|(low, high)| (low.name(), high.name()))
            .collect()
    );
}
