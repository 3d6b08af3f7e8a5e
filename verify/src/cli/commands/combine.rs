//! `verify combine`.

use itertools::Itertools;
use linsep::{Language, Operation, Result};

use super::minimize::AutomatonArgs;
use crate::cli::language::LanguageArgs;
use crate::cli::{Global, Status, output, wildcards};

/// Build a language from others, and write its minimal DFA
#[derive(clap::Args)]
#[command(after_help = "Operations:
  and, or, concat      of two or more languages
  minus, xor           of two
  not, star, reverse   of one
  up, down             of one: its words with any letters added, or dropped

Example:
  verify combine and 'pt:!ba' 're:((a|b)(a|b))*' -o both.json")]
pub struct Args {
    /// The operation
    #[arg(value_name = "OP")]
    operation: Operation,
    /// Files, - for standard input, or re:, tre: or pt: expressions
    #[arg(value_name = "LANG", required = true)]
    languages: Vec<String>,
    /// With down: the least strictly K-piecewise superset
    #[arg(long, value_name = "K")]
    length: Option<usize>,
    #[command(flatten)]
    writing: AutomatonArgs,
    #[command(flatten)]
    reading: LanguageArgs,
}

pub fn run(mut args: Args, global: &Global) -> Result<Status> {
    args.languages = wildcards::expanded(&args.languages);
    let operation = args.operation.with_length(args.length)?;
    operation.check_count(args.languages.len())?;
    output::refuse_replacing(args.writing.output.as_deref(), &args.languages)?;
    let context = &args.reading.context(global, None);
    args.writing.write(global, context, || {
        let languages = args.reading.read_all(&args.languages, context)?;
        Language::combine(operation, &languages.iter().collect_vec(), context)
    })
}
