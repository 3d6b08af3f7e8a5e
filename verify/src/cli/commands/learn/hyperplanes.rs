//! The two learners whose model is a hyperplane file.

use anyhow::{Context as _, anyhow};
use itertools::Itertools;
use linsep_automata::sample::Sample;
use linsep_automata::{Alphabet, Letter, Word};
use linsep_learner::sparse::{self, Fit};
use linsep_learner::{Hyperplane, forbidden, model};
use serde_json::json;

use super::{Args, Learned, training};
use crate::cli::input::Input;
use crate::cli::letters::parse_alphabet;
use crate::cli::{progress, show};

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
        .map(|&(index, label)| (sample.words[index].clone(), label));
    let context = progress::shown(linsep::Context::new());
    let found = sparse::learn(&sample.alphabet, &examples.collect_vec(), seed, |now| {
        let [terms, words] = [(now.terms, "term"), (now.words, "word")]
            .map(|(count, noun)| show::count(count, noun));
        let _ = context.report(
            &format!("{terms}, wrong on {} of {words}", now.wrong),
            0,
            None,
        );
    });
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
    let verdict = match (found.fit, wrong_lines.len()) {
        (Fit::Good, 0) => format!("this rule fits all {all}"),
        (Fit::Good, _) => format!("this rule fits all but {wrong}"),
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
    lines.extend(caveat(found.fit, &wrong_lines));
    let summary = json!({
        "method": "sparse", "examples": known.len(), "alphabet": alphabet.names(),
        "features": plane.terms().len(), "formula": found.formula, "fits": found.fit == Fit::Good,
        "errors": wrong_lines.len(), "error_lines": wrong_lines,
    });
    Ok(Learned {
        file: plane.to_json(),
        lines,
        summary,
    })
}

fn caveat(fit: Fit, wrong_lines: &[usize]) -> Option<String> {
    Some(match fit {
        Fit::Good if wrong_lines.is_empty() => return None,
        Fit::Good => format!(
            "  Lines with a wrong label, or with a case that the rule misses: {}{}",
            wrong_lines.iter().take(LINES_SHOWN).format(", "),
            if wrong_lines.len() > LINES_SHOWN {
                ", …"
            } else {
                ""
            }
        ),
        Fit::Poor => {
            "  The language may not be piecewise testable, or may need many subsequences.".into()
        }
        Fit::Tower(height) => format!(
            "  It counts, with {height} ever longer subsequences of alternating sign. That is the mark of a\n  \
             language that is not piecewise testable; expect it to fail on longer words."
        ),
    })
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
    let alphabet = parse_alphabet(text, args.spelling())?;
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
