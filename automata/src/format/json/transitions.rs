//! The shapes in which transitions are written.

use super::Reader;
use super::keys::{Sorted, TRANSITION};
use super::value::Value;
use crate::{Error, Letter, State, Transition};

const SHAPES: &str = r#"write {"q0": {"a": "q1"}}, [["q0", "a", "q1"]] or [{"from": "q0", "symbol": "a", "to": "q1"}]"#;

type Done = Result<(), Error>;

impl<'a> Reader<'a> {
    pub(super) fn transitions(&mut self, all: Value<'a>) -> Done {
        if all.is_list() {
            return all.each_item(|transition| self.transition(None, transition));
        }
        if !all.is_object() {
            return Err(all.expected("transitions").with_help(SHAPES));
        }
        let mut pairs = rustc_hash::FxHashSet::default();
        all.each_member(|key, row| {
            let inside = row.raw.strip_prefix('[').map(str::trim_start);
            let holds_transitions = inside.is_some_and(|rest| rest.starts_with(['[', '{']));
            let is_empty = row.is_null() || inside.is_some_and(|rest| rest.starts_with(']'));
            if row.is_object() || holds_transitions || is_empty && !key.raw.contains(',') {
                self.row(key, row)
            } else if pairs.insert(self.pair(key, row)?) {
                Ok(())
            } else {
                Err(key.duplicate())
            }
        })
    }

    /// One state's transitions: `{"a": "q1"}`, or a list of `["a", "q1"]` or of objects.
    fn row(&mut self, key: Value<'a>, row: Value<'a>) -> Done {
        let from = self.state(key)?;
        if std::mem::replace(&mut self.builder.states[from].described, true) {
            return Err(key
                .duplicate()
                .with_help("give each state's transitions in one place"));
        }
        if !row.is_object() {
            return row.each_item(|transition| self.transition(Some(from), transition));
        }
        row.each_member(|letter, targets| {
            let label = self.label(letter)?;
            if !self.is_new_in_row(from, label) {
                let help = r#"give several targets as a list, as in "a": ["q0", "q1"]"#;
                return Err(letter.duplicate().with_help(help));
            }
            self.arcs(from, label, targets)
        })
    }

    /// Whether the label has not been a key in this state's object yet.
    #[inline]
    pub(super) fn is_new_in_row(&mut self, from: State, label: Letter) -> bool {
        if self.last_row_of_label.len() <= label.index() {
            self.last_row_of_label.resize(label.index() + 1, None);
        }
        self.last_row_of_label[label.index()].replace(from) != Some(from)
    }

    /// A key that holds a state and a letter: `"q0,a"`, or Python's `"('q0', 'a')"`.
    fn pair(&mut self, key: Value<'a>, targets: Value<'a>) -> Result<(State, Letter), Error> {
        let text = key.name("a key")?;
        let inside = text
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'));
        let parts = inside.unwrap_or(&text).split(',').map(|part| {
            let part = part.trim();
            let unquoted = part
                .strip_prefix('\'')
                .and_then(|rest| rest.strip_suffix('\''));
            unquoted.unwrap_or(part)
        });
        let [from, letter] = parts.collect::<Vec<_>>()[..] else {
            return Err(targets
                .expected("this state's transitions")
                .with_help(SHAPES));
        };
        let from = self.mention(from, key)?.0;
        self.builder.states[from].described = true;
        let label = self.builder.label(letter, key.raw);
        self.arcs(from, label, targets)?;
        Ok((from, label))
    }

    /// A list or an object for one transition, which leaves out its source if that is `known`.
    fn transition(&mut self, known: Option<State>, transition: Value<'a>) -> Done {
        let mut parts = Sorted::new();
        if transition.is_object() {
            transition.each_member(|key, value| parts.add(&TRANSITION, key, value))?;
        } else {
            let mut count = usize::from(known.is_some());
            transition.each_item(|item| {
                if let Some(part) = parts.values.get_mut(count) {
                    *part = Some(item);
                }
                count += 1;
                Ok(())
            })?;
            if count != 3 {
                return Err(transition.error("this is no transition").with_help(SHAPES));
            }
        }
        let part = |index: usize| {
            let missing = || parts.missing(TRANSITION.parts[index], Some(transition));
            parts.values[index].ok_or_else(|| missing().with_help(SHAPES))
        };
        let from = match known {
            Some(from) if parts.values[0].is_none() => from,
            _ => self.state(part(0)?)?,
        };
        if known.is_some_and(|known| known != from) {
            return Err(part(0)?.error("this transition is listed under another state"));
        }
        self.builder.states[from].described = true;
        let (letters, targets) = (part(1)?, part(2)?);
        let mut add = |letter| {
            let label = self.label(letter)?;
            self.arcs(from, label, targets)?;
            let admitted = self.builder.admit_arcs(self.builder.arcs.len());
            admitted.map_err(|error| self.builder.locate(transition.raw, error))
        };
        if letters.is_list() {
            letters.each_item(add)
        } else {
            add(letters)
        }
    }

    /// `null`, like `""`, is ε.
    #[inline]
    fn label(&mut self, letter: Value<'a>) -> Result<Letter, Error> {
        let name = if letter.is_null() {
            "".into()
        } else {
            letter.name("a letter")?
        };
        Ok(self.builder.label(&name, letter.raw))
    }

    #[inline]
    fn arcs(&mut self, from: State, label: Letter, targets: Value<'a>) -> Done {
        targets.each_item(|target| {
            let to = self.state(target)?;
            let letter = Some(label);
            self.builder.arcs.push(Transition { from, letter, to });
            Ok(())
        })
    }
}
