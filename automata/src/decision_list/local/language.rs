//! One of the two languages, as a graph without its dead state.

use linsep_base::Result;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::groups::Groups;
use crate::{Letter, Meter, MinimalDfa, State, Word, is_subsequence};

/// The detours that are tried on a word.
const DETOURS: usize = 15;
/// The most letters of a detour.
const LONGEST_DETOUR: usize = 8;
const STEPS_PER_DETOUR: usize = 200;

/// A language, with the verdict that its words should get.
pub(super) struct Language<'a> {
    pub(super) dfa: &'a MinimalDfa,
    pub(super) verdict: bool,
    /// For each state, its transitions to states that accept some word.
    transitions: Groups<(Letter, State)>,
    /// The states of each strongly connected component, after those that it leads to.
    pub(super) components: Groups<State>,
    /// For each state, the number of its component.
    pub(super) component_of: Vec<u32>,
}

impl<'a> Language<'a> {
    pub(super) fn new(dfa: &'a MinimalDfa, verdict: bool, meter: &mut Meter) -> Result<Self> {
        meter.work([dfa.cell_count(), 8])?;
        let dead = dfa.states().find(|&state| dfa.is_dead(state));
        let mut transitions = Groups::default();
        for state in dfa.states() {
            let all = dfa.alphabet().letters().zip(dfa.row(state).iter().copied());
            transitions.push(all.filter(|&(_, to)| Some(to) != dead));
        }
        let components = dfa.components_sinks_first()?;
        let mut component_of = vec![0; dfa.state_count()];
        for number in 0..components.len() {
            for state in components.get(number) {
                component_of[state.index()] = number as u32;
            }
        }
        Ok(Self {
            dfa,
            verdict,
            transitions,
            components,
            component_of,
        })
    }

    pub(super) fn transitions(&self, state: State) -> &[(Letter, State)] {
        self.transitions.get(state.index())
    }

    /// A word of the language that contains `word`, which is one too. It is made by random detours,
    /// each of which is kept if the whole word `is_wanted`.
    pub(super) fn lengthened(
        &self,
        word: &[Letter],
        mut is_wanted: impl FnMut(&[Letter], &mut Meter) -> Result<bool>,
        rng: &mut impl Rng,
        meter: &mut Meter,
    ) -> Result<Word> {
        let (mut word, mut path) = (word.to_vec(), self.path(word));
        for _ in 0..DETOURS {
            meter.work([STEPS_PER_DETOUR + 4 * word.len()])?;
            let from = rng.random_range(0..=word.len());
            if let Some(longer) = self.with_detour(&word, &path, from, rng)
                && is_wanted(&longer, meter)?
            {
                path = self.path(&longer);
                word = longer;
            }
        }
        Ok(word)
    }

    /// The state after each prefix of `word`.
    fn path(&self, word: &[Letter]) -> Vec<State> {
        let mut path = vec![self.dfa.start()];
        for &letter in word {
            path.push(self.dfa.next(path[path.len() - 1], letter));
        }
        path
    }

    /// Walks at random from `path[from]` until it rejoins the path or is accepted, having read more
    /// than the part of `word` that it passes by.
    fn with_detour(
        &self,
        word: &[Letter],
        path: &[State],
        from: usize,
        rng: &mut impl Rng,
    ) -> Option<Word> {
        let (mut state, mut detour) = (path[from], Word::with_capacity(LONGEST_DETOUR));
        for _ in 0..LONGEST_DETOUR {
            let &(letter, next) = self.transitions(state).choose(rng)?;
            detour.push(letter);
            state = next;
            let end = self.dfa.is_accepting(state).then_some(word.len());
            if let Some(to) = (from..path.len()).find(|&to| path[to] == state).or(end)
                && detour.len() > to - from
                && is_subsequence(&word[from..to], &detour)
            {
                return Some([&word[..from], &detour, &word[to..]].concat());
            }
        }
        None
    }
}
