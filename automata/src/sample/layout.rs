//! Finds a table's title, its header, and its columns of words and labels.

use super::cells::Row;
use super::collector::Collector;
use super::vocabulary::{
    self, AS_WORDS, Characters, is_label, is_truth_value, label_column_rank, word_column_rank,
};
use crate::Error;

/// How far down a header is looked for.
pub(super) const MOST_TITLE_LINES: usize = 10;

/// How many rows are enough to tell what the columns hold.
pub(super) const TELLING_ROWS: usize = 200;

/// Wider tables need a header.
const MOST_UNNAMED_COLUMNS: usize = 16;

impl Row<'_> {
    /// The column with the most usual of the names that `rank` knows.
    fn named(&self, rank: fn(&str) -> Option<usize>) -> Option<usize> {
        let ranks = (0..self.width()).filter_map(|column| Some((rank(self.raw(column))?, column)));
        ranks.min().map(|(_, column)| column)
    }

    /// `x,1`, `word,TRUE` and `ab,accepted` are rows of data.
    fn is_header(&self) -> bool {
        let (word, label) = (self.named(word_column_rank), self.named(label_column_rank));
        let has_label =
            |column| Some(column) != label.filter(|_| word.is_some()) && is_label(self.raw(column));
        let is_telling = |column: usize| self.raw(column).len() > 1;
        (word.is_some() && label.is_some() || word.or(label).is_some_and(is_telling))
            && !(0..self.width()).any(has_label)
    }
}

