//! What kernel models take.

use std::borrow::Borrow;

use linsep_automata::{Alphabet, Word};
use linsep_kernels::{Error, KernelSpec, Sum, Tree};

/// A word as letter ids, or a tree: what a built-in kernel compares.
pub trait Input: Borrow<Self::Item> + Clone + Send + Sync {
    /// The form in which kernels take it.
    type Item: ?Sized + Sync;

    /// The kernel that `spec` names, unless it compares the other kind of input.
    fn kernel(spec: &KernelSpec) -> Result<Sum<Self::Item>, Error>;
}

impl Input for Vec<u32> {
    type Item = [u32];

    fn kernel(spec: &KernelSpec) -> Result<Sum<[u32]>, Error> {
        spec.on_words()
    }
}

impl Input for Tree {
    type Item = Tree;

    fn kernel(spec: &KernelSpec) -> Result<Sum<Tree>, Error> {
        spec.on_trees()
    }
}

/// `words`, which are over `typed`, as the ids of a model over `alphabet`. Each letter that the model
/// lacks gets a new id of its own. Linear in the words; the [module](super) has an example.
pub fn letter_ids(alphabet: &Alphabet, typed: &Alphabet, words: &[Word]) -> Vec<Vec<u32>> {
    let id = |(name, new): (&String, u32)| alphabet.letter(name).map_or(new, |letter| letter.0);
    let ids: Vec<u32> = typed
        .names()
        .iter()
        .zip(alphabet.len() as u32..)
        .map(id)
        .collect();
    let convert = |word: &Word| word.iter().map(|letter| ids[letter.index()]).collect();
    words.iter().map(convert).collect()
}
