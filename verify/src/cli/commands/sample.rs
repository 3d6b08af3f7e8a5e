//! `verify sample`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::ensure;
use linsep::SampleOptions;
use linsep_automata::sample::Quoting;
use linsep_automata::{Alphabet, Context, Spelling};
use serde_json::json;

use crate::cli::language::LanguageArgs;
use crate::cli::{Global, Status, error, output, show};

/// Draw a balanced sample of labelled words, uniform for each length and label
#[derive(clap::Args)]
#[command(after_help = "Examples:
  verify sample 'pt:ab & !cc' --count 1000 --lengths 20..29 -o train.tsv
  verify sample 'pt:ab & !cc' --count 1000 --lengths 31..50 --adversarial --seed 2")]
pub struct Args {
    /// A file, - for standard input, or a re:, tre: or pt: expression
    #[arg(value_name = "LANG")]
    language: String,
    /// The number of words, half of each label
    #[arg(long, value_name = "N", default_value_t = 1000)]
    count: usize,
    /// The least and the greatest length, both included, or one length
    #[arg(long, value_name = "A..B", default_value = "20..29", value_parser = parse_lengths)]
    lengths: RangeInclusive<usize>,
    /// Pairs of an accepted and a rejected word that are one edit apart
    #[arg(long)]
    adversarial: bool,
    /// The file to write, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The steps that counting the words may take
    #[arg(long, value_name = "STEPS", default_value_t = Context::STEPS)]
    budget: u64,
    #[command(flatten)]
    reading: LanguageArgs,
}

fn parse_lengths(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let ends = ["..=", "..", "-", "–"]
        .into_iter()
        .find_map(|mark| text.split_once(mark));
    let (least, greatest) = ends.unwrap_or((text, text));
    match (least.trim().parse(), greatest.trim().parse()) {
        (Ok(least), Ok(greatest)) if least <= greatest => Ok(least..=greatest),
        (Ok(_), Ok(_)) => Err("the least length comes first"),
        _ => Err("write a range such as 20..29, or one length"),
    }
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<Status> {
    output::refuse_replacing(args.output.as_deref(), [&args.language])?;
    output::refuse_other_than_lines(args.output.as_deref(), global.json)?;
    let context = &args.reading.context(global, Some(args.budget));
    let language = args.reading.read(&args.language, context)?;
    let options = SampleOptions {
        count: args.count,
        lengths: args.lengths.clone(),
        adversarial: args.adversarial,
        seed: global.seed,
    };
    let (sample, alphabet) = (language.sample(&options, context)?, language.alphabet());
    sample.notes().for_each(error::note);
    let spelling = language.spelling();
    let separator = if global.json {
        ""
    } else {
        separator(alphabet, spelling, &args)?
    };

    let quoting = if alphabet.names().iter().any(|name| Quoting::concerns(name)) {
        Quoting::of(
            sample
                .words()
                .map(|(word, _)| alphabet.spell(&word).join(separator)),
        )
    } else {
        Quoting::default()
    };
    Ok(output::write_to(args.output.as_deref(), |out| {
        for (word, label) in sample.words() {
            let letters = alphabet.spell(&word);
            if global.json {
                writeln!(out, "{}", json!({"word": letters, "accepted": label}))?;
            } else {
                let text = letters.join(separator);
                writeln!(out, "{}\t{}", quoting.cell(&text), show::label(label))?;
            }
        }
        Ok(Status::Yes)
    })?)
}

/// What goes between the letters, unless some word would not be read back as it was meant.
fn separator(alphabet: &Alphabet, spelling: Spelling, args: &Args) -> anyhow::Result<&'static str> {
    let in_tokens = spelling == Spelling::Tokens;
    for name in alphabet.names() {
        let breaks = |c: char| c.is_control() || in_tokens && c.is_whitespace();
        ensure!(
            !(name.contains(breaks) || name == "ε" && args.lengths.contains(&1)),
            "a line of text cannot hold the letter {name:?}; use --json"
        );
    }
    if in_tokens && !args.reading.tokens {
        error::note("the letters are separated by spaces; read the sample with --tokens");
    }
    Ok(if in_tokens { " " } else { "" })
}
