//! What the line-based readers share.

use std::iter;

pub(crate) use linsep_base::cite;

use crate::Error;

/// The lines of `text` that are not empty, whether they end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    // A byte order mark that the caller left in must not become a letter.
    let mut start = if text.starts_with('\u{feff}') { 3 } else { 0 };
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain(iter::once(text.len()));
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
        .filter(|line| !line.is_empty())
}

/// The lines that are neither blank nor a comment after `#` or `//`.
pub(crate) fn content_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).filter(|line| {
        let line = line.trim_start();
        !(line.is_empty() || line.starts_with('#') || line.starts_with("//"))
    })
}

/// Refuses text that was pasted with the fence of a Markdown code block as its `first` line.
pub(crate) fn refuse_fence(text: &str, first: &str) -> Result<(), Error> {
    if !first.trim_start().starts_with("```") {
        return Ok(());
    }
    let error = Error::in_part(text, first, "the file starts with a Markdown fence");
    Err(error.with_help("remove the lines that start with ```"))
}

/// Whether `text` is one of `names`, in any ASCII letter case.
pub(crate) fn is_among(text: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(text))
}

/// Whether `text` is one or more ASCII digits.
#[inline]
pub(crate) fn is_numeral(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
