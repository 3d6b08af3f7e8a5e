//! The moves through a loop, one for each set of letters that both automata have a loop of.

use std::collections::BTreeMap;

use itertools::Itertools;
use linsep_base::{Meter, Result};
use rustc_hash::FxHashMap;

use super::matrix::{self, Matrix};
use super::side::{Set, Side, closure, set_of, steps};
use super::{Branch, TASK};
use crate::{Letter, State, Word, search};

/// The steps to intersect two sets of letters and look the result up.
const STEPS_PER_INTERSECTION: usize = 40;

/// Each side reads a word over `letters` that passes one of its `loops`.
pub(super) struct Move {
    pub(super) letters: Set,
    /// States with a loop of exactly these letters.
    loops: [Set; 2],
    /// The states that lead to those.
    pub(super) sources: [Set; 2],
}

/// Lists the moves, largest set first.
///
/// A pair of states needs only its largest set. To find that, start with all letters, and keep
/// intersecting the letters inside the two components under the current set. That is done for all
/// pairs at once, so a set is met once.
pub(super) struct Moves<'a> {
    sides: &'a [Side<'a>; 2],
    /// By size, the sets to try, and the states on each side whose pairs have come down to them.
    pending: BTreeMap<usize, FxHashMap<Set, [Set; 2]>>,
    bytes: usize,
}

impl<'a> Moves<'a> {
    pub(super) fn new(sides: &'a [Side<'a>; 2]) -> Self {
        let letters = sides[0].dfa.alphabet().len();
        let live = sides.each_ref().map(|side| side.live.clone());
        let first = FxHashMap::from_iter([(set_of(letters, 0..letters), live)]);
        Self {
            sides,
            pending: BTreeMap::from([(letters, first)]),
            bytes: 0,
        }
    }

    /// The sets of the next size, each with the states to try it on.
    pub(super) fn next_sets(&mut self) -> Option<FxHashMap<Set, [Set; 2]>> {
        self.pending.pop_last().map(|(_, sets)| sets)
    }

    /// The move for `letters`, if both sides have such a loop among `states`.
    pub(super) fn try_set(
        &mut self,
        letters: Set,
        states: [Set; 2],
        meter: &mut Meter,
    ) -> Result<Option<Move>> {
        let mut first = self.sides[0].by_inner_letters(&states[0], &letters, meter)?;
        let mut second = self.sides[1].by_inner_letters(&states[1], &letters, meter)?;
        let bits = letters.len() + states[0].len() + states[1].len();
        meter.work([
            first.len(),
            second.len(),
            STEPS_PER_INTERSECTION + bits / 64,
        ])?;
        let mut common = Set::new();
        for ((left, own), (right, other)) in first.iter().cartesian_product(&second) {
            common.clone_from(left);
            common.intersect_with(right);
            if common.is_clear() || common == letters {
                continue;
            }
            let sets = self.pending.entry(common.count_ones(..)).or_default();
            if let Some([first, second]) = sets.get_mut(&common) {
                first.union_with(own);
                second.union_with(other);
            } else {
                self.bytes += 2 * size_of::<Move>() + bits / 4;
                meter.context().reserve(2 * self.bytes, TASK)?;
                sets.insert(common.clone(), [own.clone(), other.clone()]);
            }
        }
        let (Some(first), Some(second)) = (first.remove(&letters), second.remove(&letters)) else {
            return Ok(None);
        };
        let sources = [
            closure(&self.sides[0].backward, &first, &letters, meter)?,
            closure(&self.sides[1].backward, &second, &letters, meter)?,
        ];
        Ok(Some(Move {
            letters,
            loops: [first, second],
            sources,
        }))
    }
}

impl Side<'_> {
    /// The states on a loop over `letters`, by the letters inside their component.
    fn by_inner_letters(
        &self,
        within: &Set,
        letters: &Set,
        meter: &mut Meter,
    ) -> Result<FxHashMap<Set, Set>> {
        let components = self.components(within, letters, meter)?;
        let mut groups = FxHashMap::<Set, Set>::default();
        let (mut inside, mut inner) = (set_of(within.len(), []), set_of(letters.len(), []));
        for members in (0..components.len()).map(|number| components.get(number)) {
            inside.extend(members.iter().copied());
            let arcs = members.iter().flat_map(|&state| self.forward.get(state));
            inner.clear();
            inner.extend(
                (arcs.filter(|(_, to)| inside[to.index()])).map(|(letter, _)| letter.index()),
            );
            inner.intersect_with(letters);
            members.iter().for_each(|&state| inside.remove(state));
            if !inner.is_clear() {
                let group = groups
                    .entry(inner.clone())
                    .or_insert_with(|| inside.clone());
                group.extend(members.iter().copied());
            }
        }
        Ok(groups)
    }
}

