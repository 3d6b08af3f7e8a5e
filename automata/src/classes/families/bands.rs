//! Classes in which a word does nothing new when it is repeated at once.

use super::*;
use crate::classes::graph::idempotents::Idempotent;
use crate::classes::graph::pairs::{Move, PairSearch};
use crate::classes::graph::reach::Reached;

pub(super) static IDEMPOTENT: Law = law!("xx" = "x", "it tells once from twice");
pub(super) static LOCALLY_IDEMPOTENT: Law =
    law!("ExExE" = "ExE", "it tells once from twice, even far apart");

pub static BAND: Definition = Definition {
    name: "Band",
    title: "idempotent",
    meaning: "Doubling a factor never changes the verdict.",
    within: &[&DA, &LBAND],
    laws: &[&IDEMPOTENT],
    test: |&mut Subject { graph, .. }, meter| {
        no_word_moves_twice(graph, &Idempotent::of(Word::new(), graph, meter)?, meter)
    },
    ..Definition::DEFAULT
};

pub static LBAND: Definition = Definition {
    name: "LBand",
    title: "locally idempotent",
    meaning: "Doubling a factor between equal long contexts never changes the verdict.",
    within: &[&LDA],
    collapses_to: Some(&BAND),
    laws: &[&LOCALLY_IDEMPOTENT],
    test: |subject, meter| {
        let graph = subject.graph;
        subject.around_idempotents(meter, |e, meter| no_word_moves_twice(graph, e, meter))
    },
    ..Definition::DEFAULT
};

/// For each fixed state q, searches for a word x such that x·E takes some fixed state to q, and q
/// elsewhere. O(n³·k).
fn no_word_moves_twice(graph: &Graph, e: &Idempotent, meter: &mut Meter) -> Outcome {
    let predecessors = graph.predecessors(meter)?;
    let (mut search, mut before) = (PairSearch::new(graph, meter)?, Reached::new(graph));
    first_breach(e.fixed.iter().copied(), |q| {
        search.clear();
        before.clear();
        before.spread(q, |state| predecessors.get(state as usize), meter)?;
        let seeds = before
            .states
            .iter()
            .filter(|&&p| e.at(p) == p)
            .map(|&p| (p, [p, q]));
        let found = search.run(seeds, meter, |_, [s, t]| {
            match (e.at(s) == q, e.at(t) == q) {
                (true, false) => Move::Found,
                _ if s != t && before.has(s) => Move::Follow,
                _ => Move::Drop,
            }
        })?;
        Ok(found.map(|found| Breach::at(found.label, [(b'e', e.word()), (b'x', found.word)])))
    })
}
