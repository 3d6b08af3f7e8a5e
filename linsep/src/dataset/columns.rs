//! A table's header, and which columns hold the words, the labels and the ids.

use itertools::Itertools;
use linsep_base::cite;

use super::labels::{is_boolean, is_boolean_word, is_true_or_false};
use super::rows::Row;
use super::source::Source;
use super::text::{MOST_TITLE_LINES, is_among};
use super::{Column, DatasetOptions};
use crate::{Error, Message, Result, Setting, message};

/// The most usual first. A plural, spaces, underscores and a leading `#` make no difference.
#[rustfmt::skip]
const WORD_NAMES: &[&str] = &[
    "word", "string", "sequence", "seq", "text", "tree",
    "input", "trace", "sentence", "form", "example", "sample", "x", "w",
];
/// So many of them are a header even alone on top of a list.
const USUAL_WORD_NAMES: usize = 6;

#[rustfmt::skip]
const LABEL_NAMES: &[&str] = &[
    "label", "class", "target", "accepted", "accept", "member", "membership", "inlanguage",
    "grammatical", "output", "result", "y",
];

fn rank(cell: &str, names: &[&str]) -> Option<usize> {
    let letters = cell
        .trim_start_matches('#')
        .chars()
        .filter(|c| !matches!(c, '_' | ' '));
    let name = letters.take(16).collect::<String>().to_ascii_lowercase();
    let singular = name.strip_suffix('s').filter(|singular| singular.len() > 1);
    names
        .iter()
        .position(|&known| known == name || Some(known) == singular)
}

fn is_word_name(cell: &str) -> bool {
    rank(cell, WORD_NAMES).is_some()
}

pub(super) fn is_usual_word_name(cell: &str) -> bool {
    !cell.contains([' ', '#']) && rank(cell, &WORD_NAMES[..USUAL_WORD_NAMES]).is_some()
}

fn is_label_name(cell: &str) -> bool {
    rank(cell, LABEL_NAMES).is_some()
}

pub(super) fn is_column_name(cell: &str) -> bool {
    is_word_name(cell) || is_label_name(cell)
}

/// Whether a header has at most two columns, and known names for them.
pub(super) fn are_all_named(header: &Row) -> bool {
    header.width() <= 2 && (header.cells().all(is_column_name) || header.cells().any(is_label_name))
}

pub(super) fn settings() -> Message {
    message![Setting::WordColumn, " and ", Setting::LabelColumn]
}

/// The column that was chosen, else that with the most usual of the known names.
fn named(row: &Row, chosen: &Option<Column>, names: &[&str]) -> Option<usize> {
    let mut cells = row.cells();
    match chosen {
        Some(Column::Number(number)) => Some(number.get() - 1),
        Some(Column::Name(name)) => {
            cells.position(|cell| cell.to_lowercase() == name.to_lowercase())
        }
        None => Some(
            cells
                .zip(0..)
                .filter_map(|(cell, at)| Some((rank(cell, names)?, at)))
                .min()?
                .1,
        ),
    }
}

/// The columns of the words and of the labels, as far as the settings and a header give them.
pub(super) fn chosen_or_named(header: &Row, options: &DatasetOptions) -> [Option<usize>; 2] {
    let word = named(header, &options.word_column, WORD_NAMES);
    [word, named(header, &options.label_column, LABEL_NAMES)]
}

