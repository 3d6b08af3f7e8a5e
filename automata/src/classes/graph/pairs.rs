//! Breadth-first search over pairs of states.

use rustc_hash::FxHashSet;

use super::{Graph, Pair, STEPS_PER_LOOKUP};
use crate::{Error, Meter, Word};

/// Up to here a table of bits for all pairs takes at most 32 MB.
const MOST_STATES_FOR_BITS: usize = 1 << 14;
const SEED: u32 = u32::MAX;
/// An entry of the queue, with its place in a hash table that is growing.
const BYTES_PER_PAIR: [usize; 2] = [16, 48];

/// A set of ordered pairs of states.
pub enum PairSet {
    Bits(usize, Vec<u64>),
    Hashed(FxHashSet<Pair>),
}

impl PairSet {
    pub fn new(graph: &Graph, meter: &mut Meter) -> Result<Self, Error> {
        let states = graph.state_count();
        if states > MOST_STATES_FOR_BITS {
            return Ok(Self::Hashed(FxHashSet::default()));
        }
        meter.work([states, states / 512])?;
        Ok(Self::Bits(states, vec![0; (states * states).div_ceil(64)]))
    }

    /// Whether the pair is new.
    #[inline]
    pub fn insert(&mut self, pair @ [p, q]: Pair) -> bool {
        match self {
            Self::Bits(states, bits) => {
                let place = p as usize * *states + q as usize;
                let (bits, bit) = (&mut bits[place / 64], 1 << (place % 64));
                std::mem::replace(bits, *bits | bit) & bit == 0
            }
            Self::Hashed(pairs) => pairs.insert(pair),
        }
    }

    #[inline]
    pub fn contains(&self, pair @ [p, q]: Pair) -> bool {
        match self {
            Self::Bits(states, bits) => {
                let place = p as usize * states + q as usize;
                bits[place / 64] >> (place % 64) & 1 == 1
            }
            Self::Hashed(pairs) => pairs.contains(&pair),
        }
    }

    /// Empties a set that holds just `pairs`.
    pub fn clear(&mut self, pairs: impl Iterator<Item = Pair>) {
        match self {
            Self::Bits(states, bits) => {
                pairs.for_each(|[p, q]| bits[(p as usize * *states + q as usize) / 64] = 0);
            }
            Self::Hashed(known) => *known = FxHashSet::default(),
        }
    }

    /// The steps of one look-up.
    pub fn cost(&self) -> u64 {
        match self {
            Self::Bits(..) => 1,
            Self::Hashed(_) => STEPS_PER_LOOKUP,
        }
    }
}

/// What a search is to do with a pair.
pub enum Move {
    Follow,
    Drop,
    Found,
}

/// Where a search ended.
pub struct Found {
    /// The label of the seed.
    pub label: u32,
    pub seed: Pair,
    /// Leads from the seed to the pair that was found.
    pub word: Word,
}

struct Entry {
    pair: Pair,
    /// The entry that it came from, or [`SEED`].
    parent: u32,
    /// The arc from the parent, or the seed's label.
    arc: u32,
}

/// A search that can go on from more seeds, and still visits each pair once. O(n²·k) in all.
pub struct PairSearch<'a> {
    graph: &'a Graph<'a>,
    seen: PairSet,
    queue: Vec<Entry>,
}

impl<'a> PairSearch<'a> {
    pub fn new(graph: &'a Graph<'a>, meter: &mut Meter) -> Result<Self, Error> {
        Ok(Self {
            graph,
            seen: PairSet::new(graph, meter)?,
            queue: Vec::new(),
        })
    }

    /// Forgets the pairs that have been visited.
    pub fn clear(&mut self) {
        self.seen
            .clear(self.queue.drain(..).map(|entry| entry.pair));
    }

    /// Searches from labelled seeds. `judge` is given the two ends of each arc, and a seed as both.
    #[inline]
    pub fn run(
        &mut self,
        seeds: impl IntoIterator<Item = (u32, Pair)>,
        meter: &mut Meter,
        judge: impl Fn(Pair, Pair) -> Move,
    ) -> Result<Option<Found>, Error> {
        let (graph, cost) = (self.graph, self.seen.cost());
        let bytes = BYTES_PER_PAIR[usize::from(cost > 1)];
        let mut done = self.queue.len();
        for (label, pair) in seeds {
            meter.spend(cost + 1)?;
            graph.reserve(self.queue.len() * bytes, meter)?;
            let entry = Entry {
                pair,
                parent: SEED,
                arc: label,
            };
            match judge(pair, pair) {
                Move::Found => return Ok(Some(self.trace(&entry))),
                Move::Follow if self.seen.insert(pair) => self.queue.push(entry),
                _ => {}
            }
        }
        while let Some(&Entry {
            pair: from @ [p, q],
            ..
        }) = self.queue.get(done)
        {
            meter.spend(cost * graph.arc_count() as u64 + 8)?;
            graph.reserve(self.queue.len() * bytes, meter)?;
            for (arc, (&p, &q)) in (0..).zip(graph.row(p).iter().zip(graph.row(q))) {
                let entry = Entry {
                    pair: [p, q],
                    parent: done as u32,
                    arc,
                };
                match judge(from, [p, q]) {
                    Move::Found => return Ok(Some(self.trace(&entry))),
                    Move::Follow if self.seen.insert([p, q]) => self.queue.push(entry),
                    _ => {}
                }
            }
            done += 1;
        }
        Ok(None)
    }

    fn trace<'e>(&'e self, mut entry: &'e Entry) -> Found {
        let mut word = Word::new();
        while entry.parent != SEED {
            word.push(self.graph.letters[entry.arc as usize]);
            entry = &self.queue[entry.parent as usize];
        }
        word.reverse();
        Found {
            label: entry.arc,
            seed: entry.pair,
            word,
        }
    }
}
