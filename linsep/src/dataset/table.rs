//! Tables: the delimiter, the quotes and the rows.

use std::borrow::Cow;

use itertools::Itertools;
use linsep_base::Spelling;
use linsep_kernels::Domain;

use super::SampleFormat;
use super::columns::{self, Columns};
use super::labels::{is_boolean, is_true_or_false};
use super::source::{Item, Reading, Record, Source, TOP_LINES};
use super::trees;
use crate::{Error, Result, Setting, message};

#[derive(Clone, Default)]
pub(super) struct Row<'a> {
    pub line: &'a str,
    /// Slices of the line with their quotes and spaces, up to the last that is not blank.
    cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// A cell without its quotes and spaces, or nothing past the last.
    pub fn cell(&self, column: usize) -> &'a str {
        let cell = self.cells.get(column).map_or("", |cell| cell.trim());
        if is_quoted(cell) {
            cell[1..cell.len() - 1].trim()
        } else {
            cell
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.width()).map(|column| self.cell(column))
    }
}

/// Whether a cell is in quotes, with those inside it doubled.
pub(super) fn is_quoted(cell: &str) -> bool {
    let inside = cell
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.is_some_and(|inside| !inside.split("\"\"").any(|part| part.contains('"')))
}

pub(super) fn cell_text(cell: &str, has_quotes: bool) -> Cow<'_, str> {
    match has_quotes && is_quoted(cell.trim()) {
        true => cell.trim()[1..cell.trim().len() - 1]
            .replace("\"\"", "\"")
            .into(),
        false => cell.into(),
    }
}

/// Whether a spreadsheet would take the cell for a formula, once rid of any apostrophes before it.
/// CSV has one more apostrophe before such a cell.
pub(super) fn is_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'')
        .starts_with(['=', '+', '-', '@', '\t', '\r'])
}

#[derive(Clone, Copy)]
struct Dialect {
    delimiter: u8,
    has_quotes: bool,
}

impl Dialect {
    /// Gives `take` the rows of `text` that are neither empty nor a comment, while it says to go on.
    fn rows<'a>(
        self,
        source: &Source,
        text: &'a str,
        mut take: impl FnMut(&Row<'a>) -> Result<bool>,
    ) -> Result<()> {
        let text = text.trim_start_matches('\u{feff}');
        let mut builder = csv::ReaderBuilder::new();
        builder
            .has_headers(false)
            .flexible(true)
            .delimiter(self.delimiter)
            .quoting(self.has_quotes);
        let mut reader = builder.from_reader(text.as_bytes());
        let (mut record, mut row, mut at) = (csv::ByteRecord::new(), Row::default(), 0);
        while reader
            .read_byte_record(&mut record)
            .map_err(std::io::Error::from)?
        {
            at += text.as_bytes()[at..]
                .iter()
                .take_while(|byte| b"\r\n".contains(byte))
                .count();
            let start = at;
            row.cells.clear();
            // The library neither says where a cell is, nor that it has repaired a misplaced quote.
            for (column, field) in record.iter().enumerate() {
                at += usize::from(column > 0);
                let mut end = at + field.len();
                if self.has_quotes && text[at..].starts_with('"') {
                    end += 2 + memchr::memchr_iter(b'"', field).count();
                    let ends_cell = text
                        .as_bytes()
                        .get(end)
                        .is_none_or(|byte| [self.delimiter, b'\r', b'\n'].contains(byte));
                    if !(ends_cell && text.get(at..end).is_some_and(is_quoted)) {
                        let help = r#"close it at the end of its cell, and write a quote inside quotes as """#;
                        return Err(source.doubt(&text[at..=at], "a quote is out of place", help));
                    }
                }
                row.cells.push(&text[std::mem::replace(&mut at, end)..end]);
            }
            row.line = &text[start..at];
            while row
                .cells
                .pop_if(|cell| cell.trim_start().is_empty())
                .is_some()
            {}
            let is_empty =
                row.width() != 1 && row.cells.iter().all(|cell| matches!(*cell, "" | "\"\""));
            if !is_empty && !source.is_comment(row.line) && !take(&row)? {
                break;
            }
        }
        Ok(())
    }

