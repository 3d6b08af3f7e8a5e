//! FASTA and FASTQ: a name, then a sequence.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::labels::is_boolean;
use super::source::{Item, Reading, Record, Source};
use super::text::{MOST_TITLE_LINES, all_lines, first_token, is_numeral};
use super::{Column, TASK};
use crate::{Error, Result, Setting, message};

/// Takes a name, without its `>` or `@`, and the lines of its sequence.
type Entry<'s, 'a> = dyn FnMut(&'a str, &[&'a str]) -> Result<()> + 's;
type Entries = for<'a> fn(&'a Source, &mut Entry<'_, 'a>) -> Result<()>;

fn name(line: &str) -> Option<&str> {
    Some(line.trim().strip_prefix('>')?.trim_start())
}

fn is_remark(line: &&str) -> bool {
    line.starts_with(['#', ';'])
}

/// The reading of a file that has the signature of either format.
pub(super) fn find<'a>(source: &'a Source) -> Result<Option<Reading<'a>>> {
    let four = all_lines(source.from(source.top[0])).take(4).collect_vec();
    if four[0].starts_with('@') && four.get(2).is_some_and(|line| line.starts_with('+')) {
        return read(source, fastq).map(Some);
    }
    let lines = source.top.iter().copied().filter(|line| !is_remark(line));
    let lines = lines.collect_vec();
    let is_title = |line: &&&str| name(line).is_none() && line.trim().contains(' ');
    let title = lines.iter().take_while(is_title).count();
    if title > MOST_TITLE_LINES || lines.get(title).and_then(|line| name(line)).is_none() {
        return Ok(None);
    }
    // In a list of words in which `>` is a letter, it also stands elsewhere.
    let is_word = |line: &&&str| line.contains(['>', '<']) && !line.trim().contains(' ');
    let mut sequences = lines[title..].iter().filter(|line| name(line).is_none());
    let first = sequences.clone().next();
    let Some(line) = first.map_or(lines.last(), |_| sequences.find(is_word)) else {
        return read(source, fasta).map(Some);
    };
    let cause = "a line that starts with > may be a word or the name of a FASTA record";
    let help = message!["say so with ", Setting::SampleFormat.is("fasta")];
    Err(source.doubt(line, cause, help))
}

pub(super) fn fasta<'a>(source: &'a Source, entry: &mut Entry<'_, 'a>) -> Result<()> {
    let (mut open, mut sequence) = (None, Vec::new());
    for line in source.lines() {
        match (name(line), open) {
            (Some(next), _) => {
                open.replace(next)
                    .map_or(Ok(()), |name| entry(name, &sequence))?;
                sequence.clear();
            }
            // A sentence may start with a semicolon.
            (_, Some(_)) if source.in_tokens() || !line.starts_with(';') => sequence.push(line),
            _ if is_remark(&line) || line.trim().contains(' ') => {}
            _ => return Err(source.error(line, "a FASTA record starts with `>`")),
        }
        (source.context).reserve(source.text.len() + 32 * sequence.len(), TASK)?;
    }
    open.map_or(Ok(()), |name| entry(name, &sequence))
}

pub(super) fn fastq<'a>(source: &'a Source, entry: &mut Entry<'_, 'a>) -> Result<()> {
    // A read that was trimmed to nothing leaves blank lines, which count.
    let mut lines = all_lines(source.text).map(str::trim);
    while let Some(first) = lines.find(|line| !line.is_empty() && !source.is_comment(line)) {
        let [letters, plus, qualities] = [(); 3].map(|()| lines.next().unwrap_or(&first[..0]));
        let faults = [
            (first, !first.starts_with('@')),
            (plus, !plus.starts_with('+')),
            (qualities, qualities.len() != letters.len()),
        ];
        if let Some((line, _)) = faults.iter().find(|fault| fault.1) {
            let error = source.error(line, "this line breaks a FASTQ record");
            return Err(
                error.with_help("its lines are @name, the letters, + and as many qualities")
            );
        }
        entry(&first[1..], &[letters])?;
    }
    Ok(())
}

pub(super) fn read<'a>(source: &'a Source, entries: Entries) -> Result<Reading<'a>> {
    let (options, by_name) = (source.options, Setting::LabelColumn.is("name"));
    let are_labels = match (&options.word_column, &options.label_column) {
        (None, Some(Column::Name(column))) if column.eq_ignore_ascii_case("name") => true,
        (None, None) => names_are_labels(source, entries),
        _ => {
            return Err(Error::new(message![
                "the one column to choose is ",
                by_name
            ]));
        }
    };
    let letters = options.letters.clone().unwrap_or_default().names().concat();
    let cases = (
        letters.contains(char::is_lowercase),
        letters.contains(char::is_uppercase),
    );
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
        entries(source, &mut |name, lines| {
            word.clear();
            lines.iter().for_each(|line| match source.in_tokens() {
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
fn names_are_labels(source: &Source, entries: Entries) -> bool {
    const MOST_CLASSES: usize = 100_000;
    let (mut names, mut count) = (FxHashSet::default(), 0);
    let is_class = |name: &str| is_boolean(name) || is_numeral(name);
    // An error only ends this pass. A real one comes again when the file is read.
    let outcome = entries(source, &mut |name, _| {
        count += 1;
        let is_id = names.insert(name) && (!is_class(name) || names.len() > MOST_CLASSES);
        if is_id {
            Err(Error::new("an id"))
        } else {
            source.context.check()
        }
    });
    outcome.is_ok() && (count > 2 * names.len() || names.iter().all(|name| is_boolean(name)))
}
