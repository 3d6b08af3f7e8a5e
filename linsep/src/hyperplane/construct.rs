//! Choosing a construction, and checking what it gives.

use linsep_automata::Formula;
use linsep_learner::Hyperplane;
use linsep_learner::hyperplane::{Cases, eta, layered};

use super::{CheckedWeights, Construction, HyperplaneOptions};
use crate::{Context, Error, Language, Result, Setting, message};

/// With more weights than this, the layers give way to a formula's own words, if those need fewer.
const FEW_WEIGHTS: usize = 1_000;
/// The first try of the layers gets one part in so many of the budget.
const FIRST_TRY: u64 = 100;

pub(super) fn weights(
    language: &Language,
    options: &HyperplaneOptions,
    context: &Context,
) -> Result<CheckedWeights> {
    let mut weights = match options.method {
        Some(method) => check(language, build(language, method, context)?, context)?,
        None => choose(language, options.dual, context)?,
    };
    weights.dual = options
        .dual
        .then(|| weights.hyperplane.dual(context))
        .transpose()?;
    Ok(weights)
}

type Built = (Construction, Hyperplane, Option<Formula>);

fn build(language: &Language, method: Construction, context: &Context) -> Result<Built> {
    let cases = || {
        let cases = language
            .as_formula()
            .map(|formula| Cases::of(formula, context));
        cases.transpose()?.flatten().ok_or_else(|| {
            let cause =
                "this construction needs a formula of at most 20 atoms, with no choice of letters";
            Error::new(cause).with_help(message!["leave out ", Setting::Method])
        })
    };
    let (dfa, own) = (language.dfa(context)?, language.as_formula().cloned());
    Ok(match method {
        Construction::Layered => {
            let layers = layered(dfa, context)?;
            (method, layers.hyperplane(), Some(layers.formula()))
        }
        Construction::Eta => (method, eta(dfa, context)?, None),
        Construction::Formula => (method, cases()?.over_subsequences(context)?, own),
        Construction::Products => (method, cases()?.over_products(), own),
    })
}

fn check(
    language: &Language,
    (method, plane, formula): Built,
    context: &Context,
) -> Result<CheckedWeights> {
    Ok(CheckedWeights {
        method,
        formula,
        counterexample: plane.first_error(language.dfa(context)?, context)?,
        dual: None,
        hyperplane: plane.with_spelling(language.spelling()),
    })
}

/// `None` if a limit stopped it, or the construction does not apply.
fn attempt<T>(result: Result<T>, context: &Context) -> Result<Option<T>> {
    context.check().map(|()| result.ok())
}

fn choose(language: &Language, needs_dual: bool, context: &Context) -> Result<CheckedWeights> {
    let checked = |method| check(language, build(language, method, context)?, context);
    if language.as_formula().is_none() {
        return checked(Construction::Layered);
    }
    let size = |built: &Built| built.1.terms().len();
    let share = context.meter("the layers").left() / FIRST_TRY;
    let layers = build(
        language,
        Construction::Layered,
        &context.clone().with_budget(share),
    );
    let mut best = attempt(layers, context)?;
    if best
        .as_ref()
        .is_none_or(|layers| size(layers) > FEW_WEIGHTS)
    {
        let own = attempt(build(language, Construction::Formula, context), context)?;
        best = best.into_iter().chain(own).min_by_key(size);
    }
    let found = match best {
        Some(built) => check(language, built, context),
        None => checked(Construction::Layered),
    };
    match found {
        Err(limit) if limit.is_limit() && !needs_dual => {
            attempt(checked(Construction::Products), context)?.ok_or(limit)
        }
        found => found,
    }
}
