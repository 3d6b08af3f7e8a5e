//! How far each state is from acceptance.

use itertools::Itertools;
use linsep_base::Result;

use crate::groups::Groups;
use crate::{Dfa, Letter, Meter, State};

/// The distance of a state that accepts no word.
pub(super) const NEVER: u32 = u32::MAX;
const STEPS_PER_TRANSITION: usize = 4;

/// An automaton with its transitions turned round, for searches back from the accepting states.
pub(super) struct Distances<'a> {
    dfa: &'a Dfa,
    /// For each state, the transitions into it from other states. A dead state is given none.
    incoming: Groups<(State, Letter)>,
}

impl<'a> Distances<'a> {
    pub(super) fn new(dfa: &'a Dfa, meter: &mut Meter) -> Result<Self> {
        meter.work([dfa.cell_count(), STEPS_PER_TRANSITION])?;
        let dead = dfa.states().find(|&state| dfa.is_dead(state));
        let transitions = dfa.states().flat_map(|from| {
            let exits = dfa.exits(from).filter(move |&(_, to)| Some(to) != dead);
            exits.map(move |(letter, to)| (to.index(), (from, letter)))
        });
        let incoming = Groups::collect(dfa.state_count(), transitions);
        Ok(Self { dfa, incoming })
    }

    /// For each state, the length of the shortest word without the letter `avoided` that it accepts.
    pub(super) fn avoiding(&self, avoided: Option<Letter>, meter: &mut Meter) -> Result<Vec<u32>> {
        let dfa = self.dfa;
        meter.work([
            dfa.state_count() + self.incoming.item_count(),
            STEPS_PER_TRANSITION,
        ])?;
        let mut distances = vec![NEVER; dfa.state_count()];
        let mut queue = dfa
            .states()
            .filter(|&state| dfa.is_accepting(state))
            .collect_vec();
        queue.iter().for_each(|state| distances[state.index()] = 0);
        let mut done = 0;
        while let Some(&state) = queue.get(done) {
            for &(from, letter) in self.incoming.get(state.index()) {
                if Some(letter) != avoided && distances[from.index()] == NEVER {
                    distances[from.index()] = distances[state.index()] + 1;
                    queue.push(from);
                }
            }
            done += 1;
        }
        Ok(distances)
    }
}
