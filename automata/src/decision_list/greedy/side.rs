//! The words of one language that no case has met yet.

use linsep_base::Result;

use super::common;
use crate::{Dfa, Meter, MinimalDfa, UpwardClosure, Word, is_subsequence};

/// The words that are a subsequence of no word of a side: the "has" cases of the other side.
pub(super) struct NotBelow {
    pub(super) closure: UpwardClosure,
    pub(super) dfa: Dfa,
}

/// The words that are left, and what has been worked out from them so far.
pub(super) struct Side {
    pub(super) words: MinimalDfa,
    not_below: Option<NotBelow>,
    /// Subsequences of every word, which some word of the other side may lack. Longest first.
    common: Option<Vec<Word>>,
}

impl Side {
    pub(super) fn new(words: MinimalDfa) -> Self {
        Self {
            words,
            not_below: None,
            common: None,
        }
    }

    pub(super) fn not_below(&mut self, meter: &mut Meter) -> Result<&mut NotBelow> {
        let known = match self.not_below.take() {
            Some(known) => known,
            None => {
                let closure = UpwardClosure::not_below(&self.words, meter)?;
                let dfa = closure.to_dfa()?;
                NotBelow { closure, dfa }
            }
        };
        Ok(self.not_below.insert(known))
    }

    /// A long subsequence of all these words that some word of `other` lacks, and that contains
    /// none of `earlier`.
    pub(super) fn lacked_by(
        &mut self,
        other: &Self,
        earlier: &[&Word],
        meter: &mut Meter,
    ) -> Result<Option<Word>> {
        let common = match self.common.take() {
            Some(known) => known,
            None => common::subsequences(&self.words, meter)?,
        };
        let common = self.common.insert(common);
        let mut place = 0;
        while let Some(word) = common.get(place) {
            if earlier.iter().any(|part| is_subsequence(part, word)) {
                place += 1;
            } else if common::is_in_every_word(word, &other.words, meter)? {
                // The other side only loses words, so it will never lack this one.
                common.remove(place);
            } else {
                return Ok(Some(word.clone()));
            }
        }
        Ok(None)
    }
}
