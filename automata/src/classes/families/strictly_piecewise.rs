//! Languages that are given by forbidden sequences of letters or of factors, and their complements.

use hashbrown::HashTable;
use rustc_hash::FxHashMap;

use super::*;
use crate::classes::forbidden::{Forbidden, Listing, SHARE_OF_BUDGET};
use crate::classes::graph::pairs::{Move, PairSearch};
use crate::groups::Groups;

pub static SP: Definition = Definition {
    name: "SP",
    title: "strictly piecewise",
    meaning: "Some subsequences are forbidden: dropping letters keeps a word accepted.",
    within: &[&PT, &SPL],
    laws: &[&law!(
        "x" < "",
        "dropping a letter can make an accepted word rejected"
    )],
    test: |subject, meter| closed_under_dropping(subject.graph, true, meter),
    measure: Some(|subject, parameters, meter| measure(subject, true, parameters, meter)),
    ..Definition::DEFAULT
};

pub static CO_SP: Definition = Definition {
    name: "coSP",
    title: "co-strictly piecewise",
    meaning: "One of some subsequences is required: adding letters keeps a word accepted.",
    within: &[&PT, &CO_SPL],
    laws: &[&law!(
        "" < "x",
        "adding a letter can make an accepted word rejected"
    )],
    test: |subject, meter| closed_under_dropping(subject.graph, false, meter),
    measure: Some(|subject, parameters, meter| measure(subject, false, parameters, meter)),
    ..Definition::DEFAULT
};

pub static SPL: Definition = Definition {
    name: "SPL",
    title: "strictly piecewise local",
    meaning: "Some sequences of factors are forbidden, end markers included.",
    within: &[&DD1],
    collapses_to: Some(&SP),
    laws: &[&law!(
        "ExE" < "E",
        "cutting between equal long contexts can make an accepted word rejected"
    )],
    test: |subject, meter| closed_under_cutting(subject, true, meter),
    ..Definition::DEFAULT
};

pub static CO_SPL: Definition = Definition {
    name: "coSPL",
    title: "co-strictly piecewise local",
    meaning: "One of some sequences of factors is required, end markers included.",
    within: &[&DD1],
    collapses_to: Some(&CO_SP),
    laws: &[&law!(
        "E" < "ExE",
        "inserting into a long repetition can make an accepted word rejected"
    )],
    test: |subject, meter| closed_under_cutting(subject, false, meter),
    ..Definition::DEFAULT
};

/// Looks for a word that has `verdict` from the first state of a pair and not from the second.
fn escape<'a>(graph: &'a Graph, verdict: bool) -> impl Fn(Pair, Pair) -> Move + 'a {
    let hopeless = [graph.dead_state(verdict), graph.dead_state(!verdict)];
    move |_, [p, q]| {
        if graph.accepts(p) == verdict && graph.accepts(q) != verdict {
            Move::Found
        } else if p == q || hopeless[0] == Some(p) || hopeless[1] == Some(q) {
            Move::Drop
        } else {
            Move::Follow
        }
    }
}

/// O(n²·k).
fn closed_under_dropping(graph: &Graph, verdict: bool, meter: &mut Meter) -> Outcome {
    let seeds = graph.states().flat_map(|from| {
        (0..)
            .zip(graph.row(from))
            .map(move |(arc, &to)| (arc, [to, from]))
    });
    let found = PairSearch::new(graph, meter)?.run(seeds, meter, escape(graph, verdict))?;
    Ok(found.map(|found| {
        Breach::at(
            found.seed[1],
            [(b'x', graph.word(found.label as usize)), (b'v', found.word)],
        )
    }))
}

/// O(n²·k).
fn closed_under_cutting(subject: &mut Subject, verdict: bool, meter: &mut Meter) -> Outcome {
    let graph = subject.graph;
    let (mut search, judge) = (PairSearch::new(graph, meter)?, escape(graph, verdict));
    subject.at_ordered_twins(meter, |[p, q], _, meter| {
        let Some(found) = search.run([(0, [q, p])], meter, &judge)? else {
            return Ok(None);
        };
        let words = [
            (b'e', graph.cycle([p, q], meter)?),
            (b'x', graph.path(p, q)),
            (b'v', found.word),
        ];
        Ok(Some(Breach::at(p, words)))
    })
}

/// Words, each kept as the set of states from which it is allowed.
struct Effects {
    bits: Groups<u64>,
    numbers: HashTable<u32>,
    preceded: FxHashMap<(usize, u32), u32>,
}

