//! A [`Language`] through serde. Unlike a file of its automaton, this keeps its name, its spelling
//! and what it makes of other letters. It is for passing a language on, not for keeping it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::combine::Combined;
use super::{Form, Language, LanguageOptions, Parts};
use crate::{Alphabet, Context, Error, Input, Result};

#[derive(Serialize, Deserialize)]
struct Stored {
    source: String,
    name: String,
    tokens: bool,
    /// The content of a file.
    text: String,
    /// For an expression whose letters are settled.
    alphabet: Option<Vec<String>>,
    /// The letter of the automaton that stands for all others.
    other: Option<String>,
}

impl Stored {
    fn of(language: &Language) -> Result<Self> {
        let json = |dfa: &_| linsep_automata::format::to_json_value(dfa).to_string();
        let letters = Some(language.alphabet().names().into());
        let (text, alphabet, other) = match &language.0.form {
            Form::Regex(regex, source) => {
                (source.whole(), letters.filter(|_| !regex.is_open()), None)
            }
            Form::Formula(formula) => (format!("pt:{formula}"), letters, None),
            Form::Hyperplane(plane) => (plane.to_json(), None, None),
            Form::Combined(combined) => (
                json(&combined.wide),
                None,
                Some(combined.other_name().into()),
            ),
            _ => (json(language.dfa(&Context::new())?), None, None),
        };
        Ok(Self {
            source: language.source().into(),
            name: language.name().into(),
            tokens: language.0.tokens,
            text,
            alphabet,
            other,
        })
    }

    fn language(self) -> Result<Language> {
        let (context, input) = (&Context::new(), Input::new(self.name, self.text));
        let mut options = LanguageOptions {
            alphabet: self.alphabet.map(Alphabet::new),
            tokens: self.tokens,
            ..Default::default()
        };
        // A formula is printed in the spelling of its alphabet.
        if let Some(alphabet) = options
            .alphabet
            .as_ref()
            .filter(|_| input.text.starts_with("pt:"))
        {
            options.tokens = alphabet.spelling() == crate::Spelling::Tokens;
        }
        let mut parts = super::read::file(&input, &options, context)?;
        if let Some(other) = self.other {
            let wide = Language::of(parts).dfa(context)?.clone();
            let combined =
                Combined::new(wide, &other).ok_or_else(|| Error::new("a letter is missing"))?;
            parts = Parts::new(&input.name, Form::Combined(combined));
        }
        (parts.source, parts.tokens) = (self.source, self.tokens);
        Ok(Language::of(parts))
    }
}

impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::of(self)
            .map_err(ser::Error::custom)?
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?
            .language()
            .map_err(de::Error::custom)
    }
}
