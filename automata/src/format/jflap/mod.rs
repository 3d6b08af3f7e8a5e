//! JFLAP's XML.

mod write;

use itertools::Itertools;
use roxmltree::{Document, Node, ParsingOptions};
use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;
pub(super) use write::write;

use super::builder::Builder;
use super::labels::{Conventions, comma_doubt, empty_choice};
use super::{Automaton, Commas};
use crate::text::cite;
use crate::{Error, State};

/// The document is held whole, and this keeps it under 1 GiB: about a million transitions.
const MOST_XML_NODES: u32 = 8_000_000;

/// roxmltree compares the attributes of an element in pairs: 50,000 of them took 1.5 s.
const MOST_ATTRIBUTES: usize = 1000;

/// To JFLAP these are letters, but whoever types one may mean the empty label that it shows as λ.
const DOUBTFUL: &[&str] = &["λ", "ε", "ϵ"];

pub(super) fn read(builder: Builder<'_>) -> Result<Automaton, Error> {
    let xml = builder.text.trim_start();
    let is_crowded =
        |tag: &&str| tag.len() > MOST_ATTRIBUTES && tag.matches('=').count() > MOST_ATTRIBUTES;
    if let Some(tag) = xml.split('<').find(is_crowded) {
        let cause = format!("this element has more than {MOST_ATTRIBUTES} attributes");
        return Err(builder.error(&tag[..0], cause));
    }
    let options = ParsingOptions {
        nodes_limit: MOST_XML_NODES,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(xml, options)
        .map_err(|error| malformed(&builder, xml, &error))?;
    let mut reader = Reader {
        builder,
        xml,
        by_id: FxHashMap::default(),
        first_word: None,
    };
    let structure = document.root_element();
    reader.check_type(structure)?;
    // Before JFLAP 6, the states stood directly in the structure.
    let automaton = reader.child(structure, "automaton")?.unwrap_or(structure);
    let all = |name| {
        automaton
            .children()
            .filter(move |node| node.has_tag_name(name))
    };
    all("state").try_for_each(|state| reader.state(state))?;
    all("transition").try_for_each(|transition| reader.transition(transition))?;
    let mut builder = reader.builder;
    if builder.starts.is_empty() {
        let error = Error::new("there is no initial state");
        return Err(
            error.with_help("mark the start state as Initial in JFLAP, which writes <initial/>")
        );
    }
    let note =
        |word| format!("the label {word} is read as JFLAP reads it, one character after another");
    builder.notes.extend(reader.first_word.map(note));
    builder.finish(Conventions {
        doubtful: DOUBTFUL,
        ..Conventions::PLAIN
    })
}

fn malformed(builder: &Builder<'_>, xml: &str, error: &roxmltree::Error) -> Error {
    use roxmltree::Error as Xml;
    let place = match error {
        Xml::NodesLimitReached => {
            let error = Error::new(format!("the XML has more than {MOST_XML_NODES} nodes"));
            return error.with_help("keep an automaton of this size in JSON or AT&T text");
        }
        Xml::DtdDetected => {
            let place = xml.matches("<!DOCTYPE").next().unwrap_or_default();
            return builder
                .error(place, "a DOCTYPE and its entities are not read")
                .with_help("remove it; JFLAP writes none");
        }
        Xml::UnexpectedEndOfStream | Xml::UnclosedRootNode => &xml[xml.trim_end().len()..],
        _ => {
            let (row, column) = (error.pos().row as usize, error.pos().col as usize);
            let line = xml.split('\n').nth(row - 1).unwrap_or_default();
            line.split_inclusive(|_| true)
                .nth(column - 1)
                .unwrap_or(line)
        }
    };
    let cause = error
        .to_string()
        .replace(&format!(" at {}", error.pos()), "");
    builder.error(place, format!("malformed XML: {cause}"))
}

/// An element's text, which comments may interrupt.
fn text(element: Node<'_, '_>) -> String {
    element
        .children()
        .filter(Node::is_text)
        .filter_map(|node| node.text())
        .collect()
}

struct Reader<'a, 'd> {
    builder: Builder<'a>,
    xml: &'a str,
    by_id: FxHashMap<&'d str, State>,
    /// The first label of several characters, in quotes.
    first_word: Option<String>,
}

impl<'a, 'd> Reader<'a, 'd> {
    fn error(&self, node: Node<'_, '_>, cause: impl Into<linsep_base::Message>) -> Error {
        self.builder.error(&self.xml[node.range()], cause)
    }

    fn child(&self, parent: Node<'d, 'a>, name: &str) -> Result<Option<Node<'d, 'a>>, Error> {
        let mut children = parent.children().filter(|node| node.has_tag_name(name));
        match (children.next(), children.next()) {
            (_, Some(second)) => {
                Err(self.error(second, format!("there is more than one <{name}> here")))
            }
            (only, None) => Ok(only),
        }
    }

    fn check_type(&self, structure: Node<'d, 'a>) -> Result<(), Error> {
        let Some(element) = self
            .child(structure, "type")?
            .filter(|_| structure.has_tag_name("structure"))
        else {
            let error = self.error(structure, "this XML is not from JFLAP 6 or 7");
            return Err(error.with_help("those start with <structure><type>fa</type>"));
        };
        let kind = text(element);
        if kind.trim() != "fa" {
            let error = self.error(
                element,
                format!("this JFLAP file has the type {}", cite(kind.trim())),
            );
            return Err(error.with_help("only finite automata, of type fa, are read"));
        }
        Ok(())
    }

    fn state(&mut self, element: Node<'d, 'a>) -> Result<(), Error> {
        let id = element
            .attribute("id")
            .ok_or_else(|| self.error(element, "this state has no id"))?
            .trim();
        if self.by_id.contains_key(id) {
            return Err(self.error(element, format!("two states have the id {}", cite(id))));
        }
        let state = match element.attribute("name") {
            Some(name) => self.fresh_state(name, id),
            None => self.fresh_state(&format!("q{id}"), id),
        };
        self.by_id.insert(id, state);
        self.builder
            .starts
            .extend(self.child(element, "initial")?.map(|_| state));
        self.builder.states[state].accepting = self.child(element, "final")?.is_some();
        Ok(())
    }

    /// A new state, whose name gets `detail` added if another state has it.
    fn fresh_state(&mut self, name: &str, detail: &str) -> State {
        let (mut state, mut is_new) = self.builder.states.mention(name);
        let mut name = name.to_owned();
        while !is_new {
            name = format!("{name} ({detail})");
            (state, is_new) = self.builder.states.mention(&name);
        }
        state
    }

    fn end(&self, transition: Node<'d, 'a>, name: &str) -> Result<State, Error> {
        let missing = || self.error(transition, format!("this transition has no <{name}>"));
        let element = self.child(transition, name)?.ok_or_else(missing)?;
        let id = text(element);
        let unknown = || self.error(element, format!("no state has the id {}", cite(id.trim())));
        self.by_id.get(id.trim()).copied().ok_or_else(unknown)
    }

    fn transition(&mut self, element: Node<'d, 'a>) -> Result<(), Error> {
        let (from, to) = (self.end(element, "from")?, self.end(element, "to")?);
        let read = self.child(element, "read")?;
        let place = &self.xml[read.unwrap_or(element).range()];
        let label = read.map(text).unwrap_or_default();
        // A label cannot be typed on several lines, so those come from laying out the XML.
        let label = if label.contains(['\n', '\r']) {
            label.trim()
        } else {
            &label
        };
        let added = match self.builder.options.commas {
            _ if !label.contains(',') || label == "," => self.path(from, label, place, to),
            None => Err(comma_doubt(label)),
            Some(Commas::Literal) => self.path(from, label, place, to),
            Some(Commas::Choice) => label.split(',').try_for_each(|part| match part.trim() {
                "" => Err(empty_choice(label)),
                part => self.path(from, part, place, to),
            }),
        };
        added.map_err(|error| self.builder.locate(place, error))
    }

    /// Adds arcs for ε, for one character of a range, or for a word.
    fn path(
        &mut self,
        mut from: State,
        label: &str,
        place: &'a str,
        to: State,
    ) -> Result<(), Error> {
        if let Some(('[', low, '-', high @ ..='\u{FFFF}', ']')) = label.chars().collect_tuple()
            && low <= high
        {
            for character in low..=high {
                self.builder
                    .arc(from, character.encode_utf8(&mut [0; 4]), place, to);
            }
            return self.builder.admit_arcs(self.builder.arcs.len());
        }
        // JFLAP would take the second and fourth characters for a range, and drop the rest.
        if label
            .split_once('[')
            .is_some_and(|(_, rest)| rest.chars().count() > 2)
        {
            let error = Error::new(format!("the label {} is no range", cite(label)));
            return Err(error.with_help("a range stands alone and ascends, as in [0-9]"));
        }
        let mut letters = label.graphemes(true);
        let last = letters.next_back().unwrap_or_default();
        for letter in letters {
            self.first_word.get_or_insert_with(|| cite(label));
            let inner = self.fresh_state(
                &format!("inside a label ({})", self.builder.arcs.len()),
                "added",
            );
            self.builder
                .arc(std::mem::replace(&mut from, inner), letter, place, inner);
        }
        self.builder.arc(from, last, place, to);
        Ok(())
    }
}
