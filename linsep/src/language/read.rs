//! From a path or an expression to a [`Language`].

use std::path::Path;
use std::str::FromStr;

use linsep_automata::format::{self, Format};
use linsep_automata::{Formula, Notation, Regex};
use linsep_learner::Hyperplane;

use super::options::LanguageOptions;
use super::regular::{Language, LanguageForm, LanguageParts};
use super::source::{self, Expression, ExpressionSyntax, FileKind};
use crate::model;
use crate::{Calibration, Context, Error, Input, Result, Setting, message, show};

impl Language {
    /// Whether `source` is an expression, and not the name of a file.
    pub fn is_expression(source: &str) -> bool {
        source::split_prefix(source).is_some()
    }

    /// Reads an expression that starts with `re:`, `tre:` or `pt:`; or else the file of that name,
    /// or standard input for `-`. Linear in the text.
    ///
    /// A setting that would change how the input is read is obeyed or refused, never ignored.
    ///
    /// ```
    /// use linsep::{Context, Language, LanguageOptions};
    /// let options = LanguageOptions { tokens: true, ..Default::default() };
    /// let language = Language::read("pt:open close", &options, &Context::default())?;
    /// assert_eq!(language.alphabet().names(), ["close", "open"]);
    /// # Ok::<(), linsep::Error>(())
    /// ```
    pub fn read(source: &str, options: &LanguageOptions, context: &Context) -> Result<Self> {
        ParsedLanguage::of_source(source, options, context)?.alone(options)
    }

    /// As [`Language::read`], for the languages of one question. If an automaton among them obeys
    /// the settings, those are taken to be meant for it.
    ///
    /// ```
    /// use linsep::{Context, Language};
    /// let context = &Context::default();
    /// let both = Language::read_all(&["re:a*b*", "pt:!ba"], &Default::default(), context)?;
    /// assert!(both[0].equiv(&both[1], context)?.is_equivalent());
    /// # Ok::<(), linsep::Error>(())
    /// ```
    pub fn read_all(
        sources: &[impl AsRef<str>],
        options: &LanguageOptions,
        context: &Context,
    ) -> Result<Vec<Self>> {
        let read = |source: &_| ParsedLanguage::of_source(AsRef::as_ref(source), options, context);
        let readings: Vec<_> = sources.iter().map(read).collect::<Result<_>>()?;
        let obeys = |reading: &ParsedLanguage| {
            matches!(reading.parts.form, LanguageForm::Automaton(..))
                && reading.settings_fit.is_ok()
        };
        let are_obeyed = readings.iter().any(obeys);
        let finish = |reading: ParsedLanguage| match are_obeyed {
            true => Ok(reading.language(options)),
            false => reading.alone(options),
        };
        readings.into_iter().map(finish).collect()
    }

    /// As [`Language::read`], for the text of a file: an expression, an automaton, a hyperplane, or
    /// a model that is one.
    pub fn from_input(input: &Input, options: &LanguageOptions, context: &Context) -> Result<Self> {
        ParsedLanguage::of_file(input, options, context)?.alone(options)
    }

    /// The same for a hyperplane's file, with the calibration that it may have.
    pub(crate) fn from_hyperplane_input(
        input: &Input,
        options: &LanguageOptions,
    ) -> Result<(Self, Option<Calibration>)> {
        let in_file = |error| input.error(error);
        let (plane, calibration) =
            Hyperplane::with_calibration_from_json(&input.text).map_err(in_file)?;
        let parsed = ParsedLanguage::of_hyperplane(input, plane, options).map_err(in_file)?;
        Ok((parsed.alone(options)?, calibration))
    }
}

/// An expression, with the default options. It never opens a file.
impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if !Self::is_expression(text) {
            let error = Error::new("an expression starts with re:, tre: or pt:");
            return Err(error.named(&show::clipped(text)));
        }
        Self::read(text, &LanguageOptions::default(), &Context::default())
    }
}

/// One input that has been parsed.
pub(super) struct ParsedLanguage {
    pub parts: LanguageParts,
    /// An error if a setting was given that this kind of input cannot obey.
    settings_fit: Result<()>,
}

impl ParsedLanguage {
    fn of_source(source: &str, options: &LanguageOptions, context: &Context) -> Result<Self> {
        let mut reading = match Expression::of_argument(&show::clipped(source), source) {
            Some(expression) => Self::of_expression(expression, options)?,
            None => {
                let input = Input::read(Path::new(source));
                Self::of_file(
                    &input.map_err(|error| suggest_prefix(error, source))?,
                    options,
                    context,
                )?
            }
        };
        reading.parts.source = source.into();
        Ok(reading)
    }

