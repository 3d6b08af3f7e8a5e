//! §1: what planar languages are, and that they can be learned.

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_kernels::Features;
use linsep_learner::planar::Equations;

use super::evidence::{has_members, learns, listed, misjudged, same_values};
use super::ranges::{Range, for_random_samples, samples};
use super::subject::{Input, Subject, at_levels, fraction, kernel, of_length, with_lambda, word};
use crate::claims::{Checked, Claim, Run, claim, ensure, ensure_that, limits};
use crate::truth::kernels::{Term, is_positive_semidefinite};

pub(super) const CLAIMS: &[Claim] = &[
    claim("linear-equalities", "§1")
        .says("The planar languages are the languages defined by linear equalities over features.")
        .argued("Definition 2.1 demands a finite rank. Under subtree-count at 2 levels, a root with n children has a feature that no root with fewer has, so all trees together, the solutions of no equation at all, have infinite rank. A run follows the rank for a while.")
        .fails(all_trees_have_finite_rank)
        .repair("That is so for kernels with finitely many features.")
        .repaired(equalities_are_hulls),
    claim("kernel-sums", "§1")
        .says("Kernels can be combined: a sum of kernels is the kernel of their features side by side.")
        .holds(sums_are_kernels),
    claim("planar-mcs", "§1")
        .says("Simple string kernels give mildly context-sensitive languages: MIX, centre embedding (aⁿbⁿ) and crossing dependencies (aⁿbᵐcⁿdᵐ) are planar.")
        .holds(learns_classic_languages),
    claim("learnable", "§1")
        .says("Planar languages are identified from positive examples by a learner that is strongly monotone, is set-driven, and needs no more examples than the rank.")
        .holds(learner_is_well_behaved),
];

fn all_trees_have_finite_rank(run: &mut Run) -> Checked {
    let subject = at_levels("subtree-count", 2);
    let fan = |n| Input::Tree(Term::node("a", vec![Term::leaf("a"); n]));
    let fans = (1..=10).map(fan).collect_vec();
    let keeps_growing = run.exhaustive("roots with up to 10 children", 1..=fans.len(), |n| {
        let rank = subject.learn(&fans[..n])?.rank();
        ensure_that!(rank == n, "The rank stops at {rank}.")
    });
    run.negated(keeps_growing, || {
        fans[2]
            .shows(
                "Every tree solves the empty system, but no finite sample spans them: under \
             subtree-count at 2 levels, each of (a,a), (a,a,a), (a,a,a,a), … raises the rank.",
            )
            .piped(&fans[..3], subject.learning_command())
    })
}

fn equalities_are_hulls(run: &mut Run) -> Checked {
    let (subject, range) = (
        Subject::new("parikh+spectrum", of_length(2)),
        Range::words("ab", 6),
    );
    let points = range
        .inputs
        .iter()
        .map(|x| subject.defined(x))
        .collect_vec();
    let features = points
        .iter()
        .flat_map(Features::keys)
        .unique()
        .collect_vec();
    let equation = proptest::collection::vec(-1..=1, features.len());
    let systems = (proptest::collection::vec(equation, 0..=3), 0..points.len());
    let name = format!(
        "systems of up to 3 equalities under {subject}, on all {}",
        range.name
    );
    run.random(name, run.pick(10, 40, 400), systems, |(system, through)| {
        let sides = |point: &Features| {
            let side = |row: &Vec<i32>| {
                let terms = row.iter().zip(&features);
                sum(terms.filter_map(|(&c, f)| Some(point.get(f)? * RBig::from(c))))
            };
            system.iter().map(side).collect_vec()
        };
        let constants = sides(&points[through]);
        let solves = points.iter().map(|x| sides(x) == constants).collect_vec();
        let basis = subject
            .learn(&range.those(&solves))?
            .basis()
            .cloned()
            .collect_vec();
        ensure_that!(
            basis.len() <= features.len() + 1,
            "The basis {} outnumbers the features.",
            listed(&basis)
        )?;
        has_members(&subject, &basis, &range, &solves)
    })?;
    for_random_samples(run, samples(), |subject, range, choice| {
        let sample = range.pick(choice);
        let system = subject.learn(&sample)?.equations(limits())?;
        let solves = range
            .inputs
            .iter()
            .map(|x| meets(&system, &subject.defined(x)));
        has_members(subject, &sample, range, &solves.collect_vec())
    })
}

