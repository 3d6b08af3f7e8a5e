//! The grammar of DOT, keeping only what bears on an automaton.
//!
//! graphviz-rust is not used: its tree has no places for errors to point at, and it recurses
//! without a bound.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::attributes::{Attributes, Node};
use super::lexer::{Kind, Lexer, Token, unquoted};
use crate::format::builder::Builder;
use crate::text::cite;
use crate::{Error, State};

const MOST_NESTED_SUBGRAPHS: usize = 100;

pub(super) struct Edge<'a> {
    pub from: State,
    pub to: State,
    /// The label with its quotes; with no label, the empty slice where the arrow stands.
    pub label: &'a str,
}

/// A graph whose nodes are the builder's states, dummies included.
pub(super) struct Graph<'a> {
    pub builder: Builder<'a>,
    pub name: &'a str,
    pub is_strict: bool,
    /// By provisional state.
    pub nodes: Vec<Node<'a>>,
    /// The visible edges.
    pub edges: Vec<Edge<'a>>,
}

/// What `node […]` and `edge […]` have set.
#[derive(Clone, Copy, Default)]
struct Defaults<'a> {
    node: Attributes<'a>,
    edge: Attributes<'a>,
}

impl<'a> Defaults<'a> {
    fn over(self, outer: &Self) -> Self {
        Self {
            node: self.node.over(&outer.node),
            edge: self.edge.over(&outer.edge),
        }
    }
}

struct Parser<'a> {
    graph: Graph<'a>,
    lexer: Lexer<'a>,
    token: Token<'a>,
    defaults: Defaults<'a>,
    /// A subgraph that is opened again has the defaults that it set before.
    named_defaults: FxHashMap<String, Defaults<'a>>,
    /// The nodes of the current outermost statement, so that an edge's end is a range of them.
    mentioned: Vec<State>,
    /// The ends of the edge statements now open, each with the arrow before it.
    ends: Vec<(&'a str, Range<usize>)>,
    depth: usize,
}

type Parsed<T = ()> = Result<T, Error>;

