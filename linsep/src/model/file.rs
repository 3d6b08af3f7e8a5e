//! The model file, whose key `model` tells which other keys it has. `docs/predicting.md` lists them.

use std::ops::Not;

use itertools::Itertools;
use linsep_kernels::{KernelSpec, Tree};
use linsep_learner::stored;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::body::Header;
use super::layout;
use super::letters::ModelLetters;
use super::stored_word::StoredWord;
use crate::{Alphabet, Calibration, Domain, Error, Result, Spelling};

const LATEST_VERSION: u64 = 4;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ModelKind {
    Svm,
    Planar,
    Rules,
}

/// The keys of all kinds of model. `W` is a word: a list of names when it is read, and a view of
/// the model's own word when it is written.
///
/// This is a struct because serde buffers the content of a tagged enum, and its errors would then
/// name no line.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelFile<W = StoredWord> {
    format_version: u64,
    pub model: ModelKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kernel: Option<KernelSpec>,
    /// Absent for FALSE and TRUE.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    alphabet: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tokens: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normalize: Option<bool>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub idf: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// Absent from a machine that was trained without one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bias: Option<Numbers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calibration: Option<Calibration>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub support: Option<Vec<StoredExample<W>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<Vec<StoredExample<W>>>,
    /// Whole hyperplane files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Vec<Box<RawValue>>>,
}

/// A word or a tree. A support vector has its coefficient too.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredExample<W = StoredWord> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub word: Option<W>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree: Option<Tree>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coefficient: Option<Numbers>,
}

/// A number for each function of an SVM.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a number, or a list with one for each class")]
pub enum Numbers {
    One(f64),
    Many(Vec<f64>),
}

impl Numbers {
    pub fn of(numbers: impl Iterator<Item = f64>) -> Self {
        match numbers.exactly_one() {
            Ok(only) => Self::One(only),
            Err(all) => Self::Many(all.collect()),
        }
    }

    /// The numbers under `key`, of which there must be `count`.
    pub fn exactly(self, count: usize, key: &str) -> Result<Vec<f64>> {
        match self {
            Self::One(number) if count == 1 => Ok(vec![number]),
            Self::Many(numbers) if count > 1 && count == numbers.len() => Ok(numbers),
            _ if count == 1 => Err(Error::new(format!("{key:?} must be one number"))),
            _ => Err(Error::new(format!(
                "{key:?} must be a list of {count} numbers"
            ))),
        }
    }
}

/// The value of a key that this kind of model must have.
pub fn required<T>(value: Option<T>, key: &str) -> Result<T> {
    value.ok_or_else(|| Error::new(format!("the key {key:?} is missing")))
}

/// Reads each example of the list under `key`. An error names the entry.
pub fn read_examples<T>(
    list: Option<Vec<StoredExample>>,
    key: &str,
    read: impl Fn(StoredExample) -> Result<T>,
) -> Result<Vec<T>> {
    let read = |(example, number): (_, usize)| {
        read(example).map_err(|error| error.during(format!("entry {number} of {key:?}")))
    };
    required(list, key)?
        .into_iter()
        .zip(1..)
        .map(read)
        .collect()
}

impl ModelFile {
    pub fn parse(text: &str) -> Result<Self> {
        match serde_json::from_str::<Self>(text) {
            Ok(file) if file.format_version <= LATEST_VERSION => Ok(file),
            // This tells a newer version, which may have any keys, from a damaged file.
            _ => stored::parse(text, LATEST_VERSION),
        }
    }

    /// One for two classes, and otherwise one for each class.
    pub fn scores_per_item(&self) -> Result<usize> {
        match &self.classes {
            None => Ok(1),
            Some(names) if names.len() < 2 || !names.iter().all_unique() => Err(Error::new(
                "\"classes\" needs two names or more, all different",
            )),
            Some(names) if names.len() == 2 => Ok(1),
            Some(names) => Ok(names.len()),
        }
    }

    /// What the kernel of an SVM or a planar model compares.
    pub fn domain(&self) -> Result<Domain> {
        Ok(required(self.kernel.as_ref(), "kernel")?.domain())
    }

    /// The letters of an SVM or a planar model.
    pub fn letters(&self) -> Result<ModelLetters> {
        if self.domain()? == Domain::Trees {
            return Ok(ModelLetters::default());
        }
        let alphabet = Alphabet::new(required(self.alphabet.as_ref(), "alphabet")?);
        if alphabet.letter("").is_some() {
            return Err(Error::new("the alphabet has an empty letter"));
        }
        let spelling = self.tokens.map_or(alphabet.spelling(), Spelling::of);
        Ok(ModelLetters { alphabet, spelling })
    }
}

impl<W: Serialize> ModelFile<W> {
    /// A file with no other keys yet.
    pub fn new(model: ModelKind, header: Header) -> Self {
        Self {
            format_version: LATEST_VERSION,
            model,
            kernel: None,
            classes: header.classes.map(<[_]>::to_vec),
            alphabet: None,
            tokens: None,
            normalize: None,
            idf: false,
            cost: None,
            bias: None,
            calibration: header.calibration.cloned(),
            support: None,
            basis: None,
            rules: None,
        }
    }

    /// The same with a kernel, and with the letters if it compares words.
    pub fn with_kernel(mut self, kernel: &KernelSpec, letters: &ModelLetters) -> Self {
        self.kernel = Some(kernel.clone());
        if kernel.domain() == Domain::Words {
            self.alphabet = Some(letters.alphabet.names().to_vec());
            self.tokens = Some(letters.spelling == Spelling::Tokens);
        }
        self
    }

    /// The text, in the oldest version that can hold it. It fails on a tree that would not be read
    /// back.
    pub fn into_json(mut self) -> Result<String> {
        self.format_version = if self.calibration.is_some() {
            4
        } else if self.kernel.as_ref().is_some_and(KernelSpec::needs_format_3) {
            3
        } else if self.classes.is_some() || self.idf {
            2
        } else {
            1
        };
        layout::to_lines(&self).map_err(|error| Error::new(error.to_string()))
    }
}
