//! DOT: from a drawing of nodes and edges to an automaton.

mod attributes;
mod dialect;
mod edges;
mod lexer;
mod machines;
mod parser;
mod tools;
mod typed;
mod write;

pub(super) use write::write;
pub use write::{DotAttributes, write_dot_drawing};

use self::attributes::{Shape, Style};
use self::dialect::Dialect;
use self::edges::Edge;
use self::lexer::{Lexer, unquoted};
use self::parser::Graph;
use super::builder::Builder;

use super::{Automaton, Epsilon, flexfringe};
use crate::text::{cite, is_among, is_numeral};
use crate::{Error, State};

/// The name of the graphs that this project writes.
const OWN_NAME: &str = "linsep";

/// What people call a start arrow, or the node that it comes from.
const START_NAMES: &[&str] = &["", "start", "init", "initial", "begin", "entry"];

/// Where FlexFringe's start arrow comes from.
const FLEXFRINGE_DUMMY: &str = "I";

pub(super) fn detect(text: &str) -> bool {
    let is_opening = |token: lexer::Token<'_>| {
        ["digraph", "strict", "graph"]
            .iter()
            .any(|word| token.is_keyword(word))
    };
    Lexer::new(text).next().is_ok_and(is_opening)
}

pub(super) fn read(builder: Builder<'_>) -> Result<Automaton, Error> {
    let mut graph = parser::parse(builder)?;
    let dummies = graph.take_start_arrows()?;
    let dialect = Dialect::of(&graph, &dummies);
    dummies
        .iter()
        .for_each(|&dummy| graph.builder.states.forget(dummy));
    graph.add_arcs()?;
    if dialect == Dialect::FlexFringe {
        graph.accept_by_counts()?;
    } else {
        graph.accept_by_shape();
    }
    if dialect == Dialect::OpenFst {
        let is_bold = |state: &State| graph.nodes[state.index()].style == Style::Bold;
        graph.builder.starts = graph.builder.states.all().filter(is_bold).collect();
    } else if unquoted(graph.name) != OWN_NAME {
        machines::refuse_others(&mut graph, dialect)?;
    }
    if graph.builder.starts.is_empty() {
        let help = "draw an arrow to it from a point, as in `start [shape=point]; start -> q0`";
        return Err(Error::new("there is no start state").with_help(help));
    }
    dialect.finish(graph.builder)
}

fn is_numbered(name: &str, stem: &str) -> bool {
    name.strip_prefix(stem)
        .is_some_and(|rest| rest.is_empty() || is_numeral(rest))
}

fn is_blank(label: &str) -> bool {
    unquoted(label).trim().is_empty()
}

impl Graph<'_> {
    /// Turns the edges from dummy nodes into starts, and returns those nodes.
    fn take_start_arrows(&mut self) -> Result<Vec<State>, Error> {
        // A dummy has no edge coming in, and no letter on those going out.
        let mut is_entered = vec![false; self.nodes.len()];
        let mut reads_letter = vec![None; self.nodes.len()];
        let mut is_labelled = vec![false; self.nodes.len()];
        for edge in &self.edges {
            is_entered[edge.to.index()] = true;
        }
        for edge in self
            .edges
            .iter()
            .filter(|edge| !is_entered[edge.from.index()])
        {
            is_labelled[edge.from.index()] |= !is_blank(edge.label);
            if !is_among(unquoted(edge.label).trim(), START_NAMES) {
                reads_letter[edge.from.index()] = Some(edge.label);
            }
        }
        let mut is_dummy = vec![false; self.nodes.len()];
        for state in self
            .builder
            .states
            .all()
            .filter(|state| !is_entered[state.index()])
        {
            let (node, name) = (&self.nodes[state.index()], self.builder.states.name(state));
            let is_unseen = node.style == Style::Invisible || node.shape == Shape::Point;
            let is_named_so = !node.accepts()
                && !is_labelled[state.index()]
                && (is_among(&name, START_NAMES) || name == FLEXFRINGE_DUMMY);
            is_dummy[state.index()] = match reads_letter[state.index()] {
                _ if is_numbered(&name, "__start") => true,
                Some(label) if is_unseen => {
                    let error = self.builder.error(label, "a start arrow has a label");
                    return Err(
                        error.with_help("remove the label, or give the node it leaves a shape")
                    );
                }
                Some(_) => false,
                None => is_unseen || node.has_no_outline() || is_named_so,
            };
        }
        let start_arrows = self
            .edges
            .extract_if(.., |edge| is_dummy[edge.from.index()]);
        self.builder.starts.extend(start_arrows.map(|edge| edge.to));
        let states = || self.builder.states.all();
        if self.builder.starts.is_empty() {
            self.builder.starts = states()
                .filter(|state| self.nodes[state.index()].is_root)
                .collect();
            self.builder
                .starts
                .iter()
                .for_each(|start| is_dummy[start.index()] = false);
        }
        Ok(states().filter(|state| is_dummy[state.index()]).collect())
    }

    fn add_arcs(&mut self) -> Result<(), Error> {
        let blank_is_epsilon = self.builder.options.epsilon == Some(Epsilon::Label(String::new()));
        self.builder.arcs.reserve_exact(self.edges.len());
        for Edge { from, to, label } in std::mem::take(&mut self.edges) {
            if label.is_empty() && !blank_is_epsilon {
                let [from, to] = [from, to].map(|state| cite(&self.builder.states.name(state)));
                let help =
                    "label it with a letter or ε; a start arrow comes from a node with shape=point";
                let error = self
                    .builder
                    .error(label, format!("the arc from {from} to {to} has no label"));
                return Err(error.with_help(help));
            }
            self.builder.arc(from, label, label, to);
        }
        Ok(())
    }

    fn accept_by_shape(&mut self) {
        let states: Vec<_> = self.builder.states.all().collect();
        for &state in &states {
            self.builder.states[state].accepting = self.nodes[state.index()].accepts();
        }
        let is_late = |state: &&State| {
            self.nodes[state.index()].missed_double && !self.nodes[state.index()].accepts()
        };
        if let Some(&state) = states.iter().find(is_late) {
            let name = cite(&self.builder.states.name(state));
            let note = format!(
                "{name} does not accept: `node [shape=doublecircle]` applies only to nodes that are new"
            );
            self.builder.notes.push(note.into());
        }
    }

    /// FlexFringe's labels read `… fin: 1:33 , 0:2 , path: …`.
    fn accept_by_counts(&mut self) -> Result<(), Error> {
        let mut verdicts = flexfringe::Verdicts::default();
        for state in self.builder.states.all().collect::<Vec<_>>() {
            let label = self.nodes[state.index()].label;
            let text = unquoted(label);
            let Some((_, counts)) = text.split_once("fin:") else {
                continue;
            };
            let counts = counts
                .split("path:")
                .next()
                .unwrap_or_default()
                .replace("\\n", " ");
            let counts = counts
                .split(',')
                .map(str::trim)
                .filter(|count| !count.is_empty());
            let accepts =
                verdicts.accepts(counts.map(|count| count.rsplit_once(':').unwrap_or((count, ""))));
            self.builder.states[state].accepting =
                accepts.map_err(|error| self.builder.locate(label, error))?;
        }
        verdicts.finish(&mut self.builder)
    }
}
