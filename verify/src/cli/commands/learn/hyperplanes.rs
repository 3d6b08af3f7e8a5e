//! The two learners whose model is a hyperplane file.

use anyhow::{Context as _, anyhow};
use itertools::Itertools;
use linsep_automata::sample::Sample;
use linsep_automata::{Alphabet, Letter, Word};
use linsep_learner::sparse;
use linsep_learner::{Hyperplane, forbidden, model};
use serde_json::json;

use super::{Args, Learned, training};
use crate::cli::{progress, show};
use linsep::Input;

const LINES_SHOWN: usize = 10;
/// With a formula to read, more weights than this are left to the file.
const WEIGHTS_SHOWN: usize = 20;
const FORBIDDEN_SHOWN: usize = 200;

pub fn sparse(args: &Args, input: &Input, seed: u64) -> anyhow::Result<Learned> {
    let sample = training::words(args, input)?;
    let alphabet = alphabet(args, input, &sample)?;
    let known = training::labelled(input, &sample.labels)?;
    let examples = known
        .iter()
        .map(|&(index, label)| (&sample.words[index], label));
    let context = progress::shown(linsep::Context::new());
    let options = sparse::Options {
        seed,
        ..Default::default()
    };
    let found = sparse::learn(
        &sample.alphabet,
        &examples.collect_vec(),
        &options,
        &context,
    )?;
    let plane = found
        .hyperplane
        .over(&alphabet)
        .expect("the alphabet has the sample's letters");
    let plane = plane.with_spelling(sample.spelling);
    let wrong_lines = found
        .wrong
        .iter()
        .map(|&example| sample.line(known[example].0))
        .collect_vec();

    let all = show::count(known.len(), "word");
    let share = 100.0 * wrong_lines.len() as f64 / known.len() as f64;
    let wrong = format!("{} of {all} ({share:.1}%)", wrong_lines.len());
    let verdict = match wrong_lines.len() {
        0 => format!("this rule fits all {all}"),
        _ if share <= 10.0 => format!("this rule fits all but {wrong}"),
        _ => format!("no short hyperplane fits; the best found is wrong on {wrong}"),
    };
    let mut lines = vec![
        format!("{}: {verdict}", input.name),
        format!("  alphabet {}", show::alphabet(&alphabet)),
    ];
    lines.extend(
        found
            .formula
            .iter()
            .map(|formula| format!("  pt:{formula}")),
    );
    lines.push(weights(&plane, found.formula.is_some()));
    lines.extend(misses(&wrong_lines));
    let summary = json!({
        "method": "sparse", "examples": known.len(), "alphabet": alphabet.names(),
        "features": plane.terms().len(), "formula": found.formula, "fits": wrong_lines.is_empty(),
        "errors": wrong_lines.len(), "error_lines": wrong_lines,
    });
    Ok(Learned {
        file: plane.to_json(),
        lines,
        summary,
    })
}

fn misses(wrong_lines: &[usize]) -> Option<String> {
    let shown = wrong_lines.iter().take(LINES_SHOWN).format(", ");
    let more = if wrong_lines.len() > LINES_SHOWN {
        ", …"
    } else {
        ""
    };
    (!wrong_lines.is_empty()).then(|| format!("  Lines that the rule gets wrong: {shown}{more}"))
}

fn weights(plane: &Hyperplane, has_formula: bool) -> String {
    if has_formula && plane.terms().len() > WEIGHTS_SHOWN {
        return format!(
            "  As a hyperplane it has {}.",
            show::count(plane.terms().len(), "weight")
        );
    }
    let table = show::weights(plane.alphabet(), ["weight", "subsequence"], plane.terms());
    format!(
        "  A word is accepted if the weights of its subsequences add up to more than 0:\n{table}"
    )
}

pub fn forbidden(args: &Args, input: &Input) -> anyhow::Result<Learned> {
    let length = args.params.params().length.filter(|&length| length > 0);
    let length = length.context(
        "--method forbidden needs --length K, the longest subsequence to forbid, of at least 1",
    )?;
    let sample = training::words(args, input)?;
    let alphabet = alphabet(args, input, &sample)?;
    let words = model::letter_ids(&alphabet, &sample.alphabet, &sample.words).into_iter();
    let words: Vec<Word> = words
        .map(|ids| ids.into_iter().map(Letter).collect())
        .collect();
    let [positive, negative] = training::by_label(input, &words, &sample.labels)?;
    let budget = &args.context();
    let plane = forbidden::learn(&alphabet, &positive, length, budget)
        .map_err(|error| anyhow!("{}: {error}, or lower --length", input.name))?
        .with_spelling(sample.spelling);

    let banned = plane
        .terms()
        .iter()
        .map(|(word, _)| word)
        .filter(|word| !word.is_empty())
        .collect_vec();
    let accepted = negative.iter().filter(|word| plane.accepts(word)).count();
    let mut lines = vec![
        format!(
            "{}: {} of length up to {length}, from {}",
            input.name,
            show::count(banned.len(), "forbidden subsequence"),
            show::count(positive.len(), "word")
        ),
        format!("  alphabet {}", show::alphabet(&alphabet)),
    ];
    let shown = banned
        .iter()
        .take(FORBIDDEN_SHOWN)
        .map(|word| alphabet.show(word));
    lines.extend(
        shown
            .chunks(10)
            .into_iter()
            .map(|mut row| format!("    {}", row.join(", "))),
    );
    if banned.len() > FORBIDDEN_SHOWN {
        lines.push("    …; the model and --json have them all".into());
    }
    lines.extend(training::negatives_line(accepted, negative.len()));
    let summary = json!({
        "method": "forbidden", "examples": positive.len(), "alphabet": alphabet.names(), "length": length,
        "forbidden": banned.iter().map(|word| alphabet.spell(word)).collect_vec(), "errors": accepted,
    });
    Ok(Learned {
        file: plane.to_json(),
        lines,
        summary,
    })
}

/// The letters of the model, which include those of the sample.
fn alphabet(args: &Args, input: &Input, sample: &Sample) -> anyhow::Result<Alphabet> {
    let Some(text) = &args.alphabet else {
        return Ok(sample.alphabet.clone());
    };
    let alphabet = Alphabet::parse(text, args.spelling())?;
    match sample
        .alphabet
        .names()
        .iter()
        .find(|name| alphabet.letter(name).is_none())
    {
        Some(name) => Err(anyhow!(
            "{}: the letter {name:?} is not in --alphabet",
            input.name
        )),
        None => Ok(alphabet),
    }
}
