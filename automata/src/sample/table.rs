//! Words and labels in columns, with or without a title and a header.

use super::cells::{Row, Separator};
use super::collector::Collector;
use super::layout::{columns, named_header, unnamed_top};
use super::vocabulary::{self, AS_WORDS, LABELS_HELP, is_label};
use crate::text::cite;
use crate::{Error, Spelling};

pub(super) fn read(
    collector: &mut Collector<'_>,
    lines: &[&str],
    separator: Separator,
) -> Result<(), Error> {
    let rows = rows(collector, lines, separator)?;
    let header = named_header(&rows);
    let body = &rows[header.map_or(0, |header| header + 1)..];
    if body.is_empty() {
        return Ok(());
    }
    let columns = columns(collector, header.map(|header| &rows[header]), body)?;
    let (titles, first) = match header {
        Some(header) => (header, header + 1),
        None => unnamed_top(&rows, &columns),
    };
    let top: Vec<_> = rows[..first].iter().map(|row| row.line).collect();
    collector.skip(&top[..titles], "a title");
    // A header such as `x,y` or `form,accept` could also be a word with its label.
    let has_label = |row: &Row<'_>| (0..row.width()).any(|column| is_label(row.raw(column)));
    if header.is_none_or(|header| has_label(&rows[header])) {
        collector.skip(&top[titles..], "a header");
    }
    // Files that were joined repeat their header.
    let is_header = |row: &&Row<'_>| titles < first && row.line == rows[titles].line;
    let body = rows[first..].iter().filter(|row| !is_header(row));
    // Where a space is a letter, a word in a file with tabs may start or end with it.
    let keeps_spaces = separator == Separator::Each('\t')
        && collector.sample.spelling == Spelling::Graphemes
        && body.clone().any(|row| row.raw(columns.word).contains(' '));
    let mut negatives = [None; 2];
    for row in body {
        if row.width() > columns.width {
            let cause = format!("this row has {} cells, not {}", row.width(), columns.width);
            let help = "put a word in double quotes if it has the separator in it";
            return Err(collector.error(row.line, cause).with_help(help));
        }
        let label = columns
            .label
            .map(|column| label(collector, row, column, &mut negatives));
        let cell = row.cells.get(columns.word);
        let word = cell.map(|cell| {
            if keeps_spaces {
                cell.untrimmed()
            } else {
                cell.text()
            }
        });
        collector.push(
            row.line,
            &word.unwrap_or_default(),
            label.transpose()?.flatten(),
        );
    }
    Ok(())
}

/// Quotes are CSV's if they all are. If not they are letters, unless that would move a cell.
fn rows<'a>(
    collector: &Collector<'_>,
    lines: &[&'a str],
    separator: Separator,
) -> Result<Vec<Row<'a>>, Error> {
    let quoted: Vec<_> = lines
        .iter()
        .map(|line| separator.split_quoted(line))
        .collect();
    let Some(broken) = quoted.iter().position(Option::is_none) else {
        let rows = lines.iter().zip(quoted);
        return Ok(rows
            .filter_map(|(line, cells)| Row::new(line, cells?))
            .collect());
    };
    let opens_cell = |line: &&str| {
        separator
            .split_bare(line)
            .iter()
            .any(|cell| cell.raw.trim_start().starts_with('"'))
    };
    if matches!(separator, Separator::Each(',' | ';')) && lines.iter().any(opens_cell) {
        let help = r#"close the quote on its line, and write a quote inside quotes as """#;
        return Err(collector
            .error(lines[broken], "a quote is out of place")
            .with_help(help));
    }
    Ok(lines
        .iter()
        .filter_map(|line| Row::new(line, separator.split_bare(line)))
        .collect())
}

/// `negatives` keeps a 0 and a -1 that have been met: together they mean three classes.
fn label<'a>(
    collector: &Collector<'_>,
    row: &Row<'a>,
    column: usize,
    negatives: &mut [Option<&'a str>; 2],
) -> Result<Option<bool>, Error> {
    let cell = row.raw(column);
    let Some(label) = vocabulary::label(cell) else {
        let error = match cell {
            "" => collector.error(row.line, "this word has no label"),
            _ => collector.error(cell, format!("unknown label {}", cite(cell))),
        };
        return Err(error.with_help(format!("{LABELS_HELP}; or {AS_WORDS}")));
    };
    if label == Some(false) && cell.contains(['0', '1']) {
        negatives[usize::from(!cell.starts_with('0'))] = Some(cell);
        if let [Some(zero), Some(minus)] = negatives {
            let error =
                collector.error(cell, format!("both {zero} and {minus} are used as labels"));
            return Err(
                error.with_help("use one for words outside the language, and ? for unknown")
            );
        }
    }
    Ok(label)
}
