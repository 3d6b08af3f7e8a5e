//! What the tests of one automaton share.

use itertools::Itertools;

use super::graph::idempotents::{self, Idempotent};
use super::graph::merging::Merging;
use super::graph::reach::Closure;
use super::graph::twins::Twins;
use super::graph::{Graph, Pair};
use super::witness::{Breach, Outcome};
use crate::{Error, Letter, Meter, Word};

/// The steps, for each transition, after which the search for idempotents yields to short words.
const PATIENCE: u64 = 64;
const LEAST_PATIENCE: u64 = 50_000;

/// A graph, and what has been worked out about it so far.
pub struct Subject<'a> {
    pub graph: &'a Graph<'a>,
    /// For each letter of the alphabet, the first that acts alike.
    pub representatives: &'a [Letter],
    twins: Option<Twins>,
    closure: Option<Closure>,
    merging: Option<Merging>,
    idempotents: Option<Vec<Word>>,
    /// The steps that were too few to find the idempotents.
    too_few: u64,
}

fn cached<T>(cell: &mut Option<T>, make: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
    match cell {
        Some(known) => Ok(known),
        None => Ok(cell.insert(make()?)),
    }
}

impl<'a> Subject<'a> {
    pub fn new(graph: &'a Graph<'a>, representatives: &'a [Letter]) -> Self {
        Self {
            graph,
            representatives,
            twins: None,
            closure: None,
            merging: None,
            idempotents: None,
            too_few: 0,
        }
    }

    pub fn twins(&mut self) -> &mut Twins {
        self.twins.get_or_insert_with(|| Twins::new(self.graph))
    }

    pub fn merging(&mut self, meter: &mut Meter) -> Result<&Merging, Error> {
        cached(&mut self.merging, || Merging::of(self.graph, meter))
    }

    /// The first breach that `test` finds in a block of twins.
    pub fn in_blocks(
        &mut self,
        meter: &mut Meter,
        test: impl FnMut(&[Pair], &mut Meter) -> Outcome,
    ) -> Outcome {
        let graph = self.graph;
        first_in_blocks(self.twins(), graph, meter, test)
    }

    /// The first breach that `test` finds at a twin whose first state leads to its second. It is
    /// given one such twin of each block, which leads to all the others.
    pub fn at_ordered_twins(
        &mut self,
        meter: &mut Meter,
        mut test: impl FnMut(Pair, &Closure, &mut Meter) -> Outcome,
    ) -> Outcome {
        let graph = self.graph;
        let closure = cached(&mut self.closure, || Closure::of(graph, meter))?;
        let twins = self.twins.get_or_insert_with(|| Twins::new(graph));
        // Across components the one nearer the start comes first, and within one both orders come.
        first_in_blocks(twins, graph, meter, |block, meter| match block[0] {
            [p, q] if closure.leads(graph, p, q) => test([p, q], closure, meter),
            _ => Ok(None),
        })
    }

    /// Words whose idempotent powers stand for all.
    pub fn idempotents(&mut self, meter: &mut Meter) -> Result<&[Word], Error> {
        let words = cached(&mut self.idempotents, || {
            // Tests reach this having spent different amounts, and a few steps more will not help.
            let steps = meter.left();
            if steps / 2 < self.too_few {
                return Err(meter.exhausted());
            }
            idempotents::greatest(self.graph, meter).inspect_err(|_| self.too_few = steps)
        });
        words.map(Vec::as_slice)
    }

    /// The first breach that `test` finds around an idempotent.
    pub fn around_idempotents(
        &mut self,
        meter: &mut Meter,
        mut test: impl FnMut(&Idempotent, &mut Meter) -> Outcome,
    ) -> Outcome {
        let graph = self.graph;
        let mut around = |words: &mut dyn Iterator<Item = Word>, meter: &mut Meter| {
            first_breach(words, |word| match Idempotent::of(word, graph, meter)? {
                idempotent if idempotent.fixed.len() < 2 => Ok(None),
                idempotent => test(&idempotent, meter),
            })
        };
        let patience = (PATIENCE * graph.size() as u64)
            .max(LEAST_PATIENCE)
            .min(meter.left() / 4);
        if let Err(error) = self.idempotents(&mut meter.allowing(patience)) {
            if !error.is_limit() {
                return Err(error);
            }
            // Such automata are seldom members, and then most idempotents show it.
            let of_length = |length| {
                std::iter::repeat_n(graph.letters.iter().copied(), length).multi_cartesian_product()
            };
            let mut short = (1..=4).flat_map(of_length).take(2 * graph.arc_count() + 16);
            if let Some(breach) = around(&mut short, meter)? {
                return Ok(Some(breach));
            }
        }
        around(&mut self.idempotents(meter)?.iter().cloned(), meter)
    }
}

/// The first breach that `test` finds among `cases`.
pub fn first_breach<T>(
    cases: impl IntoIterator<Item = T>,
    test: impl FnMut(T) -> Outcome,
) -> Result<Option<Breach>, Error> {
    cases
        .into_iter()
        .map(test)
        .find_map(Result::transpose)
        .transpose()
}

fn first_in_blocks(
    twins: &mut Twins,
    graph: &Graph,
    meter: &mut Meter,
    mut test: impl FnMut(&[Pair], &mut Meter) -> Outcome,
) -> Outcome {
    let mut number = 0;
    while let Some(block) = twins.block(number, graph, meter)? {
        if let Some(breach) = test(block, meter)? {
            return Ok(Some(breach));
        }
        number += 1;
    }
    Ok(None)
}
