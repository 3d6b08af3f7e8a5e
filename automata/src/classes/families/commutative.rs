//! Classes in which the order of letters does not matter.

use super::*;

pub static TRIVIAL: Definition = Definition {
    name: "trivial",
    title: "trivial",
    meaning: "All words are accepted, or none.",
    within: &[&CB, &GROUP, &F, &SP, &CO_SP],
    laws: &[&law!("x" = "", "some letter matters")],
    test: |Subject { graph, .. }, _| {
        let moving = graph.exit(graph.start());
        Ok(moving.map(|arc| Breach::at(graph.start(), [(b'x', graph.word(arc))])))
    },
    ..Definition::DEFAULT
};

pub static COM: Definition = Definition {
    name: "Com",
    title: "commutative",
    meaning: "Only the number of each letter matters.",
    within: &[&LCOM],
    laws: &[&law!("xy" = "yx", "the order of letters matters")],
    test: letters_commute,
    ..Definition::DEFAULT
};

pub static ACOM: Definition = Definition {
    name: "Acom",
    title: "aperiodic commutative",
    meaning: "Only the number of each letter matters, up to a threshold.",
    within: &[&COM, &PT, &LTT],
    requires: &[&COM, &R],
    measure: Some(threshold),
    ..Definition::DEFAULT
};

pub static CB: Definition = Definition {
    name: "CB",
    aliases: &["semilattice"],
    title: "alphabet testable",
    meaning: "Only the set of letters matters.",
    within: &[&ACOM, &LT, &BAND],
    requires: &[&COM],
    laws: &[&bands::IDEMPOTENT],
    test: |Subject { graph, .. }, meter| {
        meter.work([graph.size()])?;
        Ok(graph.states().find_map(|state| {
            let moves_twice =
                |&arc: &usize| graph.next(graph.next(state, arc), arc) != graph.next(state, arc);
            Some(Breach::at(
                state,
                [(b'x', graph.word(graph.arcs().find(moves_twice)?))],
            ))
        }))
    },
    ..Definition::DEFAULT
};

/// O(n·k²), but two letters cost nothing where both loop.
fn letters_commute(&mut Subject { graph, .. }: &mut Subject, meter: &mut Meter) -> Outcome {
    for state in graph.states() {
        let row = graph.row(state);
        for (x, &after_x) in row.iter().enumerate().filter(|&(_, &to)| to != state) {
            meter.work([row.len()])?;
            let differs = |&y: &usize| graph.next(after_x, y) != graph.next(row[y], x);
            if let Some(y) = graph.arcs().find(differs) {
                return Ok(Some(Breach::at(
                    state,
                    [(b'x', graph.word(x)), (b'y', graph.word(y))],
                )));
            }
        }
    }
    Ok(None)
}

/// The longest run of moves by one letter. All states are alike in this but for having read some
/// of the run, so it is enough to look from the start.
fn threshold(
    &mut Subject { graph, .. }: &mut Subject,
    parameters: &mut Parameters,
    meter: &mut Meter,
) -> Result<(), Error> {
    meter.work([graph.size()])?;
    let run = |arc| {
        let moved = |&state: &u32| Some(graph.next(state, arc)).filter(|&to| to != state);
        std::iter::successors(Some(graph.start()), moved).count() - 1
    };
    parameters.threshold = Some(graph.arcs().map(run).max().unwrap_or(0));
    Ok(())
}