impl Move {
    /// The pairs that this move leads to from `pairs`. The sides move independently, so each is a
    /// flow of whole rows of bits along its graph.
    pub(super) fn apply(
        &self,
        sides: &[Side; 2],
        pairs: &Matrix,
        meter: &mut Meter,
    ) -> Result<Matrix> {
        meter.work([pairs.block_count(), 8])?;
        let mut pairs = pairs.clone();
        for (number, side) in sides.iter().enumerate() {
            let mut region = closure(&side.forward, &self.loops[number], &self.letters, meter)?;
            region.union_with(&self.sources[number]);
            region
                .zeroes()
                .for_each(|state| pairs.row_mut(state).fill(0));
            let components = side.components(&region, &self.letters, meter)?;
            let mut flow = vec![0; pairs.width()];
            for is_past_loop in [false, true] {
                for members in (0..components.len()).map(|number| components.get(number)) {
                    flow.fill(0);
                    (members.iter()).for_each(|&state| matrix::add(&mut flow, pairs.row(state)));
                    if flow.iter().all(|&block| block == 0) {
                        continue;
                    }
                    for arcs in members.iter().map(|&state| side.forward.get(state)) {
                        meter.spend(steps(arcs) * (1 + flow.len() as u64 / 8))?;
                        for (letter, to) in arcs {
                            if self.letters[letter.index()] && region[to.index()] {
                                matrix::add(pairs.row_mut(to.index()), &flow);
                            }
                        }
                    }
                    if !is_past_loop && !self.loops[number][members[0]] {
                        flow.fill(0);
                    }
                    (members.iter()).for_each(|&state| pairs.row_mut(state).copy_from_slice(&flow));
                }
            }
            pairs = pairs.transposed();
        }
        Ok(pairs)
    }

    /// On one side, the states with a loop from which this move can end in `end`.
    pub(super) fn loops_before(
        &self,
        side: &Side,
        number: usize,
        end: State,
        meter: &mut Meter,
    ) -> Result<Set> {
        let end = set_of(side.live.len(), [end.index()]);
        let mut loops = closure(&side.backward, &end, &self.letters, meter)?;
        loops.intersect_with(&self.loops[number]);
        Ok(loops)
    }

    /// The words that make this move from `start` to `end`, through one of `loops`.
    pub(super) fn branch(
        &self,
        side: &Side,
        [start, end]: [State; 2],
        loops: &Set,
        meter: &mut Meter,
    ) -> Result<Branch> {
        let dfa = side.dfa;
        let letters = self
            .letters
            .ones()
            .map(|one| Letter(one as u32))
            .collect_vec();
        let path = |from, is_goal: &dyn Fn(State) -> bool| {
            search::path(dfa, from, &letters, is_goal).expect("the move was made")
        };
        let lead = path(start, &|state| loops[state.index()]);
        let base = dfa.run(start, &lead);
        let returning = set_of(dfa.state_count(), [base.index()]);
        let returning = closure(&side.backward, &returning, &self.letters, meter)?;
        let (mut repeat, mut state) = (Word::new(), base);
        let mut missing = self.letters.clone();
        while !missing.is_clear() {
            let next = |from: State| {
                let mut letters = letters.iter().copied();
                letters.find(|&one| missing[one.index()] && returning[dfa.next(from, one).index()])
            };
            let mut stretch = path(state, &|from| next(from).is_some());
            stretch.extend(next(dfa.run(state, &stretch)));
            stretch.iter().for_each(|one| missing.remove(one.index()));
            state = dfa.run(state, &stretch);
            repeat.extend(stretch);
            meter.context().check()?;
        }
        repeat.extend(path(state, &|state| state == base));
        Ok(Branch {
            lead,
            repeat,
            trail: path(base, &|state| state == end),
        })
    }
}
