//! One word a line, perhaps saved from a spreadsheet with a header and quotes.

use std::borrow::Cow;

use itertools::Itertools;

use super::cells::Separator;
use super::collector::Collector;
use super::layout::MOST_TITLE_LINES;
use super::vocabulary::{AS_WORDS, Characters, LABELS_HELP, is_label, word_column_rank};
use crate::text::{cite, is_among};
use crate::{Error, Spelling};

/// `is_csv` if the user has said so, which settles that a column's name is a header.
pub(super) fn read(
    collector: &mut Collector<'_>,
    lines: &[&str],
    is_csv: bool,
) -> Result<(), Error> {
    let whole = Separator::Each('\n');
    let unquoted = lines
        .iter()
        .map(|line| Some(whole.split_quoted(line)?[0].text()));
    let words: Vec<Cow<str>> = unquoted
        .collect::<Option<_>>()
        .unwrap_or_else(|| lines.iter().map(|line| line.trim().into()).collect());
    let first = first_word(collector, lines, &words, is_csv)?;
    if !is_csv {
        refuse_labels(collector, &lines[first..])?;
    }
    for (line, word) in lines.iter().zip(&words).skip(first) {
        collector.push(line, word, None);
    }
    Ok(())
}

/// The number of lines taken up by a title and a header.
fn first_word(
    collector: &mut Collector<'_>,
    lines: &[&str],
    words: &[Cow<str>],
    is_csv: bool,
) -> Result<usize, Error> {
    let is_name =
        |word: &Cow<str>| word.len() > 1 && !word.contains(' ') && word_column_rank(word).is_some();
    let spaced = words
        .iter()
        .take(MOST_TITLE_LINES)
        .take_while(|word| word.contains(' '))
        .count();
    let has_name = words.get(spaced).is_some_and(is_name);
    let rest = &words[spaced + usize::from(has_name)..];
    let characters = Characters::of(rest.iter());
    // Among a few words, a letter that only one of them has proves nothing.
    let has_few_letters = {
        let letters = || rest.iter().take(100).flat_map(|word| word.chars());
        letters().count() >= 2 * letters().unique().count()
    };
    let is_title = |word: &Cow<str>| {
        characters.find_title(word) && (has_name || has_few_letters && rest.len() > 2)
    };
    let in_tokens = collector.sample.spelling == Spelling::Tokens;
    if !words[..spaced].iter().all(is_title) || in_tokens && spaced > 0 && !has_name {
        return Ok(0);
    }
    collector.skip(&lines[..spaced], "a title");
    if !has_name {
        return Ok(spaced);
    }
    let name = &words[spaced];
    let is_plainly_header =
        word_column_rank(name) < Some(2) || has_few_letters && characters.find_strange(name);
    if !(is_csv || is_plainly_header || spaced > 0) {
        let error = collector.error(
            lines[0],
            format!("{} may be a header or a word", cite(name)),
        );
        return Err(error.with_help("use --sample-format csv for a header, or plain for a word"));
    }
    collector.skip(&lines[spaced..=spaced], "a header");
    Ok(spaced + 1)
}

/// Labels that were not recognised as such must not become the ends of words.
fn refuse_labels(collector: &Collector<'_>, lines: &[&str]) -> Result<(), Error> {
    if let [first, rest @ ..] = lines
        && first.trim().eq_ignore_ascii_case("label")
        && rest.iter().all(|line| is_label(line))
    {
        return Err(collector
            .error(first, "the file has labels but no words")
            .with_help(AS_WORDS));
    }
    let in_graphemes = collector.sample.spelling == Spelling::Graphemes;
    let has_label = |line: &&&str| {
        let end = line
            .trim_end()
            .rsplit_once(['\t', ',', ';'])
            .map(|(_, end)| end.trim());
        in_graphemes && line.trim().contains('\t')
            || end.is_some_and(|end| is_among(end, &["true", "false", "1", "0", "+1", "-1"]))
    };
    if let Some(line) = lines.iter().find(has_label) {
        let error = collector.error(line, "this line has several columns, but most have one");
        return Err(error.with_help(format!("give every word a label or none, or {AS_WORDS}")));
    }
    // Prose has a space after its commas.
    let is_list = |line: &&&str| {
        line.split([',', ';'])
            .skip(1)
            .any(|cell| cell.starts_with(char::is_alphanumeric))
    };
    if let Some(line) = lines.iter().find(is_list)
        && 2 * lines.iter().filter(is_list).count() > lines.len()
    {
        let error = collector.error(
            line,
            "commas or semicolons may be letters here, or separate them",
        );
        return Err(error.with_help(format!(
            "put spaces between letters and use --tokens, or {AS_WORDS}"
        )));
    }
    let pairs = lines
        .iter()
        .map(|line| line.split_whitespace().collect_tuple());
    if let Some(pairs) = pairs.collect::<Option<Vec<(&str, &str)>>>()
        && in_graphemes
        && pairs.len() > 3
        && pairs.iter().map(|pair| pair.1).unique().count() <= 2
    {
        let error = collector.error(pairs[0].1, format!("unknown label {}", cite(pairs[0].1)));
        return Err(error.with_help(format!("{LABELS_HELP}; or {AS_WORDS}")));
    }
    Ok(())
}