pub(super) fn parse(builder: Builder<'_>) -> Parsed<Graph<'_>> {
    let mut lexer = Lexer::new(builder.text);
    let mut parser = Parser {
        token: lexer.next()?,
        lexer,
        graph: Graph {
            builder,
            name: "",
            is_strict: false,
            nodes: Vec::new(),
            edges: Vec::new(),
        },
        defaults: Defaults::default(),
        named_defaults: FxHashMap::default(),
        mentioned: Vec::new(),
        ends: Vec::new(),
        depth: 0,
    };
    parser.graph.is_strict = parser.take_keyword("strict")?;
    if !parser.take_keyword("digraph")? {
        return Err(parser.expected("`digraph`"));
    }
    if parser.token.kind == Kind::Id {
        parser.graph.name = parser.advance()?.raw;
    }
    parser.block(Defaults::default())?;
    parser.take(b';')?;
    if parser.token.kind != Kind::End {
        return Err(parser
            .expected("the end of the file")
            .with_help("a file holds one graph"));
    }
    Ok(parser.graph)
}

impl<'a> Parser<'a> {
    #[inline]
    fn advance(&mut self) -> Parsed<Token<'a>> {
        Ok(std::mem::replace(&mut self.token, self.lexer.next()?))
    }

    #[inline]
    fn take(&mut self, mark: u8) -> Parsed<bool> {
        Ok(self.token.kind == Kind::Mark(mark) && self.advance().map(|_| true)?)
    }

    fn take_keyword(&mut self, keyword: &str) -> Parsed<bool> {
        Ok(self.token.is_keyword(keyword) && self.advance().map(|_| true)?)
    }

    #[inline]
    fn id(&mut self, what: &str) -> Parsed<&'a str> {
        if self.token.kind != Kind::Id {
            return Err(self.expected(what));
        }
        Ok(self.advance()?.raw)
    }

    #[cold]
    fn expected(&self, what: &str) -> Error {
        let found = match self.token.kind {
            Kind::End => "the end of the file".into(),
            _ => cite(self.token.raw),
        };
        self.graph.builder.error(
            self.token.raw,
            format!("expected {what}, but found {found}"),
        )
    }

    /// Statements in braces. Returns the defaults that they set, on top of `own`.
    fn block(&mut self, mut own: Defaults<'a>) -> Parsed<Defaults<'a>> {
        if self.depth > MOST_NESTED_SUBGRAPHS {
            let cause = format!("subgraphs are nested more than {MOST_NESTED_SUBGRAPHS} deep");
            return Err(self.graph.builder.error(self.token.raw, cause));
        }
        if !self.take(b'{')? {
            return Err(self.expected("`{`"));
        }
        let outer = self.defaults;
        self.defaults = own.over(&outer);
        self.depth += 1;
        while !self.take(b'}')? {
            if self.take_keyword("node")? {
                own.node = self.required_attributes()?.over(&own.node);
                self.defaults = own.over(&outer);
            } else if self.take_keyword("edge")? {
                own.edge = self.required_attributes()?.over(&own.edge);
                self.defaults = own.over(&outer);
            } else if self.take_keyword("graph")? {
                self.required_attributes()?;
            } else if !self.take(b';')? {
                self.statement()?;
            }
            if self.depth == 1 {
                self.mentioned.clear();
            }
        }
        self.depth -= 1;
        self.defaults = outer;
        Ok(own)
    }

    fn required_attributes(&mut self) -> Parsed<Attributes<'a>> {
        if self.token.kind != Kind::Mark(b'[') {
            return Err(self
                .expected("`[`")
                .with_help("a state called node, edge or graph needs quotes"));
        }
        self.attributes()
    }

    fn attributes(&mut self) -> Parsed<Attributes<'a>> {
        let mut attributes = Attributes::default();
        while self.take(b'[')? {
            while !self.take(b']')? {
                let name = self.id("an attribute or `]`")?;
                if !self.take(b'=')? {
                    return Err(self
                        .expected("`=`")
                        .with_help("a label with commas or spaces needs quotes"));
                }
                let value = self.id("a value")?;
                attributes
                    .set(&unquoted(name), value)
                    .map_err(|error| self.graph.builder.locate(value, error))?;
                let _ = self.take(b',')? || self.take(b';')?;
            }
        }
        Ok(attributes)
    }

    /// Nodes, a subgraph, a chain of edges between those, or `name = value`.
    fn statement(&mut self) -> Parsed {
        let first = self.ends.len();
        let opening = self.token;
        let mut arrow = "";
        loop {
            let Some(end) = self.end(!arrow.is_empty())? else {
                return Ok(());
            };
            self.ends.push((arrow, end));
            if self.token.kind != Kind::Arrow {
                break;
            }
            arrow = self.advance()?.raw;
        }
        let attributes = self.attributes()?;
        if self.ends.len() > first + 1 {
            self.add_edges(first, &attributes.over(&self.defaults.edge))?;
        } else if opening.kind == Kind::Id && !opening.is_keyword("subgraph") {
            for &node in &self.mentioned[self.ends[first].1.clone()] {
                self.graph.nodes[node.index()].declare(&attributes, &self.defaults.node);
            }
        }
        self.ends.truncate(first);
        Ok(())
    }

    /// The nodes at one end of an edge, or `None` after `name = value`.
    fn end(&mut self, follows_arrow: bool) -> Parsed<Option<Range<usize>>> {
        let start = self.mentioned.len();
        if self.take_keyword("subgraph")? && self.token.kind == Kind::Id {
            let name = unquoted(self.advance()?.raw).into_owned();
            let own = self.block(self.named_defaults.get(&name).copied().unwrap_or_default())?;
            self.named_defaults.insert(name, own);
        } else if self.token.kind == Kind::Mark(b'{') {
            self.block(Defaults::default())?;
        } else {
            loop {
                let name = self.id("a node or `}`")?;
                if !follows_arrow && self.take(b'=')? {
                    return self.id("a value").map(|_| None);
                }
                self.mention(name);
                while self.take(b':')? {
                    self.id("a port")?;
                }
                if !self.take(b',')? {
                    break;
                }
            }
        }
        Ok(Some(start..self.mentioned.len()))
    }

    #[inline]
    fn mention(&mut self, name: &'a str) {
        let (node, is_new) = self.graph.builder.states.mention(&unquoted(name));
        if is_new {
            let nodes = &mut self.graph.nodes;
            nodes.resize(nodes.len().max(node.index() + 1), Node::default());
            nodes[node.index()].apply(&self.defaults.node);
        }
        self.mentioned.push(node);
    }

    fn add_edges(&mut self, first: usize, attributes: &Attributes<'a>) -> Parsed {
        let Graph { builder, edges, .. } = &mut self.graph;
        let (forward, backward) = attributes.directions();
        for [(_, tails), (arrow, heads)] in self.ends[first..].array_windows() {
            let label = attributes.edge_label().unwrap_or(&arrow[..0]);
            builder.admit_arcs(edges.len() + tails.len() * heads.len())?;
            for &tail in self.mentioned[tails.clone()]
                .iter()
                .filter(|_| forward || backward)
            {
                for &head in &self.mentioned[heads.clone()] {
                    edges.extend(forward.then_some(Edge {
                        from: tail,
                        to: head,
                        label,
                    }));
                    edges.extend(backward.then_some(Edge {
                        from: head,
                        to: tail,
                        label,
                    }));
                }
            }
        }
        Ok(())
    }
}
