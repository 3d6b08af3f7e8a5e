//! States that every long word brings together, found without looking at pairs.

use hashbrown::HashTable;
use rustc_hash::FxHashMap;

use super::reach::Reached;
use super::{Graph, Pair, STEPS_PER_LOOKUP};
use crate::letter_classes::mix;
use crate::{Error, Meter, Word};

/// The result of merging, round after round, the states whose successors are merged already.
pub struct Merging {
    /// For each state, one of those that it is merged with.
    pub leaders: Vec<u32>,
    /// All words of this length bring merged states together, and those of a shorter length do not.
    pub rounds: usize,
}

impl Merging {
    /// A round looks only at rows that changed, and the smaller set takes the other's leader, so
    /// this is O(n·k²·log n) at worst.
    pub fn of(graph: &Graph, meter: &mut Meter) -> Result<Self, Error> {
        let predecessors = graph.predecessors(meter)?;
        let mut leaders: Vec<_> = graph.states().collect();
        // The members of each set form a ring.
        let (mut rings, mut sizes) = (leaders.clone(), vec![1u32; leaders.len()]);
        let mut rows = HashTable::<(u64, u32)>::new();
        let mut changed = Reached::new(graph);
        graph.states().for_each(|state| changed.insert(state));
        let mut merges = Vec::new();
        for rounds in 0.. {
            let row = |state| graph.row(state).iter().map(|&to| leaders[to as usize]);
            for &p in &changed.states {
                meter.work([graph.arc_count() + 8])?;
                graph.reserve(4 * predecessors.item_count() + 40 * rows.len(), meter)?;
                let hash = row(p)
                    .fold(0, |hash, to| mix(hash, to.into()))
                    .rotate_left(26);
                let is_alike = |&(known, q): &(u64, u32)| {
                    known == hash && leaders[p as usize] != leaders[q as usize] && row(p).eq(row(q))
                };
                match rows.find(hash, is_alike) {
                    Some(&(_, q)) => merges.push([p, q]),
                    None => _ = rows.insert_unique(hash, (hash, p), |entry| entry.0),
                }
            }
            if merges.is_empty() {
                return Ok(Self { leaders, rounds });
            }
            changed.clear();
            for pair in merges.drain(..) {
                let mut pair = pair.map(|state| leaders[state as usize] as usize);
                pair.sort_by_key(|&leader| sizes[leader]);
                let [small, large] = pair;
                if small == large {
                    continue;
                }
                let mut member = small;
                for _ in 0..sizes[small] {
                    meter.work([predecessors.get(member).len() + 1])?;
                    leaders[member] = large as u32;
                    for &source in predecessors.get(member) {
                        changed.insert(leaders[source as usize]);
                    }
                    member = rings[member] as usize;
                }
                sizes[large] += sizes[small];
                rings.swap(small, large);
            }
        }
        unreachable!("every round but the last merges states")
    }

    /// A twin that two unmerged states lead to, and a word that fixes it.
    pub fn twin_after(
        &self,
        mut pair: Pair,
        graph: &Graph,
        meter: &mut Meter,
    ) -> Result<(Pair, Word), Error> {
        let mut visits = FxHashMap::default();
        let mut word = Word::new();
        loop {
            meter.spend(STEPS_PER_LOOKUP + graph.arc_count() as u64)?;
            graph.reserve(40 * word.len(), meter)?;
            if let Some(first) = visits.insert(pair, word.len()) {
                return Ok((pair, word.split_off(first)));
            }
            let after = |arc| pair.map(|state| graph.next(state, arc));
            let are_apart = |[p, q]: Pair| self.leaders[p as usize] != self.leaders[q as usize];
            let arc = (graph.arcs().find(|&arc| are_apart(after(arc))))
                .expect("unmerged states have unmerged successors");
            word.push(graph.letters[arc]);
            pair = after(arc);
        }
    }
}
