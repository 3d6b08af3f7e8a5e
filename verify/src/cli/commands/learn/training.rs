//! The examples of a file that a learner can use.

use anyhow::ensure;
use itertools::Itertools;
use linsep_automata::sample::Sample;
use linsep_learner::model::{Classifier, Model};

use super::Args;
use crate::cli::{error, show};
use linsep::Input;

const CONFLICTS_SHOWN: usize = 5;

/// Reads the words, and reports those that carry both labels.
pub fn words(args: &Args, input: &Input) -> anyhow::Result<Sample> {
    let sample = args.examples.words(input, args.spelling())?;
    let conflicts = sample.conflicts();
    for conflict in conflicts.iter().take(CONFLICTS_SHOWN) {
        error::note(format!(
            "{}: the word {} has both labels: TRUE on line {} and FALSE on line {}",
            input.name,
            show::word(&sample.alphabet, &sample.words[conflict.positive]),
            sample.line(conflict.positive),
            sample.line(conflict.negative),
        ));
    }
    if conflicts.len() > CONFLICTS_SHOWN {
        let all = show::count(conflicts.len(), "word");
        error::note(format!("{}: in all, {all} have both labels", input.name));
    }
    Ok(sample)
}

/// Makes a model of the sample's words from a classifier.
pub fn word_model(sample: &Sample) -> impl FnOnce(Classifier<Vec<u32>>) -> Model {
    |classifier| Model::Words {
        alphabet: sample.alphabet.clone(),
        spelling: sample.spelling,
        classifier,
    }
}

/// The positions of the examples that have a label, with it. Both labels must occur.
pub fn labelled(input: &Input, labels: &[Option<bool>]) -> anyhow::Result<Vec<(usize, bool)>> {
    const INSTEAD: &str =
        "--method planar and --method forbidden learn from positive examples alone";
    let known = known(input, labels);
    ensure!(
        !known.is_empty(),
        "{}: no example has a label, and this method needs both; {INSTEAD}",
        input.name
    );
    ensure!(
        !known.iter().map(|&(_, label)| label).all_equal(),
        "{}: every label is {}, and this method needs both labels; {INSTEAD}",
        input.name,
        show::label(known[0].1)
    );
    Ok(known)
}

/// The positive and the negative examples. In a file without labels all are positive.
pub fn by_label<T: Clone>(
    input: &Input,
    items: &[T],
    labels: &[Option<bool>],
) -> anyhow::Result<[Vec<T>; 2]> {
    let known = known(input, labels);
    if known.is_empty() {
        return Ok([items.to_vec(), Vec::new()]);
    }
    let [positive, negative] = [true, false].map(|wanted| {
        let chosen = known.iter().filter(|&&(_, label)| label == wanted);
        chosen.map(|&(index, _)| items[index].clone()).collect_vec()
    });
    ensure!(
        !positive.is_empty(),
        "{}: there is no positive example",
        input.name
    );
    Ok([positive, negative])
}

/// What became of the negative examples of a learner that does not use them.
pub fn negatives_line(accepted: usize, all: usize) -> Option<String> {
    let all = (all > 0).then(|| show::count(all, "negative example"))?;
    Some(format!(
        "  It accepts {accepted} of the {all}, which it did not learn from."
    ))
}

fn known(input: &Input, labels: &[Option<bool>]) -> Vec<(usize, bool)> {
    let known = labels.iter().enumerate();
    let known = known
        .filter_map(|(index, label)| Some((index, (*label)?)))
        .collect_vec();
    if !known.is_empty() && known.len() < labels.len() {
        let unknown = show::count(labels.len() - known.len(), "example");
        error::note(format!(
            "{}: left out {unknown} without a label",
            input.name
        ));
    }
    known
}
