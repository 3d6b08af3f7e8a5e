//! Where in a text something is.

use std::ops::Range;

/// The bytes of a long line that are kept on each side of the place.
const MARGIN: usize = 60;

/// A place in a text, with enough of its line to show it.
///
/// ```
/// let place = linsep_base::Place::new("ab\r\ncd", 5..6);
/// assert_eq!((place.line, place.column, &place.excerpt[place.span]), (2, 2, "d"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
    /// The part of the line around it.
    pub excerpt: String,
    /// The bytes of `excerpt` that are meant.
    pub span: Range<usize>,
}

impl Place {
    /// The place of these bytes of `text`. O(span.start).
    pub fn new(text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let before = &text[..start];
        let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let from = text.floor_char_boundary(start.saturating_sub(MARGIN));
        let from = from.max(line_start);
        let to = text.ceil_char_boundary(start + MARGIN);
        let to = (text[start..to].find(['\n', '\r'])).map_or(to, |end| start + end);
        Self {
            line: before.matches(['\n', '\r']).count() - before.matches("\r\n").count() + 1,
            column: before[line_start..].chars().count() + 1,
            excerpt: text[from..to].into(),
            span: start - from..text.ceil_char_boundary(span.end).clamp(start, to) - from,
        }
    }
}
