//! LANG: the flags for reading a file or an expression that stands for a language.

use linsep::{
    Alphabet, Answer, Commas, Context, Epsilon, Explain, Format, Language, LanguageOptions, Result,
    Setting, Spelling,
};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::{Global, Status, error, output, wildcards};

/// The inputs that are answered in parallel before their results are printed.
const BATCH: usize = 256;

/// How a LANG is read.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading LANG")]
pub struct LanguageArgs {
    /// The letters, as abc, a,b,c or a-z [default: those declared, else those that appear]
    #[arg(long, value_name = "LETTERS")]
    alphabet: Option<String>,
    /// Letters are separated by spaces, in words, expressions and --alphabet
    #[arg(long)]
    pub tokens: bool,
    /// The automaton's format: json, att, dot, jff or mata [default: by content]
    #[arg(long)]
    format: Option<Format>,
    /// The label that stands for the empty word, or `none`
    #[arg(long, value_name = "LABEL|none")]
    epsilon: Option<Epsilon>,
    /// What a comma in an arc's label means
    #[arg(long, value_name = "choice|literal")]
    commas: Option<Commas>,
    /// The letters that foma's @_IDENTITY_SYMBOL_@ stands for
    #[arg(long, value_name = "LETTERS")]
    wildcard: Option<String>,
    /// The most states that a constructed automaton may have
    #[arg(long, value_name = "N", default_value_t = Context::STATES)]
    max_states: usize,
}

impl LanguageArgs {
    /// The limits that the user set. `budget` is the command's `--budget`.
    pub fn context(&self, global: &Global, budget: Option<u64>) -> Context {
        global.context(budget).with_max_states(self.max_states)
    }

    pub fn options(&self) -> Result<LanguageOptions> {
        let spelling = Spelling::of(self.tokens);
        let letters = |list: &Option<String>, setting: Setting| {
            let parsed = list.as_deref().map(|text| Alphabet::parse(text, spelling));
            parsed.transpose().map_err(|error| error.during(setting))
        };
        Ok(LanguageOptions {
            alphabet: letters(&self.alphabet, Setting::Alphabet)?,
            wildcard: letters(&self.wildcard, Setting::Wildcard)?,
            tokens: self.tokens,
            format: self.format,
            epsilon: self.epsilon.clone(),
            commas: self.commas,
        })
    }

    /// Reads a LANG and prints its notes.
    pub fn read(&self, argument: &str, context: &Context) -> Result<Language> {
        Ok(self.read_all(&[argument], context)?.remove(0))
    }

    /// Reads the LANGs of one question and prints their notes.
    pub fn read_all(
        &self,
        arguments: &[impl AsRef<str>],
        context: &Context,
    ) -> Result<Vec<Language>> {
        let languages = Language::read_all(arguments, &self.options()?, context)?;
        let notes = languages.iter().flat_map(Language::notes);
        notes.cloned().for_each(error::note);
        Ok(languages)
    }

    /// Asks one question of each LANG, in parallel, and prints the answers in order. One that fails
    /// does not stop the others. The status is the worst.
    pub fn answer_each<A: Answer + Serialize + Explain>(
        &self,
        arguments: &[String],
        (global, context): (&Global, &Context),
        ask: impl Fn(&Language, &Context) -> Result<A> + Sync,
    ) -> Result<Status> {
        self.print_each(arguments, (global, context), |language, context| {
            let answer = ask(language, context)?;
            Ok((output::rendered(&answer, global), Status::of(&answer)))
        })
    }

    /// As [`answer_each`](Self::answer_each), where `ask` gives the text to print and its status.
    pub fn print_each(
        &self,
        arguments: &[String],
        (global, context): (&Global, &Context),
        ask: impl Fn(&Language, &Context) -> Result<(String, Status)> + Sync,
    ) -> Result<Status> {
        let options = self.options()?;
        let arguments = wildcards::expanded(arguments);
        // Beside a file, the flags for files are not meant for the expressions.
        let has_file = !arguments.iter().all(|one| Language::is_expression(one));
        let for_expressions = LanguageOptions {
            alphabet: options.alphabet.clone(),
            tokens: options.tokens,
            ..LanguageOptions::default()
        };
        let answer = |argument: &String, context: &Context| {
            let options = match has_file && Language::is_expression(argument) {
                true => &for_expressions,
                false => &options,
            };
            let language = Language::read(argument, options, context)?;
            let (text, status) = ask(&language, context)?;
            Ok((language.notes().to_vec(), text, status))
        };
        let (mut worst, quiet) = (Status::Yes, context.quiet());
        for (done, batch) in (0..).step_by(BATCH).zip(arguments.chunks(BATCH)) {
            let answers: Vec<Result<_>> = match batch {
                [only] => vec![answer(only, context)],
                _ => {
                    context.report("languages", done, Some(arguments.len() as u64))?;
                    batch
                        .par_iter()
                        .map(|argument| answer(argument, &quiet))
                        .collect()
                }
            };
            for (argument, answer) in batch.iter().zip(answers) {
                worst = worst.max(match answer {
                    Ok((notes, text, status)) => {
                        notes.into_iter().for_each(error::note);
                        output::print(text)?;
                        status
                    }
                    Err(failure) => {
                        let line = error::worded(&failure.message());
                        error::report(&failure);
                        if global.json {
                            output::print(json!({"input": argument, "error": line}))?;
                        }
                        Status::Error
                    }
                });
            }
        }
        Ok(worst)
    }
}

impl Status {
    /// The status for an answer. An undecided one is an error, so that it cannot read as a "no".
    pub(super) fn of(answer: &impl Answer) -> Self {
        answer.is_yes().map_or(Self::Error, Self::from)
    }
}
