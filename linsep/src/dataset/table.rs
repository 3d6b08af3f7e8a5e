//! Tables: which delimiter makes one of a file, and its records.

use linsep_base::Spelling;
use linsep_kernels::Domain;

use super::columns::{self, Columns};
use super::labels::{is_boolean, is_true_or_false};
use super::rows::{Row, Rows, cell_text, is_formula, is_quoted};
use super::source::{Item, Reading, Record, Source};
use super::text::is_among;
use super::{SampleFormat, TASK, trees};
use crate::{Result, Setting, message};

/// How surely a delimiter makes a table of these rows, if it does.
fn evidence(source: &Source, delimiter: u8, rows: &[Row]) -> Option<[bool; 4]> {
    let count = |test: &dyn Fn(&Row) -> bool| rows.iter().filter(|row| test(row)).count();
    let are_most = |count: usize| count > 0 && 2 * count >= rows.len();
    let is_parted = |row: &Row| row.line.as_bytes().contains(&delimiter);
    let (parted, wide) = (count(&is_parted), count(&|row| row.width() > 1));
    let header = columns::header(source, rows).filter(|&at| is_parted(&rows[at]));
    let has_header = header.is_some_and(|at| 2 * parted >= rows.len() - at);
    let has_labels = are_most(count(&|row| row.width() > 1 && row.cells().any(is_boolean)));
    let commonest = Row::commonest_width(rows).1;
    // Prose has a space after its commas, and some lines of it have none.
    let is_prose =
        2 * count(&|row| row.cells.get(1).is_some_and(|cell| cell.starts_with(' '))) > wide;
    let is_demanded = source.options.format.is_some() || source.has_chosen_columns();
    let is_table = match delimiter {
        b'\t' => are_most(wide),
        b'|' => has_labels,
        _ if is_demanded && are_most(commonest) => true,
        _ if wide == 0 => parted == rows.len(),
        _ if is_prose => 10 * commonest >= 9 * rows.len() || has_labels && commonest == wide,
        _ => 2 * commonest > rows.len() || has_labels,
    };
    let has_verdicts = count(&|row| is_true_or_false(row.cell(1))) == rows.len();
    (has_header || is_table).then_some([has_verdicts, has_header, delimiter == b'\t', has_labels])
}

/// The reading of a file that is a table, or nearly so. Trees with no more than a label beside
/// them are left to their own reader, since they need no quotes.
pub(super) fn find<'a>(source: &'a Source, holds_trees: bool) -> Result<Option<Reading<'a>>> {
    let delimiters = match source.options.format {
        Some(SampleFormat::Tsv) => "\t",
        Some(_) => "|,;",
        None => "|,;\t",
    };
    // Excel's hint at the delimiter.
    let hint = source.top[0].strip_prefix("sep=");
    let hint = hint.filter(|mark| mark.len() == 1 && delimiters.contains(mark));
    let text = hint.map_or(source.text, |mark| &source.from(mark)[1..]);
    let is_used = |mark: &u8| source.top.iter().any(|line| line.as_bytes().contains(mark));
    let mut tables = Vec::new();
    for delimiter in hint.unwrap_or(delimiters).bytes().filter(is_used) {
        if text.len() > 1 << 24 {
            // A cell takes some fifty bytes, and those of a row are all held at once.
            let long = source.lines().filter(|line| line.len() > 1 << 20);
            let cells = long.flat_map(str::bytes).filter(|&byte| byte == delimiter);
            source
                .context
                .reserve(text.len() + 50 * cells.count(), TASK)?;
        }
        let top = |has_quotes| Rows::new(source, text, delimiter, has_quotes).top();
        let rows = top(true).or_else(|_| top(false))?;
        tables.extend(evidence(source, delimiter, &rows).map(|rank| (rank, delimiter, rows)));
    }
    let Some((_, delimiter, rows)) = tables.iter().max_by_key(|table| table.0) else {
        return Ok(None);
    };
    let header = columns::header(source, rows).map(|at| &rows[at]);
    if holds_trees && !source.has_chosen_columns() && header.is_none_or(columns::are_all_named) {
        return Ok(None);
    }
    let text = header.map_or(text, |header| source.from(header.line));
    let mut rows = Rows::new(source, text, *delimiter, text.contains('"'));
    // Between tabs, quotes are CSV's if all of them can be, and letters otherwise.
    if rows.has_quotes && *delimiter == b'\t' {
        let swallows_rows = |cell: &str| cell.contains('\t') && cell.contains(['\n', '\r']);
        let fits =
            |cell: &&str| !cell.contains('"') || is_quoted(cell.trim()) && !swallows_rows(cell);
        rows.has_quotes = rows.all(|row| Ok(row.cells.iter().all(fits))) == Ok(true);
    }
    read(source, rows, header, holds_trees).map(Some)
}

