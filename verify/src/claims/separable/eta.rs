//! Theorems 4.3 and 4.4: the η weights, and the layers that replace them.

use std::cell::Cell;

use linsep_automata::{MinimalDfa, enumerate, simon};
use linsep_learner::hyperplane::{census, eta};

use super::cases::{
    command_on, ensure_of, language_of, layered_hyperplane, on_hyperplanes, on_testable_languages,
    same_language, two_letters,
};
use crate::claims::{
    CensusRow, Checked, Claim, Counterexample, Method, Run, claim, ensure_that, limits,
};
use crate::truth::reach::first_difference;
use crate::truth::{monoid, nerode};

pub(super) const CLAIMS: &[Claim] = &[
    claim("pt-iff-separable", "Theorems 4.3, 4.4")
        .says("A language is piecewise testable iff it is linearly separable under shuffle ideals.")
        .holds(|run| {
            layers_separate(run)?;
            separable_is_testable(run)
        }),
    claim("eta-weights", "Eq. (10)–(12)")
        .says("The weight η(|s|) on each path s of the minimal automaton, positive if s is in the language and else negative, separates a piecewise testable language.")
        .fails(|run| {
            // These first, so that the failure cannot be put down to how a dead state is treated.
            let small = (1..=3)
                .flat_map(|states| enumerate::piecewise_testable(&two_letters(), states));
            let range =
                "piecewise testable languages over 2 letters with up to 3 states, none dead";
            run.exhaustive(range, small.filter(|dfa| !has_dead_state(dfa)), |dfa| {
                eta_separates(&dfa)
            })?;
            on_testable_languages(run, eta_separates)
        })
        .repair("Use layers. With ↑ for closure under adding letters, let U₁ = ↑L, U₂ = ↑(U₁ ∖ L), U₃ = ↑(U₂ ∩ L) and so on. The minimal words of odd layers get positive weights and those of even layers negative ones, each outweighing all earlier layers.")
        .repaired(|run| {
            take_census(run)?;
            layers_separate(run)
        }),
];

fn has_dead_state(dfa: &MinimalDfa) -> bool {
    dfa.states()
        .any(|state| !dfa.is_accepting(state) && dfa.exits(state).next().is_none())
}

fn layers_separate(run: &mut Run) -> Checked {
    // The product of more shuffle ideals can be huge, and `to_dfa` is checked against it too.
    const MOST_IDEALS: usize = 20;
    let by_library = Cell::new(0);
    on_testable_languages(run, |dfa| {
        let plane = layered_hyperplane(dfa)?;
        let language = if plane.terms().len() <= MOST_IDEALS {
            language_of(&plane)
        } else {
            by_library.set(by_library.get() + 1);
            plane.to_dfa(limits())?.into()
        };
        same_language(&language, dfa, || "The layered hyperplane".into())
    })?;
    run.note(format!(
        "The language of a layered hyperplane is found from the product of its shuffle ideals or, past {MOST_IDEALS} terms, by the library's own conversion. Cases left to the library: {}.",
        by_library.get()
    ));
    Ok(())
}

fn separable_is_testable(run: &mut Run) -> Checked {
    // The monoid of a larger automaton is out of reach.
    const MOST_STATES: usize = 12;
    let by_library = Cell::new(0);
    on_hyperplanes(run, |plane| {
        let dfa = plane.to_dfa(limits())?;
        same_language(&dfa, &language_of(plane), || {
            "The hyperplane's automaton".into()
        })?;
        let is_testable = if dfa.state_count() <= MOST_STATES {
            monoid::is_j_trivial(&dfa)
        } else {
            by_library.set(by_library.get() + 1);
            simon::is_piecewise_testable(&dfa)
        };
        ensure_of(
            &dfa,
            is_testable,
            "This separable language is not piecewise testable.",
        )
    })?;
    run.note(format!(
        "A separable language is judged by its syntactic monoid or, past {MOST_STATES} states, by the library's own test. Cases left to the library: {}.",
        by_library.get()
    ));
    Ok(())
}

fn eta_separates(dfa: &MinimalDfa) -> Checked {
    let plane = eta(dfa, limits())?;
    let Some(word) = first_difference(&nerode::minimize(&language_of(&plane)), dfa) else {
        return Ok(());
    };
    let letters = dfa.alphabet();
    let weights: Vec<_> = plane
        .terms()
        .iter()
        .map(|(path, weight)| format!("{} {weight}", letters.show(path)))
        .collect();
    let side = if dfa.accepts(&word) { "in" } else { "not in" };
    let summary = format!(
        "For a language with {} states the weights are {}. So {}, which is {side} the language, scores {}.",
        dfa.state_count(),
        weights.join(", "),
        letters.show(&word),
        plane.score(&word),
    );
    let example = Counterexample::new(summary)
        .dfa("dfa", dfa)
        .word("word", letters, &word)
        .value("score", plane.score(&word));
    Err(example
        .command(command_on("hyperplane", dfa, &["--method", "eta"])?)
        .into())
}

fn take_census(run: &mut Run) -> Checked {
    let most_states = run.pick([3, 4, 2, 2], [5, 5, 3, 3], [5, 6, 4, 3]);
    for (letters, most) in (1..).zip(most_states) {
        let (mut languages, mut wrong) = (0, 0);
        for states in 1..=most {
            let counts = census(letters, states, &run.context)?;
            languages += counts.languages;
            wrong += counts.layered_wrong;
            run.census.push(CensusRow {
                letters,
                states,
                counts,
            });
        }
        let range = format!(
            "piecewise testable languages over an alphabet of {letters} with up to {most} states, in the library's own census"
        );
        let result = ensure_that!(wrong == 0, "{wrong} layered hyperplanes are wrong.");
        run.record(Method::Exhaustive, range, languages, result)?;
    }
    Ok(())
}
