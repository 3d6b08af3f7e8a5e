//! Reading a [`Model`] from a model file, or from anything that is a language.

use std::path::Path;

use super::definition::Model;
use super::open::open;
use crate::{Context, Error, FileKind, Input, Language, LanguageOptions, Result, Setting, message};

impl Model {
    /// Reads a model file, or anything that [`Language::read`] does. Linear in the text.
    pub fn read(source: &str, options: &LanguageOptions, context: &Context) -> Result<Self> {
        if Language::is_expression(source) {
            return Language::read(source, options, context).map(Self::from);
        }
        Self::from_input(&Input::read(Path::new(source))?, options, context)
    }

    /// Reads what [`Model::to_json`] wrote. Linear in the text.
    pub fn from_json(text: &str) -> Result<Self> {
        let input = Input::new("the model", text.to_owned());
        Self::from_input(&input, &LanguageOptions::default(), &Context::default())
    }

    fn from_input(input: &Input, options: &LanguageOptions, context: &Context) -> Result<Self> {
        match options.kind_of(input) {
            FileKind::Automaton => {
                return Language::from_input(input, options, context).map(Self::from);
            }
            // A learned rule of TRUE and FALSE is a hyperplane's file.
            FileKind::Hyperplane => {
                let (language, calibration) = Language::from_hyperplane_input(input, options)?;
                return Ok(Self::from(language).with_calibration(calibration));
            }
            FileKind::Model => {}
        }
        if options.alphabet.is_some() {
            let help = message!["leave out ", Setting::Alphabet];
            return Err(input.error(Error::new("a model has its own letters").with_help(help)));
        }
        let checked = open(&input.text).and_then(|model| {
            options.check_for_model(model.alphabet())?;
            Ok(model)
        });
        checked.map_err(|error| input.error(error))
    }
}
