//! SL, the strictly local languages: the words w such that ⋊w⋉, with its end markers, has none of
//! finitely many *forbidden factors*. coSL holds their complements, and has the same test with
//! accepting and rejecting states swapped.
//!
//! Write q·w for the state that the word w leads to from q in the minimal automaton, and E = e^ω
//! for the power of a non-empty word e that acts like its own square. The *dead* state, if there is
//! one, is the state from which no word is accepted. The others are *live*.
//!
//! # Theorem
//! Forbidden factors of up to k symbols define a language exactly when its words can be spliced at
//! shared factors of k − 1 letters: if x·w·y and u·w·v are accepted and |w| = k − 1, so is x·w·v.
//!
//! Each short factor of the spliced word is a factor of one of the two, which gives one direction.
//! For the other, splicing builds any word out of accepted words that have its short factors.
//!
//! In the automaton, splicing at w works exactly when w takes no two states to two different live
//! states. If for every length some w does, then a long one passes a pair of states twice.
//!
//! # Pattern
//! > Different live states p and q, and a non-empty word e with p·e = p and q·e = q.
//!
//! Let v be accepted from q but not from p, let y be accepted from p, and let x and u lead from the
//! start to p and to q. Then xEy and uEv are accepted and xEv is not, so no k will do.
//!
//! Such pairs lie on the cycles of the graph on pairs of different states, whose strongly connected
//! components are found in O(n²·m) for n states and m letters. The dead state is never left, so
//! either all pairs of a component have it or none has.
//!
//! If the pairs are too many, the sets of live states that the words of each length lead to may still
//! be few, as they are for a long list of short factors. Once each such set is a single state, splicing
//! works at that length, and the language is a member.
//!
//! # Parameters
//! The minimal forbidden factors, and the length of the longest, markers included.

use linsep_base::catch_limit;

use crate::classes::forbidden::ListKind;
use crate::classes::lists::factor_width::{least_factor_width, width_by_images};
use crate::classes::lists::factors::minimal_forbidden_factors;
use crate::classes::lists::listing::SHARE_OF_BUDGET;
use crate::classes::prelude::*;

/// The three words of the theorem, with E for w.
const SPLICE: &[&str] = &["xEy", "uEv", "xEv"];

// Classes named here: LT (locally testable), SPL (strictly piecewise local).
pub(super) static SL: Definition = Definition {
    name: "SL",
    aliases: &[],
    title: "strictly local",
    meaning: "Some factors of length up to k are forbidden, end markers included.",
    inclusions: &[Within("LT"), Within("SPL")],
    neutral_letters: NeutralLetters::Matter { collapses_to: None },
    test: Test::Laws {
        requires: &[],
        laws: &[&Law::condition(
            SPLICE,
            &[true, true, false],
            "splicing two accepted words at a long shared factor gives a rejected one",
        )],
        find_violation: |analysis, meter| find_violation(analysis, Polarity::Language, meter),
    },
    cost: Cost::Quadratic { rank: 10 },
    parameters: Some(ParameterSearch {
        find: |analysis, parameters, meter| {
            find_parameters(analysis, Polarity::Language, parameters, meter)
        },
        list_kind: Some(ListKind::ForbiddenFactors),
    }),
};

// Classes named here: LT (locally testable), coSPL (co-strictly piecewise local).
pub(super) static CO_SL: Definition = Definition {
    name: "coSL",
    aliases: &[],
    title: "co-strictly local",
    meaning: "One of some factors of length up to k is required, end markers included.",
    inclusions: &[Within("LT"), Within("coSPL")],
    neutral_letters: NeutralLetters::Matter { collapses_to: None },
    test: Test::Laws {
        requires: &[],
        laws: &[&Law::condition(
            SPLICE,
            &[false, false, true],
            "splicing two rejected words at a long shared factor gives an accepted one",
        )],
        find_violation: |analysis, meter| find_violation(analysis, Polarity::Complement, meter),
    },
    cost: Cost::Quadratic { rank: 10 },
    parameters: Some(ParameterSearch {
        find: |analysis, parameters, meter| {
            find_parameters(analysis, Polarity::Complement, parameters, meter)
        },
        list_kind: Some(ListKind::RequiredFactors),
    }),
};

/// Looks for the pattern in the language or its complement. Gives a state, and words for the law's
/// variables, at which the law fails; or `None` for a member.
fn find_violation(analysis: &mut Analysis, polarity: Polarity, meter: &mut Meter) -> TestResult {
    let automaton = analysis.automaton;
    let images = &mut meter.allowing(meter.left() / 4);
    catch_limit(find_pattern(analysis, polarity, meter))?.or_else(|limit| {
        let width = width_by_images(automaton, automaton.dead_state(polarity), images);
        catch_limit(width)?.map(|_| None).map_err(|_| limit)
    })
}

fn find_pattern(analysis: &mut Analysis, polarity: Polarity, meter: &mut Meter) -> TestResult {
    let automaton = analysis.automaton;
    let dead = automaton.dead_state(polarity);
    // Each component is a list of pairs of different states that lie on a common cycle.
    analysis.find_in_pair_components(meter, |component, meter| {
        let [mut p, mut q] = component[0];
        if dead == Some(p) || dead == Some(q) {
            return Ok(None);
        }
        let v = automaton.separating_word([p, q]);
        if automaton.accepts(polarity, automaton.run(p, &v)) {
            std::mem::swap(&mut p, &mut q);
        }
        // The violation is at q, so the prefix u will lead there.
        let violation = Violation::at(q)
            .with('e', automaton.word_fixing_pair([p, q], meter)?)
            .with('x', automaton.path(automaton.start(), p))
            .with('y', automaton.accepted_word(polarity, p))
            .with('v', v);
        Ok(Some(violation))
    })
}

fn find_parameters(
    analysis: &mut Analysis,
    polarity: Polarity,
    parameters: &mut Parameters,
    meter: &mut Meter,
) -> Result<(), Error> {
    let automaton = analysis.automaton;
    let listed = minimal_forbidden_factors(automaton, polarity, &mut meter.share(SHARE_OF_BUDGET));
    match catch_limit(listed)? {
        Ok(list) => {
            parameters.k = Some(list.last().map_or(1, |longest| longest.width().max(1)));
            parameters.forbidden = Some(list);
            Ok(())
        }
        // The list may be exponentially long, but k can be found without it.
        Err(limit) => {
            parameters.k = Some(least_factor_width(automaton, polarity, meter)?);
            Err(limit)
        }
    }
}
