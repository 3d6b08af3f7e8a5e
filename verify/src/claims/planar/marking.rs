//! §3.3: marking the root and the leaves.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use linsep_kernels::Params;

use super::evidence::{collision, injective, value_of};
use super::ranges::Range;
use super::subject::{Input, Subject, between_levels};
use crate::claims::{Checked, Claim, Run, claim, ensure, ensure_that};
use crate::truth::kernels::{Term, named};

pub(super) const CLAIMS: &[Claim] = &[
    claim("mark-binary", "§3.3")
        .says("Marking can keep a binary tree binary: give the root a left sibling # under a new root #, and each leaf two children #.")
        .holds(marking_keeps_trees_binary),
    claim("mark-leaves", "§3.3")
        .says("With marking, any of the counting kernels can restrict the labels of the leaves.")
        .fails(features_tell_the_leaves)
        .repair("That is so for subtree-count and child-subset-count, where the feature (x,#) counts the leaves labelled x.")
        .repaired(marks_count_leaves),
];

fn marking_keeps_trees_binary(run: &mut Run) -> Checked {
    let arities = |term: &Term| {
        term.subtrees()
            .iter()
            .map(|node| node.children.len())
            .collect_vec()
    };
    let is_binary = |term: &Term| arities(term).iter().all(|&arity| arity <= 2);
    let is_full = |term: &Term| !arities(term).contains(&1);
    let range = Range::proper_trees(run.pick(5, 6, 7));
    let binary = range.inputs.iter().filter(|x| is_binary(x.term()));
    run.exhaustive(format!("binary {}", range.name), binary, |x| {
        let term = x.term();
        let marked = Term::node("#", [Term::leaf("#"), term.with_marks_below(2)]);
        let above_marks = |label| marked.count(&Term::node(label, vec![Term::leaf("#"); 2]));
        let leaves_show = above_marks("a") + above_marks("b") == term.leaves().len();
        let plain_stays_binary = named::tree(term)
            .marked()
            .nodes()
            .all(|node| node.arity() <= 2);
        let stays = is_binary(&marked) && is_full(&marked) == is_full(term);
        ensure_that!(
            stays && leaves_show && plain_stays_binary,
            "{x} is marked as {marked}."
        )
    })
}

fn marked_at_two_levels(name: &str) -> Subject {
    Subject::new(
        name,
        Params {
            mark: true,
            ..between_levels(2, 2)
        },
    )
}

fn features_tell_the_leaves(run: &mut Run) -> Checked {
    let range = Range::proper_trees(4);
    let leaves = |x: &Input| BTreeSet::from_iter(x.term().leaves());
    let kernels = ["subtree-count", "elastic"].map(marked_at_two_levels);
    kernels.iter().try_for_each(|subject| {
        let name = format!("{}, under {subject}", range.name);
        injective(
            run,
            name,
            &range,
            |x| subject.defined(x),
            |x, y| {
                ensure(leaves(x) == leaves(y), || {
                    let mut found = collision(subject, x, y);
                    found.summary += " Their leaves differ, and no equation can tell.";
                    found
                })
            },
        )
    })
}

fn marks_count_leaves(run: &mut Run) -> Checked {
    let range = Range::proper_trees(run.pick(4, 5, 6));
    let kernels = ["subtree-count", "child-subset-count"].map(marked_at_two_levels);
    let name = format!("{}, under both kernels", range.name);
    run.exhaustive(name, iproduct!(&range.inputs, &kernels), |(x, subject)| {
        let features = subject.listed(x)?;
        ["a", "b"].into_iter().try_for_each(|label| {
            let leaves = x
                .term()
                .leaves()
                .into_iter()
                .filter(|&leaf| leaf == label)
                .count();
            let pattern = Input::Tree(Term::node(label, [Term::leaf("#")]));
            ensure_that!(
                value_of(&features, &pattern) == leaves.into(),
                "Under {subject}, {pattern} does not count the leaves of {x}."
            )
        })
    })
}
