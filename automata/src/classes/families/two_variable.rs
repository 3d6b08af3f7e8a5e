//! First-order logic with two variables, and the classes of Green's relations within it.
//!
//! The *alphabet* of a block of twins is the letters on its arcs.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::*;
use crate::classes::graph::idempotents::Idempotent;
use crate::classes::graph::pairs::PairSet;
use crate::{State, simon};

pub static PT: Definition = Definition {
    name: "PT",
    aliases: &["J", "J-trivial"],
    title: "piecewise testable",
    meaning: "The set of subsequences up to length k decides.",
    within: &[&R, &L, &DD1],
    requires: &[&R, &L],
    ..Definition::DEFAULT
};

pub static R: Definition = Definition {
    name: "R",
    title: "R-trivial",
    meaning: "The automaton never returns to a state that it has left.",
    within: &[&DA, &LR],
    laws: &[&law!(
        "(xy)x" = "(xy)",
        "it returns to a state that it has left"
    )],
    test: |&mut Subject { graph, .. }, _| {
        let within = |state| {
            graph
                .arcs()
                .find(|&arc| graph.stay(state, arc).is_some_and(|to| to != state))
        };
        Ok(graph.states().find_map(|state| {
            let arc = within(state)?;
            let back = graph.path(graph.next(state, arc), state);
            Some(Breach::at(state, [(b'x', graph.word(arc)), (b'y', back)]))
        }))
    },
    ..Definition::DEFAULT
};

pub static L: Definition = Definition {
    name: "L",
    title: "L-trivial",
    meaning: "Its reversal is R-trivial.",
    within: &[&DA, &LL],
    requires: &[&DA],
    laws: &[&law!(
        "y(xyz)" = "(xyz)",
        "it matters how a long repetition starts"
    )],
    test: no_twin_is_joined,
    ..Definition::DEFAULT
};

pub static DA: Definition = Definition {
    name: "DA",
    aliases: &["FO2"],
    title: "two-variable first-order",
    meaning: "First-order logic with order and two variables defines it.",
    within: &[&LDA],
    laws: &[&Law {
        keeps_y_within_e: true,
        ..law!(
            "EyE" = "E",
            "it notices a long repetition's own letters put into its middle"
        )
    }],
    test: blocks_are_closed,
    ..Definition::DEFAULT
};

/// No letter of a block's alphabet may lead out of the block, and no word over it may take the first
/// state of a twin to the second. O(n²·k). In a breach e is x·y, which makes it one of LDA too if
/// there is a neutral letter.
fn blocks_are_closed(subject: &mut Subject, meter: &mut Meter) -> Outcome {
    let graph = subject.graph;
    let mut members = PairSet::new(graph, meter)?;
    let breach = |at, x: Word, y: Word| {
        Ok(Some(Breach::at(
            at,
            [(b'e', [&x[..], &y].concat()), (b'x', x), (b'y', y)],
        )))
    };
    subject.in_blocks(meter, |block, meter| {
        if block.len() == 1 {
            return Ok(None);
        }
        meter.work([
            block.len(),
            2 * graph.arc_count() + 2,
            members.cost() as usize,
        ])?;
        block.iter().for_each(|&twin| _ = members.insert(twin));
        for arc in graph.arcs() {
            let after = |twin: Pair| twin.map(|state| graph.next(state, arc));
            let first = |stays| {
                block
                    .iter()
                    .copied()
                    .find(|&twin| members.contains(after(twin)) == stays)
            };
            let Some((leaving, staying)) = first(false).zip(first(true)) else {
                continue;
            };
            let x = graph.pair_route(leaving, staying, meter)?;
            let mut y = graph.word(arc);
            if after(staying) != leaving {
                y.extend(graph.pair_route(after(staying), leaving, meter)?);
            }
            // y has left the block, so no power of x·y brings both states back.
            let e = Idempotent::of([&x[..], &y].concat(), graph, meter)?;
            let lost = leaving
                .into_iter()
                .find(|&state| e.at(graph.run(state, &y)) != state);
            return breach(lost.expect("the twin has left its block"), x, y);
        }
        if let Some(&next) = block.iter().find(|twin| twin[0] == block[0][1]) {
            let x = graph.pair_route(next, block[0], meter)?;
            return breach(next[0], x, graph.pair_route(block[0], next, meter)?);
        }
        members.clear(block.iter().copied());
        Ok(None)
    })
}

/// No twin may be joined by arcs over its block's alphabet, whatever their direction. Without
/// cycles this is Simon's test; else it is O(n²·k), and O(n·k) for each alphabet.
fn no_twin_is_joined(subject: &mut Subject, meter: &mut Meter) -> Outcome {
    let graph = subject.graph;
    if graph.component_count() == graph.state_count() {
        let order: Vec<_> = graph.sinks_first().map(State).collect();
        let fork = simon::find_fork(graph.dfa, &order, meter.context())?;
        return fork
            .map(|fork| unabsorbed_suffix(graph, fork.letters.into(), meter))
            .transpose();
    }
    let mut parts_by_alphabet = FxHashMap::<Vec<usize>, Vec<u32>>::default();
    let (mut members, mut alphabet) = (PairSet::new(graph, meter)?, Vec::new());
    subject.in_blocks(meter, |block, meter| {
        meter.work([
            2 * block.len() + 4 * graph.arc_count(),
            members.cost() as usize,
        ])?;
        let twin @ [p, q] = block[0];
        // The language is in DA, so every twin of the block has all its letters.
        block.iter().for_each(|&twin| _ = members.insert(twin));
        alphabet.clear();
        alphabet.extend(
            graph
                .arcs()
                .filter(|&arc| members.contains(twin.map(|state| graph.next(state, arc)))),
        );
        members.clear(block.iter().copied());
        if !parts_by_alphabet.contains_key(&alphabet) {
            meter.work([graph.state_count(), alphabet.len() + 1, 4])?;
            graph.reserve(
                4 * graph.state_count() * (parts_by_alphabet.len() + 2),
                meter,
            )?;
            let mut parts = UnionFind::new(graph.state_count());
            for state in graph.states() {
                alphabet
                    .iter()
                    .for_each(|&arc| _ = parts.union(state, graph.next(state, arc)));
            }
            parts_by_alphabet.insert(alphabet.clone(), parts.into_labeling());
        }
        let parts = &parts_by_alphabet[&alphabet];
        if parts[p as usize] != parts[q as usize] {
            return Ok(None);
        }
        let mut tour: Word = alphabet.iter().map(|&arc| graph.letters[arc]).collect();
        let end = twin.map(|state| graph.run(state, &tour));
        if end != twin {
            tour.extend(graph.pair_route(end, twin, meter)?);
        }
        unabsorbed_suffix(graph, tour, meter).map(Some)
    })
}

/// Splits `word`, whose idempotent power E keeps apart two states that its letters join, into x·y
/// with y·E ≠ E. With z empty this is a breach of LL too, if there is a neutral letter.
fn unabsorbed_suffix(graph: &Graph, word: Word, meter: &mut Meter) -> Result<Breach, Error> {
    let e = Idempotent::of(word.clone(), graph, meter)?;
    meter.work([graph.state_count(), word.len()])?;
    let changed_by = |place: usize| {
        let differs = |&state: &u32| e.at(graph.run(state, &word[place..=place])) != e.at(state);
        Some((place, graph.states().find(differs)?))
    };
    let (place, state) = (0..word.len())
        .rev()
        .find_map(changed_by)
        .expect("E would be constant on joined states");
    Ok(Breach::at(
        state,
        [(b'x', word[..place].into()), (b'y', word[place..].into())],
    ))
}
