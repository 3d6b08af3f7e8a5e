//! §3.2.1: the labelled ordered tree kernel, and matching verb phrases with prepositional ones.

use itertools::{Itertools, iproduct};

use super::evidence::{learns, same_values, value_of};
use super::ranges::Range;
use super::subject::{Input, at_levels, kernel, tree};
use crate::claims::{Checked, Claim, Run, claim, ensure};
use crate::truth::kernels::Term;

pub(super) const CLAIMS: &[Claim] = &[
    claim("parse-kernel-siblings", "§3.2.1")
        .says("Collins and Duffy's parse-tree kernel is limited to trees in which no siblings share a label. The verdict rests on the usual definition of the cited kernel, not on a reading of the cited paper.")
        .fails(recurrence_fails_on_equal_siblings),
    claim("count-is-kashima", "Definition 3.3")
        .says("Counting the subtrees of Definition 2.4 gives Kashima and Koyanagi's labelled ordered tree kernel. The verdict rests on the usual definition of the cited kernel, not on a reading of the cited paper.")
        .fails(|run| is_kernel(run, "subtree-count", "child-subset-count"))
        .repair("That kernel counts connected subtrees, in which a node may keep any subset of its children: it is child-subset-count.")
        .repaired(|run| is_kernel(run, "child-subset-count", "child-subset-count")),
    claim("vp-pp-k3", "§3.2.1")
        .says("For k = 3, the equation #(VP,V,N) = #(PP,P,N) says that a tree has as many of one phrase as of the other.")
        .fails(|run| equation_matches_phrases(run, 3))
        .repair("The phrases have 2 levels, so k must be 2.")
        .repaired(|run| equation_matches_phrases(run, 2)),
    claim("vp-pp-nonregular", "§3.2.1")
        .says("A planar language that matches each verb phrase with a prepositional phrase is not a regular tree language.")
        .argued("A list of i verb phrases is a context that accepts a list of j prepositional phrases just when i = j. So a tree automaton needs a state for each j. A run tells 20 lists apart.")
        .holds(lists_are_told_apart),
];

/// Whether the features of `definition` give the values of the recurrence for `library`.
pub(super) fn is_kernel(run: &mut Run, definition: &str, library: &str) -> Checked {
    let range = Range::proper_trees(run.pick(4, 4, 5));
    same_values(run, &kernel(definition), &kernel(library), &range)
}

fn recurrence_fails_on_equal_siblings(run: &mut Run) -> Checked {
    let (subject, mut range) = (
        kernel("subtree-count"),
        Range::proper_trees(run.pick(4, 4, 5)),
    );
    let repeats = |node: &&Term| !node.children.iter().map(|child| child.label).all_unique();
    range
        .inputs
        .retain(|x| x.term().subtrees().iter().any(repeats));
    range.name += " in which siblings share a label";
    let exact = same_values(run, &subject, &subject, &range);
    run.negated(exact, || {
        let x = &range.inputs[0];
        let summary = format!(
            "The recurrence pairs children by their place, not their label. It counts the common \
             subtrees exactly on {x}, and on every other tree tried."
        );
        x.shows(summary).command(subject.command(x, x))
    })
}

const PHRASES: [&str; 2] = ["(VP,V,N)", "(PP,P,N)"];

/// A list of verb phrases beside a list of prepositional phrases.
fn sentence(lengths: [usize; 2]) -> Input {
    let list = |(phrase, length)| {
        (0..length).fold(Term::leaf("end"), |rest, _| {
            Term::node("L", [Term::of(phrase), rest])
        })
    };
    Input::Tree(Term::node("S", PHRASES.into_iter().zip(lengths).map(list)))
}

fn is_matched(x: &Input) -> bool {
    PHRASES
        .map(|phrase| x.term().count(&Term::of(phrase)))
        .iter()
        .all_equal()
}

fn equation_matches_phrases(run: &mut Run, k: usize) -> Checked {
    let subject = at_levels("subtree-count", k);
    let sentences = iproduct!(0..=4, 0..=4).map(|(i, j)| sentence([i, j]));
    let cases = PHRASES.map(tree).into_iter().chain(sentences);
    run.exhaustive("trees with up to 4 phrases of each kind", cases, |x| {
        let features = subject.listed(&x)?;
        let [left, right] = PHRASES.map(|phrase| value_of(&features, &tree(phrase)));
        ensure((left == right) == is_matched(&x), || {
            let summary = format!("At {k} levels the equation reads {left} = {right} for {x}, whatever phrases it has.");
            x.shows(summary).command(subject.command(&x, &x))
        })
    })
}

fn lists_are_told_apart(run: &mut Run) -> Checked {
    let (subject, longest) = (at_levels("subtree-count", 2), run.pick(8, 20, 40));
    let range = Range {
        name: format!("pairs of lists of up to {longest} phrases"),
        inputs: iproduct!(1..=longest, 1..=longest)
            .map(|(i, j)| sentence([i, j]))
            .collect(),
    };
    learns(
        run,
        &subject,
        &[sentence([1, 1]), sentence([2, 2])],
        &range,
        is_matched,
    )
}
