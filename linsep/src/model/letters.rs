//! A model's letters, and other words renumbered to them.

use std::ops::Range;

use rayon::prelude::*;

use crate::kernel::LetterIds;
use crate::{Alphabet, Context, Error, Items, Letter, Result, Spelling, Words};

/// The words that a thread takes between two checks for cancelling.
const WORDS_PER_TASK: usize = 256;

/// The letters of a model, and how a typed word is split into them. A model of trees has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct ModelLetters {
    pub alphabet: Alphabet,
    pub spelling: Spelling,
}

/// The words, for a model that takes no trees.
pub fn words_of(items: &Items) -> Result<&Words> {
    match items {
        Items::Words(words) => Ok(words),
        Items::Trees(_) => Err(Error::new("the model takes only words")),
    }
}

impl ModelLetters {
    /// Applies `judge` to each word, in parallel. The word is renumbered to these letters, and any
    /// other letter has a number past theirs.
    pub fn map_words<T: Send>(
        &self,
        items: &Items,
        context: &Context,
        judge: impl Fn(&[Letter]) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let all = 0..words_of(items)?.len();
        self.map_some_words(items, all, context, |_, word| judge(word))
    }

    /// The same for the words at `positions`. `judge` gets the position of each too.
    pub fn map_some_words<T: Send>(
        &self,
        items: &Items,
        positions: Range<usize>,
        context: &Context,
        judge: impl Fn(usize, &[Letter]) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let words = words_of(items)?;
        let (_, ids) = LetterIds::renumbering(words.alphabet(), &self.alphabet, &[]);
        let judge_at = |buffer: &mut Vec<Letter>, position: usize| {
            if position.is_multiple_of(WORDS_PER_TASK) {
                context.check()?;
            }
            let word = words.get(position).iter();
            buffer.clear();
            buffer.extend(word.map(|letter| Letter(ids[letter.index()])));
            judge(position, buffer)
        };
        positions
            .into_par_iter()
            .with_min_len(WORDS_PER_TASK)
            .map_init(Vec::new, judge_at)
            .collect()
    }
}
