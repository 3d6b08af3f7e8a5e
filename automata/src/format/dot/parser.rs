//! The grammar of DOT, keeping only what bears on an automaton.
//!
//! graphviz-rust is not used: its tree has no places for errors to point at, and it recurses
//! without a bound.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::attributes::{Attributes, DotNode};
use super::edges::{DotEdge, DotEdges, EdgeStatement};
use super::lexer::{DotLexer, DotToken, TokenKind, unquoted};
use crate::format::builder::AutomatonBuilder;
use crate::text::cite;
use crate::{Error, State};

const MOST_NESTED_SUBGRAPHS: usize = 100;

/// A graph whose nodes are the builder's states, dummies included.
pub(super) struct DotGraph<'a> {
    pub builder: AutomatonBuilder<'a>,
    pub name: &'a str,
    /// By provisional state.
    pub nodes: Vec<DotNode<'a>>,
    /// The visible edges.
    pub edges: Vec<DotEdge<'a>>,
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

/// A subgraph with a name, which can be opened again and keeps its defaults and its nodes.
#[derive(Default)]
struct Subgraph<'a> {
    defaults: Defaults<'a>,
    /// Parts of [`Parser::mentioned`], none empty.
    nodes: Vec<Range<usize>>,
    size: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope {
    Named(usize),
    /// By the address of its opening brace.
    Nameless(usize),
}

/// The nodes at one end of an edge.
enum End {
    Listed(Range<usize>),
    Subgraph(usize),
}

struct Parser<'a> {
    graph: DotGraph<'a>,
    lexer: DotLexer<'a>,
    token: DotToken<'a>,
    defaults: Defaults<'a>,
    edges: DotEdges<'a>,
    /// What the edge statements so far stand for, in arcs.
    arc_count: usize,
    subgraphs: Vec<Subgraph<'a>>,
    /// A subgraph's name counts only within the block around it.
    by_name: FxHashMap<(Scope, String), usize>,
    scope: Scope,
    /// The nodes of the named subgraphs and of the current outermost statement, as they came.
    mentioned: Vec<State>,
    /// How many of those belong to named subgraphs.
    kept: usize,
    /// The ends of the edge statements now open, each with the arrow before it.
    ends: Vec<(&'a str, End)>,
    depth: usize,
}

type Parsed<T = ()> = Result<T, Error>;

