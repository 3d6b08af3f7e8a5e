//! The model file.

use std::borrow::Borrow;

use itertools::Itertools;
use linsep_automata::{Alphabet, Spelling};
use linsep_kernels::{Domain, KernelSpec, Tree};
use linsep_learner::stored;
use linsep_learner::svm::{Function, Settings, Svm};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Classifier, Either, Item, KernelModel, Letters};
use crate::{Error, Result};

/// Version 2 adds class names and idf. A model without either is written as version 1.
pub const FORMAT_VERSION: u64 = 2;

/// The keys that tell what a model file holds.
#[derive(Deserialize)]
pub struct Header {
    pub model: String,
    pub classes: Option<IgnoredAny>,
}

impl Header {
    pub fn of(text: &str) -> Result<Self> {
        stored::parse(text, FORMAT_VERSION)
    }
}

/// The number of scores that tell these classes apart.
pub fn functions_for(classes: &[String]) -> Result<usize> {
    match classes.len() {
        2 if classes[0] != classes[1] => Ok(1),
        count @ 3.. if classes.iter().all_unique() => Ok(count),
        _ => Err(Error::new(
            "\"classes\" needs two names or more, all different",
        )),
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Svm,
    Planar,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format_version")]
    _version: u64,
    model: Kind,
    kernel: KernelSpec,
    classes: Option<Vec<String>>,
    alphabet: Option<Vec<String>>,
    tokens: Option<bool>,
    normalize: Option<bool>,
    #[serde(default)]
    idf: bool,
    cost: Option<f64>,
    /// Absent from a machine that was trained without one.
    bias: Option<Numbers>,
    support: Option<Vec<Example>>,
    basis: Option<Vec<Example>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Example {
    word: Option<Vec<String>>,
    tree: Option<Tree>,
    coefficient: Option<Numbers>,
}

/// A number for each function of an SVM.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a number, or a list with one for each class")]
enum Numbers {
    One(f64),
    Many(Vec<f64>),
}

impl Numbers {
    fn of(numbers: impl Iterator<Item = f64>) -> Self {
        numbers
            .exactly_one()
            .map_or_else(|all| Self::Many(all.collect()), Self::One)
    }

    fn exactly(self, count: usize, key: &str) -> Result<Vec<f64>> {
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

/// A key with its value, to be written.
type Entry = (&'static str, String);

fn need<T>(value: Option<T>, key: &str) -> Result<T> {
    value.ok_or_else(|| Error::new(format!("the key {key:?} is missing")))
}

/// Reads each example of the list under `key`, naming the one that is wrong.
fn read_list<T>(
    list: Option<Vec<Example>>,
    key: &str,
    read: impl Fn(Example) -> Result<T>,
) -> Result<Vec<T>> {
    let read = |(example, number)| {
        read(example).map_err(|error| error.during(format!("entry {number} of {key:?}")))
    };
    need(list, key)?.into_iter().zip(1..).map(read).collect()
}

impl File {
    fn model<I: Item + ?Sized>(
        self,
        letters: Letters,
        item: impl Fn(Example) -> Result<I::Owned>,
    ) -> Result<KernelModel> {
        let classifier = match self.model {
            Kind::Planar if self.classes.is_some() || self.idf => {
                return Err(Error::new(
                    "a planar model has no \"classes\" and no \"idf\"",
                ));
            }
            Kind::Planar => {
                Classifier::<I>::Planar(read_list(self.basis, "basis", item)?, Default::default())
            }
            Kind::Svm => {
                let settings = Settings {
                    normalize: need(self.normalize, "normalize")?,
                    idf: self.idf,
                    bias: self.bias.is_some(),
                    cost: need(self.cost, "cost")?,
                };
                let count = self.classes.as_deref().map_or(Ok(1), functions_for)?;
                let support = read_list(self.support, "support", |mut example| {
                    let numbers = need(example.coefficient.take(), "coefficient")?;
                    Ok((numbers.exactly(count, "coefficient")?, item(example)?))
                });
                let (rows, support): (Vec<_>, _) = support?.into_iter().unzip();
                let biases = self
                    .bias
                    .map_or(Ok(vec![0.0; count]), |bias| bias.exactly(count, "bias"))?;
                let function = |(at, bias)| Function {
                    coefficients: rows.iter().map(|row: &Vec<f64>| row[at]).collect(),
                    bias,
                };
                let functions = (0..count).zip(biases).map(function).collect();
                Classifier::Svm(Svm {
                    settings,
                    support,
                    functions,
                })
            }
        };
        Ok(KernelModel {
            classes: self.classes,
            ..KernelModel::new(self.kernel, letters, classifier)
        })
    }
}

impl KernelModel {
    pub fn from_json(text: &str) -> Result<Self> {
        let mut file: File = stored::parse(text, FORMAT_VERSION)?;
        if file.kernel.domain() == Domain::Trees {
            return file.model::<Tree>(Letters::default(), |example| need(example.tree, "tree"));
        }
        let alphabet = Alphabet::new(need(file.alphabet.take(), "alphabet")?);
        if alphabet.letter("").is_some() {
            return Err(Error::new("the alphabet has an empty letter"));
        }
        let spelling = match file.tokens {
            Some(true) => Spelling::Tokens,
            Some(false) => Spelling::Graphemes,
            None => alphabet.spelling(),
        };
        let id = |name: &String| match alphabet.letter(name) {
            Some(letter) => Ok(letter.0),
            None => Err(Error::new(format!(
                "the letter {name:?} is not in the alphabet"
            ))),
        };
        let letters = Letters {
            alphabet: alphabet.clone(),
            spelling,
        };
        file.model::<[u32]>(letters, |example| {
            need(example.word, "word")?.iter().map(id).collect()
        })
    }

    /// The file, with one example on each line. It fails on a tree that would not be read back.
    pub fn to_json(&self) -> Result<String> {
        let Letters { alphabet, spelling } = &self.letters;
        let has_idf = self.svm_settings().is_some_and(|settings| settings.idf);
        let version = if has_idf || self.classes.is_some() {
            FORMAT_VERSION
        } else {
            1
        };
        let mut entries = vec![
            ("format_version", version.to_string()),
            (
                "model",
                text(if self.is_planar() { "planar" } else { "svm" })?,
            ),
            ("kernel", text(&self.spec)?),
        ];
        if let Some(classes) = &self.classes {
            entries.push(("classes", text(classes)?));
        }
        match &self.classifier {
            Either::Trees(classifier) => {
                classifier.write(&mut entries, |tree| Ok(("tree", text(tree)?)))
            }
            Either::Words(classifier) => {
                entries.push(("alphabet", text(alphabet.names())?));
                entries.push(("tokens", text(&(*spelling == Spelling::Tokens))?));
                classifier.write(&mut entries, |word| {
                    Ok(("word", text(&word.json(alphabet))?))
                })
            }
        }?;
        let lines = entries
            .iter()
            .map(|(key, value)| format!("\"{key}\": {value}"));
        Ok(format!("{{{}}}\n", lines.format(",\n ")))
    }
}

fn text<T: Serialize + ?Sized>(value: &T) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::new(error.to_string()))
}

impl<I: Item + ?Sized> Classifier<I> {
    fn write(&self, entries: &mut Vec<Entry>, item: impl Fn(&I) -> Result<Entry>) -> Result<()> {
        let list = |items: &[I::Owned], more: &dyn Fn(usize) -> String| {
            let line = |(at, owned): (usize, &I::Owned)| {
                item(owned.borrow())
                    .map(|(key, value)| format!("{{\"{key}\":{value}{}}}", more(at)))
            };
            let lines: Vec<_> = items.iter().enumerate().map(line).try_collect()?;
            Ok::<_, Error>(format!("[\n  {}\n ]", lines.join(",\n  ")))
        };
        match self {
            Self::Planar(basis, _) => entries.push(("basis", list(basis, &|_| String::new())?)),
            Self::Svm(Svm {
                settings,
                support,
                functions,
            }) => {
                entries.push(("normalize", text(&settings.normalize)?));
                entries.extend(settings.idf.then(|| ("idf", "true".into())));
                entries.push(("cost", text(&settings.cost)?));
                if settings.bias {
                    entries.push((
                        "bias",
                        text(&Numbers::of(functions.iter().map(|one| one.bias)))?,
                    ));
                }
                let more = |at: usize| {
                    let coefficients = functions.iter().map(|one| one.coefficients[at]);
                    format!(",\"coefficient\":{}", json!(Numbers::of(coefficients)))
                };
                entries.push(("support", list(support, &more)?));
            }
        }
        Ok(())
    }
}
