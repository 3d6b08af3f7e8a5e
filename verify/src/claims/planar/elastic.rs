//! §3.2.2: the elastic kernel.

use itertools::Itertools;

use super::counting::is_kernel;
use super::evidence::{misjudged, pair};
use super::ranges::chain;
use super::subject::{Input, Subject, at_levels};
use crate::claims::{Checked, Claim, Run, claim, ensure};
use crate::truth::kernels::Term;

pub(super) const CLAIMS: &[Claim] = &[
    claim("elastic-is-kashima", "§3.2.2")
        .says("Definition 3.4 is Kashima and Koyanagi's elastic kernel, but for label mutations. The verdict rests on the usual definition of the cited kernel, not on a reading of the cited paper.")
        .fails(|run| is_kernel(run, "elastic", "elastic-lca"))
        .repair("That kernel counts only the occurrences that hold the least common ancestor of any two of their nodes: it is elastic-lca.")
        .repaired(|run| is_kernel(run, "elastic-lca", "elastic-lca")),
    claim("k-elastic-collision", "§3.2.2")
        .says("For k = 2 the trees (a,(b,(b,a))) and (b,(a,(a,b))) map to the same point.")
        .holds(|run| {
            let collided = collide(&at_levels("elastic", 2), &chain("abba"), &chain("baab"));
            run.example("the printed pair", collided)
        }),
    claim("k-elastic-nary", "§3.2.2")
        .says("The collision extends to trees that branch, if every path from the root to a leaf reads abba or baab.")
        .fails(branching_trees_collide),
    claim("k-elastic-not-all-finite", "§3.2.2")
        .says("The k-elastic embedding is not injective, so its planar languages do not include all finite ones.")
        .holds(thue_morse_chains_collide),
];

fn collide(subject: &Subject, x: &Input, y: &Input) -> Checked {
    let (of_x, of_y) = (subject.defined(x), subject.defined(y));
    let differs = |feature: &&_| of_x.get(feature) != of_y.get(feature);
    let differences = of_x.keys().chain(of_y.keys()).filter(differs);
    let Some(feature) = differences.min() else {
        return Ok(());
    };
    let [in_x, in_y] = [&of_x, &of_y].map(|point| point.get(feature).cloned().unwrap_or_default());
    let summary = format!(
        "The count of {} is {in_x} in {x}, but {in_y} in {y}.",
        feature.show(|id| id)
    );
    Err(pair(x, y, summary)
        .command(subject.command(x, x))
        .command(subject.command(x, y))
        .into())
}

/// The shape labelled so that each path reads `labels`, if all its paths are that long.
fn by_depth(shape: &Term, labels: &[&'static str]) -> Option<Term> {
    let (&label, below) = labels.split_first()?;
    let children: Option<Vec<_>> = shape.children.iter().map(|c| by_depth(c, below)).collect();
    (shape.is_leaf() == below.is_empty()).then_some(Term::node(label, children?))
}

/// Takes the reading most in the claim's favour: the two trees have the same shape.
fn branching_trees_collide(run: &mut Run) -> Checked {
    let (subject, shapes) = (at_levels("elastic", 2), Term::all(&["a"], 7));
    let paths = [["a", "b", "b", "a"], ["b", "a", "a", "b"]];
    let pairs = shapes.iter().filter_map(|shape| {
        let labelled = paths.iter().filter_map(|labels| by_depth(shape, labels));
        labelled.map(Input::Tree).collect_tuple()
    });
    run.exhaustive(
        "shapes of up to 7 nodes with all leaves on level 4",
        pairs,
        |(x, y)| collide(&subject, &x, &y),
    )
}

/// The first 2ᵏ letters of the Thue–Morse word and of its complement have the same subsequences
/// of k letters, equally often.
fn thue_morse_chains_collide(run: &mut Run) -> Checked {
    let most = run.pick(4, 5, 6);
    run.exhaustive(
        format!("pairs of Thue–Morse chains, for k = 2 to {most}"),
        2..=most,
        |k| {
            let letter = |n: u32, flip: u32| {
                if (n.count_ones() + flip).is_multiple_of(2) {
                    'a'
                } else {
                    'b'
                }
            };
            let [x, y] = [0, 1].map(|flip| {
                [chain(
                    &(0..1 << k).map(|n| letter(n, flip)).collect::<String>(),
                )]
            });
            let subject = at_levels("elastic", k);
            ensure(subject.members(&x, &y)? == [true], || {
                misjudged(&subject, &x, &y[0], false)
            })
        },
    )
}
