//! One automaton's graph, under a set of letters.

use fixedbitset::FixedBitSet;
use linsep_base::{Meter, Result};

use crate::groups::Groups;
use crate::{Dfa, Letter, State};

/// A set of states or of letters.
pub(super) type Set = FixedBitSet;
pub(super) type Arcs = Groups<(Letter, State)>;

pub(super) fn set_of(size: usize, members: impl IntoIterator<Item = usize>) -> Set {
    let mut set = Set::with_capacity(size);
    set.extend(members);
    set
}

/// An automaton with only the transitions that can lead to acceptance.
pub(super) struct Side<'a> {
    pub(super) dfa: &'a Dfa,
    pub(super) live: Set,
    pub(super) forward: Arcs,
    pub(super) backward: Arcs,
}

impl<'a> Side<'a> {
    pub(super) fn new(dfa: &'a Dfa, meter: &mut Meter) -> Result<Self> {
        let (states, letters) = (dfa.state_count(), dfa.alphabet().letters());
        let arcs = (dfa.states()).flat_map(|from| {
            (letters.clone()).map(move |letter| (from, letter, dfa.next(from, letter)))
        });
        let turned = |(from, letter, to): (State, Letter, State)| (to.index(), (letter, from));
        let backward = Groups::collect(states, arcs.clone().map(turned));
        let accepting = dfa.states().filter(|&state| dfa.is_accepting(state));
        let accepting = set_of(states, accepting.map(State::index));
        let all = set_of(letters.len(), 0..letters.len());
        let live = closure(&backward, &accepting, &all, meter)?;
        let arcs = arcs.filter(|(_, _, to)| live[to.index()]);
        let forward = Groups::collect(
            states,
            arcs.map(|(from, letter, to)| (from.index(), (letter, to))),
        );
        Ok(Self {
            dfa,
            live,
            forward,
            backward,
        })
    }

    /// The strongly connected components of the states `within` under `letters`, each before those
    /// that it leads to. By Kosaraju's two searches.
    pub(super) fn components(
        &self,
        within: &Set,
        letters: &Set,
        meter: &mut Meter,
    ) -> Result<Groups<usize>> {
        let mut unseen = within.clone();
        let (mut finished, mut stack) = (Vec::new(), Vec::new());
        for root in within.ones() {
            if unseen[root] {
                unseen.remove(root);
                stack.push((root, self.forward.get(root).iter()));
            }
            while let Some((state, arcs)) = stack.last_mut() {
                match arcs.find(|(letter, to)| letters[letter.index()] & unseen[to.index()]) {
                    Some((_, to)) => {
                        unseen.remove(to.index());
                        stack.push((to.index(), self.forward.get(to.index()).iter()));
                    }
                    None => {
                        meter.spend(steps(self.forward.get(*state)))?;
                        finished.push(*state);
                        stack.pop();
                    }
                }
            }
        }
        let (mut components, mut members) = (Groups::default(), Vec::new());
        unseen.clone_from(within);
        for root in finished.into_iter().rev() {
            if unseen[root] {
                unseen.remove(root);
                members.push(root);
                flood(&self.backward, letters, &mut members, &mut unseen, meter)?;
                components.push(members.drain(..));
            }
        }
        Ok(components)
    }
}

/// The states that `arcs` lead to from `seeds`, by words over `letters`.
pub(super) fn closure(arcs: &Arcs, seeds: &Set, letters: &Set, meter: &mut Meter) -> Result<Set> {
    let mut unseen = seeds.clone();
    unseen.toggle_range(..);
    flood(
        arcs,
        letters,
        &mut seeds.ones().collect(),
        &mut unseen,
        meter,
    )?;
    unseen.toggle_range(..);
    Ok(unseen)
}

/// Moves the states that those of `found` lead to from `unseen` to `found`.
fn flood(
    arcs: &Arcs,
    letters: &Set,
    found: &mut Vec<usize>,
    unseen: &mut Set,
    meter: &mut Meter,
) -> Result<()> {
    let mut done = 0;
    while let Some(&state) = found.get(done) {
        meter.spend(steps(arcs.get(state)))?;
        for (letter, to) in arcs.get(state) {
            if letters[letter.index()] & unseen[to.index()] {
                unseen.remove(to.index());
                found.push(to.index());
            }
        }
        done += 1;
    }
    Ok(())
}

/// The cost of visiting a state with these arcs.
pub(super) fn steps(arcs: &[(Letter, State)]) -> u64 {
    4 + arcs.len() as u64
}