pub(super) fn parse(builder: AutomatonBuilder<'_>) -> Parsed<DotGraph<'_>> {
    let mut lexer = DotLexer::new(builder.text);
    let mut parser = Parser {
        token: lexer.next()?,
        lexer,
        graph: DotGraph {
            builder,
            name: "",
            nodes: Vec::new(),
            edges: Vec::new(),
        },
        defaults: Defaults::default(),
        edges: DotEdges::default(),
        arc_count: 0,
        subgraphs: Vec::new(),
        by_name: FxHashMap::default(),
        scope: Scope::Nameless(0),
        kept: 0,
        mentioned: Vec::new(),
        ends: Vec::new(),
        depth: 0,
    };
    parser.edges.is_strict = parser.take_keyword("strict")?;
    if !parser.take_keyword("digraph")? {
        return Err(parser.expected("`digraph`"));
    }
    if parser.token.kind == TokenKind::Id {
        parser.graph.name = parser.advance()?.raw;
    }
    parser.block(Defaults::default(), parser.scope)?;
    parser.take(b';')?;
    if parser.token.kind != TokenKind::End {
        return Err(parser
            .expected("the end of the file")
            .with_help("a file holds one graph"));
    }
    parser.graph.edges = parser.edges.finish(&parser.graph.builder)?;
    Ok(parser.graph)
}

impl<'a> Parser<'a> {
    #[inline]
    fn advance(&mut self) -> Parsed<DotToken<'a>> {
        Ok(std::mem::replace(&mut self.token, self.lexer.next()?))
    }

    #[inline]
    fn take(&mut self, mark: u8) -> Parsed<bool> {
        Ok(self.token.kind == TokenKind::Mark(mark) && self.advance().map(|_| true)?)
    }

    fn take_keyword(&mut self, keyword: &str) -> Parsed<bool> {
        Ok(self.token.is_keyword(keyword) && self.advance().map(|_| true)?)
    }

    #[inline]
    fn id(&mut self, what: &str) -> Parsed<&'a str> {
        if self.token.kind != TokenKind::Id {
            return Err(self.expected(what));
        }
        Ok(self.advance()?.raw)
    }

    #[cold]
    fn expected(&self, what: &str) -> Error {
        let found = match self.token.kind {
            TokenKind::End => "the end of the file".into(),
            _ => cite(self.token.raw),
        };
        self.graph.builder.error(
            self.token.raw,
            format!("expected {what}, but found {found}"),
        )
    }

    /// Statements in braces. Returns the defaults that they set, on top of `own`.
    fn block(&mut self, mut own: Defaults<'a>, scope: Scope) -> Parsed<Defaults<'a>> {
        if self.depth > MOST_NESTED_SUBGRAPHS {
            let cause = format!("subgraphs are nested more than {MOST_NESTED_SUBGRAPHS} deep");
            return Err(self.graph.builder.error(self.token.raw, cause));
        }
        if !self.take(b'{')? {
            return Err(self.expected("`{`"));
        }
        let (outer, outer_scope) = (self.defaults, std::mem::replace(&mut self.scope, scope));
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
                self.mentioned.truncate(self.kept);
            }
        }
        self.depth -= 1;
        (self.defaults, self.scope) = (outer, outer_scope);
        Ok(own)
    }

    fn required_attributes(&mut self) -> Parsed<Attributes<'a>> {
        if self.token.kind != TokenKind::Mark(b'[') {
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
            if self.token.kind != TokenKind::Arrow {
                break;
            }
            arrow = self.advance()?.raw;
        }
        let attributes = self.attributes()?;
        if self.ends.len() > first + 1 {
            self.add_edges(first, &attributes)?;
        } else if let (_, End::Listed(nodes)) = &self.ends[first]
            && opening.kind == TokenKind::Id
            && !opening.is_keyword("subgraph")
        {
            for &node in &self.mentioned[nodes.clone()] {
                self.graph.nodes[node.index()].declare(&attributes, &self.defaults.node);
            }
        }
        self.ends.truncate(first);
        Ok(())
    }

    /// The nodes at one end of an edge, or `None` after `name = value`.
    fn end(&mut self, follows_arrow: bool) -> Parsed<Option<End>> {
        let start = self.mentioned.len();
        if self.take_keyword("subgraph")? && self.token.kind == TokenKind::Id {
            return self.named_subgraph().map(Some);
        } else if self.token.kind == TokenKind::Mark(b'{') {
            let scope = Scope::Nameless(self.token.raw.as_ptr().addr());
            self.block(Defaults::default(), scope)?;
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
        Ok(Some(End::Listed(start..self.mentioned.len())))
    }

    fn named_subgraph(&mut self) -> Parsed<End> {
        let name = unquoted(self.advance()?.raw).into_owned();
        let known = self.by_name.entry((self.scope, name));
        let index = *known.or_insert(self.subgraphs.len());
        if index == self.subgraphs.len() {
            self.subgraphs.push(Subgraph::default());
        }
        let start = self.mentioned.len();
        let defaults = self.block(self.subgraphs[index].defaults, Scope::Named(index))?;
        self.kept = self.mentioned.len();
        let subgraph = &mut self.subgraphs[index];
        subgraph.defaults = defaults;
        subgraph
            .nodes
            .extend((start < self.kept).then_some(start..self.kept));
        subgraph.size += self.kept - start;
        Ok(End::Subgraph(index))
    }

    #[inline]
    fn mention(&mut self, name: &'a str) {
        let (node, is_new) = self.graph.builder.states.mention(&unquoted(name));
        if is_new {
            let nodes = &mut self.graph.nodes;
            nodes.resize(nodes.len().max(node.index() + 1), DotNode::default());
            nodes[node.index()].apply(&self.defaults.node);
        }
        self.mentioned.push(node);
    }

    fn add_edges(&mut self, first: usize, own: &Attributes<'a>) -> Parsed {
        let all = own.over(&self.defaults.edge);
        for ((_, tails), (arrow, heads)) in self.ends[first..].iter().tuple_windows() {
            let [(tails, tail_count), (heads, head_count)] = [tails, heads].map(|end| match end {
                End::Listed(nodes) => (std::slice::from_ref(nodes), nodes.len()),
                End::Subgraph(index) => (
                    &self.subgraphs[*index].nodes[..],
                    self.subgraphs[*index].size,
                ),
            });
            self.arc_count += tail_count * head_count * self.edges.cost(own);
            self.graph.builder.admit_arcs(self.arc_count)?;
            for part in tails.iter().take_while(|_| head_count > 0) {
                for &tail in &self.mentioned[part.clone()] {
                    for &head in heads.iter().flat_map(|part| &self.mentioned[part.clone()]) {
                        let stated = EdgeStatement {
                            ends: (tail, head),
                            arrow,
                        };
                        self.edges.add(&self.graph.builder, stated, own, &all)?;
                    }
                }
            }
        }
        Ok(())
    }
}
