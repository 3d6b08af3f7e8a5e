//! Dot-depth one and the local classes above it.
//!
//! Each fails if a third state, travelling beside a block of twins, can be made to meet either side
//! of the block. The classes differ in where the two journeys may start.

use super::*;
use crate::classes::graph::escorts::{Escort, Escorts};

pub static DD1: Definition = Definition {
    name: "DD1",
    aliases: &["PLT"],
    title: "dot-depth one",
    meaning: "The set of short sequences of short factors decides, end markers included.",
    within: &[&LJ],
    requires: &[&LR],
    collapses_to: Some(&PT),
    laws: &[&law!(
        "(ExFy)ExFt(EzFtE)" = "(ExFy)(EzFtE)",
        "it matters how one long repetition gives way to another"
    )],
    test: |subject, meter| in_escorted_blocks(subject, meter, from_one_component),
    ..Definition::DEFAULT
};

pub static LJ: Definition = Definition {
    name: "LJ",
    title: "locally J-trivial",
    meaning: "It is locally R-trivial and locally L-trivial.",
    within: &[&LR, &LL],
    requires: &[&LR, &LL],
    collapses_to: Some(&PT),
    ..Definition::DEFAULT
};

pub static LL: Definition = Definition {
    name: "LL",
    title: "locally L-trivial",
    meaning: "Its reversal is locally R-trivial.",
    within: &[&LDA],
    collapses_to: Some(&L),
    laws: &[&law!(
        "Ey(ExEyE)" = "(ExEyE)",
        "it remembers across any distance which of two alternating words came first"
    )],
    test: |subject, meter| {
        let graph = subject.graph;
        // Then a word that fixes two twins of a block fixes just one state of each component.
        let is_lr = subject.twins().within_a_component(graph, meter)?.is_none();
        in_escorted_blocks(subject, meter, |escorts, meter| {
            from_one_state(escorts, is_lr, meter)
        })
    },
    ..Definition::DEFAULT
};

pub static LDA: Definition = Definition {
    name: "LDA",
    aliases: &["FO2S"],
    title: "two-variable first-order with successor",
    meaning: "First-order logic with order, successor and two variables defines it.",
    within: &[&SF],
    collapses_to: Some(&DA),
    laws: &[&law!(
        "(ExEyE)y(ExEyE)" = "(ExEyE)",
        "it notices a break in the alternation of distant factors"
    )],
    test: |subject, meter| {
        in_escorted_blocks(subject, meter, |escorts, meter| {
            first_breach([0, 1], |side| from_the_other_side(escorts, side, meter))
        })
    },
    ..Definition::DEFAULT
};

fn in_escorted_blocks(
    subject: &mut Subject,
    meter: &mut Meter,
    test: impl Fn(&mut Escorts, &mut Meter) -> Outcome,
) -> Outcome {
    let mut escorts = Escorts::new(subject.graph, meter)?;
    subject.in_blocks(meter, |block, meter| {
        escorts.move_to(block, meter)?;
        test(&mut escorts, meter)
    })
}

/// Both journeys start at cyclic escorts whose states share a component. O(n·k·|block|).
fn from_one_component(escorts: &mut Escorts, meter: &mut Meter) -> Outcome {
    let graph = escorts.graph;
    let component = |state| graph.component_of(state);
    let sides = [
        escorts.meeting(0, component, meter)?,
        escorts.meeting(1, component, meter)?,
    ];
    for component in 0..graph.component_count() {
        let [left, right] = sides.each_ref().map(|side| side.get(component));
        if right.is_empty() {
            continue;
        }
        let Some(alpha) = escorts.first_cyclic(left, meter)? else {
            continue;
        };
        let Some(beta) = escorts.first_cyclic(right, meter)? else {
            continue;
        };
        let words = [
            (b'e', escorts.cycle(alpha, alpha, meter)?),
            (b'f', escorts.cycle(beta, beta, meter)?),
            (b'x', graph.path(alpha.state, beta.state)),
            (b'y', graph.path(beta.state, alpha.state)),
            (b'z', escorts.journey(alpha, 0, beta.twin, meter)?),
            (b't', escorts.journey(beta, 1, alpha.twin, meter)?),
        ];
        return Ok(Some(Breach::at(alpha.state, words)));
    }
    Ok(None)
}

/// Both journeys start at one state. O(n·k·|block|²), or O(n·k·|block|) if the twins must be one.
fn from_one_state(escorts: &mut Escorts, at_one_twin: bool, meter: &mut Meter) -> Outcome {
    let state = |state| state as usize;
    let [left, right] = [
        escorts.meeting(0, state, meter)?,
        escorts.meeting(1, state, meter)?,
    ];
    let starts = (0..left.len()).flat_map(|state| left.get(state)).copied();
    first_breach(starts, |alpha| {
        let others = if at_one_twin {
            &[alpha][..usize::from(escorts.meets(alpha, 1))]
        } else {
            right.get(alpha.state as usize)
        };
        fork(escorts, alpha, 0, others, meter)
    })
}

/// The journey to `side` starts at the other state of a twin. O(n·k·|block|²) at worst.
fn from_the_other_side(escorts: &mut Escorts, side: usize, meter: &mut Meter) -> Outcome {
    let meeting = escorts.meeting(side, |state| state as usize, meter)?;
    first_breach(0..escorts.twin_count() as u32, |twin| {
        let alpha = escorts.at_side(twin, 1 - side);
        fork(
            escorts,
            alpha,
            1 - side,
            meeting.get(alpha.state as usize),
            meter,
        )
    })
}

/// A breach where `alpha` can meet `side`, and is cyclic together with one of `others`, which have
/// its state and can meet the other side.
fn fork(
    escorts: &mut Escorts,
    alpha: Escort,
    side: usize,
    others: &[Escort],
    meter: &mut Meter,
) -> Outcome {
    if others.is_empty() || !escorts.is_cyclic(alpha, meter)? {
        return Ok(None);
    }
    first_breach(others.iter().copied(), |beta| {
        if !escorts.are_cyclic_together(alpha, beta, meter)? {
            return Ok(None);
        }
        let words = [
            (b'e', escorts.cycle(alpha, beta, meter)?),
            (b'x', escorts.journey(alpha, side, beta.twin, meter)?),
            (b'y', escorts.journey(beta, 1 - side, alpha.twin, meter)?),
        ];
        Ok(Some(Breach::at(alpha.state, words)))
    })
}
