//! Learning a planar language, and the summary.

use std::borrow::Borrow;

use itertools::Itertools;
use linsep_base::catch_limit;
use linsep_learner::planar::{Equation, Equations, PlanarLanguage};
use serde_json::json;

use super::examples::Examples;
use super::held_out::HeldOut;
use super::options::PlanarOptions;
use super::summary::{Found, Learned, PlanarEquation};
use crate::model::{Item, ModelLetters, PlanarBody};
use crate::{Context, Domain, Error, Explain, Letter, Model, Result, Setting, Tree, message, show};

/// The equations get the budget divided by this. They are for reading, and the model does not need
/// them.
const EQUATIONS_DIVISOR: u64 = 100;
const BASIS_SHOWN: usize = 10;
const EQUATIONS_SHOWN: usize = 40;
/// A sample of fewer distinct examples may be just a basis that was chosen with care, so its rank
/// says nothing of how the model generalises.
const FEW_EXAMPLES: usize = 10;

pub fn learn(options: &PlanarOptions, examples: &Examples, context: &Context) -> Result<Learned> {
    let letters = examples.kernel_letters();
    let (items, alphabet) = (examples.dataset.items(), &letters.alphabet);
    match examples.dataset.domain() {
        Domain::Words => <[u32]>::with_items(items, alphabet, |items, _| {
            learn_from(items, &letters, options, examples, context)
        }),
        Domain::Trees => Tree::with_items(items, alphabet, |items, _| {
            learn_from(items, &letters, options, examples, context)
        }),
    }
}

/// With such a share, "no outlier" would be said without a look.
fn refuse_share_below_one(share: f64, examples: usize) -> Result<()> {
    if examples > 1 && share > 0.0 && share < 1.0 / examples as f64 {
        let cause = format!(" {share} is less than one of the {examples} examples");
        let least = (100.0 / examples as f64).ceil() / 100.0;
        let error = Error::new(message![Setting::Outliers, cause]);
        return Err(error.with_help(format!("give a larger share, such as {least}")));
    }
    Ok(())
}

/// `items` are those of the whole data set.
fn learn_from<I: Item + ?Sized>(
    items: &[&I],
    letters: &ModelLetters,
    options: &PlanarOptions,
    examples: &Examples,
    context: &Context,
) -> Result<Learned> {
    let alphabet = &letters.alphabet;
    let spec = examples.fitted_kernel(&options.kernel)?;
    let items_at = |positions: &[usize]| positions.iter().map(|&at| items[at]).collect_vec();
    let fit = |positions: &[usize]| {
        let sample = items_at(positions)
            .into_iter()
            .map(I::to_owned)
            .collect_vec();
        let kernel = I::kernel(&spec, alphabet.names())?;
        PlanarLanguage::fit_without_outliers(kernel, &sample, options.outliers, context)
    };

    let [positive, negative] = examples.positive_and_negative()?;
    refuse_share_below_one(options.outliers, positive.len())?;
    let (hull, outliers) = fit(&positive)?;
    let outliers = outliers.into_iter().map(|at| positive[at]).collect_vec();
    let members = hull.members(&items_at(&negative), context)?;
    let accepted = members.into_iter().filter(|&is_member| is_member).count();
    let test = HeldOut::draw(examples).test_from_positives(examples, |kept, held| {
        PlanarBody::<I>::ranked(&fit(kept)?.0, &items_at(held), context)
    })?;
    let steps = context.budget().unwrap_or(Context::NUMERIC_STEPS) / EQUATIONS_DIVISOR;
    let system = catch_limit(hull.equations(&context.clone().with_budget(steps)))?.ok();
    let system = system.map(|system| written(&system, letters));

    let rank = hull.rank();
    let basis = || hull.basis().map(Borrow::<I>::borrow);
    let shown_basis = basis().take(BASIS_SHOWN).map(|item| item.show(alphabet));
    let shown_basis = shown_basis.collect_vec();
    let (features, equations) = system.clone().unzip();
    let found = Found::Planar {
        kernel: spec.clone(),
        rank,
        basis: basis().map(|item| item.json(alphabet)).collect(),
        features,
        equations,
        outlier_lines: examples.lines(&outliers),
    };
    let from = show::count(positive.len(), "example");
    let headline = format!("a planar language of rank {rank}, from {from}");
    let model = Model::new(
        letters.clone(),
        None,
        PlanarBody::<I>::new(spec.clone(), hull),
    );
    let errors = accepted + outliers.len();
    let mut learned = Learned::new(examples, model, found, errors, headline, test);
    learned.say(message![Setting::Kernel, " ", spec.explain()]);
    if options.outliers > 0.0 {
        learned.say(outliers_line(&outliers, examples));
    }
    let kept = positive
        .iter()
        .filter(|at| outliers.binary_search(at).is_err());
    // Counting can stop once the examples are too many for the rank to be near their number.
    let distinct = kept.map(|&at| items[at]).unique().take(2 * rank).count();
    if distinct >= FEW_EXAMPLES && 10 * rank >= 9 * distinct {
        learned.say(format!(
            "The rank is nearly the number of distinct examples, {}, so the model will accept little else.",
            show::grouped(distinct as u64)
        ));
        learned.say("Give more examples, or a coarser kernel.");
    }
    learned.say("Basis:");
    say_first(&mut learned, shown_basis, rank);
    match system {
        Some((features, equations)) => say_equations(&mut learned, &features, &equations),
        None => learned.say(message![
            "The equations are too large to list; a higher ",
            Setting::Budget,
            " may allow them."
        ]),
    }
    learned.leave_out_negatives(negative.len(), accepted);
    Ok(learned)
}

fn outliers_line(outliers: &[usize], examples: &Examples) -> String {
    if outliers.is_empty() {
        return "No example is left out as an outlier.".into();
    }
    let count = show::count(outliers.len(), "outlier");
    format!("It leaves out {count}: {}", examples.places(outliers))
}

/// The features and the equations, as text.
fn written(system: &Equations, letters: &ModelLetters) -> (Vec<String>, Vec<PlanarEquation>) {
    let spelling = letters.spelling;
    let letter = |id| letters.alphabet.show(&[Letter(id)]);
    let equation = |equation: &Equation| {
        let terms = equation.terms.iter().map(|(feature, coefficient)| {
            let feature = feature.show(spelling, letter);
            json!({"feature": feature, "coefficient": coefficient.to_string()})
        });
        PlanarEquation {
            text: equation.show(spelling, letter),
            terms: terms.collect(),
            constant: equation.constant.to_string(),
        }
    };
    let features = system.features.iter();
    let features = features.map(|feature| feature.show(spelling, letter));
    (
        features.collect(),
        system.equations.iter().map(equation).collect(),
    )
}

fn say_equations(learned: &mut Learned, features: &[String], equations: &[PlanarEquation]) {
    let count = show::count(features.len(), "feature");
    let names = show::clipped(&features.join(", "));
    learned.say(format!("Members have only {count}: {names}"));
    learned.say(match equations.len() {
        0 => "No equation ties their values.".into(),
        count => format!("Their values meet {}:", show::count(count, "equation")),
    });
    let shown = equations.iter().take(EQUATIONS_SHOWN);
    let shown = shown.map(|equation| show::clipped(&equation.text));
    say_first(learned, shown.collect(), equations.len());
}

/// The first lines of a list of `total`, and how many are left out.
fn say_first(learned: &mut Learned, lines: Vec<String>, total: usize) {
    for line in &lines {
        learned.say(format!("  {line}"));
    }
    if total > lines.len() {
        learned.say(format!("  … and {} more", total - lines.len()));
    }
}