fn read<'a>(
    source: &'a Source,
    rows: Rows<'a>,
    header: Option<&Row<'a>>,
    holds_trees: bool,
) -> Result<Reading<'a>> {
    let top = rows.top()?;
    let body = top
        .get(usize::from(header.is_some())..)
        .filter(|body| !body.is_empty());
    let columns = Columns::choose(source, header, body.ok_or_else(|| source.no_examples())?)?;
    let (word, width, has_tabs) = (columns.word, columns.width, rows.delimiter == b'\t');
    let wants_words = source.options.domain == Some(Domain::Words) || source.in_tokens();
    let are_trees = header.is_some_and(|header| is_among(header.cell(word), &["tree", "trees"]));
    let holds_trees = holds_trees || are_trees && !wants_words;
    let spelling = (!holds_trees).then_some(source.options.spelling);
    // Files that were joined repeat their header.
    let header = header.map(|header| header.line);
    let is_header = move |row: &Row| header == Some(row.line.trim_start_matches('\u{feff}'));
    // Where a space is a letter, a word in a file with tabs may start or end with it.
    let keeps_spaces = has_tabs
        && spelling == Some(Spelling::Graphemes)
        && source.text.contains(' ')
        && !rows.all(|row| Ok(is_header(row) || !row.cell(word).contains(' ')))?;
    let mut reading = Reading::new(spelling, move |sink| {
        let mut each = |row: &Row| {
            let (place, cells) = (row.line, row.width());
            // Editors drop a tab at the end of a line, and with it an empty word.
            let lacks_word = word >= cells
                && !(has_tabs && width == 2)
                && place.matches(char::from(rows.delimiter)).count() < word;
            if cells > width || lacks_word {
                let cause = format!("the rows have {width} cells, but this one has {cells}");
                let help = r##"quote a word that has the delimiter, and start a title with "# ""##;
                return Err(source.doubt(place, cause, help));
            }
            let cell = row.cells.get(word).copied().unwrap_or(&place[..0]);
            let cell = if keeps_spaces { cell } else { cell.trim() };
            let text = cell_text(cell, rows.has_quotes);
            let item = match spelling {
                Some(_) => Item::Word(unguarded(&text, has_tabs)),
                None => Item::Tree(trees::in_cell(source, cell, &text)?),
            };
            let other = |column| unguarded(row.cell(column), has_tabs);
            let (label, id) = (columns.label.map_or("", other), columns.id.map(other));
            sink(Record::new(place, item, label, id))
        };
        rows.all(|row| Ok(is_header(row) || each(row).map(|()| true)?))
            .map(drop)
    });
    reading.first_may_be_header = header.is_none() && !source.has_chosen_columns();
    let help = message!["choose a column of labels with ", Setting::LabelColumn];
    reading.label_help = (width > 1).then_some(help);
    Ok(reading)
}

/// A cell of CSV without the apostrophe that keeps it from being a formula.
fn unguarded(cell: &str, has_tabs: bool) -> &str {
    let rest = cell.strip_prefix('\'');
    rest.filter(|rest| !has_tabs && is_formula(rest))
        .unwrap_or(cell)
}
