//! Classes in which distant parts of a word can be swapped.
//!
//! Their laws have three words or more. With all but one fixed, a law is a search over pairs of
//! states, and it is enough to fix a few generators: words that between them reach what any word
//! reaches.

use itertools::Itertools;

use super::*;
use crate::classes::graph::idempotents::{Action, Idempotent};
use crate::classes::graph::pairs::{Found, Move, PairSearch};
use crate::classes::graph::reach::Reached;

pub(super) static LOCALLY_COMMUTATIVE: Law =
    law!("ExEyE" = "EyExE", "the order of distant factors matters");

pub static LCOM: Definition = Definition {
    name: "LCom",
    title: "locally commutative",
    meaning: "Two factors between equal long contexts can be swapped.",
    collapses_to: Some(&COM),
    laws: &[&LOCALLY_COMMUTATIVE],
    test: |subject, meter| {
        let graph = subject.graph;
        subject.around_idempotents(meter, |e, meter| loops_commute(graph, e, meter))
    },
    ..Definition::DEFAULT
};

pub static LACOM: Definition = Definition {
    name: "LAcom",
    title: "locally aperiodic commutative",
    meaning: "It is locally commutative and star-free.",
    within: &[&LCOM, &DD1],
    requires: &[&LR, &LCOM],
    collapses_to: Some(&ACOM),
    ..Definition::DEFAULT
};

pub static LTT: Definition = Definition {
    name: "LTT",
    title: "locally threshold testable",
    meaning: "The number of each factor of length k decides, up to a threshold.",
    within: &[&LACOM],
    requires: &[&LACOM],
    collapses_to: Some(&ACOM),
    laws: &[&law!(
        "ExFzEyF" = "EyFzExF",
        "the order of distant factors matters"
    )],
    test: |subject, meter| {
        let graph = subject.graph;
        let words = subject.idempotents(meter)?;
        // For e = f the law follows from local commutativity.
        first_breach(words.iter().permutations(2), |words| {
            let e = Idempotent::of(words[0].clone(), graph, meter)?;
            let f = Idempotent::of(words[1].clone(), graph, meter)?;
            crossings_commute(graph, &e, &f, meter)
        })
    },
    ..Definition::DEFAULT
};

/// A fixed state p of `e` and a word w for which `ends` differ after w has acted on `starts(p)`.
fn disagreement(
    search: &mut PairSearch,
    e: &Idempotent,
    starts: impl Fn(u32) -> Pair,
    ends: impl Fn(Pair) -> Pair,
    meter: &mut Meter,
) -> Result<Option<Found>, Error> {
    search.clear();
    search.run(
        e.fixed.iter().map(|&p| (p, starts(p))),
        meter,
        |_, pair| match ends(pair) {
            [left, right] if left == right => Move::Follow,
            _ => Move::Found,
        },
    )
}

/// If words that commute with all others take a state wherever any word does, then all words
/// commute there, and at every state after it.
fn loops_commute(graph: &Graph, e: &Idempotent, meter: &mut Meter) -> Outcome {
    let mut search = PairSearch::new(graph, meter)?;
    let (mut reachable, mut orbit) = (Reached::new(graph), Reached::new(graph));
    let mut central: Vec<Action> = Vec::new();
    for root in e.roots(graph, meter)? {
        reachable.clear();
        reachable.spread(root, |state| graph.row(state), meter)?;
        orbit.clear();
        orbit.insert(root);
        close(&mut orbit, &central, meter)?;
        for &state in &reachable.states {
            if orbit.has(e.at(state)) {
                continue;
            }
            let y = generator(graph, [root, state], e, central.len(), meter)?;
            let ends = |[s, t]: Pair| [y.at(e.at(s)), e.at(t)];
            if let Some(x) = disagreement(&mut search, e, |p| [p, y.at(p)], ends, meter)? {
                let words = [(b'e', e.word()), (b'x', x.word), (b'y', y.word)];
                return Ok(Some(Breach::at(x.label, words)));
            }
            central.push(y);
            close(&mut orbit, &central, meter)?;
        }
    }
    Ok(None)
}

fn close(orbit: &mut Reached, actions: &[Action], meter: &mut Meter) -> Result<(), Error> {
    let mut done = 0;
    while let Some(&state) = orbit.states.get(done) {
        meter.work([actions.len()])?;
        actions
            .iter()
            .for_each(|action| orbit.insert(action.at(state)));
        done += 1;
    }
    Ok(())
}

/// A word between two states, followed by `end`. It is kept beside `others` more.
fn generator(
    graph: &Graph,
    [from, to]: Pair,
    end: &Idempotent,
    others: usize,
    meter: &mut Meter,
) -> Result<Action, Error> {
    meter.work([graph.size()])?;
    graph.reserve(8 * (others + 1) * graph.state_count(), meter)?;
    end.after(graph.path(from, to), graph, meter)
}

/// Words, each followed by `end`, such that whatever fixed state of `end` a source leads to lies
/// at or after the source's image under one of them.
fn generators(
    graph: &Graph,
    sources: &[u32],
    end: &Idempotent,
    meter: &mut Meter,
) -> Result<Vec<Action>, Error> {
    let (mut reachable, mut covered) = (Reached::new(graph), Reached::new(graph));
    let mut actions: Vec<Action> = Vec::new();
    let row = |state| graph.row(state);
    for &source in sources {
        reachable.clear();
        reachable.spread(source, row, meter)?;
        covered.clear();
        meter.work([actions.len()])?;
        for action in &actions {
            covered.spread(action.at(source), row, meter)?;
        }
        for &state in &reachable.states {
            if !covered.has(end.at(state)) {
                actions.push(generator(
                    graph,
                    [source, state],
                    end,
                    actions.len(),
                    meter,
                )?);
                covered.spread(end.at(state), row, meter)?;
            }
        }
    }
    Ok(actions)
}

/// The law x·z·y = y·z·x, for x and y from E to F and z back. Loops at E and F commute, so they
/// can be moved out of any of the three. With y and z generators and x free, the law shows that
/// only the state that x leads to matters. Then x and y can be taken to be generators, with z free.
fn crossings_commute(graph: &Graph, e: &Idempotent, f: &Idempotent, meter: &mut Meter) -> Outcome {
    let roots = e.roots(graph, meter)?;
    let there = generators(graph, &roots, f, meter)?;
    meter.work([roots.len(), there.len(), 32])?;
    let arrivals = roots
        .iter()
        .cartesian_product(&there)
        .map(|(&root, y)| y.at(root));
    let back = generators(graph, &arrivals.unique().collect_vec(), e, meter)?;
    let breach = |at, [x, y, z]: [&Word; 3]| {
        let words = [e.word(), f.word(), x.clone(), y.clone(), z.clone()];
        Ok(Some(Breach::at(at, b"efxyz".iter().copied().zip(words))))
    };
    let mut search = PairSearch::new(graph, meter)?;
    for (y, z) in there.iter().cartesian_product(&back) {
        let ends = |[s, t]: Pair| [y.at(z.at(f.at(s))), f.at(t)];
        if let Some(x) = disagreement(&mut search, e, |p| [p, z.at(y.at(p))], ends, meter)? {
            return breach(x.label, [&x.word, &y.word, &z.word]);
        }
    }
    for [x, y] in there.iter().array_combinations() {
        let ends = |[s, t]: Pair| [y.at(e.at(s)), x.at(e.at(t))];
        if let Some(z) = disagreement(&mut search, e, |p| [x.at(p), y.at(p)], ends, meter)? {
            return breach(z.label, [&x.word, &y.word, &z.word]);
        }
    }
    Ok(None)
}
