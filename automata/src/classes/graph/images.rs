//! The images of sets of states under words, without the states that leave their components.

use hashbrown::HashTable;

use super::reach::Reached;
use super::{Graph, STEPS_PER_LOOKUP};
use crate::groups::Groups;
use crate::letter_classes::mix;
use crate::{Error, Meter};

/// A set that a letter leads to.
#[derive(Clone, Copy)]
pub struct Image {
    pub set: u32,
    /// Whether its states come in the order in which the set was first seen.
    pub is_in_order: bool,
}

/// Sets of two states or more, numbered as they are met.
pub struct Images<'a> {
    graph: &'a Graph<'a>,
    sets: Groups<u32>,
    numbers: HashTable<(u64, u32)>,
    current: Reached,
}

impl<'a> Images<'a> {
    pub fn new(graph: &'a Graph<'a>) -> Self {
        Self {
            graph,
            sets: Groups::default(),
            numbers: HashTable::new(),
            current: Reached::new(graph),
        }
    }

    pub fn get(&self, set: u32) -> &[u32] {
        self.sets.get(set as usize)
    }

    /// The number of a set, unless it is too small to have one.
    pub fn number(&mut self, states: impl Iterator<Item = u32>) -> Option<u32> {
        self.current.clear();
        states.for_each(|state| self.current.insert(state));
        self.number_current().map(|image| image.set)
    }

    /// The image of a set under one letter, unless it is too small. O(|set|).
    pub fn step(
        &mut self,
        set: u32,
        arc: usize,
        meter: &mut Meter,
    ) -> Result<Option<Image>, Error> {
        let states = self.sets.get(set as usize);
        meter.spend(STEPS_PER_LOOKUP + 4 * states.len() as u64)?;
        self.graph
            .reserve(4 * self.sets.item_count() + 64 * self.sets.len(), meter)?;
        self.current.clear();
        for to in states
            .iter()
            .filter_map(|&state| self.graph.stay(state, arc))
        {
            self.current.insert(to);
        }
        Ok(self.number_current())
    }

    /// Whether `set` lies within one of `others`. O(their sizes).
    pub fn is_within(
        &mut self,
        set: u32,
        others: &[u32],
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        self.current.clear();
        self.sets
            .get(set as usize)
            .iter()
            .for_each(|&state| self.current.insert(state));
        for &other in others {
            meter.work([self.get(other).len()])?;
            let shared = self
                .get(other)
                .iter()
                .filter(|&&state| self.current.has(state));
            if shared.count() == self.current.states.len() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn number_current(&mut self) -> Option<Image> {
        let Self {
            sets,
            numbers,
            current,
            ..
        } = self;
        if current.states.len() < 2 {
            return None;
        }
        let scattered = current
            .states
            .iter()
            .map(|&state| mix(mix(1, state.into()), 1).rotate_left(26));
        let hash = scattered.fold(0, u64::wrapping_add);
        let is_current = |&(known, set): &(u64, u32)| {
            let states = sets.get(set as usize);
            known == hash
                && states.len() == current.states.len()
                && states.iter().all(|&state| current.has(state))
        };
        Some(match numbers.find(hash, is_current) {
            Some(&(_, set)) => Image {
                set,
                is_in_order: sets.get(set as usize) == current.states,
            },
            None => {
                let set = sets.len() as u32;
                sets.push(current.states.iter().copied());
                numbers.insert_unique(hash, (hash, set), |entry| entry.0);
                Image {
                    set,
                    is_in_order: true,
                }
            }
        })
    }
}
