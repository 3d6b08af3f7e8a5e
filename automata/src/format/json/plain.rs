//! One pass over JSON as programs write it: transitions in a usual shape, with no escapes.
//!
//! The general reader validates the text first and then walks it once for each level of nesting.
//! This gives up at anything that it does not expect, and leaves every error to that one.

use super::Reader;
use super::keys::{AUTOMATON, TRANSITION};
use super::value::Value;
use crate::{State, Transition};

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// The next byte that is no white space.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, mark: u8) -> Option<()> {
        (self.peek()? == mark).then(|| self.at += 1)
    }

    /// A string with no escape or a natural number: its text, and that with any quotes.
    #[inline(always)]
    fn name(&mut self) -> Option<(&'a str, &'a str)> {
        let first = self.peek()?;
        let rest = self.text.get(self.at..)?;
        let (name, length) = if first == b'"' {
            let is_special = |byte: &u8| matches!(byte, b'"' | b'\\' | ..b' ');
            let end = 1 + rest.as_bytes()[1..].iter().position(is_special)?;
            (rest.as_bytes()[end] == b'"').then_some((&rest[1..end], end + 1))?
        } else {
            let end = rest.bytes().position(|byte| !byte.is_ascii_digit())?;
            (end == 1 || end > 1 && first != b'0').then_some((&rest[..end], end))?
        };
        self.at += length;
        Some((name, &rest[..length]))
    }

    #[inline(always)]
    fn key(&mut self) -> Option<(&'a str, &'a str)> {
        (self.peek()? == b'"').then_some(())?;
        let key = self.name()?;
        self.take(b':').map(|()| key)
    }

    /// Calls `item` for each item between these brackets.
    #[inline(always)]
    fn each(
        &mut self,
        [open, close]: [u8; 2],
        mut item: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.take(open)?;
        if self.take(close).is_some() {
            return Some(());
        }
        loop {
            item(self)?;
            if self.take(b',').is_none() {
                return self.take(close);
            }
        }
    }
}

const OBJECT: [u8; 2] = *b"{}";
const LIST: [u8; 2] = *b"[]";

impl<'a> Reader<'a> {
    /// The members of the file, once the states and the transitions among them have been read.
    /// After `None`, this reader is spoilt.
    pub(super) fn read_plain(&mut self) -> Option<Vec<(Value<'a>, Value<'a>)>> {
        let text = self.builder.text;
        let (mut cursor, mut members) = (Cursor { text, at: 0 }, Vec::new());
        let mut has_transitions = false;
        cursor.each(OBJECT, |cursor| {
            let (name, key) = cursor.key()?;
            let (first, start) = (cursor.peek()?, cursor.at);
            let part = AUTOMATON.part_of(name).map(|part| AUTOMATON.parts[part][0]);
            match part {
                // These are FlexFringe's.
                _ if name == "nodes" => return None,
                Some("transitions" | "states") if has_transitions => return None,
                Some("transitions") if first == b'{' => {
                    cursor.each(OBJECT, |cursor| self.plain_row(cursor))?
                }
                Some("transitions") => {
                    let mut keys = Vec::new();
                    cursor.each(LIST, |cursor| self.plain_transition(cursor, &mut keys))?
                }
                Some("states") => {
                    cursor.each(LIST, |cursor| self.plain_state(cursor.name()?.0).map(drop))?;
                    self.states_are_listed = true;
                }
                _ => cursor.at += Value::length(&text[start..])?,
            }
            has_transitions |= part == Some("transitions");
            members.push((
                Value::new(text, key),
                Value::new(text, &text[start..cursor.at]),
            ));
            Some(())
        })?;
        cursor.peek().is_none().then_some(members)
    }

    #[inline(always)]
    fn plain_state(&mut self, name: &str) -> Option<State> {
        let (state, is_new) = self.builder.states.mention(name);
        (!is_new || !self.states_are_listed).then_some(state)
    }

    /// `"q0": {"a": "q1", "b": ["q0", "q1"]}`.
    #[inline]
    fn plain_row(&mut self, cursor: &mut Cursor<'a>) -> Option<()> {
        let from = self.plain_state(cursor.key()?.0)?;
        (!std::mem::replace(&mut self.builder.states[from].described, true)).then_some(())?;
        cursor.each(OBJECT, |cursor| {
            let (name, place) = cursor.key()?;
            let letter = self.builder.label(name, place);
            self.is_new_in_row(from, letter).then_some(())?;
            let letter = Some(letter);
            if cursor.peek()? == b'[' {
                return cursor.each(LIST, |cursor| {
                    let to = self.plain_state(cursor.name()?.0)?;
                    self.builder.arcs.push(Transition { from, letter, to });
                    Some(())
                });
            }
            let to = self.plain_state(cursor.name()?.0)?;
            self.builder.arcs.push(Transition { from, letter, to });
            Some(())
        })
    }

    /// `["q0", "a", "q1"]`, or an object with the same `keys` in the same order as the first.
    #[inline]
    fn plain_transition(
        &mut self,
        cursor: &mut Cursor<'a>,
        keys: &mut Vec<(&'a str, usize)>,
    ) -> Option<()> {
        let (mut parts, mut count) = ([None; 3], 0);
        let is_object = cursor.peek()? == b'{';
        cursor.each(if is_object { OBJECT } else { LIST }, |cursor| {
            let mut part = count;
            if is_object {
                let key = cursor.key()?.0;
                if count == keys.len() {
                    keys.push((key, TRANSITION.part_of(key)?));
                }
                part = (keys[count].0 == key).then_some(keys[count].1)?;
            }
            count += 1;
            parts
                .get_mut(part)?
                .replace(cursor.name()?)
                .is_none()
                .then_some(())
        })?;
        let (from, (label, place)) = (self.plain_state(parts[0]?.0)?, parts[1]?);
        self.builder.states[from].described = true;
        let to = self.plain_state(parts[2]?.0)?;
        self.builder.arc(from, label, place, to);
        Some(())
    }
}
