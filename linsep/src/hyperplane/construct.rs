//! Choosing a construction, and checking what it gives.

use linsep_base::catch_limit;
use linsep_learner::hyperplane::{eta, layered, list_of_formula, products};

use super::options::{Construction, HyperplaneOptions};
use super::unchecked::{UncheckedWeights, with_share};
use super::weights::CheckedWeights;
use crate::{Context, Error, Language, Result, Setting, message};

/// With more weights than this, the layers give way to a decision list.
const FEW_WEIGHTS: usize = 1_000;
/// The list gets one part in so many of the budget, which lists about 250,000 weights.
const SHARE_OF_LIST: u64 = 2;
/// Beside a long list from a formula's atoms, the search on its automaton gets one part in so many.
const SHARE_BESIDE_LIST: u64 = 20;

pub(super) fn weights(
    language: &Language,
    options: &HyperplaneOptions,
    context: &Context,
) -> Result<CheckedWeights> {
    let mut weights = match options.method {
        Some(method) => check(build(language, method, context)?, language, context)?,
        None => choose(language, options.dual, context)?,
    };
    if options.dual {
        weights.dual = Some(weights.hyperplane.dual(context)?);
    }
    Ok(weights)
}

/// The default: weights on subsequences, or, for a formula whose weights pass a limit, products.
fn choose(language: &Language, needs_dual: bool, context: &Context) -> Result<CheckedWeights> {
    let best = over_subsequences(language, context);
    match catch_limit(best.and_then(|best| check(best, language, context)))? {
        Err(limit) if !needs_dual => {
            let products = over_products(language, context).and_then(|built| {
                built
                    .map(|built| check(built, language, context))
                    .transpose()
            });
            catch_limit(products)?.ok().flatten().ok_or(limit)
        }
        weights_or_limit => weights_or_limit,
    }
}

/// The layers if they are few, and otherwise the shorter of them and a decision list. If the list
/// passes a limit, the layers get the whole budget.
fn over_subsequences(language: &Language, context: &Context) -> Result<UncheckedWeights> {
    let dfa = language.dfa(context)?;
    let outside = &dfa.complement();
    if let Some(layers) = UncheckedWeights::quick_layers(dfa, outside, FEW_WEIGHTS, context)? {
        return Ok(layers);
    }
    match catch_limit(list(language, &with_share(context, SHARE_OF_LIST)))? {
        Ok(list) if list.count() <= FEW_WEIGHTS => Ok(list),
        Ok(list) => list.or_layers(dfa, outside, context),
        Err(_) => layered(dfa, context).map(UncheckedWeights::of_layers),
    }
}

/// A decision list from a formula's atoms, which is the quicker way, or else from the automaton. If
/// the first is long, the second is tried too.
fn list(language: &Language, context: &Context) -> Result<UncheckedWeights> {
    let dfa = language.dfa(context)?;
    let of_automaton = |context| UncheckedWeights::list(dfa, &dfa.complement(), context);
    let of_atoms = (language.as_formula()).map_or(Ok(None), |one| list_of_formula(one, context));
    let Ok(Some(of_atoms)) = catch_limit(of_atoms)? else {
        return of_automaton(context);
    };
    let share = &with_share(context, SHARE_BESIDE_LIST);
    if of_atoms.cases.len() > FEW_WEIGHTS
        && let Ok(other) = catch_limit(of_automaton(share))?
        && other.count() < of_atoms.cases.len()
    {
        return Ok(other);
    }
    Ok(UncheckedWeights::of_list(of_atoms))
}

fn build(language: &Language, method: Construction, context: &Context) -> Result<UncheckedWeights> {
    let dfa = language.dfa(context)?;
    match method {
        Construction::Layered => layered(dfa, context).map(UncheckedWeights::of_layers),
        Construction::List => list(language, context),
        Construction::Eta => Ok(UncheckedWeights {
            method,
            plane: eta(dfa, context)?,
            formula: None,
        }),
        Construction::Products => over_products(language, context)?.ok_or_else(|| {
            Error::new(
                "this construction needs a formula of at most 20 atoms, with no choice of letters",
            )
            .with_help(message!["leave out ", Setting::Method])
        }),
    }
}

/// `None` unless the language is a formula with a truth table.
fn over_products(language: &Language, context: &Context) -> Result<Option<UncheckedWeights>> {
    let Some(formula) = language.as_formula() else {
        return Ok(None);
    };
    Ok(products(formula, context)?.map(|plane| UncheckedWeights {
        method: Construction::Products,
        plane,
        formula: Some(formula.clone()),
    }))
}

fn check(
    built: UncheckedWeights,
    language: &Language,
    context: &Context,
) -> Result<CheckedWeights> {
    let dfa = language.dfa(context)?;
    let counterexample = match built.method {
        // This tries short words first, which pays only for weights that are likely to be wrong.
        Construction::Eta => built.plane.first_error(dfa, context)?,
        _ => built.plane.to_dfa(context)?.distinguishing_word(dfa),
    };
    Ok(CheckedWeights {
        method: built.method,
        formula: built.formula,
        counterexample,
        dual: None,
        hyperplane: built.plane.with_spelling(language.spelling()),
    })
}
