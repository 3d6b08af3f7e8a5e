//! §3.1: kernels that ask whether a subtree occurs, and what holds of all unbounded kernels.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use linsep_kernels::{Feature, Pattern};

use super::evidence::{collision, has_members, injective, misjudged, separates};
use super::ranges::{Range, samples};
use super::subject::{Input, Subject, at_levels, kernel, tree};
use crate::claims::{Checked, Claim, Counterexample, Run, claim, ensure, ensure_that};

pub(super) const CLAIMS: &[Claim] = &[
    claim("unbounded-injective", "Definitions 3.1–3.4")
        .says("With no bound on the height, the co-rooted, all-subtree, labelled ordered and elastic embeddings are injective on proper trees.")
        .holds(|run| {
            let range = Range::proper_trees(run.pick(5, 6, 7));
            UNBOUNDED
                .iter()
                .try_for_each(|name| separates(run, &kernel(name), &range))
        }),
    claim("unbounded-finite", "§3.1.3, §3.2.1, §3.2.2")
        .says("The planar languages of those four kernels are exactly the finite sets of proper trees.")
        .holds(all_trees_are_independent),
    claim("bounded-not-injective", "§3.1.3")
        .says("The k-co-rooted and k-subtree embeddings are not injective.")
        .holds(bounded_kernels_collide),
    claim("k-co-rooted-shape", "§3.1.3")
        .says("A k-co-rooted planar language consists of finitely many trees of height k and all trees that have one of them as a co-rooted subtree.")
        .fails(|run| {
            closed_upwards(run, &at_levels("co-rooted", 3), 3, |x, y| {
                y.term().starts_with(x.term())
            })
        })
        .repair("Its members are the trees that equal an example once both are cut to k levels, where all trees of fewer levels count as equal.")
        .repaired(members_share_their_top),
    claim("k-subtree-shape", "§3.1.3")
        .says("A k-subtree planar language can be defined by finitely many finite sets of trees of height k. We read “can be defined by” as “if and only if”: the members are just the trees in which all of one set occur. As a necessary condition alone, the sentence is true.")
        .fails(|run| {
            let subject = at_levels("subtree-set", 2);
            closed_upwards(run, &subject, 2, |x, y| {
                subtrees(&subject, x).is_subset(&subtrees(&subject, y))
            })
        })
        .repair("A member's subtrees of k levels must be exactly one of the sets, and not every family of sets gives a planar language.")
        .repaired(members_have_one_of_finitely_many_sets),
];

const UNBOUNDED: [&str; 4] = ["co-rooted", "subtree-set", "subtree-count", "elastic"];

fn all_trees_are_independent(run: &mut Run) -> Checked {
    let size = run.pick(5, 6, 7);
    let (range, smaller) = (Range::proper_trees(size), Range::proper_trees(size.min(5)));
    UNBOUNDED.map(kernel).iter().try_for_each(|subject| {
        run.exhaustive(format!("{}, under {subject}", range.name), &range.inputs, |x| {
            let is_smaller = |feature: &Feature| matches!(&feature.pattern, Pattern::Tree(part) if part.size() < x.term().size());
            let largest = subject.defined(x).into_keys().filter(|f| !is_smaller(f));
            ensure_that!(largest.eq([x.as_feature()]), "Under {subject}, {x} is not its own one largest feature.")
        })?;
        let rank = subject.learn(&smaller.inputs)?.rank();
        let full = ensure_that!(rank == smaller.inputs.len(), "Under {subject}, the {} have rank {rank}.", smaller.name);
        run.example(format!("the rank of all {}, under {subject}", smaller.name), full)
    })
}

fn bounded_kernels_collide(run: &mut Run) -> Checked {
    iproduct!(["co-rooted", "subtree-set"], 2..=run.pick(3, 4, 5)).try_for_each(|(name, k)| {
        // Trees of fewer levels have no features, and collide for that reason alone.
        let (subject, mut range) = (at_levels(name, k), Range::proper_trees(k + 1));
        range.inputs.retain(|x| x.term().levels() >= k);
        let name = format!(
            "{} with at least {k} levels, under {subject}, until two collide",
            range.name
        );
        let clash = |x: &Input, y: &Input| Err(collision(&subject, x, y).into());
        let distinct = injective(run, name, &range, |x| subject.defined(x), clash);
        run.negated(distinct, || {
            Counterexample::new(format!("No trees collide under {subject}."))
        })
    })
}