impl Effects {
    fn add(&mut self, graph: &Graph, allows: impl Fn(&Self, u32) -> bool) -> u32 {
        let mut bits = vec![0; graph.state_count().div_ceil(64)];
        for state in graph.states() {
            bits[state as usize / 64] |= u64::from(allows(self, state)) << (state % 64);
        }
        self.bits.intern(&mut self.numbers, &bits)
    }

    fn allows(&self, effect: u32, state: u32) -> bool {
        self.bits.get(effect as usize)[state as usize / 64] >> (state % 64) & 1 == 1
    }

    /// The effect of a letter followed by a word.
    fn precede(
        &mut self,
        arc: usize,
        effect: u32,
        graph: &Graph,
        meter: &mut Meter,
    ) -> Result<u32, Error> {
        if let Some(&known) = self.preceded.get(&(arc, effect)) {
            return Ok(known);
        }
        meter.work([graph.state_count(), 2])?;
        let new = self.add(graph, |known, state| {
            known.allows(effect, graph.next(state, arc))
        });
        self.preceded.insert((arc, effect), new);
        Ok(new)
    }
}

/// The minimal forbidden words from a state that have one effect.
struct Suffixes {
    effect: u32,
    longest: usize,
    /// It saturates.
    count: usize,
}

/// a·w is minimal and forbidden from q iff w is so from q·a, and is allowed from q. Words with the
/// same effect are kept together, so that k is found even where the words are too many to list.
fn measure(
    subject: &mut Subject,
    verdict: bool,
    parameters: &mut Parameters,
    meter: &mut Meter,
) -> Result<(), Error> {
    let (graph, meter) = (subject.graph, &mut meter.share(SHARE_OF_BUDGET));
    let mut effects = Effects {
        bits: Groups::default(),
        numbers: HashTable::new(),
        preceded: FxHashMap::default(),
    };
    let empty = effects.add(graph, |_, state| graph.accepts(state) == verdict);
    // For each node, its first arcs and the nodes that follow. The states' nodes come in order.
    let (mut nodes, mut branches) = (Vec::<Suffixes>::new(), Groups::default());
    let (mut nodes_of, mut candidates) = (vec![0..0; graph.state_count()], Vec::new());
    for state in graph.sinks_first() {
        let first = nodes.len();
        if graph.accepts(state) != verdict {
            nodes.push(Suffixes {
                effect: empty,
                longest: 0,
                count: 1,
            });
            branches.push([]);
        }
        candidates.clear();
        for (arc, &to) in graph.row(state).iter().enumerate() {
            meter.work([nodes_of[to as usize].len() + 1, 2])?;
            for node in nodes_of[to as usize].clone() {
                if effects.allows(nodes[node].effect, state) {
                    meter.spend(64)?;
                    candidates.push((
                        effects.precede(arc, nodes[node].effect, graph, meter)?,
                        arc,
                        node,
                    ));
                }
            }
        }
        candidates.sort_unstable();
        for alike in candidates.chunk_by(|x, y| x.0 == y.0) {
            let longest = alike
                .iter()
                .map(|&(.., node)| nodes[node].longest + 1)
                .fold(0, usize::max);
            let count = alike
                .iter()
                .map(|&(.., node)| nodes[node].count)
                .fold(0, usize::saturating_add);
            nodes.push(Suffixes {
                effect: alike[0].0,
                longest,
                count,
            });
            branches.push(alike.iter().map(|&(_, arc, node)| (arc, node)));
        }
        nodes_of[state as usize] = first..nodes.len();
    }
    let roots = nodes_of[graph.start() as usize].clone();
    parameters.k = Some(
        roots
            .clone()
            .map(|node| nodes[node].longest)
            .fold(0, usize::max),
    );

    if roots
        .clone()
        .map(|node| nodes[node].count)
        .fold(0, usize::saturating_add)
        > Forbidden::MOST
    {
        return Err(meter.exhausted());
    }
    let mut listing = Listing::new(subject);
    let mut pending: Vec<_> = roots.map(|node| (0, None, node)).collect();
    let mut word = Vec::new();
    while let Some((length, arc, node)) = pending.pop() {
        word.truncate(length);
        word.extend(arc);
        if branches.get(node).is_empty() {
            listing.push(false, word.clone(), false, meter)?;
        }
        pending.extend(
            branches
                .get(node)
                .iter()
                .map(|&(arc, next)| (word.len(), Some(arc), next)),
        );
    }
    parameters.forbidden = Some(listing.finish());
    Ok(())
}
