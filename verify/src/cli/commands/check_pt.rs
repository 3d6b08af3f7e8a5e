//! `verify check-pt`.

use linsep_automata::level::Level;
use linsep_automata::{Alphabet, Context, simon};
use linsep_learner::hyperplane;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::cli::language::LanguageArgs;
use crate::cli::witness::Checked;
use crate::cli::{Global, Status, error, output, show};

/// The inputs that are checked in parallel before their results are printed.
const BATCH: usize = 256;

/// Decide whether languages are piecewise testable, and show why not
#[derive(clap::Args)]
#[command(after_help = "Example:\n  verify check-pt dfa.json 're:(ab)*' 'pt:ab & !ba' --level")]
pub struct Args {
    /// Files, - for standard input, or re:, tre: or pt: expressions
    #[arg(value_name = "LANG", required = true)]
    languages: Vec<String>,
    /// Also find the least length of subsequences that decides membership
    #[arg(long)]
    level: bool,
    /// The steps that --level may take before it gives proven bounds instead
    #[arg(long, value_name = "STEPS", default_value_t = Context::STEPS)]
    budget: u64,
    #[command(flatten)]
    reading: LanguageArgs,
}

struct Answer {
    testable: bool,
    notes: Vec<String>,
    output: String,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<Status> {
    let mut worst = Status::Yes;
    for batch in args.languages.chunks(BATCH) {
        let answers: Vec<_> = if let [only] = batch {
            vec![check(only, &args, global)]
        } else {
            batch
                .par_iter()
                .map(|argument| check(argument, &args, global))
                .collect()
        };
        for (argument, answer) in batch.iter().zip(answers) {
            worst = worst.max(print(argument, answer, global)?);
        }
    }
    Ok(worst)
}

fn print(
    argument: &str,
    answer: anyhow::Result<Answer>,
    global: &Global,
) -> anyhow::Result<Status> {
    match answer {
        Ok(answer) => {
            answer.notes.iter().for_each(error::note);
            output::print(answer.output)?;
            Ok(answer.testable.into())
        }
        Err(failure) => {
            error::report(&failure);
            if global.json {
                output::print(json!({"input": argument, "error": error::line(&failure)}))?;
            }
            Ok(Status::Error)
        }
    }
}

fn check(argument: &str, args: &Args, global: &Global) -> anyhow::Result<Answer> {
    let language = args.reading.read_quietly(argument)?;
    let dfa = language.to_dfa()?;
    let witness = simon::witness(&dfa)
        .map(|witness| Checked::new(witness, &dfa))
        .transpose()?;
    let testable = witness.is_none();
    let level = args
        .level
        .then(|| {
            hyperplane::level(
                &dfa,
                language.longest_word(),
                &args.reading.context(global, Some(args.budget)),
            )
        })
        .transpose()?
        .flatten();
    let output = if global.json {
        let mut object = json!({"input": argument, "piecewise_testable": testable, "states": dfa.state_count(), "alphabet": dfa.alphabet().names()});
        if let Some(witness) = witness {
            object["witness"] = witness.json();
        }
        if let Some(level) = level {
            add_level(&mut object, &level, dfa.alphabet());
        }
        object.to_string()
    } else {
        let reason = witness.map_or_else(
            || {
                "  No cycle but self-loops, and paths that part meet again over the same letters."
                    .into()
            },
            |witness| witness.text(&language),
        );
        let level = level
            .map(|level| level_text(&level, dfa.alphabet()))
            .unwrap_or_default();
        format!(
            "{}: {}piecewise testable\n{}\n{reason}{level}",
            language.name,
            if testable { "" } else { "not " },
            show::language(&dfa)
        )
    };
    Ok(Answer {
        testable,
        notes: language.notes,
        output,
    })
}

fn add_level(object: &mut Value, level: &Level, alphabet: &Alphabet) {
    match level.exact() {
        Some(exact) => object["level"] = exact.into(),
        None => object["level_bounds"] = json!([level.at_least, level.at_most]),
    }
    object["level_witness"] = level.witness.as_ref().map(|[accepted, rejected]| json!({"accepted": alphabet.spell(accepted), "rejected": alphabet.spell(rejected)})).into();
}

fn level_text(level: &Level, alphabet: &Alphabet) -> String {
    let bounds = match level.exact() {
        Some(exact) => format!("Level {exact}"),
        None => format!(
            "Level between {} and {} (raise --budget to narrow it)",
            level.at_least, level.at_most
        ),
    };
    let Some(witness) = &level.witness else {
        return format!("\n  {bounds}: every word has the same verdict.");
    };
    let [accepted, rejected] = witness.each_ref().map(|word| show::word(alphabet, word));
    format!(
        "\n  {bounds}. Subsequences up to length {} cannot tell these apart:\n    accepted  {accepted}\n    rejected  {rejected}",
        level.at_least - 1
    )
}
