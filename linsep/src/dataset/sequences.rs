//! FASTA and FASTQ: a name, then a sequence.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Column;
use super::labels::is_boolean;
use super::source::{
    Item, MOST_TITLE_LINES, Reading, Record, Source, all_lines, first_token, is_numeral,
};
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
                    sequence.for_each(drop);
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
    let mut reading = Reading::new(Some(options.spelling), move |sink| {
        let mut word = String::new();
        entries(&mut |name, lines| {
            word.clear();
            for line in lines {
                match source.in_tokens() {
                    true => word.extend([if word.is_empty() { "" } else { " " }, line.trim()]),
                    false
                        if line
                            .bytes()
                            .fold(true, |all, byte| all & byte.is_ascii_graphic()) =>
                    {
                        word.push_str(line)
                    }
                    false => word.extend(line.split_whitespace()),
                }
            }
            match cases {
                _ if source.in_tokens() => {}
                (true, true) => {}
                (true, false) => word = word.to_lowercase(),
                (false, _) => word = word.to_uppercase(),
            }
            let (label, id) = if are_labels {
                (name, None)
            } else {
                ("", Some(first_token(name).0))
            };
            sink(Record {
                place: name,
                item: Item::Word(&word),
                label,
                id,
            })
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
    let _ = entries(&mut |name, _| {
        count += 1;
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
