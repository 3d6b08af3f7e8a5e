//! Counting the words that have each piece, from short pieces to long ones.
//!
//! A word that has a piece has all its parts. So only the pieces whose parts all occur are counted.
//! Those among them that no word has are the minimal absent pieces.

use itertools::Itertools;
use linsep_automata::{Anchors, Feature, FeatureSet, Letter, Word};
use linsep_base::{Meter, Result};
use rustc_hash::FxHashSet;

use super::lexicon::Lexicon;

pub const TASK: &str = "counting the pieces";
/// About the memory of a piece with its feature and its place in the index, and of each letter.
/// A piece is charged a step for each byte.
const BYTES_PER_PIECE: usize = 400;
const BYTES_PER_LETTER: usize = 60;
/// For reading a letter of a word, or finding a piece in it.
const STEPS_PER_MATCH: usize = 8;

/// Calls `visit` with each piece whose parts were all accepted by it, and with the number of words
/// that have the piece. `visit` returns whether it accepts the piece. Shorter pieces come first.
pub fn visit_pieces(
    lexicon: &Lexicon,
    meter: &mut Meter,
    mut visit: impl FnMut(&[Letter], usize) -> Result<bool>,
) -> Result<()> {
    let mut accepted: Vec<Word> = Vec::new();
    for length in 1..=lexicon.pieces.length {
        let candidates = match length {
            1 => lexicon.letters.iter().map(|&letter| vec![letter]).collect(),
            _ => extensions(&accepted, lexicon, meter)?,
        };
        let counts = counts(&candidates, lexicon, meter)?;
        accepted.clear();
        for (piece, count) in candidates.into_iter().zip(counts) {
            if visit(&piece, count)? {
                accepted.push(piece);
            }
        }
        if length == 1 && lexicon.has_factors() {
            accepted.extend([vec![lexicon.start], vec![lexicon.end]]);
        }
        if accepted.is_empty() {
            break;
        }
    }
    Ok(())
}

/// The pieces all of whose parts are among `pieces`, which have one length.
fn extensions(pieces: &[Word], lexicon: &Lexicon, meter: &mut Meter) -> Result<Vec<Word>> {
    let length = pieces[0].len();
    let split = pieces
        .iter()
        .map(|piece| (&piece[..length - 1], piece[length - 1]));
    let next_letters = split
        .filter(|&(_, last)| last != lexicon.start)
        .into_group_map();
    let next = |piece: &Word| match next_letters.get(&piece[1..]) {
        Some(letters) if piece[length - 1] != lexicon.end => &letters[..],
        _ => &[],
    };

    let most: usize = pieces.iter().map(|piece| next(piece).len()).sum();
    let bytes = most.saturating_mul(BYTES_PER_PIECE + BYTES_PER_LETTER * (length + 1));
    meter.work([bytes])?;
    meter.context().reserve(bytes, TASK)?;

    let known: FxHashSet<&Word> = pieces.iter().collect();
    let mut longer = Vec::new();
    for piece in pieces {
        meter.context().check()?;
        let extended = next(piece)
            .iter()
            .map(|&letter| [piece, &[letter][..]].concat());
        let has_known_parts =
            |one: &Word| lexicon.parts(one).iter().all(|part| known.contains(part));
        longer.extend(extended.filter(has_known_parts));
    }
    Ok(longer)
}

/// The number of words that have each of `pieces`.
fn counts(pieces: &[Word], lexicon: &Lexicon, meter: &mut Meter) -> Result<Vec<usize>> {
    let feature = |piece: &Word| match lexicon.has_factors() {
        true => Feature::new(Anchors::default(), [piece]),
        false => Feature::subsequence(piece.clone()),
    };
    let index = FeatureSet::new(&pieces.iter().map(feature).collect_vec());
    let mut counts = vec![0; pieces.len()];
    for (word, copies) in &lexicon.words {
        let mut matches = word.len();
        index.find(word, |number| {
            counts[number] += copies;
            matches += 1;
        });
        meter.work([matches, STEPS_PER_MATCH])?;
    }
    Ok(counts)
}
