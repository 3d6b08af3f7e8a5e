//! JSON read where it stands: no tree is built, and every value knows its place in the text.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::Error;
use crate::text::{cite, is_numeral};

/// A well-formed JSON value.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    /// The whole file.
    text: &'a str,
    /// The value's own slice of it.
    pub raw: &'a str,
}

type Done = Result<(), Error>;

impl<'a> Value<'a> {
    pub fn new(text: &'a str, raw: &'a str) -> Self {
        Self { text, raw }
    }

    /// The length of the well-formed value that `text` starts with.
    pub fn length(text: &str) -> Option<usize> {
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
        values.next()?.ok().map(|_| values.byte_offset())
    }

    /// The members of the object that is the whole of `text`.
    pub fn members_of_file(text: &'a str) -> Result<Vec<(Self, Self)>, Error> {
        let file = Self { text, raw: text };
        let mut members = Vec::new();
        let mut collect = |key, value| {
            members.push((key, value));
            Ok(())
        };
        let mut json = serde_json::Deserializer::from_str(text);
        let visitor = Each::new(file, &mut collect);
        let read = json.deserialize_map(visitor).and_then(|_| json.end());
        read.map_err(|error| {
            let error = Error::of_json(text, &error);
            let rest = error.span.as_ref().map_or("", |span| &text[span.start..]);
            match rest.chars().next() {
                Some('\'' | '“' | '‘') => error.with_help("JSON takes straight double quotes"),
                Some('/' | '#') => error.with_help("JSON has no comments"),
                Some('T' | 'F' | 'N') => error.with_help("JSON writes true, false and null"),
                _ => error,
            }
        })?;
        Ok(members)
    }

    #[inline]
    pub fn is_object(self) -> bool {
        self.raw.starts_with('{')
    }

    #[inline]
    pub fn is_list(self) -> bool {
        self.raw.starts_with('[')
    }

    #[inline]
    pub fn is_null(self) -> bool {
        self.raw.starts_with('n')
    }

    #[cold]
    pub fn error(self, cause: impl Into<linsep_base::Message>) -> Error {
        Error::in_part(self.text, self.raw, cause)
    }

    #[cold]
    pub fn expected(self, what: &str) -> Error {
        let found = match self.raw.as_bytes()[0] {
            b'{' => "an object",
            b'[' => "a list",
            b'"' => "a string",
            _ => self.raw,
        };
        self.error(format!("expected {what}, but found {found}"))
    }

    #[cold]
    pub fn duplicate(self) -> Error {
        let key = self.name("a key").unwrap_or_default();
        self.error(format!("duplicate key {}", cite(&key)))
    }

    /// A string's text or an integer's digits, so that `0` and `"0"` are one name.
    #[inline]
    pub fn name(self, what: &str) -> Result<Cow<'a, str>, Error> {
        match self.raw.strip_prefix('"') {
            Some(rest) if rest.bytes().all(|byte| byte != b'\\') => {
                Ok(rest[..rest.len() - 1].into())
            }
            Some(_) => serde_json::from_str(self.raw)
                .map_err(|_| self.error("this string has half of a surrogate pair")),
            None if is_numeral(self.raw.trim_start_matches('-')) => Ok(self.raw.into()),
            None => Err(self.expected(&format!("{what} (a string or an integer)"))),
        }
    }

    /// Visits the keys and values of an object.
    pub fn each_member(self, mut visit: impl FnMut(Self, Self) -> Done) -> Done {
        if !self.is_object() {
            return Err(self.expected("an object"));
        }
        self.each(&mut visit)
    }

    /// Visits the items of a list. Anything else is its own only item, and `null` has none.
    #[inline]
    pub fn each_item(self, mut visit: impl FnMut(Self) -> Done) -> Done {
        match self.raw.as_bytes()[0] {
            b'[' => self.each(&mut |_, item| visit(item)),
            b'n' => Ok(()),
            _ => visit(self),
        }
    }

    fn each(self, visit: &mut impl FnMut(Self, Self) -> Done) -> Done {
        serde_json::Deserializer::from_str(self.raw)
            .deserialize_any(Each::new(self, visit))
            .map_err(|error| self.error(error.to_string()))?
    }

    /// The values of these keys of an object, whose other keys do not matter.
    pub fn members<const N: usize>(self, names: [&str; N]) -> Result<[Option<Self>; N], Error> {
        let mut found = [None; N];
        self.each_member(|key, value| {
            let name = key.name("a key")?;
            match names.iter().position(|wanted| *wanted == name) {
                Some(index) if found[index].replace(value).is_some() => Err(key.duplicate()),
                _ => Ok(()),
            }
        })?;
        Ok(found)
    }

    /// The [`Value::name`] of each item.
    pub fn names(self, what: &str) -> Result<Vec<Cow<'a, str>>, Error> {
        let mut names = Vec::new();
        self.each_item(|item| item.name(what).map(|name| names.push(name)))?;
        Ok(names)
    }
}

/// Passes an object's keys and values, or a list and its items, to a closure until it fails.
struct Each<'a, 'f, F> {
    parent: Value<'a>,
    visit: &'f mut F,
    outcome: Done,
}

impl<'a, 'f, F: FnMut(Value<'a>, Value<'a>) -> Done> Each<'a, 'f, F> {
    fn new(parent: Value<'a>, visit: &'f mut F) -> Self {
        Self {
            parent,
            visit,
            outcome: Ok(()),
        }
    }

    /// After a failure the rest is skipped, which serde_json requires of a visitor.
    #[inline]
    fn pass(&mut self, key: &'a str, value: &'a RawValue) {
        let text = self.parent.text;
        let raw = value.get();
        if self.outcome.is_ok()
            && let Err(error) = (self.visit)(Value { text, raw: key }, Value { text, raw })
        {
            self.outcome = Err(error);
        }
    }
}

impl<'a, F: FnMut(Value<'a>, Value<'a>) -> Done> Visitor<'a> for Each<'a, '_, F> {
    type Value = Done;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object that describes an automaton")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Done, M::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, _>()? {
            self.pass(key.get(), value);
        }
        Ok(self.outcome)
    }

    fn visit_seq<S: SeqAccess<'a>>(mut self, mut list: S) -> Result<Done, S::Error> {
        while let Some(item) = list.next_element()? {
            self.pass(self.parent.raw, item);
        }
        Ok(self.outcome)
    }
}
