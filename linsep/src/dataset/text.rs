//! Lines, tokens and comments.

use std::iter;

use super::columns::is_column_name;
use super::labels::is_boolean;

/// How far down a header is looked for.
pub(super) const MOST_TITLE_LINES: usize = 10;

/// Every line, whether it ends in LF, CRLF or CR.
pub(super) fn all_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = Some(text);
    iter::from_fn(move || {
        let text = rest?;
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        rest = text.get(end + 1 + usize::from(text[end..].starts_with("\r\n"))..);
        Some(&text[..end])
    })
}

/// `#` is a letter in many alphabets, so a comment starts with `# `, has no other `#`, and is
/// neither a labelled word nor a header.
pub(super) fn is_comment(line: &str) -> bool {
    let text = line.trim_start_matches('#');
    let has_columns = |last: &str| {
        is_boolean(last)
            || text.trim_end().contains('\t') && !last.contains(' ')
            || text
                .split(['\t', ',', ';'])
                .all(|cell| is_column_name(cell.trim()))
    };
    text.len() < line.len()
        && text.starts_with(' ')
        && !text.contains('#')
        && !last_cell(text.trim_end()).is_some_and(has_columns)
}

/// What follows the last tab, comma or semicolon.
pub(super) fn last_cell(line: &str) -> Option<&str> {
    Some(line.rsplit_once(['\t', ',', ';'])?.1.trim())
}

/// The first token of a line, and the rest.
pub(super) fn first_token(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (token, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
    (token, rest.trim_start())
}

/// Whether `text` is one of `names`, in any ASCII letter case.
pub(super) fn is_among(text: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(text))
}

pub(super) fn is_numeral(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
