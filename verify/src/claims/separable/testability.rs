//! §4.1 and Theorem 4.2: shuffle ideals, and Simon's test.

use itertools::Itertools;
use linsep_automata::{Alphabet, Dfa, Letter, is_subsequence, simon};

use super::cases::{ensure_of, on_word_pairs, same_language, show, two_letters};
use crate::claims::{Checked, Claim, Run, claim, ensure_that, limits};
use crate::truth::congruence::subsequences;
use crate::truth::cover::Cover;
use crate::truth::reach::{Reach, features, words_up_to};
use crate::truth::{generate, monoid, nerode};

pub(super) const CLAIMS: &[Claim] = &[
    claim("simon-efficient", "§4.1")
        .says("Whether a regular language is piecewise testable can be decided efficiently. The report says “in some representation”, which we read as a deterministic automaton, as in Theorem 4.2.")
        .argued("Minimising takes polynomial time, and of the sub-alphabets in Theorem 4.2 only the pairs of letters need be tried. A run compares that test with the syntactic monoid. As a remark, the representation matters: for nondeterministic automata the problem is coNP-hard, so not polynomial unless P = NP. Given a formula in disjunctive normal form on n variables, take the words that are shorter than n, or have even length, or whose first n letters satisfy one of its terms. That language has a small nondeterministic automaton. It is A* if the formula is a tautology, and otherwise has a residual that counts modulo 2, so it is not piecewise testable. A run confirms the reduction on small formulas.")
        .holds(|run| {
            on_automata(run, |dfa| {
                agrees_with_monoid(dfa, simon::is_piecewise_testable(&dfa.minimize()))
            })?;
            tautology_reduces_to_testability(run)
        }),
    claim("shuffle-cover", "§4.1, §6")
        .says("The shuffle ideals are a regular locally finite cover, and an intersection of them is a finite union of them.")
        .holds(shuffle_cover),
    claim("simon", "Theorem 4.2")
        .says("A regular language is piecewise testable iff its minimal complete automaton has no cycle but self-loops and, under every sub-alphabet, each connected component has one maximal state.")
        .holds(|run| {
            on_automata(run, |dfa| {
                agrees_with_monoid(
                    dfa,
                    simon::is_piecewise_testable_as_printed(&dfa.minimize(), limits())?,
                )
            })
        }),
];

fn agrees_with_monoid(dfa: &Dfa, verdict: bool) -> Checked {
    ensure_of(
        dfa,
        verdict == monoid::is_j_trivial(dfa),
        "The test disagrees with the J-triviality of the syntactic monoid.",
    )
}

fn on_automata(run: &mut Run, property: impl Fn(&Dfa) -> Checked) -> Checked {
    for (letters, most) in run.pick(
        [(1, 4), (2, 3), (3, 2)],
        [(1, 5), (2, 3), (3, 2)],
        [(1, 7), (2, 4), (3, 3)],
    ) {
        let range =
            format!("regular languages over an alphabet of {letters} with up to {most} states");
        run.exhaustive(
            range,
            (1..=most).flat_map(|states| nerode::all_languages(letters, states)),
            |dfa| property(&dfa),
        )?;
    }
    let count = run.pick(30, 1500, 20_000);
    let property = |dfa: Dfa| property(&dfa);
    run.random(
        "automata over 3 letters with up to 4 states",
        count,
        generate::any_dfa(3, 4),
        property,
    )?;
    run.random(
        "acyclic automata over 3 letters with up to 8 states",
        count,
        generate::acyclic_dfa(3, 8),
        property,
    )?;
    let range =
        "automata over 3 letters that are one edge off a Boolean function of 2 shuffle ideals";
    run.random(range, count, generate::one_edge_off_dfa(3, 2, 2), property)
}

fn tautology_reduces_to_testability(run: &mut Run) -> Checked {
    let (variables, most_terms) = (run.pick(2, 2, 3), run.pick(2, 4, 3));
    let literals = [None, Some(Letter(0)), Some(Letter(1))];
    let terms = std::iter::repeat_n(literals.into_iter(), variables).multi_cartesian_product();
    let formulas = (1..=most_terms)
        .flat_map(|size| terms.clone().combinations(size))
        .collect_vec();
    let letters = two_letters();
    let satisfies = |formula: &[Vec<Option<Letter>>], word: &[Letter]| {
        formula.iter().any(|term| {
            term.iter()
                .zip(word)
                .all(|(wanted, own)| wanted.is_none_or(|wanted| wanted == *own))
        })
    };
    let language = |formula: &[Vec<Option<Letter>>]| {
        let next = |(head, odd): &(Vec<_>, bool), letter| {
            (
                head.iter()
                    .copied()
                    .chain([letter])
                    .take(variables)
                    .collect(),
                !odd,
            )
        };
        let heads = Reach::new(&letters, (Vec::new(), false), next);
        heads
            .dfa(|(head, odd)| head.len() < variables || !odd || satisfies(formula, head))
            .minimize()
    };
    let range =
        format!("formulas of up to {most_terms} terms on {variables} variables, for the remark");
    run.exhaustive(range, &formulas, |formula| {
        let mut assignments = words_up_to(&letters, variables)
            .into_iter()
            .filter(|word| word.len() == variables);
        let (is_tautology, dfa) = (
            assignments.all(|word| satisfies(formula, &word)),
            language(formula),
        );
        ensure_of(
            &dfa,
            is_tautology == simon::is_piecewise_testable(&dfa),
            "The reduction fails on the formula of this language.",
        )
    })
}

fn shuffle_cover(run: &mut Run) -> Checked {
    let letters = Alphabet::latin(3);
    let ideal = |word: &[Letter]| Dfa::shuffle_ideal(&letters, word);
    on_word_pairs(run, 3, |u, v| {
        let members = Cover::ShuffleIdeals.members_containing(u).count();
        let is_cover = ideal(u).accepts(v) == is_subsequence(u, v)
            && members == subsequences(u, u.len()).len();
        ensure_that!(
            is_cover,
            "The ideal of {} is wrong on {}.",
            show(u),
            show(v)
        )?;
        let both = ideal(u).product(&ideal(v), |x, y| x && y, limits())?;
        let Some(members) = Cover::ShuffleIdeals.union_for(&both, 200) else {
            return ensure_of(
                &both,
                false,
                "This intersection is no small union of shuffle ideals.",
            );
        };
        let ideals = members
            .iter()
            .map(|member| ideal(&member.letters().collect_vec()))
            .collect_vec();
        same_language(
            &features(&letters, &ideals).dfa(|is| is.contains(&true)),
            &both,
            || "The union".into(),
        )
    })
}
