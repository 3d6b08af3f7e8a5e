//! LANG: a file or an expression that stands for a language.

use std::path::Path;

use anyhow::Context as _;
use linsep_automata::format::{self, Automaton, Commas, Epsilon, Format, ReadOptions};
use linsep_automata::{
    Alphabet, Context, Determinized, Error, Foreign, Formula, Letter, MinimalDfa, Regex, Spelling,
};
use linsep_learner::Hyperplane;
use linsep_learner::model::Model;
use unicode_normalization::UnicodeNormalization;

use super::input::Input;
use super::source::{self, FileKind};
use super::{error, letters};

/// How a LANG is read.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading LANG")]
pub struct LanguageArgs {
    /// The letters, as abc or a,b,c [default: those declared, else those that appear]
    #[arg(long, value_name = "LETTERS")]
    alphabet: Option<String>,
    /// Letters are separated by spaces, in words, pt: formulas and --alphabet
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
    /// The most states that a constructed automaton may have
    #[arg(long, value_name = "N", default_value_t = Context::STATES)]
    max_states: usize,
}

/// A language as the user gave it.
pub struct Language {
    pub name: String,
    /// What the user should know of how it was read.
    pub notes: Vec<String>,
    form: Form,
    tokens: bool,
    limit: Context,
}

enum Form {
    Automaton(Box<Automaton>, Determinized),
    Regex(Regex),
    Formula(Formula),
    Hyperplane(Hyperplane),
}

impl LanguageArgs {
    pub fn limit(&self) -> Context {
        Context::new().with_max_states(self.max_states)
    }

    /// The limits that the user set. `budget` is the command's `--budget`.
    pub fn context(&self, global: &super::Global, budget: Option<u64>) -> Context {
        global.context(budget).with_max_states(self.max_states)
    }

    pub fn spelling(&self) -> Spelling {
        letters::spelling(self.tokens, Spelling::Graphemes)
    }

    /// Reads a LANG and prints its notes.
    pub fn read(&self, argument: &str) -> anyhow::Result<Language> {
        let language = self.read_quietly(argument)?;
        language.notes.iter().for_each(error::note);
        Ok(language)
    }

    pub fn read_quietly(&self, argument: &str) -> anyhow::Result<Language> {
        let Some((syntax, text)) = source::expression(argument) else {
            return self.of_file(&Input::read(Path::new(argument))?);
        };
        let alphabet = self.alphabet()?;
        let input = Input::argument(
            &super::show::clipped(argument),
            text.nfc().collect::<String>(),
        );
        let form = match syntax {
            "re" => Regex::parse(&input.text, alphabet.as_ref()).map(Form::Regex),
            "tre" => Regex::parse_textbook(&input.text, alphabet.as_ref()).map(Form::Regex),
            _ => Formula::parse_over(&input.text, alphabet.as_ref(), self.spelling())
                .map(Form::Formula),
        };
        Ok(self.language(&input, form.map_err(|fault| input.error(fault))?))
    }

    /// `--format` names a format of automata, so it settles this too.
    pub fn kind_of(&self, input: &Input) -> FileKind {
        if self.format.is_some() {
            FileKind::Automaton
        } else {
            FileKind::of(&input.text)
        }
    }

    pub fn has_alphabet(&self) -> bool {
        self.alphabet.is_some()
    }

    /// The language of a file that has been read already.
    pub fn of_file(&self, input: &Input) -> anyhow::Result<Language> {
        let alphabet = self.alphabet()?;
        let plane = match self.kind_of(input) {
            FileKind::Automaton => return self.of_automaton(input, alphabet),
            FileKind::Hyperplane => {
                Hyperplane::from_json(&input.text).map_err(|fault| input.error(fault))?
            }
            FileKind::Model => hyperplane_of_model(input, &self.limit())?,
        };
        let plane = match alphabet {
            Some(alphabet) => plane.over(&alphabet).map_err(|letter| {
                input.error(
                    Error::new(format!("the letter {letter:?} is not in the alphabet"))
                        .with_help("add it to --alphabet"),
                )
            })?,
            None => plane,
        };
        Ok(self.language(input, Form::Hyperplane(plane)))
    }

