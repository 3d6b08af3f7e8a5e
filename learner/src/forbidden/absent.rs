//! Forbidding the shortest pieces that no example has.
//!
//! Let S be the set of the examples' pieces of at most k letters. The learned language has the
//! words all of whose pieces up to length k are in S. Any language that is defined by forbidding
//! such pieces, and has the examples, forbids nothing in S. So this is the least one. For
//! subsequences and k = 2 it is the learner of Heinz, "Learning long-distance phonotactics" (2010).
//!
//! S has every piece within one of its own. So a word has a piece outside S just when it has a
//! *minimal* one, all of whose proper parts are in S, and only those need be listed.

use itertools::Itertools;
use linsep_automata::{Alphabet, Feature, Word};
use linsep_base::{Context, Result};

use super::counting::{self, visit_pieces};
use super::lexicon::Lexicon;
use super::lower_bound::spend_least_steps;
use super::pieces::Pieces;
use super::trie::{self, SubsequenceTrie};
use crate::Hyperplane;

/// The least language that has all of `words` and is defined by forbidding `pieces`. ε weighs 1, and
/// each minimal forbidden piece −1. A letter outside the alphabet matches nothing.
///
/// The time is linear in the sample, and grows with the number of its pieces.
///
/// # Panics
/// If the tier has a letter outside the alphabet.
///
/// ```
/// use linsep_automata::{Alphabet, Context};
/// use linsep_learner::forbidden::{Pieces, learn};
/// let letters = Alphabet::latin(2);
/// let words = ["aab", "abb"].map(|text| letters.word(text).unwrap());
/// let plane = learn(&letters, &words, &Pieces::subsequences(2), &Context::default())?;
/// let terms: Vec<_> = plane.subsequences().map(|(word, _)| letters.show(word)).collect();
/// assert_eq!(terms, ["ε", "ba"]);
/// # Ok::<(), linsep_automata::Error>(())
/// ```
pub fn learn(
    alphabet: &Alphabet,
    words: &[Word],
    pieces: &Pieces,
    context: &Context,
) -> Result<Hyperplane> {
    if words.is_empty() {
        return Ok(Hyperplane::new(alphabet.clone(), [(Word::new(), 0.into())]));
    }
    let lexicon = Lexicon::new(alphabet, words, pieces);
    let absent = match lexicon.has_factors() {
        true => absent_factors(&lexicon, context)?,
        false => absent_subsequences(&lexicon, alphabet, context)?,
    };
    let forbidden = absent
        .into_iter()
        .map(|piece| (lexicon.feature(piece), (-1).into()));
    let terms = forbidden.chain([(Feature::default(), 1.into())]);
    Ok(Hyperplane::new(alphabet.clone(), terms))
}

fn absent_factors(lexicon: &Lexicon, context: &Context) -> Result<Vec<Word>> {
    let mut absent = Vec::new();
    visit_pieces(
        lexicon,
        &mut context.meter(counting::TASK),
        |piece, observed| {
            absent.extend((observed == 0).then(|| piece.to_vec()));
            Ok(observed > 0)
        },
    )?;
    Ok(absent)
}

/// A word may have exponentially many subsequences, and their trie is far quicker than counting.
fn absent_subsequences(
    lexicon: &Lexicon,
    alphabet: &Alphabet,
    context: &Context,
) -> Result<Vec<Word>> {
    let (meter, length) = (&mut context.meter(trie::TASK), lexicon.pieces.length);
    let words = lexicon.words.keys().map(Vec::as_slice).collect_vec();
    // On a copy of the meter, so that a hopeless task is refused at once and nothing is paid twice.
    spend_least_steps(alphabet.len(), &words, length, &mut meter.clone())?;
    let trie = SubsequenceTrie::new(alphabet.len(), words, length, meter)?;
    let mut absent = trie.minimal_absent(alphabet, length, meter)?;
    // A letter off the tier is absent by itself, and so is in no longer minimal word.
    absent.retain(|piece| lexicon.keeps(piece[0]));
    Ok(absent)
}
