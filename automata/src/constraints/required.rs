//! Pieces that a given word lacks, and one of which every word of a language has.

use itertools::Itertools;
use linsep_base::Result;

use super::absent::Absence;
use super::constraint::{Constraint, intersection};
use super::piece::parts;
use super::redundancy::needed_pieces;
use crate::{Anchors, Dfa, Feature, FeatureGroup, Letter, Meter, State, Word};

/// The most pieces of which one is required.
const MOST_ALTERNATIVES: usize = 100;
/// The steps charged for each pair of states and letter in a test of inclusion.
const STEPS_PER_TRANSITION: usize = 4;

/// Such pieces for `word`, if up to `most` of size up to `largest` will do. Again and again, it takes a
/// shortest word of the language that has none yet, and adds its least piece that `word` lacks.
pub fn required_pieces(
    language: &Dfa,
    word: &[Letter],
    largest: usize,
    most: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<FeatureGroup>>> {
    let alphabet = language.alphabet();
    meter.hold([word.len() + 2, alphabet.len(), size_of::<State>()])?;
    let only_word = automaton_of(word, language);
    let absence = Absence::from_language(&only_word);
    let (mut pieces, mut having_none) = (Vec::new(), language.clone());
    while let Some(member) = having_none.shortest_accepted() {
        let piece = absence.least_piece_of(&member, largest, meter)?;
        let Some(piece) = piece.filter(|_| pieces.len() < most.min(MOST_ALTERNATIVES)) else {
            return Ok(None);
        };
        let piece = FeatureGroup::from(absence.with_more_gaps(piece, meter)?);
        let lacking = Constraint::Forbidden(piece.clone()).to_dfa(alphabet, meter)?;
        having_none = intersection(&having_none, &lacking, meter)?;
        pieces.push(piece);
    }
    Ok(Some(match &needed_pieces(pieces, language, meter)?[..] {
        [only] if parts(only.first()).0 == Anchors::default() => {
            vec![lengthened(only.first(), language, meter)?.into()]
        }
        several => FeatureGroup::partition(several.iter().map(FeatureGroup::first)),
    }))
}

/// A piece without anchors that every word of the language has, with more letters and fewer gaps
/// for as long as that stays so. Without this step, the piece `abc` would be required bit by bit,
/// and `a & b & c` takes exponentially many states.
fn lengthened(piece: &Feature, language: &Dfa, meter: &mut Meter) -> Result<Feature> {
    let piece_of = |factors: &[Word]| Feature::new(Anchors::default(), factors);
    let mut is_in_every_word = |factors: &[Word]| -> Result<bool> {
        let having = piece_of(factors).to_dfa(language.alphabet(), meter.context())?;
        let states = having.state_count();
        meter.work([language.cell_count(), states, STEPS_PER_TRANSITION])?;
        Ok(language.word_outside(&having, meter.context())?.is_none())
    };
    let member = language.shortest_accepted().unwrap_or_default();
    let letters = member.into_iter().unique().collect_vec();

    let (_, factors) = parts(piece);
    let mut factors = factors.into_iter().map(<[_]>::to_vec).collect_vec();
    let mut gap = 0;
    'gaps: while gap <= factors.len() {
        for &letter in &letters {
            factors.insert(gap, vec![letter]);
            if is_in_every_word(&factors)? {
                continue 'gaps;
            }
            factors.remove(gap);
        }
        gap += 1;
    }
    for gap in (1..factors.len()).rev() {
        let mut joined = factors.clone();
        let after = joined.remove(gap);
        joined[gap - 1].extend(after);
        if is_in_every_word(&joined)? {
            factors = joined;
        }
    }
    Ok(piece_of(&factors))
}

/// The automaton of one word, over the letters of `language`: a state for each prefix, and a dead
/// state.
fn automaton_of(word: &[Letter], language: &Dfa) -> Dfa {
    let (alphabet, dead) = (language.alphabet(), word.len() + 1);
    let mut table = vec![State(dead as u32); (dead + 1) * alphabet.len()];
    for (read, letter) in word.iter().enumerate() {
        table[read * alphabet.len() + letter.index()] = State(read as u32 + 1);
    }
    let accepting = (0..=dead).map(|read| read == word.len()).collect();
    Dfa::new(alphabet.clone(), State(0), accepting, table)
}
