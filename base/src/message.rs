//! Text for a person, in which each front end words the settings for itself.

use std::borrow::Cow;
use std::fmt::{self, Display};

use crate::{Mention, Setting};

/// Joins strings, [`Setting`]s, [`Mention`]s and other messages into a [`Message`].
///
/// ```
/// use linsep_base::{Setting, message};
/// assert_eq!(message!["raise ", Setting::Budget].to_string(), "raise `budget`");
/// ```
#[macro_export]
macro_rules! message {
    ($($part:expr),* $(,)?) => {{
        let mut message = $crate::Message::default();
        $(message.push($part);)*
        message
    }};
}

/// Text that may mention settings. It can be written to with `write!`.
///
/// ```
/// use linsep_base::{Mention, Setting, message};
/// let help = message!["raise ", Setting::Budget];
/// let flag = |mention: &Mention| match mention {
///     Mention::Name(setting) => format!("--{}", setting.name()),
///     other => other.to_string(),
/// };
/// assert_eq!(help.worded(flag), "raise --budget");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    text: String,
    /// Each with the byte of `text` that it stands before.
    mentions: Vec<(usize, Mention)>,
}

impl Message {
    /// Appends text, a setting or another message. O(|part|).
    pub fn push(&mut self, part: impl Into<Message>) {
        let (part, offset) = (part.into(), self.text.len());
        self.text.push_str(&part.text);
        let mentions = part.mentions.into_iter();
        (self.mentions).extend(mentions.map(|(at, mention)| (offset + at, mention)));
    }

    /// Appends `part` as a new line. O(|part|).
    pub fn line(&mut self, part: impl Into<Message>) {
        if *self != Self::default() {
            self.text.push('\n');
        }
        self.push(part);
    }

    /// The text with each setting as `word` spells it, made [`printable`]. O(|text|).
    pub fn worded(&self, word: impl Fn(&Mention) -> String) -> String {
        let (mut worded, mut done) = (String::new(), 0);
        for (at, mention) in &self.mentions {
            worded.push_str(&self.text[std::mem::replace(&mut done, *at)..*at]);
            worded.push_str(&word(mention));
        }
        worded.push_str(&self.text[done..]);
        printable(&worded).into_owned()
    }
}

/// `text` with the characters that would steer a terminal written as escapes. O(|text|).
///
/// ```
/// assert_eq!(linsep_base::printable("a\u{1b}[2J\n"), "a\\u{1b}[2J\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        reorders || (c.is_control() && c != '\n' && c != '\t')
    };
    if !text.contains(steers) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if steers(c) {
            shown.extend(c.escape_unicode());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

/// A result that can say in words what it found, and why.
pub trait Explain {
    /// A few lines for a person, with no line end after the last.
    fn explain(&self) -> Message;
}

impl Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.worded(Mention::to_string))
    }
}

impl fmt::Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text.write_str(text)
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        let mentions = Vec::new();
        Self { text, mentions }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<Mention> for Message {
    fn from(mention: Mention) -> Self {
        let (text, mentions) = (String::new(), vec![(0, mention)]);
        Self { text, mentions }
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Mention::Name(setting).into()
    }
}