    fn of_automaton(&self, input: &Input, alphabet: Option<Alphabet>) -> anyhow::Result<Language> {
        let options = ReadOptions {
            format: self.format,
            epsilon: self.epsilon.clone(),
            commas: self.commas,
            alphabet,
        };
        let mut automaton =
            format::read(&input.text, &options).map_err(|fault| input.error(fault))?;
        let determinized = automaton
            .nfa
            .to_dfa(&self.limit())
            .with_context(|| input.name.clone())?;
        let mut notes = std::mem::take(&mut automaton.notes);
        if determinized.by_subsets {
            notes.push("the automaton is nondeterministic, and was determinised".into());
        }
        let notes = notes
            .iter()
            .map(|note| format!("{}: {note}", input.name))
            .collect();
        Ok(Language {
            notes,
            ..self.language(input, Form::Automaton(automaton.into(), determinized))
        })
    }

    fn language(&self, input: &Input, form: Form) -> Language {
        Language {
            name: input.name.clone(),
            notes: Vec::new(),
            form,
            tokens: self.tokens,
            limit: self.limit(),
        }
    }

    fn alphabet(&self) -> anyhow::Result<Option<Alphabet>> {
        self.alphabet
            .as_deref()
            .map(|text| letters::parse_alphabet(text, self.spelling()))
            .transpose()
    }
}

fn hyperplane_of_model(input: &Input, context: &Context) -> anyhow::Result<Hyperplane> {
    let model = Model::from_json(&input.text).map_err(|fault| input.error(fault))?;
    model
        .hyperplane(context)
        .with_context(|| input.name.clone())
}

impl Language {
    pub fn to_dfa(&self) -> anyhow::Result<MinimalDfa> {
        let dfa = match &self.form {
            Form::Automaton(_, determinized) => Ok(determinized.dfa.minimize()),
            Form::Regex(regex) => regex.to_dfa(&self.limit).map(|dfa| dfa.minimize()),
            Form::Formula(formula) => formula.to_dfa(&self.limit),
            Form::Hyperplane(plane) => plane.to_dfa(&self.limit),
        };
        dfa.with_context(|| self.name.clone())
    }

    pub fn alphabet(&self) -> &Alphabet {
        match &self.form {
            Form::Automaton(automaton, _) => &automaton.nfa.alphabet,
            Form::Regex(regex) => regex.alphabet(),
            Form::Formula(formula) => formula.alphabet(),
            Form::Hyperplane(plane) => plane.alphabet(),
        }
    }

    /// How its words are typed: as the user says, or as it remembers or needs.
    pub fn spelling(&self) -> Spelling {
        letters::spelling(
            self.tokens,
            self.hyperplane()
                .map_or(self.alphabet().spelling(), Hyperplane::spelling),
        )
    }

    /// The formula, if the language came as one. It judges words without an automaton.
    pub fn formula(&self) -> Option<&Formula> {
        if let Form::Formula(formula) = &self.form {
            Some(formula)
        } else {
            None
        }
    }

    pub fn foreign(&self) -> Foreign {
        match self.form {
            Form::Automaton(..) | Form::Regex(_) => Foreign::Rejects,
            Form::Formula(_) | Form::Hyperplane(_) => Foreign::Skips,
        }
    }

    /// The hyperplane, if the language came as one. It scores words without an automaton.
    pub fn hyperplane(&self) -> Option<&Hyperplane> {
        if let Form::Hyperplane(plane) = &self.form {
            Some(plane)
        } else {
            None
        }
    }

    /// The length of the longest word of a formula or a hyperplane, which bounds the level.
    pub fn longest_word(&self) -> Option<usize> {
        match &self.form {
            Form::Automaton(..) | Form::Regex(_) => None,
            Form::Formula(formula) => formula.words().map(<[_]>::len).max(),
            Form::Hyperplane(plane) => plane.terms().last().map(|(word, _)| word.len()),
        }
    }

    /// The user's own names for the states that `word` leads to, if the language came with states.
    /// There are none after a missing transition.
    pub fn states_after(&self, word: &[Letter]) -> Option<Vec<String>> {
        let Form::Automaton(automaton, Determinized { dfa, by_subsets }) = &self.form else {
            return None;
        };
        let states = if *by_subsets {
            automaton.nfa.states_after(word)
        } else {
            vec![dfa.run(dfa.start(), word)]
        };
        Some(
            states
                .into_iter()
                .filter_map(|state| automaton.state_name(state))
                .collect(),
        )
    }
}
