//! The sparse learner's summary.

use itertools::Itertools;
use linsep_learner::sparse;

use super::{Examples, Found, Learned, Learner};
use crate::{Context, Model, Result, show};

const PLACES_SHOWN: usize = 10;
/// With a formula to read, more weights than this are left to the file.
const WEIGHTS_SHOWN: usize = 20;

pub fn learn(learner: &Learner, examples: &Examples, context: &Context) -> Result<Learned> {
    let (words, dataset) = (examples.words()?, examples.dataset);
    let alphabet = examples.alphabet(learner.alphabet.as_ref())?;
    examples.need_two_classes()?;
    let held = examples.held_out(learner.seed);
    let pairs = examples.positions.iter().zip(&examples.classes);
    let labelled = pairs
        .map(|(&at, &class)| (words.get(at), class == 1))
        .collect_vec();
    let options = sparse::Options {
        seed: learner.seed,
        held_out: &held.examples,
        ..Default::default()
    };
    let rule = sparse::learn(words.alphabet(), &labelled, &options, context)?;
    let is_right = |&&example: &&usize| {
        let (word, label) = labelled[example];
        (rule.trial.as_ref()).is_some_and(|trial| trial.accepts(word) == label)
    };
    let right = held.examples.iter().filter(is_right).count();
    let plane = rule
        .hyperplane
        .over(alphabet)
        .expect("the alphabet was checked");
    let plane = plane.with_spelling(words.spelling());

    let model = Model::from(plane.clone());
    let found = model.predict(dataset, context)?.classes;
    let pairs = examples.positions.iter().zip(&examples.classes);
    let wrong = pairs
        .filter(|&(&at, &class)| found[at] != class)
        .map(|(&at, _)| at)
        .collect_vec()
        .into_iter();
    let (errors, all) = (wrong.len(), show::count(examples.len(), "word"));
    let missed = format!(
        "{errors} of {all} ({:.1}%)",
        100.0 * errors as f64 / examples.len() as f64
    );
    let rarer = examples.classes.iter().counts().into_values().min();
    let is_close = 10 * errors <= examples.len() && Some(errors) < rarer;
    let headline = match errors {
        0 => format!("this rule fits all {all}"),
        _ if is_close => format!("this rule fits all but {missed}"),
        _ => format!("no short hyperplane fits; the best found is wrong on {missed}"),
    };
    let formula = rule.formula.map(|formula| formula.to_string());
    let found = Found::Sparse {
        alphabet: alphabet.names().to_vec(),
        features: plane.terms().len(),
        formula: formula.clone(),
        error_lines: wrong
            .clone()
            .map(|at| dataset.line(at).unwrap_or(at + 1))
            .collect(),
    };
    let mut learned = Learned::new(examples, model, found, errors, headline);
    learned.tested(&held, right);
    learned.say(format!("alphabet {}", show::alphabet(alphabet)));
    formula
        .iter()
        .for_each(|formula| learned.say(format!("pt:{formula}")));
    if formula.is_some() && plane.terms().len() > WEIGHTS_SHOWN {
        let weights = show::count(plane.terms().len(), "weight");
        learned.say(format!("As a hyperplane it has {weights}."));
    } else {
        let table = show::weights(alphabet, ["weight", "subsequence"], plane.terms());
        learned.say(format!(
            "A word is accepted if the weights of its subsequences add up to more than 0:\n{table}"
        ));
    }
    if errors > 0 && is_close {
        let places = wrong
            .take(PLACES_SHOWN)
            .map(|at| dataset.place(at))
            .join("; ");
        let more = if errors > PLACES_SHOWN { "; …" } else { "" };
        learned.say(format!("It is wrong on {places}{more}"));
    }
    Ok(learned)
}
