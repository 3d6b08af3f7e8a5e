//! Locally testable languages, by the test of Kim, McNaughton and McCloskey. O(n²·k).

use super::*;
use crate::classes::graph::pairs::{Move, PairSearch};

pub static LR: Definition = Definition {
    name: "LR",
    title: "locally R-trivial",
    meaning: "Read from the left, the word passes through finitely many stages, within each of which the last k letters give the state.",
    within: &[&LDA],
    collapses_to: Some(&R),
    laws: &[&law!(
        "(ExEyE)xE" = "(ExEyE)",
        "it remembers across any distance which of two alternating words came last"
    )],
    test: |subject, meter| {
        let graph = subject.graph;
        let Some([p, q]) = subject.twins().within_a_component(graph, meter)? else {
            return Ok(None);
        };
        let words = [
            (b'e', graph.cycle([p, q], meter)?),
            (b'x', graph.path(p, q)),
            (b'y', graph.path(q, p)),
        ];
        Ok(Some(Breach::at(p, words)))
    },
    ..Definition::DEFAULT
};

pub static LT: Definition = Definition {
    name: "LT",
    title: "locally testable",
    meaning: "The set of factors of length k decides, end markers included.",
    within: &[&LTT, &LBAND],
    requires: &[&LR],
    collapses_to: Some(&CB),
    laws: &[&bands::LOCALLY_IDEMPOTENT, &threshold::LOCALLY_COMMUTATIVE],
    test: twins_leave_together,
    ..Definition::DEFAULT
};

/// From a twin (p, q) where p leads to q, a word must keep both states able to reach q, or neither.
fn twins_leave_together(subject: &mut Subject, meter: &mut Meter) -> Outcome {
    let graph = subject.graph;
    let mut search = PairSearch::new(graph, meter)?;
    subject.at_ordered_twins(meter, |twin, closure, meter| {
        let found = search.run([(0, twin)], meter, |[_, q], to| {
            match to.map(|state| closure.leads(graph, state, q)) {
                [true, true] if to[0] != to[1] => Move::Follow,
                [one, other] if one == other => Move::Drop,
                _ => Move::Found,
            }
        })?;
        let Some(found) = found else {
            return Ok(None);
        };
        let [p, q] = twin;
        let mut ends = twin.into_iter().map(|state| graph.run(state, &found.word));
        let survivor = ends
            .find(|&end| closure.leads(graph, end, q))
            .expect("one of them can");
        let x = [found.word, graph.path(survivor, q)].concat();
        Ok(Some(Breach::at(
            p,
            [
                (b'e', graph.cycle(twin, meter)?),
                (b'x', x),
                (b'y', graph.path(p, q)),
            ],
        )))
    })
}
