//! Words and trees in the form that kernels take.

use std::fmt::Debug;
use std::hash::Hash;

use itertools::Itertools;
use linsep_kernels::{KernelSpec, Sum, Tree};
use linsep_learner::Hyperplane;
use linsep_learner::svm::Svm;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::file::{StoredExample, required};
use super::letters::words_of;
use super::stored_word::LetterIndex;
use crate::kernel::LetterIds;
use crate::{Alphabet, Context, Error, Items, Letter, Result, show};

/// What a built-in kernel compares: a word of letter ids, or a tree. Code that is generic in it
/// serves both.
pub(crate) trait Item:
    ToOwned<Owned: Clone + Debug + Send + Sync> + Debug + Eq + Hash + Sync + 'static
{
    /// Calls `work` with the items in this form, and with the names of their letters that are not
    /// `known`. Those have the ids after the known ones.
    fn with_items<T>(
        items: &Items,
        known: &Alphabet,
        work: impl FnOnce(&[&Self], &[String]) -> Result<T>,
    ) -> Result<T> {
        Self::with_items_reserving(items, known, &[], work)
    }

    /// The same, where the other letters start with `reserved`.
    fn with_items_reserving<T>(
        items: &Items,
        known: &Alphabet,
        reserved: &[String],
        work: impl FnOnce(&[&Self], &[String]) -> Result<T>,
    ) -> Result<T>;

    /// Builds the kernel, unless it compares the other kind of item.
    fn kernel(spec: &KernelSpec, letter_names: &[String]) -> Result<Sum<Self>>;

    /// The hyperplane with the language of a machine; see [`Svm::hyperplane`].
    fn hyperplane(
        svm: &Svm<Self::Owned>,
        spec: &KernelSpec,
        alphabet: &Alphabet,
        context: &Context,
    ) -> Result<Hyperplane>;

    /// The item for a person to read, shortened if it is long.
    fn show(&self, alphabet: &Alphabet) -> String;

    /// The item in a summary's JSON.
    fn json(&self, alphabet: &Alphabet) -> Value;

    /// The item as an entry of a model file.
    fn stored<'a>(&'a self, alphabet: &'a Alphabet) -> StoredExample<NamedIds<'a>>;

    fn from_stored(example: StoredExample, letters: &LetterIndex) -> Result<Self::Owned>;
}

/// A word that serialises as the names of its letters.
pub struct NamedIds<'a> {
    ids: &'a [u32],
    alphabet: &'a Alphabet,
}

impl Serialize for NamedIds<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.ids.iter().map(|&id| self.alphabet.name(Letter(id))))
    }
}

/// The error for taking `kind` of model as a language.
pub fn not_regular(kind: &str) -> Error {
    let cause = format!("this is {kind}, which need not be a regular language");
    Error::new(cause).with_help("it can only predict")
}

impl Item for [u32] {
    fn with_items_reserving<T>(
        items: &Items,
        known: &Alphabet,
        reserved: &[String],
        work: impl FnOnce(&[&Self], &[String]) -> Result<T>,
    ) -> Result<T> {
        let ids = LetterIds::new(words_of(items)?, known, reserved);
        work(&ids.words(), ids.others())
    }

    fn kernel(spec: &KernelSpec, letter_names: &[String]) -> Result<Sum<Self>> {
        spec.on_words_over(letter_names)
    }

    fn hyperplane(
        svm: &Svm<Vec<u32>>,
        spec: &KernelSpec,
        alphabet: &Alphabet,
        context: &Context,
    ) -> Result<Hyperplane> {
        svm.hyperplane(spec, alphabet, context)
    }

    fn show(&self, alphabet: &Alphabet) -> String {
        show::word(alphabet, &self.iter().copied().map(Letter).collect_vec())
    }

    fn json(&self, alphabet: &Alphabet) -> Value {
        self.iter().map(|&id| alphabet.name(Letter(id))).collect()
    }

    fn stored<'a>(&'a self, alphabet: &'a Alphabet) -> StoredExample<NamedIds<'a>> {
        let ids = self;
        StoredExample {
            word: Some(NamedIds { ids, alphabet }),
            tree: None,
            coefficient: None,
        }
    }

    fn from_stored(example: StoredExample, letters: &LetterIndex) -> Result<Vec<u32>> {
        letters.ids(&required(example.word, "word")?)
    }
}

impl Item for Tree {
    fn with_items_reserving<T>(
        items: &Items,
        _: &Alphabet,
        _: &[String],
        work: impl FnOnce(&[&Self], &[String]) -> Result<T>,
    ) -> Result<T> {
        match items {
            Items::Trees(trees) => work(&trees.iter().collect_vec(), &[]),
            Items::Words(_) => Err(Error::new("the model takes only trees")),
        }
    }

    fn kernel(spec: &KernelSpec, _: &[String]) -> Result<Sum<Self>> {
        spec.on_trees()
    }

    fn hyperplane(_: &Svm<Tree>, _: &KernelSpec, _: &Alphabet, _: &Context) -> Result<Hyperplane> {
        Err(not_regular("a model of trees"))
    }

    fn show(&self, _: &Alphabet) -> String {
        show::clipped(&self.to_string())
    }

    fn json(&self, _: &Alphabet) -> Value {
        self.to_string().into()
    }

    fn stored<'a>(&'a self, _: &'a Alphabet) -> StoredExample<NamedIds<'a>> {
        StoredExample {
            word: None,
            tree: Some(self.clone()),
            coefficient: None,
        }
    }

    fn from_stored(example: StoredExample, _: &LetterIndex) -> Result<Tree> {
        required(example.tree, "tree")
    }
}
