//! The attributes that bear on an automaton.

use super::lexer::unquoted;
use crate::Error;
use crate::text::cite;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Shape {
    #[default]
    Single,
    Double,
    Point,
    Absent,
    /// How AALpy draws a state with an output.
    Record,
}

/// What one list of attributes sets. Labels keep their quotes.
#[derive(Clone, Copy, Default)]
pub(super) struct Attributes<'a> {
    label: Option<&'a str>,
    side_label: Option<&'a str>,
    shape: Option<Shape>,
    has_rings: Option<bool>,
    is_invisible: Option<bool>,
    is_root: Option<bool>,
    directions: Option<(bool, bool)>,
}

impl<'a> Attributes<'a> {
    #[inline]
    pub fn set(&mut self, name: &str, raw: &'a str) -> Result<(), Error> {
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        let value = || unquoted(raw).trim().to_ascii_lowercase();
        if is("label") {
            self.label = Some(raw);
        } else if is("xlabel") || is("taillabel") || is("headlabel") {
            self.side_label = Some(raw);
        } else if is("shape") {
            self.shape = Some(shape(&value())?);
        } else if is("peripheries") {
            self.has_rings = value().parse().ok().map(|rings: f64| rings >= 2.0);
        } else if is("style") {
            self.is_invisible = Some(value().contains("invis"));
        } else if is("root") {
            self.is_root = Some(matches!(value().as_str(), "true" | "yes" | "1"));
        } else if is("dir") {
            self.directions = Some((
                value() != "back",
                matches!(value().as_str(), "back" | "both"),
            ));
        } else if value() == "doublecircle" && strsim::osa_distance(name, "shape") <= 2 {
            let cause = format!("unknown attribute {}", cite(name));
            return Err(Error::new(cause).with_help("did you mean shape?"));
        }
        Ok(())
    }

    #[inline]
    pub fn over(&self, below: &Self) -> Self {
        Self {
            label: self.label.or(below.label),
            side_label: self.side_label.or(below.side_label),
            shape: self.shape.or(below.shape),
            has_rings: self.has_rings.or(below.has_rings),
            is_invisible: self.is_invisible.or(below.is_invisible),
            is_root: self.is_root.or(below.is_root),
            directions: self.directions.or(below.directions),
        }
    }

    #[inline]
    pub fn edge_label(&self) -> Option<&'a str> {
        self.label
            .filter(|&label| label != "\"\"")
            .or(self.side_label)
    }

    /// Whether an edge is drawn forward, and whether backward. An invisible one only shapes the
    /// layout.
    #[inline]
    pub fn directions(&self) -> (bool, bool) {
        match self.is_invisible {
            Some(true) => (false, false),
            _ => self.directions.unwrap_or((true, false)),
        }
    }
}

fn shape(name: &str) -> Result<Shape, Error> {
    Ok(match name {
        "circle" => Shape::Single,
        "doublecircle" | "doubleoctagon" => Shape::Double,
        "point" => Shape::Point,
        "none" | "plaintext" | "plain" => Shape::Absent,
        "record" | "mrecord" => Shape::Record,
        _ if name.starts_with("double") || strsim::osa_distance(name, "doublecircle") <= 3 => {
            let cause = format!("unknown shape {}", cite(name));
            return Err(Error::new(cause).with_help("did you mean doublecircle?"));
        }
        _ => Shape::Single,
    })
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node<'a> {
    /// With its quotes; empty if there is none.
    pub label: &'a str,
    pub shape: Shape,
    has_rings: Option<bool>,
    pub is_invisible: bool,
    pub is_root: bool,
    /// Whether it was listed under `node [shape=doublecircle]` too late for that to apply.
    pub missed_double: bool,
}

impl<'a> Node<'a> {
    #[inline]
    pub fn apply(&mut self, attributes: &Attributes<'a>) {
        self.label = attributes.label.unwrap_or(self.label);
        self.shape = attributes.shape.unwrap_or(self.shape);
        self.has_rings = attributes.has_rings.or(self.has_rings);
        self.is_invisible = attributes.is_invisible.unwrap_or(self.is_invisible);
        self.is_root = attributes.is_root.unwrap_or(self.is_root);
    }

    /// Applies a statement about this node. Defaults count only at a node's first mention.
    pub fn declare(&mut self, attributes: &Attributes<'a>, defaults: &Attributes<'a>) {
        self.apply(attributes);
        self.missed_double |=
            defaults.shape == Some(Shape::Double) && attributes.shape.is_none() && !self.accepts();
    }

    pub fn accepts(&self) -> bool {
        self.shape == Shape::Double || self.has_rings == Some(true)
    }
}
