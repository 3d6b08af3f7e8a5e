//! Which kernels make the fish-bones a planar language.

use itertools::{Itertools, iproduct};

use super::super::evidence::learns;
use super::super::ranges::Range;
use super::super::subject::{Subject, at_levels};
use super::{counting_kernel, fishbone, is_fishbone, near_misses, nested};
use crate::claims::{Checked, Claim, Counterexample, Run, claim, ensure_that};

pub(in super::super) const CLAIMS: &[Claim] = &[
    claim("fishbone-planar", "§3.2.1")
        .says("The fish-bone trees are planar for the kernel that counts all subtrees up to height k.")
        .holds(three_examples_are_a_basis),
    claim("fishbone-nonregular", "Abstract, §3.2.1")
        .says("Tree planar languages reach beyond the regular tree languages, as the fish-bones show.")
        .argued("A nest of i frames (S,a,·,d) is a context that accepts a nest of j frames (S,b,·,c) just when i = j. So a tree automaton needs a state for each j. A run tells some apart.")
        .holds(nests_are_told_apart),
    claim("fishbone-not-single-k", "§3.2.1")
        .says("The fish-bones seem to need counts of subtrees of several heights, and not to be planar for the k-subtree kernel. We read that as the kernel that counts subtrees, as the section's equations do. §3.1.3 defines a kernel of that name by presence, and for that one the remark stands.")
        .argued("At 3 levels the features of F1, F2 and F3 are pairs of adjacent frames, so a member of their hull is one nest of frames. No inner frame is above an outer one, and the hull's equations make the two kinds equally many. With presence in place of counts no k will do: Fk has the same subtrees of k levels as the tree with one more inner frame, which is no fish-bone. A run confirms the first on near misses, and the second for small k.")
        .fails(no_single_k_will_do),
];

fn learns_from_three(run: &mut Run, subject: &Subject, range: &Range) -> Checked {
    learns(run, subject, &[1, 2, 3].map(fishbone), range, is_fishbone)
}

fn three_examples_are_a_basis(run: &mut Run) -> Checked {
    let subject = counting_kernel();
    learns_from_three(run, &subject, &near_misses(run))?;
    let rank = subject.learn(&(1..=10).map(fishbone).collect_vec())?.rank();
    let is_three = ensure_that!(rank == 3, "F1 to F10 have rank {rank}.");
    run.example("the rank of F1 to F10", is_three)
}

fn nests_are_told_apart(run: &mut Run) -> Checked {
    let deepest = run.pick(6, 12, 30);
    let range = Range {
        name: format!("nests of up to {deepest} frames of each kind"),
        inputs: iproduct!(1..=deepest, 1..=deepest)
            .map(|(i, j)| nested(i, j))
            .collect(),
    };
    learns_from_three(run, &counting_kernel(), &range)
}

fn no_single_k_will_do(run: &mut Run) -> Checked {
    let presence = run.exhaustive(
        "values of k from 2 to 5, each too coarse under subtree-set",
        2..=5,
        |k| {
            let (subject, other) = (at_levels("subtree-set", k), nested(k, k + 1));
            ensure_that!(
                subject.members(&[fishbone(k)], std::slice::from_ref(&other))? == [true],
                "{subject} tells F{k} from {other}."
            )
        },
    );
    let subject = at_levels("subtree-count", 3);
    let planar = presence.and_then(|()| learns_from_three(run, &subject, &near_misses(run)));
    run.negated(planar, || {
        Counterexample::new(
            "Under subtree-count at exactly 3 levels, the language learned from F1, F2 and F3 \
             holds the fish-bones and no other tree tried.",
        )
        .tree("first_example", fishbone(1))
        .tree("second_example", fishbone(2))
        .piped([1, 2, 3].map(fishbone), subject.learning_command())
    })
}