fn sum(terms: impl Iterator<Item = RBig>) -> RBig {
    terms.fold(RBig::ZERO, |sum, term| sum + term)
}

fn meets(system: &Equations, point: &Features) -> bool {
    point
        .keys()
        .all(|feature| system.features.contains(feature))
        && system.equations.iter().all(|equation| {
            let terms = equation.terms.iter();
            sum(terms.filter_map(|(f, c)| Some(point.get(f)? * c))) == equation.constant
        })
}

fn sums_are_kernels(run: &mut Run) -> Checked {
    let size = run.pick(3, 3, 4);
    let on_words = with_lambda(of_length(2), &fraction(1, 2));
    let sums = [
        (
            Subject::new("parikh+gap-weighted+subsequence", on_words),
            Range::words("ab", size + 1),
        ),
        (
            kernel("bag-of-labels+subtree-count+elastic"),
            Range::proper_trees(size),
        ),
    ];
    sums.iter().try_for_each(|(subject, range)| {
        same_values(run, subject, subject, range)?;
        let row = |x| {
            range
                .inputs
                .iter()
                .map(|y| subject.computed(x, y))
                .collect()
        };
        let gram = range.inputs.iter().map(row).collect::<Result<_, _>>()?;
        let semidefinite = ensure_that!(
            is_positive_semidefinite(gram),
            "{subject} is not positive semi-definite."
        );
        run.example(
            format!("the Gram matrix of all {}", range.name),
            semidefinite,
        )
    })
}

fn learns_classic_languages(run: &mut Run) -> Checked {
    let equally_many = |x: &Input, letters: &str| {
        letters
            .chars()
            .map(|letter| x.text().matches(letter).count())
            .all_equal()
    };
    let is_sorted = |x: &Input| x.text().chars().is_sorted();
    let range = Range::words("abc", run.pick(6, 6, 9));
    let sample = ["cab", "bacbca"].map(word);
    learns(run, &kernel("parikh"), &sample, &range, |x| {
        equally_many(x, "abc")
    })?;

    let pairs = Subject::new("parikh+gap-weighted", of_length(2));
    let range = Range::words("ab", run.pick(8, 10, 12));
    let sample = ["ab", "aabb", "aaabbb"].map(word);
    learns(run, &pairs, &sample, &range, |x| {
        is_sorted(x) && equally_many(x, "ab")
    })?;

    let range = Range::words("abcd", run.pick(4, 6, 8));
    let sample = [
        "abcd", "aabccd", "abbcdd", "aabbccdd", "aaabcccd", "abbbcddd",
    ]
    .map(word);
    learns(run, &pairs, &sample, &range, |x| {
        is_sorted(x) && equally_many(x, "ac") && equally_many(x, "bd")
    })
}

fn learner_is_well_behaved(run: &mut Run) -> Checked {
    for_random_samples(run, samples(), |subject, range, choice| {
        let sample = range.pick(choice);
        let members = subject.members(&sample, &range.inputs)?;
        let earlier = subject.members(&sample[..sample.len() - 1], &range.inputs)?;
        for (input, &is_member, was_member) in itertools::izip!(&range.inputs, &members, earlier) {
            let must_stay = was_member || sample.contains(input);
            ensure(is_member || !must_stay, || {
                misjudged(subject, &sample, input, false)
            })?;
        }
        let reordered = sample.iter().rev().chain(&sample).cloned().collect_vec();
        has_members(subject, &reordered, range, &members)?;
        // However many members follow, the guess stays, and its basis alone gives it again.
        let basis = subject
            .learn(&range.those(&members))?
            .basis()
            .cloned()
            .collect_vec();
        has_members(subject, &basis, range, &members)
    })
}