/// Where the header stands. The rows above it are a title.
pub(super) fn header(source: &Source, rows: &[Row]) -> Option<usize> {
    let (word, label) = (&source.options.word_column, &source.options.label_column);
    let filled = |row: &Row| row.cells().filter(|cell| !cell.is_empty()).count();
    let is_header = |at: &usize| {
        let (above, row, below) = (&rows[..*at], &rows[*at], &rows[at + 1..]);
        let by_name = [word, label]
            .into_iter()
            .filter(|chosen| matches!(chosen, Some(Column::Name(_))));
        if by_name.clone().next().is_some() {
            return by_name
                .clone()
                .all(|chosen| named(row, chosen, &[]).is_some());
        }
        let [word_at, label_at] = [WORD_NAMES, LABEL_NAMES].map(|names| named(row, &None, names));
        let has_both = word_at.is_some() && label_at.is_some();
        let is_chosen = |column| word.is_some() && named(row, word, &[]) == Some(column);
        let is_telling = |column| row.cell(column).len() > 1 || is_chosen(column);
        // `x,1` and `word,TRUE` are examples, and so is `x,y` above `w,n`.
        let is_yes = |column| {
            row.cell(column).len() == 1
                && below
                    .iter()
                    .any(|row| is_among(row.cell(column), &["y", "n"]))
        };
        let is_label = |column| {
            is_boolean(row.cell(column))
                && !(has_both && Some(column) == label_at && !is_yes(column))
        };
        let is_example = |other: &Row| {
            other.width() > 1 && other.cells().any(is_boolean) && other.width() == row.width()
                || !has_both && filled(other) == filled(row)
        };
        (has_both || word_at.or(label_at).is_some_and(is_telling))
            && !(0..row.width()).any(is_label)
            && !above.iter().any(is_example)
    };
    // A title such as "Words" may stand above the header.
    let headers = (0..rows.len().min(MOST_TITLE_LINES + 1)).filter(is_header);
    headers
        .rev()
        .max_by_key(|&at| rows[at].width().min(2))
        .filter(|&at| rows[at].width() > 1 || rows.iter().all(|row| row.width() == 1))
}

#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub word: usize,
    pub label: Option<usize>,
    pub id: Option<usize>,
    /// The most cells that a row may have.
    pub width: usize,
    /// Whether the header calls them trees.
    pub are_trees: bool,
}

impl Columns {
    pub fn choose(source: &Source, header: Option<&Row>, body: &[Row]) -> Result<Self> {
        let options = source.options;
        let widths = body
            .iter()
            .map(Row::width)
            .filter(|&width| width > 1)
            .counts();
        let commonest = widths
            .into_iter()
            .max_by_key(|&(width, count)| (count, usize::MAX - width));
        let mut width = header.map_or(commonest.map_or(1, |commonest| commonest.0), Row::width);
        let (first, nameless) = (header.unwrap_or(&body[0]), Row::default());
        let [mut word, mut label] = chosen_or_named(header.unwrap_or(&nameless), options);
        let widest = body.iter().map(Row::width).fold(width.max(2), usize::max);
        for (found, chosen) in [(word, &options.word_column), (label, &options.label_column)] {
            if let Some(chosen) = chosen
                .as_ref()
                .filter(|_| found.is_none_or(|at| at >= widest))
            {
                let cells = first.cells().take(12).map(cite).join(", ");
                let cause = format!("there is no column {chosen}; this row has {cells}");
                return Err(source.error(first.line, cause));
            }
        }
        if word.is_some() && word == label {
            match (&options.word_column, &options.label_column) {
                (None, _) => word = None,
                (_, None) => label = None,
                _ => {
                    return Err(Error::new(message![settings(), " are the same"]));
                }
            }
        }
        width = width.max(word.max(label).map_or(0, |last| last + 1));
        let used = (0..width)
            .filter(|&column| {
                body.iter()
                    .chain(header)
                    .any(|row| !row.cell(column).is_empty())
            })
            .collect_vec();
        let all = |column, test: fn(&str) -> bool| body.iter().all(|row| test(row.cell(column)));
        let id = header.and_then(|header| named(header, &None, &["id"]));
        let other = |column| {
            used.iter()
                .copied()
                .find(|&at| at != column && Some(at) != id)
        };
        let found = match (word, label, &used[..]) {
            (Some(_), Some(_), _) => word.map(|word| (word, label)),
            // Under a name of its own, a column of 0 and 1 may be counts.
            (Some(word), None, [_, _]) => {
                let is_label = |&label: &usize| {
                    if header.is_some() {
                        all(label, |cell| cell == "?" || is_boolean_word(cell))
                    } else {
                        all(label, is_boolean)
                    }
                };
                Some((word, other(word).filter(is_label)))
            }
            (Some(word), None, _) => Some((word, None)),
            (None, Some(label), [_] | [_, _]) => other(label)
                .or((used == [1]).then_some(0))
                .map(|word| (word, Some(label))),
            (None, Some(_), _) => None,
            _ if has_scores(body) => Some((0, Some(1))),
            (.., &[1]) if all(1, is_boolean) => Some((0, Some(1))),
            (.., &[only]) => Some((only, None)),
            (.., &[left, right]) => by_content(body, left, right),
            _ => None,
        };
        let may_be_header = header.is_none()
            && !source.has_chosen_columns()
            && first.cells().any(is_word_name)
            && first.cells().any(is_label_name);
        let Some((word, label)) = found.filter(|_| !may_be_header) else {
            let cause = if may_be_header {
                "this may be a header or an example"
            } else {
                "it is not clear which columns hold the words and the labels"
            };
            let help = message!["choose them by name or number with ", settings()];
            return Err(source.doubt(first.line, cause, help));
        };
        let id = id.filter(|&id| id != word && Some(id) != label);
        let are_trees = header.is_some_and(|header| rank(header.cell(word), &["tree"]).is_some());
        Ok(Self {
            word,
            label,
            id,
            width,
            are_trees,
        })
    }
}

