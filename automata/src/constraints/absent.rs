//! The pieces that no word of a language has.
//!
//! Call a state *live* unless it is dead, and read a piece from left to right, keeping the set of
//! live states in which the automaton can be. At first that is the start state alone. A letter maps
//! the set to its live successors, and a gap to all the live states that it reaches. An end without
//! an anchor is a gap too. The piece is absent from the language exactly when the last set has no
//! accepting state.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use linsep_base::Result;
use rustc_hash::FxHashSet;

use super::piece::{parts, size};
use crate::{Anchors, Dfa, Feature, FeatureGroup, Letter, Meter, State, Word};

/// The steps charged for making a set of states, beside those for its members.
const STEPS_PER_SET: usize = 100;
/// The bytes of a set of states and its place in the search, beside its bits.
const BYTES_PER_SET: usize = 100;

type StateSet = FixedBitSet;

/// Tells which pieces are absent from the language of an automaton. An accepting state must be
/// reachable from each of its states that is not dead, as in a minimal one.
pub struct Absence<'a> {
    dfa: &'a Dfa,
    is_live: Vec<bool>,
}

/// The start of a piece, matched in a given word.
#[derive(Clone, Default)]
struct Prefix {
    is_anchored: bool,
    factors: Vec<Word>,
    /// The letters of the word up to the end of the match.
    consumed: usize,
    states: StateSet,
}

impl Prefix {
    fn piece(&self, end: bool) -> Feature {
        let start = self.is_anchored;
        Feature::new(Anchors { start, end }, &self.factors)
    }
}

impl<'a> Absence<'a> {
    pub fn from_language(dfa: &'a Dfa) -> Self {
        let is_live = dfa.liveness();
        Self { dfa, is_live }
    }

    /// An absent piece that `word` has, of the least size, unless that is above `largest`.
    ///
    /// The search is breadth first. Two prefixes that end at the same place of the word with the
    /// same set of states have the same continuations, so only the first is kept.
    pub fn least_piece_of(
        &self,
        word: &[Letter],
        largest: usize,
        meter: &mut Meter,
    ) -> Result<Option<Feature>> {
        let empty = Prefix {
            states: self.live([self.dfa.start()]),
            ..Prefix::default()
        };
        let mut seen = FxHashSet::default();
        let mut prefixes = vec![empty.clone()];
        for size in 1..=largest {
            let (mut longer, mut ending_word) = (Vec::new(), None);
            for prefix in &prefixes {
                for next in self.extensions(prefix, word, meter)? {
                    if next.states.is_clear() {
                        return Ok(Some(next.piece(false)));
                    }
                    if seen.insert((next.consumed, next.states.clone())) {
                        longer.push(next);
                    }
                }
                if size > 1 && prefix.consumed == word.len() && !self.accepts(&prefix.states) {
                    ending_word.get_or_insert_with(|| prefix.piece(true));
                }
            }
            if ending_word.is_some() {
                return Ok(ending_word);
            }
            if size == 1 {
                longer.push(Prefix {
                    is_anchored: true,
                    factors: vec![Word::new()],
                    ..empty.clone()
                });
            }
            prefixes = longer;
        }
        Ok(None)
    }

    /// `prefix` with one more letter of `word`: any later one after a gap, or the next one.
    fn extensions(
        &self,
        prefix: &Prefix,
        word: &[Letter],
        meter: &mut Meter,
    ) -> Result<Vec<Prefix>> {
        let mut extensions = Vec::new();
        let mut extend =
            |factors: Vec<Word>, place: usize, from, meter: &mut Meter| -> Result<()> {
                meter.hold([BYTES_PER_SET + self.dfa.state_count() / 8])?;
                let states = self.after_letters(from, &[word[place]], meter)?;
                extensions.push(Prefix {
                    is_anchored: prefix.is_anchored,
                    factors,
                    consumed: place + 1,
                    states,
                });
                Ok(())
            };
        let after_gap = self.after_gap(&prefix.states, meter)?;
        for (place, &letter) in word.iter().enumerate().skip(prefix.consumed) {
            let factors = prefix.factors.iter().cloned().chain([vec![letter]]);
            extend(factors.collect(), place, &after_gap, meter)?;
        }
        let mut factors = prefix.factors.clone();
        if let (Some(last), Some(&letter)) = (factors.last_mut(), word.get(prefix.consumed)) {
            last.push(letter);
            extend(factors, prefix.consumed, &prefix.states, meter)?;
        }
        Ok(extensions)
    }

