//! §3.2.3: the gap-weighted subtree kernel.

use dashu_ratio::RBig;
use itertools::{Itertools, iproduct};
use linsep_kernels::Params;

use super::evidence::{injective, pair, separates, value_of};
use super::ranges::Range;
use super::subject::{Input, Subject, between_levels, fraction, tree, with_lambda};
use crate::claims::{Checked, Claim, Failure, Run, claim, ensure, ensure_that};
use crate::truth::kernels::strings::gap_weighted;
use crate::truth::kernels::trees::Nodes;
use crate::truth::kernels::{Features, Term, power, tally};

pub(super) const CLAIMS: &[Claim] = &[
    claim("gws-definition", "Definition 3.6")
        .says("Summing the gap-weighted value over all pairs of a path of the pattern and a path of an occurrence of its shape gives an injective embedding that takes the order of children into account.")
        .fails(all_pairs_of_paths_are_injective)
        .repair("Match each path of the pattern with its own image alone: an elastic occurrence weighs the sum, over its leaves, of λ to the number of nodes from its top to that leaf. This is gap-weighted-subtree.")
        .repaired(own_paths_keep_the_order),
    claim("gws-injective", "Definition 3.6")
        .says("The gap-weighted subtree embedding, read as in gws-definition and with λ > 0, is injective on proper trees.")
        .holds(|run| {
            separates(run, &halving(), &Range::proper_trees(run.pick(5, 6, 7)))
        }),
    claim("gws-example", "§3.2.3")
        .says("The equation #(a,(_,b,_),_) = 3λ⁴ defines the trees with exactly three such subtrees, no two of which share a path.")
        .fails(three_matches_weigh_as_printed)
        .repair("A match without gaps weighs λ² + 2λ³. With λ as a variable, three times that means exactly three matches, all without gaps, and they may overlap.")
        .repaired(weight_counts_matches),
];

fn halving() -> Subject {
    Subject::new(
        "gap-weighted-subtree",
        with_lambda(Params::default(), &fraction(1, 2)),
    )
}

fn shape(term: &Term) -> Term {
    Term::node("_", term.children.iter().map(shape))
}

/// The labels on each path from the root to a leaf.
fn paths(term: &Term) -> Vec<Vec<&'static str>> {
    let below = if term.is_leaf() {
        vec![vec![]]
    } else {
        term.children.iter().flat_map(paths).collect()
    };
    below
        .iter()
        .map(|path| [&[term.label], &path[..]].concat())
        .collect()
}

/// The features of `patterns` by the formula as printed.
fn all_pairs_of_paths(term: &Term, patterns: &[Input], lambda: &RBig) -> Features<Term> {
    let (nodes, mut amounts) = (Nodes::of(term), Vec::new());
    for (occurrence, pattern) in iproduct!(&nodes.occurrences().collect_vec(), patterns) {
        if shape(&occurrence.pattern()) == shape(pattern.term()) {
            for (own, other) in iproduct!(paths(pattern.term()), occurrence.paths()) {
                let value = gap_weighted(&other, own.len(), lambda).remove(&own);
                amounts.push((pattern.term().clone(), value.unwrap_or_default()));
            }
        }
    }
    tally(amounts)
}

fn all_pairs_of_paths_are_injective(run: &mut Run) -> Checked {
    // A pattern with more nodes than the tree has no occurrence of its shape, so none is missed.
    let range = Range::proper_trees(4);
    let point = |x: &Input| all_pairs_of_paths(x.term(), &range.inputs, &fraction(1, 2));
    injective(
        run,
        format!("{}, for λ = 1/2", range.name),
        &range,
        point,
        |x, y| {
            let summary = format!(
                "{x} and {y} get the same features: a sum over all pairs of paths forgets their order."
            );
            Err(pair(x, y, summary).into())
        },
    )
}

fn own_paths_keep_the_order(run: &mut Run) -> Checked {
    let (subject, range) = (halving(), Range::proper_trees(run.pick(5, 6, 7)));
    run.exhaustive(
        format!("{}, for λ = 1/2", range.name),
        &range.inputs,
        |x| {
            let (features, mirror) = (subject.listed(x)?, x.mirrored());
            ensure_that!(
                features == subject.defined(x),
                "The features of {x} under {subject} are not those of the repair."
            )?;
            ensure(
                (features == subject.listed(&mirror)?) == (*x == mirror),
                || {
                    pair(
                        x,
                        &mirror,
                        format!("{x} has the features of its mirror image."),
                    )
                },
            )
        },
    )
}

/// The trees over a and b that (a,(_,b,_),_) stands for.
fn instances() -> Vec<Input> {
    let wild = || ["a", "b"];
    let instance = |(middle, second, last)| {
        let first = Term::node(middle, [Term::leaf("b"), Term::leaf(second)]);
        Input::Tree(Term::node("a", [first, Term::leaf(last)]))
    };
    iproduct!(wild(), wild(), wild()).map(instance).collect()
}

/// The left side of the equation.
fn weight(x: &Input, lambda: &RBig) -> Result<RBig, Failure> {
    let subject = Subject::new(
        "gap-weighted-subtree",
        with_lambda(between_levels(3, 3), lambda),
    );
    let features = subject.listed(x)?;
    Ok(instances().iter().fold(RBig::ZERO, |sum, pattern| {
        sum + value_of(&features, pattern)
    }))
}

fn three_matches_weigh_as_printed(run: &mut Run) -> Checked {
    // A root labelled c keeps the three matches from combining into more.
    let (x, lambda) = (
        tree("(c,(a,(a,b,a),a),(a,(a,b,a),a),(a,(a,b,a),a))"),
        fraction(1, 2),
    );
    let (found, printed) = (weight(&x, &lambda)?, RBig::from(3) * power(&lambda, 4));
    let equal = ensure(found == printed, || {
        x.shows(format!("This tree has three separate matches, but at λ = 1/2 they weigh {found}, and 3λ⁴ is {printed}."))
    });
    run.example("three matches side by side", equal)
}

fn weight_counts_matches(run: &mut Run) -> Checked {
    // Every coefficient is far below this λ, so equal values mean equal polynomials.
    let (lambda, instances) = (RBig::from(1_000_000), instances());
    let of_three = RBig::from(3) * (power(&lambda, 2) + RBig::from(2) * power(&lambda, 3));
    let mut range = Range::proper_trees(run.pick(5, 6, 7));
    range
        .inputs
        .retain(|x| x.term().label == "a" && x.term().levels() >= 3 && x.term().size() >= 5);
    run.exhaustive(
        format!("{} that could be a match at their root", range.name),
        &range.inputs,
        |x| {
            let nodes = Nodes::of(x.term());
            let matches = nodes.occurrences().filter(|found| {
                found.members.len() == 5 && instances.contains(&Input::Tree(found.pattern()))
            });
            let is_tight = matches.map(|found| found.paths().iter().map(Vec::len).eq([3, 3, 2]));
            let three_tight = is_tight.eq([true; 3]);
            ensure_that!(
                (weight(x, &lambda)? == of_three) == three_tight,
                "The weight of {x} does not tell its matches."
            )
        },
    )?;
    let overlapping = tree("(a,(a,b,a),a,a,a)");
    let solves = ensure_that!(
        weight(&overlapping, &lambda)? == of_three,
        "The three matches in {overlapping} weigh something else."
    );
    run.example("three matches that overlap", solves)
}