/// Of two columns without names, that of the words and that of the labels.
fn by_content(body: &[Row], left: usize, right: usize) -> Option<(usize, Option<usize>)> {
    // Rows that lack a cell are refused later, at their line.
    let rows = body
        .iter()
        .filter(|row| row.width() > right || is_boolean(row.cell(left)))
        .collect_vec();
    let cells = |column| rows.iter().map(move |row| row.cell(column));
    let pick = |test: fn(&str) -> bool, least: usize| {
        let [on_left, on_right] =
            [left, right].map(|column| cells(column).filter(|cell| test(cell)).count());
        (on_left != on_right && on_left.max(on_right) >= least).then_some(on_right > on_left)
    };
    let [words, classes] = [left, right].map(|column| cells(column).unique().count());
    let are_both_boolean = cells(left).chain(cells(right)).all(is_boolean);
    let are_classes = classes < rows.len() && words > classes && !are_both_boolean;
    let most = rows.len().div_ceil(2);
    let has_stray = |column| {
        cells(column)
            .any(|cell| !cell.is_empty() && !is_boolean(cell) && cell.parse::<i64>().is_err())
    };
    let is_right = (pick(is_true_or_false, most).or_else(|| pick(is_boolean, rows.len())))
        .or_else(|| pick(is_boolean_word, most))
        .or(are_classes.then_some(true))
        // The label that is not Boolean is then refused at its line.
        .or_else(|| {
            pick(is_boolean, most)
                .filter(|&is_right| has_stray(if is_right { right } else { left }))
        })?;
    Some(if is_right {
        (left, Some(right))
    } else {
        (right, Some(left))
    })
}

/// Whether the rows are those of `predict` with scores, whose labels follow from a margin above 0
/// or a distance of 0.
fn has_scores(rows: &[Row]) -> bool {
    let follows = |row: &Row, accepts: fn(f64) -> bool| {
        let numerator = row.cell(2).split('/').next().unwrap_or_default();
        let verdict = numerator
            .parse()
            .map(|score| if accepts(score) { "TRUE" } else { "FALSE" });
        row.width() == 3 && verdict == Ok(row.cell(1))
    };
    let rules: [fn(f64) -> bool; 2] = [|margin| margin > 0.0, |distance| distance == 0.0];
    rules
        .into_iter()
        .any(|accepts| rows.iter().all(|row| follows(row, accepts)))
}