    /// An absent `piece` with a gap wherever that leaves it absent. More words have the result.
    pub fn with_more_gaps(&self, mut piece: Feature, meter: &mut Meter) -> Result<Feature> {
        for place in 1..piece.letters().len() {
            let split = with_gap_before(&piece, place);
            if split != piece && self.is_absent(&split.clone().into(), meter)? {
                piece = split;
            }
        }
        Ok(piece)
    }

    /// An absent `piece` with all the further letters at its places that leave it absent. A letter
    /// that no word has is left to a constraint of its own.
    pub fn with_more_letters(&self, piece: Feature, meter: &mut Meter) -> Result<FeatureGroup> {
        let is_used = |&letter: &Letter| {
            let mut successors = self.dfa.states().map(|state| self.dfa.next(state, letter));
            successors.any(|state| self.is_live[state.index()])
        };
        meter.work([self.dfa.cell_count()])?;
        let letters = self.dfa.alphabet().letters();
        let letters = letters.filter(|one| size(&piece) == 1 || is_used(one));
        let letters = letters.collect_vec();

        let mut places = FeatureGroup::from(piece.clone()).places().to_vec();
        for (place, &own) in piece.letters().iter().enumerate() {
            let mut allowed = vec![own];
            for &letter in letters.iter().filter(|&&letter| letter != own) {
                places[place] = vec![letter];
                if self.is_absent(&FeatureGroup::new(&piece, places.clone()), meter)? {
                    allowed.push(letter);
                }
            }
            places[place] = allowed;
        }
        Ok(FeatureGroup::new(&piece, places))
    }

    /// Whether every member of the group is absent.
    fn is_absent(&self, group: &FeatureGroup, meter: &mut Meter) -> Result<bool> {
        let (anchors, factors) = parts(group.first());
        let mut places = group.places().iter();
        let mut states = self.live([self.dfa.start()]);
        for (number, factor) in factors.iter().enumerate() {
            if number > 0 || !anchors.start {
                states = self.after_gap(&states, meter)?;
            }
            for letters in places.by_ref().take(factor.len()) {
                states = self.after_letters(&states, letters, meter)?;
            }
        }
        Ok(states.is_clear() || (anchors.end && !self.accepts(&states)))
    }

    fn live(&self, states: impl IntoIterator<Item = State>) -> StateSet {
        let mut set = StateSet::with_capacity(self.dfa.state_count());
        let numbers = states.into_iter().map(State::index);
        set.extend(numbers.filter(|&number| self.is_live[number]));
        set
    }

    fn accepts(&self, states: &StateSet) -> bool {
        members(states).any(|state| self.dfa.is_accepting(state))
    }

    /// The live successors on any of `letters`.
    fn after_letters(
        &self,
        states: &StateSet,
        letters: &[Letter],
        meter: &mut Meter,
    ) -> Result<StateSet> {
        meter.work([STEPS_PER_SET + 4 * states.count_ones(..) * letters.len()])?;
        let successors = |from| letters.iter().map(move |&one| self.dfa.next(from, one));
        Ok(self.live(members(states).flat_map(successors)))
    }

    /// The live states that any word leads to.
    fn after_gap(&self, states: &StateSet, meter: &mut Meter) -> Result<StateSet> {
        let (mut reached, mut pending) = (states.clone(), members(states).collect_vec());
        while let Some(state) = pending.pop() {
            meter.work([self.dfa.alphabet().len(), 4])?;
            let is_new = |to: &&State| self.is_live[to.index()] && !reached.put(to.index());
            pending.extend(self.dfa.row(state).iter().filter(is_new));
        }
        Ok(reached)
    }
}

fn members(states: &StateSet) -> impl Iterator<Item = State> {
    states.ones().map(|number| State(number as u32))
}

/// `piece` with a gap before its letter number `place`, if there is none yet.
fn with_gap_before(piece: &Feature, place: usize) -> Feature {
    let (anchors, factors) = parts(piece);
    let ends = factors.iter().scan(0, |end, factor| {
        *end += factor.len();
        Some(*end)
    });
    let bounds = ends.chain([0, place]).sorted().dedup();
    let factors = (bounds.tuple_windows()).map(|(from, to)| &piece.letters()[from..to]);
    Feature::new(anchors, factors)
}
