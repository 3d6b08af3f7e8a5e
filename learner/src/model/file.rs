//! The model file.

use itertools::Itertools;
use linsep_automata::{Alphabet, Error, Spelling};
use linsep_kernels::{Domain, KernelSpec, Tree};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Classifier, Model};
use crate::svm::{Settings, Svm};

const FORMAT_VERSION: u64 = 1;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Svm,
    Planar,
}

/// Keys that do not apply are `None`, and are not written.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format_version: u64,
    model: Kind,
    kernel: KernelSpec,
    alphabet: Option<Vec<String>>,
    tokens: Option<bool>,
    normalize: Option<bool>,
    cost: Option<f64>,
    /// Absent from a machine that was trained without one.
    bias: Option<f64>,
    support: Option<Vec<Example>>,
    basis: Option<Vec<Example>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Example {
    #[serde(skip_serializing_if = "Option::is_none")]
    word: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tree: Option<Tree>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coefficient: Option<f64>,
}

fn need<T>(value: Option<T>, key: &str) -> Result<T, String> {
    value.ok_or_else(|| format!("the key {key:?} is missing"))
}

/// Reads each example of the list under `key`, naming the one that is wrong.
fn read_list<T>(
    list: Option<Vec<Example>>,
    key: &str,
    read: impl Fn(Example) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    let read = |(example, number)| {
        read(example).map_err(|cause| format!("entry {number} of {key:?}: {cause}"))
    };
    need(list, key)?.into_iter().zip(1..).map(read).collect()
}

impl File {
    fn of<T>(classifier: &Classifier<T>, example: impl Fn(&T) -> Example) -> Self {
        let bare = |model, kernel: &KernelSpec| Self {
            format_version: FORMAT_VERSION,
            model,
            kernel: kernel.clone(),
            alphabet: None,
            tokens: None,
            normalize: None,
            cost: None,
            bias: None,
            support: None,
            basis: None,
        };
        match classifier {
            Classifier::Planar { kernel, basis } => Self {
                basis: Some(basis.iter().map(example).collect()),
                ..bare(Kind::Planar, kernel)
            },
            Classifier::Svm(Svm {
                settings,
                support,
                bias,
            }) => {
                let vector = |(item, coefficient): &(T, f64)| Example {
                    coefficient: Some(*coefficient),
                    ..example(item)
                };
                Self {
                    normalize: Some(settings.normalize),
                    cost: Some(settings.cost),
                    bias: settings.bias.then_some(*bias),
                    support: Some(support.iter().map(vector).collect()),
                    ..bare(Kind::Svm, &settings.kernel)
                }
            }
        }
    }

    fn model(mut self) -> Result<Model, String> {
        if self.kernel.domain() == Domain::Trees {
            return Ok(Model::Trees(
                self.classifier(|example| need(example.tree, "tree"))?,
            ));
        }
        let alphabet = Alphabet::new(need(self.alphabet.take(), "alphabet")?);
        if alphabet.letter("").is_some() {
            return Err("the alphabet has an empty letter".into());
        }
        let spelling = match self.tokens {
            Some(true) => Spelling::Tokens,
            Some(false) => Spelling::Graphemes,
            None => alphabet.spelling(),
        };
        let id = |name: &String| match alphabet.letter(name) {
            Some(letter) => Ok(letter.0),
            None => Err(format!("the letter {name:?} is not in the alphabet")),
        };
        let classifier =
            self.classifier(|example| need(example.word, "word")?.iter().map(id).collect())?;
        Ok(Model::Words {
            alphabet,
            spelling,
            classifier,
        })
    }

    fn classifier<T>(
        self,
        item: impl Fn(Example) -> Result<T, String>,
    ) -> Result<Classifier<T>, String> {
        let kernel = self.kernel;
        Ok(match self.model {
            Kind::Planar => Classifier::Planar {
                kernel,
                basis: read_list(self.basis, "basis", item)?,
            },
            Kind::Svm => Classifier::Svm(Svm {
                settings: Settings {
                    kernel,
                    normalize: need(self.normalize, "normalize")?,
                    bias: self.bias.is_some(),
                    cost: need(self.cost, "cost")?,
                },
                bias: self.bias.unwrap_or_default(),
                support: read_list(self.support, "support", |example| {
                    let coefficient = need(example.coefficient, "coefficient")?;
                    Ok((item(example)?, coefficient))
                })?,
            }),
        })
    }
}

impl Model {
    /// Reads a model file, in linear time. The [module](super) has an example.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let file: File = crate::stored::parse(text, FORMAT_VERSION)?;
        file.model().map_err(Error::new)
    }

    /// The file, with one example on each line, in linear time. It fails on a tree with a label
    /// that would not be read back.
    ///
    /// # Panics
    /// If a word has a letter outside the alphabet.
    pub fn to_json(&self) -> serde_json::Result<String> {
        let file = match self {
            Self::Words {
                alphabet,
                spelling,
                classifier,
            } => {
                let names = alphabet.names();
                let example = |word: &Vec<u32>| Example {
                    word: Some(word.iter().map(|&id| names[id as usize].clone()).collect()),
                    ..Example::default()
                };
                File {
                    alphabet: Some(names.to_vec()),
                    tokens: Some(*spelling == Spelling::Tokens),
                    ..File::of(classifier, example)
                }
            }
            Self::Trees(classifier) => File::of(classifier, |tree| Example {
                tree: Some(tree.clone()),
                ..Example::default()
            }),
        };
        let file = serde_json::to_value(file)?;
        let line = |(key, value): (&String, &Value)| match value {
            Value::Null => None,
            Value::Array(examples) if key != "alphabet" => Some(format!(
                "\"{key}\": [\n  {}\n ]",
                examples.iter().format(",\n  ")
            )),
            value => Some(format!("\"{key}\": {value}")),
        };
        let lines = file.as_object().into_iter().flatten().filter_map(line);
        Ok(format!("{{{}}}\n", lines.format(",\n ")))
    }
}