/// Where a header with known names stands.
pub(super) fn named_header(rows: &[Row<'_>]) -> Option<usize> {
    let top = rows.iter().take(MOST_TITLE_LINES + 1);
    let above_data = top.enumerate().take_while(|(_, row)| {
        row.is_header() || row.width() < 2 || !is_label(row.raw(row.width() - 1))
    });
    // A title such as "Words" may stand above the header.
    let headers = above_data.filter(|(_, row)| row.is_header());
    let widest = headers.max_by_key(|&(index, row)| (row.width().min(2), std::cmp::Reverse(index)));
    let (index, header) = widest?;
    // `x,y` is also the word x with the label y.
    let uses_y = |row: &Row<'_>| row.raw(1).eq_ignore_ascii_case("n");
    let is_data = is_label(header.raw(1)) && header.raw(0).len() == 1 && rows.iter().any(uses_y);
    (!is_data).then_some(index)
}

/// The columns in which most rows have a label, the fullest last.
pub(super) fn label_columns(rows: &[Row<'_>]) -> Vec<(usize, usize)> {
    let rows = &rows[..rows.len().min(TELLING_ROWS)];
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    let count = |column| rows.iter().filter(|row| is_label(row.raw(column))).count();
    let counts = (0..width.min(MOST_UNNAMED_COLUMNS)).map(|column| (count(column), column));
    let mut columns: Vec<_> = counts
        .filter(|&(count, _)| count > 0 && 2 * count >= rows.len())
        .collect();
    columns.sort_unstable();
    columns
}

pub(super) struct Columns {
    pub word: usize,
    pub label: Option<usize>,
    /// The most cells that a row may have.
    pub width: usize,
}

pub(super) fn columns(
    collector: &mut Collector<'_>,
    header: Option<&Row<'_>>,
    body: &[Row<'_>],
) -> Result<Columns, Error> {
    let telling = &body[..body.len().min(TELLING_ROWS)];
    if header.is_none() && has_scores(telling) {
        let remedy = "name the columns `word` and `label` in a header if it holds the words";
        collector.guess("the third column is skipped as scores", remedy);
        return Ok(Columns {
            word: 0,
            label: Some(1),
            width: 3,
        });
    }
    let mut widths: Vec<_> = telling.iter().map(Row::width).collect();
    widths.sort_unstable();
    let width = header.map_or(widths[widths.len() / 2], Row::width);
    let named = |rank| header.and_then(|header| header.named(rank));
    let word = named(word_column_rank);
    let mut by_content = label_columns(body);
    by_content.retain(|&(_, column)| Some(column) != word);
    // Binary words and row numbers look like labels too, but not like these.
    let is_plain = |&(count, column): &(usize, usize)| {
        count
            == telling
                .iter()
                .filter(|row| is_truth_value(row.raw(column)))
                .count()
    };
    if by_content.iter().any(is_plain) {
        by_content.retain(is_plain);
    }
    let is_tie = matches!(by_content[..], [(first, _), (second, _)] if first == second);
    if is_tie && width == 2 && header.is_none() {
        let remedy = "write the header `label,word` if the first holds them";
        collector.guess("the second column is read as the labels", remedy);
    }
    let is_used = |column: &usize| body.iter().any(|row| !row.raw(*column).is_empty());
    let unclear = |what: &str| {
        let error = collector.error(
            header.unwrap_or(&body[0]).line,
            format!("it is not clear which column holds the {what}"),
        );
        error.with_help(format!(
            "name the columns `word` and `label` in a header, or {AS_WORDS}"
        ))
    };
    let label = match (named(label_column_rank), &by_content[..]) {
        (Some(label), _) => Some(label),
        (None, [_, _, ..]) if width > 2 => return Err(unclear("labels")),
        (None, [.., (_, label)]) => Some(*label),
        // A second column that holds no known label is still meant as labels.
        (None, _) if width == 2 && word != Some(1) && !is_index(telling, 0) => Some(1),
        (None, _) => None,
    };
    let width = width.max(label.map_or(0, |label| (label + 1).max(2)));
    let mut others: Vec<_> = (0..width.min(MOST_UNNAMED_COLUMNS))
        .filter(|&column| Some(column) != label)
        .collect();
    if others.len() > 1 {
        others.retain(|column| is_used(column) && !is_index(telling, *column));
    }
    let word = match (word, &others[..]) {
        (Some(word), _) | (None, &[word]) => word,
        _ => return Err(unclear("words")),
    };
    let label = label.filter(is_used);
    Ok(Columns { word, label, width })
}

/// Whether the rows are those of `predict --scores`, whose labels follow from a margin above 0 or a
/// distance of 0.
fn has_scores(rows: &[Row<'_>]) -> bool {
    let follows = |row: &Row<'_>, accepts: fn(f64) -> bool| {
        let numerator = row.raw(2).split('/').next().unwrap_or_default();
        let verdict = numerator
            .parse()
            .map(|score| if accepts(score) { "TRUE" } else { "FALSE" });
        row.width() == 3 && row.line.contains('\t') && verdict == Ok(row.raw(1))
    };
    rows.iter().all(|row| follows(row, |margin| margin > 0.0))
        || rows
            .iter()
            .all(|row| follows(row, |distance| distance == 0.0))
}

/// Whether a column numbers the rows, below a header if there is one.
fn is_index(rows: &[Row<'_>], column: usize) -> bool {
    let numbers = rows.iter().map(|row| row.raw(column).parse::<usize>().ok());
    let numbers: Vec<_> = numbers.skip_while(Option::is_none).collect();
    let counts_from = |first| {
        (first..)
            .zip(&numbers)
            .all(|(index, number)| *number == Some(index))
    };
    numbers.len() > 1 && (counts_from(0) || counts_from(1))
}

/// Finds a title and a header with unknown names by their letters, which the words do not have.
/// Returns the number of title rows, and the first row of data.
pub(super) fn unnamed_top(rows: &[Row<'_>], columns: &Columns) -> (usize, usize) {
    let Some(label) = columns.label else {
        return (0, 0);
    };
    let top = rows
        .iter()
        .take(MOST_TITLE_LINES)
        .take_while(|row| !is_label(row.raw(label)) || names_a_class(row, rows, columns))
        .count();
    let characters = Characters::of(rows[top..].iter().map(|row| row.raw(columns.word)));
    let Some(last) = rows[..top].last().filter(|_| top < rows.len()) else {
        return (0, 0);
    };
    let has_header = !last.raw(label).is_empty() && characters.find_strange(last.raw(columns.word));
    let titles = top - usize::from(has_header);
    let is_title = |row: &Row<'_>| {
        let word = row.raw(columns.word);
        let is_strange =
            characters.find_title(row.line) || has_header && characters.find_strange(row.line);
        is_strange && (word.is_empty() || characters.find_strange(word))
    };
    if rows[..titles].iter().all(is_title) {
        (titles, top)
    } else {
        (0, 0)
    }
}

/// Whether `row` is a header such as `Wort,accepted` or `word,positive`: other rows spell that
/// label in another way, and have other letters.
fn names_a_class(row: &Row<'_>, rows: &[Row<'_>], columns: &Columns) -> bool {
    let Some(label) = columns.label else {
        return false;
    };
    let cell = row.raw(label);
    let others = rows
        .iter()
        .take(TELLING_ROWS)
        .filter(|other| other.line != row.line);
    let mut alike = others
        .clone()
        .map(|other| other.raw(label))
        .filter(|other| vocabulary::label(other) == vocabulary::label(cell))
        .peekable();
    cell.starts_with(char::is_alphabetic)
        && !is_truth_value(cell)
        && alike.peek().is_some()
        && alike.all(|other| !other.eq_ignore_ascii_case(cell))
        && Characters::of(others.map(|other| other.raw(columns.word)))
            .find_strange(row.raw(columns.word))
}