/// A language of the printed shape that holds x also holds every y that `extends` x.
fn closed_upwards(
    run: &mut Run,
    subject: &Subject,
    k: usize,
    extends: impl Fn(&Input, &Input) -> bool,
) -> Checked {
    let range = Range::proper_trees(k + 2);
    let examples = range.inputs.iter().filter(|x| x.term().levels() == k);
    let name = format!(
        "languages of one example of {k} levels, on all {}",
        range.name
    );
    run.exhaustive(name, examples, |x| {
        let sample = [x.clone()];
        let larger = range
            .inputs
            .iter()
            .filter(|y| extends(x, y))
            .cloned()
            .collect_vec();
        (larger.iter().zip(subject.members(&sample, &larger)?)).try_for_each(|(y, member)| {
            ensure(member, || {
                let mut rejected = x.added_to(misjudged(subject, &sample, y, false), "example");
                rejected.summary += " A language of the printed shape would hold it.";
                rejected
                    .command(subject.command(x, x))
                    .command(subject.command(y, y))
            })
        })
    })
}

/// Tries `property` on random samples under the kernel `name` at 2, 3 and 4 levels.
fn for_each_k(
    run: &mut Run,
    name: &str,
    property: impl Fn(&Subject, usize, &[Input], &Range) -> Checked,
) -> Checked {
    let range = Range::proper_trees(run.pick(5, 5, 6));
    let cases = format!("samples, each for k = 2, 3 and 4, on all {}", range.name);
    run.random(cases, run.pick(2, 5, 20), samples(), |choice| {
        (2..=4).try_for_each(|k| property(&at_levels(name, k), k, &range.pick(&choice), &range))
    })
}

fn members_share_their_top(run: &mut Run) -> Checked {
    for_each_k(run, "co-rooted", |subject, k, sample, range| {
        let top = |x: &Input| (x.term().levels() >= k).then(|| x.term().cut(k));
        let expected = range
            .inputs
            .iter()
            .map(|x| sample.iter().map(top).contains(&top(x)));
        has_members(subject, sample, range, &expected.collect_vec())
    })
}

fn subtrees(subject: &Subject, x: &Input) -> BTreeSet<Feature> {
    subject.defined(x).into_keys().collect()
}

fn members_have_one_of_finitely_many_sets(run: &mut Run) -> Checked {
    for_each_k(run, "subtree-set", |subject, _, sample, range| {
        // The sets are finitely many because they are drawn from the sample's subtrees.
        let known: BTreeSet<_> = sample.iter().flat_map(|x| subtrees(subject, x)).collect();
        let mut verdicts = BTreeMap::new();
        (range
            .inputs
            .iter()
            .zip(subject.members(sample, &range.inputs)?))
        .try_for_each(|(x, member)| {
            let set = subtrees(subject, x);
            let possible = !member || set.is_subset(&known);
            let consistent = *verdicts.entry(set).or_insert(member) == member;
            ensure(possible && consistent, || {
                misjudged(subject, sample, x, member)
            })
        })
    })?;
    let (subject, forced) = (at_levels("subtree-set", 2), tree("(a,(a,(b,a)))"));
    let sample = ["(a,b)", "(a,(a,b))", "(a,(b,a))"].map(tree);
    let is_new = !sample
        .iter()
        .any(|x| subtrees(&subject, x) == subtrees(&subject, &forced));
    let is_forced = subject.members(&sample, std::slice::from_ref(&forced))? == [true];
    let result = ensure(is_new && is_forced, || {
        misjudged(&subject, &sample, &forced, is_forced)
    });
    run.example("three sets whose hull holds a fourth", result)
}
