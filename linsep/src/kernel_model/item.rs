//! Words and trees in the form that kernels take.

use std::fmt::Debug;
use std::hash::Hash;

use itertools::Itertools;
use linsep_automata::{Alphabet, Letter, Spelling};
use linsep_kernels::{KernelSpec, Sum, Tree};
use serde_json::Value;

use super::{Classifier, Either};
use crate::{Result, Words, show};

/// The letters that a model's ids stand for, and how typed words fall into them. Empty for trees.
#[derive(Clone, Debug, Default)]
pub struct Letters {
    pub alphabet: Alphabet,
    pub spelling: Spelling,
}

/// Words as the ids of a model. Each letter that the model lacks has a new id of its own.
pub struct Ids<'a> {
    words: &'a Words,
    /// The name of each id.
    pub names: Vec<String>,
    /// The id of each letter of the words.
    pub of_letter: Vec<u32>,
}

impl Letters {
    pub fn of(words: &Words) -> Self {
        Self {
            alphabet: words.alphabet().clone(),
            spelling: words.spelling(),
        }
    }
}

impl<'a> Ids<'a> {
    pub fn new(words: &'a Words, alphabet: &Alphabet) -> Self {
        let mut names = alphabet.names().to_vec();
        let id = |name: &String| match alphabet.letter(name) {
            Some(letter) => letter.0,
            None => {
                names.push(name.clone());
                names.len() as u32 - 1
            }
        };
        let of_letter = words.alphabet().names().iter().map(id).collect();
        Self {
            words,
            names,
            of_letter,
        }
    }

    /// Calls `use_words` with all the words.
    pub fn lend<T>(&self, use_words: impl FnOnce(&[&[u32]]) -> T) -> T {
        let ids = self
            .words
            .letters()
            .iter()
            .map(|letter| self.of_letter[letter.index()]);
        let ids = ids.collect_vec();
        let mut rest = &ids[..];
        let next = |word: &[Letter]| rest.split_off(..word.len()).unwrap_or_default();
        use_words(&self.words.iter().map(next).collect_vec())
    }
}

/// What a built-in kernel compares.
pub trait Item:
    ToOwned<Owned: Clone + Debug + Send + Sync> + Debug + Eq + Hash + Sync + 'static
{
    /// The kernel that `spec` names, unless it compares the other kind of item.
    fn kernel(spec: &KernelSpec, letters: &[String]) -> Result<Sum<Self>>;

    fn either(classifier: Classifier<Self>) -> Either;

    fn show(&self, alphabet: &Alphabet) -> String;

    fn json(&self, alphabet: &Alphabet) -> Value;
}

impl Item for [u32] {
    fn kernel(spec: &KernelSpec, letters: &[String]) -> Result<Sum<Self>> {
        spec.on_words_over(letters)
    }

    fn either(classifier: Classifier<Self>) -> Either {
        Either::Words(classifier)
    }

    fn show(&self, alphabet: &Alphabet) -> String {
        show::word(alphabet, &self.iter().copied().map(Letter).collect_vec())
    }

    fn json(&self, alphabet: &Alphabet) -> Value {
        self.iter().map(|&id| alphabet.name(Letter(id))).collect()
    }
}

impl Item for Tree {
    fn kernel(spec: &KernelSpec, _: &[String]) -> Result<Sum<Self>> {
        spec.on_trees()
    }

    fn either(classifier: Classifier<Self>) -> Either {
        Either::Trees(classifier)
    }

    fn show(&self, _: &Alphabet) -> String {
        show::clipped(&self.to_string())
    }

    fn json(&self, _: &Alphabet) -> Value {
        self.to_string().into()
    }
}
