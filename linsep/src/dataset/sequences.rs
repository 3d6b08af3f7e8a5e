//! FASTA and FASTQ: a name, then a sequence.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Column;
use super::labels::is_boolean;
use super::source::{Item, Reading, Record, Source};
use super::text::{MOST_TITLE_LINES, all_lines, first_token, is_numeral};
use crate::{Error, Result, Setting, message};

/// Takes a name, without its `>` or `@`, and the lines of its sequence.
type Entries<'s, 'a> = dyn FnMut(&'a str, &mut dyn Iterator<Item = &'a str>) -> Result<()> + 's;

fn name(line: &str) -> Option<&str> {
    Some(line.trim().strip_prefix('>')?.trim_start())
}

fn is_remark(line: &&str) -> bool {
    line.starts_with(['#', ';'])
}

/// The reading of a file that has the signature of either format.
pub(super) fn find<'a>(source: &'a Source) -> Result<Option<Reading<'a>>> {
    let mut four = all_lines(source.from(source.top[0])).take(4);
    if four.next().is_some_and(|line| line.starts_with('@'))
        && four.nth(1).is_some_and(|line| line.starts_with('+'))
    {
        return fastq(source).map(Some);
    }
    let lines = source.top.iter().copied().filter(|line| !is_remark(line));
    let mut below = lines
        .take(MOST_TITLE_LINES + 1)
        .skip_while(|line| name(line).is_none() && line.trim().contains(' '));
    if below.next().and_then(name).is_none() {
        return Ok(None);
    }
    // In a list of words in which `>` is a letter, it also stands elsewhere.
    let mut sequences = source
        .top
        .iter()
        .skip_while(|line| name(line).is_none())
        .filter(|line| name(line).is_none() && !is_remark(line));
    let is_word = |line: &&&str| line.contains(['>', '<']) && !line.trim().contains(' ');
    match sequences
        .clone()
        .next()
        .map_or(source.top.last(), |_| sequences.find(is_word))
    {
        Some(line) => {
            let help = message!["say so with ", Setting::SampleFormat.is("fasta")];
            Err(source.doubt(
                line,
                "a line that starts with > may be a word or the name of a FASTA record",
                help,
            ))
        }
        None => fasta(source).map(Some),
    }
}

pub(super) fn fasta<'a>(source: &'a Source) -> Result<Reading<'a>> {
    reading(source, |entry| {
        let mut lines = source.lines().peekable();
        while let Some(line) = lines.next() {
            match name(line) {
                Some(found) => {
                    let sequence =
                        lines.peeking_take_while(|line| !line.trim_start().starts_with('>'));
                    // A sentence may start with a semicolon.
                    let mut sequence =
                        sequence.filter(|line| source.in_tokens() || !line.starts_with(';'));
                    entry(found, &mut sequence)?;
                }
                None if is_remark(&line) || line.trim().contains(' ') => {}
                None => return Err(source.error(line, "a FASTA record starts with `>`")),
            }
        }
        Ok(())
    })
}

pub(super) fn fastq<'a>(source: &'a Source) -> Result<Reading<'a>> {
    reading(source, |entry| {
        // A read that was trimmed to nothing leaves blank lines, which count.
        let mut lines = all_lines(source.text).map(str::trim);
        while let Some(first) = lines.find(|line| !line.is_empty() && !source.is_comment(line)) {
            let mut next = || lines.next().unwrap_or(&first[..0]);
            let (sequence, plus, qualities) = (next(), next(), next());
            let (place, cause) = match first.strip_prefix('@') {
                None => (first, "a FASTQ record starts with `@`"),
                _ if !plus.starts_with('+') => {
                    (plus, "the third line of a FASTQ record starts with `+`")
                }
                _ if qualities.len() != sequence.len() => {
                    (qualities, "the qualities are not as many as the letters")
                }
                Some(name) => {
                    entry(name, &mut [sequence].into_iter())?;
                    continue;
                }
            };
            return Err(source
                .error(place, cause)
                .with_help("a record has four lines: @name, the letters, + and their qualities"));
        }
        Ok(())
    })
}

fn reading<'a>(
    source: &'a Source,
    entries: impl Fn(&mut Entries<'_, 'a>) -> Result<()> + 'a,
) -> Result<Reading<'a>> {
    let options = source.options;
    let by_name = Setting::LabelColumn.is("name");
    let are_labels = match (&options.word_column, &options.label_column) {
        (None, Some(Column::Name(column))) if column.eq_ignore_ascii_case("name") => true,
        (None, None) => names_are_labels(source, &entries),
        _ => {
            return Err(Error::new(message![
                "FASTA and FASTQ have no columns but ",
                by_name
            ]));
        }
    };
    let has = |case: fn(char) -> bool| {
        options
            .letters
            .iter()
            .flat_map(|letters| letters.names())
            .any(|name| name.contains(case))
    };
    let cases = (has(char::is_lowercase), has(char::is_uppercase));
    let fold = move |c: char| match cases {
        _ if c.is_whitespace() => None,
        (true, true) => Some(c),
        (true, false) => Some(c.to_lowercase().exactly_one().unwrap_or(c)),
        (false, _) => Some(c.to_uppercase().exactly_one().unwrap_or(c)),
    };
    let folded = ('\0'..'\u{500}').map(fold).collect_vec();
    let mut reading = Reading::new(Some(options.spelling), move |sink| {
        let mut word = String::new();
        let fold = |c: char| folded.get(c as usize).copied().unwrap_or_else(|| fold(c));
        entries(&mut |name, lines| {
            word.clear();
            lines.for_each(|line| match source.in_tokens() {
                true => word.extend([if word.is_empty() { "" } else { " " }, line.trim()]),
                false => word.extend(line.chars().filter_map(fold)),
            });
            let id = (!are_labels).then(|| first_token(name).0);
            let label = if are_labels { name } else { "" };
            sink(Record::new(name, Item::Word(&word), label, id))
        })
    });
    reading.label_help = Some(message!["if the names are the labels, use ", by_name]);
    Ok(reading)
}

/// Whether the names are all Boolean, or integers that repeat too often to be ids.
fn names_are_labels<'a>(
    source: &Source,
    entries: &impl Fn(&mut Entries<'_, 'a>) -> Result<()>,
) -> bool {
    const MOST_CLASSES: usize = 100_000;
    let (mut names, mut count) = (FxHashSet::default(), 0);
    // An error only ends the pass. A real one comes again when the file is read.
    let _ = entries(&mut |name, lines| {
        count += 1;
        lines.for_each(drop);
        match names.insert(name)
            && !(is_boolean(name) || is_numeral(name) && names.len() < MOST_CLASSES)
        {
            true => Err(Error::new("an id")),
            false => source.context.check(),
        }
    });
    names.iter().all(|name| is_boolean(name))
        || names
            .iter()
            .all(|name| is_boolean(name) || is_numeral(name))
            && count > 2 * names.len()
}
