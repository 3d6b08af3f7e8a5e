//! Classes in which only the ends of a word matter. Their tests are linear, or nearly so.

use super::*;

pub static FINITE: Definition = Definition {
    name: "finite",
    title: "finite",
    meaning: "Finitely many words are accepted.",
    within: &[&F],
    laws: &[&Law::condition(
        &["uEv"],
        &[true],
        "it accepts words of any length",
    )],
    test: |subject, meter| finitely_many(subject.graph, true, meter),
    ..Definition::DEFAULT
};

pub static COFINITE: Definition = Definition {
    name: "cofinite",
    title: "cofinite",
    meaning: "Finitely many words are rejected.",
    within: &[&F],
    laws: &[&Law::condition(
        &["uEv"],
        &[false],
        "it rejects words of any length",
    )],
    test: |subject, meter| finitely_many(subject.graph, false, meter),
    ..Definition::DEFAULT
};

pub static F: Definition = Definition {
    name: "F",
    title: "finite or cofinite",
    meaning: "All long words have the same verdict.",
    within: &[&D, &K, &PT],
    requires: &[&K, &D],
    ..Definition::DEFAULT
};

pub static K: Definition = Definition {
    name: "K",
    title: "reverse definite",
    meaning: "The first k letters decide.",
    within: &[&GD, &R, &SL, &CO_SL],
    laws: &[&law!("Ex" = "E", "letters far from the start matter")],
    test: only_sinks_are_cyclic,
    measure: Some(depth),
    ..Definition::DEFAULT
};

pub static D: Definition = Definition {
    name: "D",
    title: "definite",
    meaning: "The last k letters decide.",
    within: &[&GD, &L, &SL, &CO_SL],
    laws: &[&law!("xE" = "yE", "letters far from the end matter")],
    test: all_states_merge,
    measure: Some(|subject, parameters, meter| {
        parameters.k = Some(subject.merging(meter)?.rounds);
        Ok(())
    }),
    ..Definition::DEFAULT
};

pub static GD: Definition = Definition {
    name: "GD",
    aliases: &["generalized definite"],
    title: "generalised definite",
    meaning: "The first and the last k letters decide.",
    within: &[&LT, &DA, &SPL, &CO_SPL],
    laws: &[&law!("ExE" = "E", "letters far from both ends matter")],
    test: cycles_are_closed_and_merge,
    ..Definition::DEFAULT
};

fn finitely_many(graph: &Graph, verdict: bool, meter: &mut Meter) -> Outcome {
    let dead = graph.dead_state(verdict);
    let Some(state) = graph
        .states()
        .find(|&state| graph.is_cyclic(state) && Some(state) != dead)
    else {
        return Ok(None);
    };
    let suffix = graph.path_until(state, |end| graph.accepts(end) == verdict);
    Ok(Some(Breach::at(
        state,
        [(b'e', graph.cycle([state; 2], meter)?), (b'v', suffix)],
    )))
}

fn only_sinks_are_cyclic(&mut Subject { graph, .. }: &mut Subject, meter: &mut Meter) -> Outcome {
    let mut cyclic = graph.states().filter(|&state| graph.is_cyclic(state));
    let Some((state, arc)) = cyclic.find_map(|state| Some((state, graph.exit(state)?))) else {
        return Ok(None);
    };
    Ok(Some(Breach::at(
        state,
        [
            (b'e', graph.cycle([state; 2], meter)?),
            (b'x', graph.word(arc)),
        ],
    )))
}

/// The most arcs on a path to a sink.
fn depth(
    &mut Subject { graph, .. }: &mut Subject,
    parameters: &mut Parameters,
    meter: &mut Meter,
) -> Result<(), Error> {
    meter.work([graph.size()])?;
    let order: Vec<_> = graph.sinks_first().map(crate::State).collect();
    parameters.k = Some(crate::level::depth(graph.dfa, &order));
    Ok(())
}

fn all_states_merge(subject: &mut Subject, meter: &mut Meter) -> Outcome {
    let (graph, start) = (subject.graph, subject.graph.start());
    let merging = subject.merging(meter)?;
    let is_apart =
        |&state: &u32| merging.leaders[state as usize] != merging.leaders[start as usize];
    let Some(other) = graph.states().find(is_apart) else {
        return Ok(None);
    };
    let ([p, q], cycle) = merging.twin_after([start, other], graph, meter)?;
    let words = [
        (b'e', cycle),
        (b'x', graph.path(start, p)),
        (b'y', graph.path(start, q)),
    ];
    Ok(Some(Breach::at(start, words)))
}

fn cycles_are_closed_and_merge(subject: &mut Subject, meter: &mut Meter) -> Outcome {
    let graph = subject.graph;
    let cyclic = || graph.states().filter(|&state| graph.is_cyclic(state));
    let way_out = |state| {
        Some((
            state,
            graph.arcs().find(|&arc| graph.stay(state, arc).is_none())?,
        ))
    };
    if let Some((state, arc)) = cyclic().find_map(way_out) {
        let words = [
            (b'e', graph.cycle([state; 2], meter)?),
            (b'x', graph.word(arc)),
        ];
        return Ok(Some(Breach::at(state, words)));
    }
    let with_first = |state| [graph.component(graph.component_of(state))[0], state];
    if cyclic().map(with_first).all(|[p, q]| p == q) {
        return Ok(None);
    }
    let merging = subject.merging(meter)?;
    let are_apart = |&[p, q]: &Pair| merging.leaders[p as usize] != merging.leaders[q as usize];
    let Some(pair) = cyclic().map(with_first).find(are_apart) else {
        return Ok(None);
    };
    let ([p, q], cycle) = merging.twin_after(pair, graph, meter)?;
    Ok(Some(Breach::at(
        p,
        [(b'e', cycle), (b'x', graph.path(p, q))],
    )))
}
