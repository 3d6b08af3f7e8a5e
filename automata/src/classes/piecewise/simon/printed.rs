//! Theorem 4.2 word for word, as a reference for the fast test.

use itertools::Itertools;
use petgraph::algo::toposort;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;

use crate::{Context, Dfa, Error, Letter, MinimalDfa};

/// Theorem 4.2 as printed: the graph is acyclic but for self-loops, and under every sub-alphabet
/// each connected component has one maximal state. O(2ᵏ·n·k), which must be within `budget`.
///
/// ```
/// use linsep_automata::{Context, Dfa, simon};
/// let even = Dfa::from_edges(0, &[0], &[(0, "a", 1), (1, "a", 0)]).minimize();
/// assert_eq!(simon::is_piecewise_testable_as_printed(&even, &Context::default()), Ok(false));
/// ```
pub fn is_piecewise_testable_as_printed(
    dfa: &MinimalDfa,
    context: &Context,
) -> Result<bool, Error> {
    let letters: Vec<_> = dfa.alphabet().letters().collect();
    if toposort(&graph(dfa, &letters), None).is_err() {
        return Ok(false);
    }
    let steps = 2u64
        .saturating_pow(letters.len() as u32)
        .saturating_mul((dfa.state_count() * letters.len()) as u64);
    context.meter("trying every sub-alphabet").spend(steps)?;
    Ok(letters
        .into_iter()
        .powerset()
        .all(|subset| has_unique_maximal_states(&graph(dfa, &subset))))
}

/// The edges on `letters`, without self-loops.
fn graph(dfa: &Dfa, letters: &[Letter]) -> DiGraph<(), ()> {
    let mut graph = DiGraph::new();
    let nodes: Vec<NodeIndex> = dfa.states().map(|_| graph.add_node(())).collect();
    for state in dfa.states() {
        for (_, to) in dfa
            .exits(state)
            .filter(|(letter, _)| letters.contains(letter))
        {
            graph.add_edge(nodes[state.index()], nodes[to.index()], ());
        }
    }
    graph
}

fn has_unique_maximal_states(graph: &DiGraph<(), ()>) -> bool {
    let mut components = UnionFind::new(graph.node_count());
    for edge in graph.raw_edges() {
        components.union(edge.source(), edge.target());
    }
    graph
        .externals(petgraph::Outgoing)
        .map(|maximal| components.find(maximal))
        .all_unique()
}
