//! `verify equiv`.

use anyhow::Context as _;
use linsep_automata::Foreign;
use serde_json::json;

use crate::cli::language::LanguageArgs;
use crate::cli::{Global, Status, output, show};

/// Decide whether two languages are equal, and show a shortest word on which they differ
#[derive(clap::Args)]
#[command(after_help = "Example:\n  verify equiv 're:a*b*' 'pt:!ba'")]
pub struct Args {
    /// Two files, - for standard input, or re:, tre: or pt: expressions
    #[arg(value_names = ["LANG", "LANG"], required = true, num_args = 2, action = clap::ArgAction::Set)]
    languages: Vec<String>,
    #[command(flatten)]
    reading: LanguageArgs,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<Status> {
    let languages = [
        args.reading.read(&args.languages[0])?,
        args.reading.read(&args.languages[1])?,
    ];
    let own = [languages[0].to_dfa()?, languages[1].to_dfa()?];
    let alphabet = own[0].alphabet().union(own[1].alphabet());
    let widen = |side: usize| {
        own[side]
            .over(&alphabet, languages[side].foreign(), &args.reading.limit())
            .with_context(|| languages[side].name.clone())
    };
    let dfas = [widen(0)?, widen(1)?];
    let difference = dfas[0].distinguishing_word(&dfas[1]);

    output::print(match &difference {
        _ if global.json => json!({"equivalent": difference.is_none(), "counterexample": difference.as_ref().map(|word| alphabet.spell(word))}).to_string(),
        None => format!("equivalent\n{}", show::language(&dfas[0].minimize())),
        Some(word) => {
            let verdict = |side: usize| {
                let foreign = word.iter().find(|&&letter| own[side].alphabet().letter(alphabet.name(letter)).is_none());
                let remark = foreign.map(|&letter| match languages[side].foreign() {
                    Foreign::Rejects => format!(" ({} is not in its alphabet)", alphabet.show(&[letter])),
                    Foreign::Skips => format!(" (passing over {}, which is not in its alphabet)", alphabet.show(&[letter])),
                });
                let verdict = if dfas[side].accepts(word) { "accepted" } else { "rejected" };
                format!("  {verdict} by {}{}", languages[side].name, remark.unwrap_or_default())
            };
            format!("different: a shortest counterexample is {}\n{}\n{}\n  alphabet {}", show::word(&alphabet, word), verdict(0), verdict(1), show::alphabet(&alphabet))
        }
    })?;
    Ok(difference.is_none().into())
}
