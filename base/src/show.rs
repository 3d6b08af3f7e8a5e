//! Numbers and long texts, as messages and reports print them.

use itertools::Itertools;

/// The most characters of a text that a message quotes.
const LONGEST_TEXT: usize = 120;

/// A number with its noun, which takes an `s` in the plural.
///
/// ```
/// use linsep_base::show::count;
/// assert_eq!([count(1, "state"), count(1024, "state")], ["1 state", "1,024 states"]);
/// ```
pub fn count(number: usize, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(number as u64))
}

/// So many out of a number with its noun.
///
/// ```
/// assert_eq!(linsep_base::show::out_of(1133, 7462, "word"), "1,133 of 7,462 words");
/// ```
pub fn out_of(part: usize, whole: usize, noun: &str) -> String {
    format!("{} of {}", grouped(part as u64), count(whole, noun))
}

/// A number with commas between its thousands.
///
/// ```
/// assert_eq!(linsep_base::show::grouped(1_048_576), "1,048,576");
/// ```
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    groups.map(String::from_utf8_lossy).join(",")
}

/// The text, or its start and `…` if it is too long for a message.
///
/// ```
/// use linsep_base::show::clipped;
/// assert_eq!(clipped("short"), "short");
/// assert!(clipped(&"long".repeat(100)).ends_with("long…"));
/// ```
pub fn clipped(text: &str) -> String {
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
