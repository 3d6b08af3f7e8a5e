//! The automaton of a language's words read backwards.
//!
//! Its state after a word v is the set S of states from which the reversal of v is accepted. A letter
//! a leads on to a⁻¹S = {q : q·a ∈ S}. Different sets accept different words, so none is spare. But
//! n sets of n states each can be far larger than the result, and two things keep them cheap.
//!
//! - A set is stored as its *boundaries*: the numbers q such that it has just one of q − 1 and q. So
//!   a run of consecutive states takes two numbers.
//! - With Δ for the symmetric difference, a⁻¹S = a⁻¹P Δ a⁻¹(S Δ P) for any set P. If S is close to the
//!   set P from which it was first reached, only the few states of S Δ P need be followed. The
//!   boundaries of a symmetric difference are the symmetric difference of the boundaries.

use hashbrown::HashTable;

use crate::groups::Groups;
use crate::{Context, Dfa, Error, State};

const TASK: &str = "determinising";

impl Dfa {
    /// Its words, read backwards. It may be exponentially large.
    ///
    /// ```
    /// use linsep_automata::{Context, Regex};
    /// let context = &Context::default();
    /// let dfa = |text| Regex::parse(text, None)?.to_dfa(context);
    /// assert_eq!(dfa("ab*")?.reverse(context)?.minimize(), dfa("b*a")?.minimize());
    /// # Ok::<(), linsep_automata::Error>(())
    /// ```
    pub fn reverse(&self, context: &Context) -> Result<Dfa, Error> {
        let letter_count = self.alphabet().len();
        // A dead state is in no set, so the arcs into it are never followed.
        let is_live = &self.liveness();
        let arcs = self.states().flat_map(|from| {
            let moves = self.alphabet().letters().zip(self.row(from));
            let moves = moves.filter(|(_, to)| is_live[to.index()]);
            moves.map(move |(letter, to)| (to.index(), (letter, from.0)))
        });
        let incoming = Groups::collect(self.state_count(), arcs);

        let (mut sets, mut index) = (Groups::default(), HashTable::new());
        let (mut difference, mut change, mut target) = (Vec::new(), Vec::new(), Vec::new());
        let accepting_states = self.states().filter(|&state| self.is_accepting(state));
        set_boundaries(&mut target, accepting_states.map(|state| state.0));
        sets.intern(&mut index, &target);
        let mut parents = vec![None];

        let mut sources = vec![Vec::new(); letter_count];
        let (mut table, mut accepting) = (Vec::<State>::new(), Vec::new());
        let mut visits = 0;
        while accepting.len() < sets.len() {
            let number = accepting.len();
            let set = sets.get(number);
            accepting.push(set.partition_point(|&it| it <= self.start().0) % 2 == 1);

            let close_parent = parents[number].filter(|&parent: &u32| {
                symmetric_difference(&mut difference, set, sets.get(parent as usize));
                4 * size(&difference) < size(set)
            });
            let followed = if close_parent.is_some() {
                &difference
            } else {
                set
            };
            for state in followed.chunks_exact(2).flat_map(|run| run[0]..run[1]) {
                for &(letter, from) in incoming.get(state as usize) {
                    sources[letter.index()].push(from);
                }
            }

            for (letter, sources) in sources.iter_mut().enumerate() {
                visits += sources.len();
                sources.sort_unstable();
                set_boundaries(&mut change, sources.drain(..));
                let target = match close_parent {
                    None => &change,
                    Some(parent) => {
                        let from_parent = table[parent as usize * letter_count + letter];
                        symmetric_difference(&mut target, sets.get(from_parent.index()), &change);
                        &target
                    }
                };
                visits += target.len() / 2;
                table.push(State(sets.intern(&mut index, target)));
                parents.resize(sets.len(), Some(number as u32));
                // A run counts as one entry of a table, and so do eight visits to an arc or a run.
                let cells = (table.len() + sets.item_count() / 2).max(visits / 8);
                context.admit(sets.len(), cells, TASK)?;
            }
        }
        Ok(Dfa::new(
            self.alphabet().clone(),
            State(0),
            accepting,
            table,
        ))
    }
}

/// The number of states in the set with these boundaries.
fn size(boundaries: &[u32]) -> usize {
    let runs = boundaries.chunks_exact(2);
    runs.map(|run| (run[1] - run[0]) as usize).sum()
}

/// Fills `boundaries` with those of `members`, which come in increasing order.
fn set_boundaries(boundaries: &mut Vec<u32>, members: impl Iterator<Item = u32>) {
    boundaries.clear();
    for member in members {
        match boundaries.last_mut() {
            Some(end) if *end == member => *end += 1,
            _ => boundaries.extend([member, member + 1]),
        }
    }
}

/// Fills `result` with the numbers that are in just one of two sorted lists.
fn symmetric_difference(result: &mut Vec<u32>, mut left: &[u32], mut right: &[u32]) {
    result.clear();
    while let (Some(&x), Some(&y)) = (left.first(), right.first()) {
        if x != y {
            result.push(x.min(y));
        }
        left = &left[usize::from(x <= y)..];
        right = &right[usize::from(y <= x)..];
    }
    result.extend_from_slice(left);
    result.extend_from_slice(right);
}