    fn top<'a>(self, source: &Source, text: &'a str) -> Result<Vec<Row<'a>>> {
        let (mut rows, end) = (
            Vec::new(),
            source.top.last().map_or(0, |line| source.span(line).end),
        );
        self.rows(source, text, |row| {
            rows.push(row.clone());
            Ok(rows.len() < TOP_LINES && source.span(row.line).end < end)
        })?;
        Ok(rows)
    }
}

/// How surely a delimiter makes a table of these rows, if it does.
fn evidence(source: &Source, delimiter: u8, rows: &[Row]) -> Option<[bool; 4]> {
    let mark = char::from(delimiter);
    let parted = rows
        .iter()
        .filter(|row| row.line.contains(mark))
        .collect_vec();
    let has_header = columns::header(source, rows)
        .is_some_and(|at| rows[at].line.contains(mark) && 2 * parted.len() >= rows.len() - at);
    let are_most = |count: usize| count > 0 && 2 * count >= rows.len();
    let has_labels = are_most(
        parted
            .iter()
            .filter(|row| row.width() > 1 && row.cells().any(is_boolean))
            .count(),
    );
    let widths = parted
        .iter()
        .map(|row| row.width())
        .filter(|&width| width > 1)
        .counts();
    let commonest = widths.into_values().max().unwrap_or(0);
    // Prose has a space after its commas, and some lines of it have none.
    let is_prose = 2 * parted
        .iter()
        .filter(|row| row.cells.iter().skip(1).all(|cell| cell.starts_with(' ')))
        .count()
        > parted.len();
    let is_regular = commonest == rows.len()
        || if is_prose {
            10 * commonest >= 9 * rows.len()
        } else {
            2 * commonest > rows.len()
        };
    let is_padded = rows.iter().all(|row| row.width() == 1) && parted.len() == rows.len();
    let is_table = match delimiter {
        b'\t' => has_header || are_most(parted.iter().filter(|row| row.width() > 1).count()),
        b'|' => has_header || has_labels,
        _ => {
            has_header
                || has_labels
                    && (!is_prose || is_regular || rows.iter().all(|row| row.width() <= 2))
                || is_regular
                || is_padded
        }
    };
    let is_demanded = (source.options.format.is_some() || source.has_chosen_columns())
        && are_most(commonest)
        && delimiter != b'|';
    let has_verdicts = rows.iter().all(|row| is_true_or_false(row.cell(1)));
    (is_table || is_demanded).then_some([has_verdicts, has_header, delimiter == b'\t', has_labels])
}

