//! What a model does with a hyperplane, be it a rule of named classes or a language.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use dashu_int::ops::Abs;
use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_base::catch_limit;
use linsep_learner::Hyperplane;

use super::body::ToExplain;
use super::letters::{ModelLetters, words_of};
use crate::{Context, Items, Letter, MetTerm, Predictions, Result, ScoreParts, Term};

/// Fewer terms than this are matched about as quickly as an automaton runs.
const FEW_TERMS: usize = 16;
/// Adding a term to an automaton takes about as long for each transition as matching that term in
/// this many words.
const WORDS_PER_TRANSITION: usize = 4;
/// An automaton is not tried with fewer states than this.
const LEAST_STATES: usize = 32;

/// The verdicts without the scores. If the words are many and the hyperplane has a small automaton,
/// they go through that, in a time that does not depend on the number of terms.
pub fn verdicts(
    plane: &Hyperplane,
    letters: &ModelLetters,
    items: &Items,
    context: &Context,
) -> Result<Predictions> {
    let size = plane.alphabet().len();
    let states = words_of(items)?.len() / WORDS_PER_TRANSITION / size.max(1);
    let mut dfa = None;
    if plane.terms().len() >= FEW_TERMS && states >= LEAST_STATES {
        let limited = (context.quiet()).with_max_states(states.min(context.max_states()));
        dfa = catch_limit(plane.to_dfa(&limited))?.ok();
    }
    let accepts = |word: &[Letter]| match &dfa {
        Some(dfa) if word.iter().all(|letter| letter.index() < size) => Ok(dfa.accepts(word)),
        _ => Ok(plane.accepts(word)),
    };
    let verdicts = letters.map_words(items, context, accepts)?;
    Ok(Predictions::of_verdicts(verdicts))
}

/// The terms that each word has, in the hyperplane that its function names.
pub fn explain(
    planes: &[Hyperplane],
    letters: &ModelLetters,
    wanted: ToExplain,
    context: &Context,
) -> Result<Vec<ScoreParts>> {
    let bytes = AtomicUsize::new(0);
    let positions = wanted.positions();
    letters.map_some_words(wanted.items, positions, context, |position, word| {
        let terms = met_terms(&planes[wanted.functions[position - wanted.first]], word);
        let size = |term: &MetTerm| {
            size_of::<MetTerm>() + term.feature.len() + size_of_val(&term.places[..])
        };
        let more: usize = terms.iter().map(size).sum();
        let so_far = bytes.fetch_add(more, Ordering::Relaxed);
        context.reserve(so_far + more, "explaining")?;
        Ok(ScoreParts::Terms { terms })
    })
}

fn met_terms(plane: &Hyperplane, word: &[Letter]) -> Vec<MetTerm> {
    let met = |(term, weight): &(Term, RBig)| {
        let places = term.features().iter().filter_map(|one| one.places_in(word));
        MetTerm {
            feature: term.show(plane.alphabet(), plane.spelling()),
            weight: weight.clone(),
            places: places.flatten().sorted().dedup().collect(),
        }
    };
    let mut terms = plane.terms_in(word).map(met).collect_vec();
    if plane.rejects_other_letters()
        && let Some(place) = word
            .iter()
            .position(|a| a.index() >= plane.alphabet().len())
    {
        let weight = (terms.iter()).fold(plane.score(word), |rest, term| rest - &term.weight);
        terms.push(MetTerm {
            feature: "a letter outside the alphabet".into(),
            weight,
            places: vec![place],
        });
    }
    terms.sort_by_cached_key(|term| Reverse(term.weight.clone().abs()));
    terms
}