    pub fn of_expression(source: Expression, options: &LanguageOptions) -> Result<Self> {
        let (text, name) = (&source.text, source.input.name.clone());
        let (alphabet, spelling) = (options.alphabet.as_ref(), options.spelling());
        let settings_fit = options.check_for_expression(text);
        let locate = |error| source.error(error);
        let regex =
            |notation| Regex::parse_open(text, notation, spelling, alphabet).map_err(locate);
        let form = match source.syntax {
            ExpressionSyntax::Regex => LanguageForm::Regex(regex(Notation::Regex)?, source),
            ExpressionSyntax::Textbook => LanguageForm::Regex(regex(Notation::Textbook)?, source),
            ExpressionSyntax::Formula => {
                match Formula::parse_open(text, alphabet, spelling).map_err(locate)? {
                    open if open.is_open() => LanguageForm::OpenFormula(open, source),
                    closed => LanguageForm::Formula(closed),
                }
            }
        };
        Ok(Self {
            parts: LanguageParts::new(&name, form),
            settings_fit,
        })
    }

    pub fn of_file(input: &Input, options: &LanguageOptions, context: &Context) -> Result<Self> {
        if options.format.is_none()
            && let Some(expression) =
                Expression::of_file(input, options.alphabet.as_ref(), options.spelling())?
        {
            return Self::of_expression(expression, options);
        }
        let of_hyperplane = |plane| Self::of_hyperplane(input, plane, options);
        let reading = match options.kind_of(input) {
            FileKind::Automaton => Self::of_automaton(input, options),
            FileKind::Hyperplane => Hyperplane::from_json(&input.text).and_then(of_hyperplane),
            FileKind::Model => {
                model::hyperplane_of(&input.text, context).and_then(|(plane, note)| {
                    let mut reading = of_hyperplane(plane)?;
                    let note = note.map(|note| message![&input.name, ": ", note]);
                    reading.parts.notes.extend(note);
                    Ok(reading)
                })
            }
        };
        reading.map_err(|error| input.error(error))
    }

    fn of_automaton(input: &Input, options: &LanguageOptions) -> Result<Self> {
        let mut automaton = format::read(&input.text, &options.for_automata())?;
        let mut notes = std::mem::take(&mut automaton.notes);
        let dense = automaton.nfa.dense_dfa();
        if dense.is_none() && !automaton.nfa.is_deterministic() {
            notes.push("the automaton is nondeterministic, and was determinised".into());
        }
        let mut parts = LanguageParts::new(
            &input.name,
            LanguageForm::Automaton(automaton.into(), dense),
        );
        let named = |note| message![&input.name, ": ", note];
        parts.notes = notes.into_iter().map(named).collect();
        let format = options
            .format
            .unwrap_or_else(|| Format::of_text(&input.text));
        Ok(Self {
            parts,
            settings_fit: options.check_for_automaton(format),
        })
    }

    fn of_hyperplane(input: &Input, plane: Hyperplane, options: &LanguageOptions) -> Result<Self> {
        let plane = match &options.alphabet {
            Some(alphabet) => plane.over(alphabet).map_err(|letter| {
                Error::new(format!("the letter {letter:?} is not in the alphabet"))
                    .with_help(message!["add it to ", Setting::Alphabet])
            })?,
            None => plane,
        };
        Ok(Self {
            settings_fit: options.check_for_model(plane.alphabet()),
            parts: LanguageParts::new(&input.name, LanguageForm::Hyperplane(plane)),
        })
    }

    /// The language, where there is no other input that the settings could be meant for.
    fn alone(self, options: &LanguageOptions) -> Result<Language> {
        match &self.settings_fit {
            Ok(()) => Ok(self.language(options)),
            Err(error) => Err(error.clone().named(&self.parts.name)),
        }
    }

    fn language(mut self, options: &LanguageOptions) -> Language {
        self.parts.tokens = options.tokens;
        self.parts.has_given_alphabet = options.alphabet.is_some();
        Language::of(self.parts)
    }
}

/// Adds a hint to the error for a missing file, if its name looks like an expression.
fn suggest_prefix(error: Error, name: &str) -> Error {
    let is_missing = error.kind == crate::ErrorKind::Io(std::io::ErrorKind::NotFound);
    let has_operator = name.contains(['(', '|', '&', '!']) || name.ends_with(['*', '+']);
    match is_missing && has_operator && error.help.is_none() {
        true => error.with_help("an expression starts with re:, tre: or pt:, as in 're:(ab)*'"),
        false => error,
    }
}