/// The reading of a file that is a table, or nearly so. Trees with no more than a label beside
/// them are left to their own reader, since they need no quotes.
pub(super) fn find<'a>(source: &'a Source, holds_trees: bool) -> Result<Option<Reading<'a>>> {
    let delimiters: &[u8] = match source.options.format {
        Some(SampleFormat::Tsv) => b"\t",
        Some(_) => b"|,;",
        None => b"|,;\t",
    };
    // Excel's hint at the delimiter.
    let hint = source.top[0]
        .strip_prefix("sep=")
        .filter(|mark| matches!(*mark, "," | ";" | "|" | "\t"));
    let text = hint.map_or(source.text, |mark| &source.from(mark)[1..]);
    let candidates = hint
        .map_or(delimiters, str::as_bytes)
        .iter()
        .filter_map(|&delimiter| {
            source
                .top
                .iter()
                .find(|line| line.as_bytes().contains(&delimiter))?;
            let top = |has_quotes| {
                Dialect {
                    delimiter,
                    has_quotes,
                }
                .top(source, text)
                .ok()
            };
            let rows = top(true).or_else(|| top(false))?;
            Some((evidence(source, delimiter, &rows)?, delimiter, rows))
        });
    let Some((_, delimiter, rows)) = candidates.max_by_key(|candidate| candidate.0) else {
        return Ok(None);
    };
    let header = columns::header(source, &rows).map(|at| &rows[at]);
    if holds_trees && !source.has_chosen_columns() && header.is_none_or(columns::are_all_named) {
        return Ok(None);
    }
    let text = header.map_or(text, |header| source.from(header.line));
    let dialect = Dialect {
        delimiter,
        has_quotes: has_quotes(source, text, delimiter)?,
    };
    let rows = dialect.top(source, text)?;
    let body = &rows[usize::from(header.is_some()).min(rows.len())..];
    if body.is_empty() {
        return Err(source.no_examples());
    }
    let columns = Columns::choose(source, header, body)?;
    let holds_trees = holds_trees
        || columns.are_trees && source.options.domain != Some(Domain::Words) && !source.in_tokens();
    let spelling = (!holds_trees).then_some(source.options.spelling);
    // Where a space is a letter, a word in a file with tabs may start or end with it.
    let mut keeps_spaces = false;
    if delimiter == b'\t' && spelling == Some(Spelling::Graphemes) && text.contains(' ') {
        let mut is_header = header.is_some();
        dialect.rows(source, text, |row| {
            keeps_spaces = !std::mem::take(&mut is_header) && row.cell(columns.word).contains(' ');
            source.context.check().map(|()| !keeps_spaces)
        })?;
    }
    let (
        header,
        Columns {
            word,
            label,
            id,
            width,
            ..
        },
    ) = (header.map(|header| header.line), columns);
    let mut reading = Reading::new(spelling, move |sink| {
        dialect.rows(source, text, |row| {
            // Files that were joined repeat their header.
            if header == Some(row.line.trim_start_matches('\u{feff}')) {
                return Ok(true);
            }
            // Editors drop a tab at the end of a line, and with it an empty word.
            let lacks_word = word >= row.width()
                && !(delimiter == b'\t' && width == 2)
                && row.line.matches(char::from(delimiter)).count() < word;
            if row.width() > width || lacks_word {
                return Err(wrong_width(source, row, width));
            }
            let cell = row.cells.get(word).copied().unwrap_or(&row.line[..0]);
            let cell = if keeps_spaces { cell } else { cell.trim() };
            let text = cell_text(cell, dialect.has_quotes);
            let unguarded = |text: &str| {
                usize::from(delimiter != b'\t' && text.starts_with('\'') && is_formula(text))
            };
            let item = match spelling {
                Some(_) => Item::Word(&text[unguarded(&text)..]),
                None => Item::Tree(trees::in_cell(source, cell, &text)?),
            };
            let [label, id] = [label, id].map(|column| {
                column.map(|column| &row.cell(column)[unguarded(row.cell(column))..])
            });
            sink(Record {
                place: row.line,
                item,
                label: label.unwrap_or_default(),
                id,
            })
            .map(|()| true)
        })
    });
    reading.first_may_be_header = header.is_none() && !source.has_chosen_columns();
    reading.label_help = (width > 1).then(|| {
        message![
            "if a column holds the labels, choose it with ",
            Setting::LabelColumn
        ]
    });
    Ok(Some(reading))
}

fn wrong_width(source: &Source, row: &Row, width: usize) -> Error {
    let cause = format!(
        "this row has {} cell{}, not {width}",
        row.width(),
        if row.width() == 1 { "" } else { "s" }
    );
    let help = match row.width() > width {
        true => "put a word in double quotes if it has the delimiter in it",
        false => r##"give every row all its cells and start a title with "# ""##,
    };
    source.doubt(row.line, cause, help)
}

/// Between tabs, quotes are CSV's if all of them can be, and letters otherwise.
fn has_quotes(source: &Source, text: &str, delimiter: u8) -> Result<bool> {
    let mut all_fit = text.contains('"');
    if all_fit && delimiter == b'\t' {
        let swallows_rows = |cell: &str| cell.contains('\t') && cell.contains(['\n', '\r']);
        let fits =
            |cell: &&str| !cell.contains('"') || is_quoted(cell.trim()) && !swallows_rows(cell);
        let outcome = Dialect {
            delimiter,
            has_quotes: true,
        }
        .rows(source, text, |row| {
            all_fit = row.cells.iter().all(fits);
            source.context.check().map(|()| all_fit)
        });
        source.context.check()?;
        all_fit &= outcome.is_ok();
    }
    Ok(all_fit)
}
