//! The tests for the classes, held against the equations on the semigroup.
//!
//! `cargo test --release --test classes -- --ignored` runs the same at far larger ranges.

mod agreement;
mod near_members;

use std::collections::BTreeSet;

use linsep_automata::Dfa;
use linsep_automata::classes::Class;
use linsep_verify::truth::nerode;

use agreement::agrees;

fn every_language(sizes: &[(usize, usize)]) {
    for &(letters, states) in sizes {
        let count = nerode::all_languages(letters, states)
            .filter_map(|dfa| agrees(&dfa, 300))
            .count();
        assert!(count > 0, "{letters} letters, {states} states");
        println!("{count} languages of {letters} letters and {states} states");
    }
}

/// Also asserts that the cases reach each class: some are members and some are not.
fn near_members(seeds: u64, most_elements: usize) {
    let (mut seen, mut count) = (BTreeSet::new(), 0);
    for dfa in (0..seeds).flat_map(near_members::drawn) {
        let verdicts = agrees(&dfa, most_elements);
        count += usize::from(verdicts.is_some());
        seen.extend(verdicts.into_iter().flatten());
    }
    println!("{count} near-members");
    assert_eq!(seen.len(), 2 * Class::all().len());
}

#[test]
fn every_small_language_agrees_with_its_semigroup() {
    every_language(&[
        (0, 1),
        (1, 1),
        (1, 2),
        (1, 3),
        (1, 4),
        (2, 1),
        (2, 2),
        (2, 3),
        (3, 2),
    ]);
}

#[test]
fn near_members_of_each_class_agree_with_their_semigroups() {
    near_members(500, 60);
}

#[test]
#[ignore = "takes minutes"]
fn every_larger_language_agrees_with_its_semigroup() {
    every_language(&[(1, 7), (3, 3), (2, 4)]);
}

#[test]
#[ignore = "takes minutes"]
fn many_near_members_agree_with_their_semigroups() {
    near_members(30_000, 150);
}

fn re(pattern: &str) -> Dfa {
    let language: linsep::Language = format!("re:{pattern}").parse().unwrap();
    language.dfa(&Default::default()).unwrap().clone().into()
}

#[test]
fn neighbouring_classes_are_told_apart() {
    for (pattern, holds, fails) in [
        ("(ab)*", "LTT", "DA"),
        ("a+xb+za+yb+", "LAcom", "LTT"),
        ("(ab+|ac+)*ab+d(b+d|c+d)*", "LJ", "DD1"),
        ("[abc]*aa(c|a|b)*bb[abc]*", "DD1", "LCom"),
        ("[abc]*ac*", "L", "LR"),
        ("c*a[abc]*", "R", "LL"),
        ("[abc]*ac*a[abc]*", "TcoSL", "LDA"),
        ("(aa)*", "LCom", "SF"),
    ] {
        let verdicts = agrees(&re(pattern), 1000).unwrap();
        for expected in [(holds, true), (fails, false)] {
            assert!(
                verdicts.contains(&(expected.0.parse().unwrap(), expected.1)),
                "{pattern}: {expected:?}"
            );
        }
    }
}
