//! A table's header, and which columns hold the words, the labels and the ids.

use itertools::Itertools;
use linsep_base::cite;

use super::labels::{is_boolean, is_boolean_word, is_true_or_false};
use super::rows::Row;
use super::source::Source;
use super::text::{MOST_TITLE_LINES, is_among, is_numeral};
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
    let is_name = |chosen: &&Option<Column>| matches!(chosen, Some(Column::Name(_)));
    let by_name = [word, label].into_iter().filter(is_name).collect_vec();
    let is_header = |&at: &usize| {
        let (above, row, below) = (&rows[..at], &rows[at], &rows[at + 1..]);
        if !by_name.is_empty() {
            return by_name.iter().all(|name| named(row, name, &[]).is_some());
        }
        let [word_at, label_at] = [WORD_NAMES, LABEL_NAMES].map(|names| named(row, &None, names));
        let has_both = word_at.is_some() && label_at.is_some();
        let is_telling = |at| row.cell(at).len() > 1 || named(row, word, &[]) == Some(at);
        // `x,1` and `word,TRUE` are examples, and so is `x,y` above `w,n`.
        let has_yes = |at| below.iter().any(|row| is_among(row.cell(at), &["y", "n"]));
        let name_at = label_at.filter(|&at| has_both && (row.cell(at).len() > 1 || !has_yes(at)));
        let has_label = (0..row.width()).any(|at| is_boolean(row.cell(at)) && Some(at) != name_at);
        let is_example = |other: &Row| match has_both {
            true => other.width() == row.width() && other.cells().any(is_boolean),
            false => filled(other) == filled(row),
        };
        let is_named = has_both || word_at.or(label_at).is_some_and(is_telling);
        is_named && !has_label && !above.iter().any(is_example)
    };
    // A title such as "Words" may stand above the header.
    let is_wide = rows.iter().any(|row| row.width() > 1);
    let top = 0..rows.len().min(MOST_TITLE_LINES + 1);
    top.filter(is_header)
        .find(|&at| rows[at].width() > 1 || !is_wide)
}

#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub word: usize,
    pub label: Option<usize>,
    pub id: Option<usize>,
    /// The most cells that a row may have.
    pub width: usize,
}

impl Columns {
    pub fn choose(source: &Source, header: Option<&Row>, body: &[Row]) -> Result<Self> {
        let options = source.options;
        let mut width = header.map_or(Row::commonest_width(body).0, Row::width);
        let (first, nameless) = (header.unwrap_or(&body[0]), Row::default());
        let [mut word, mut label] = chosen_or_named(header.unwrap_or(&nameless), options);
        let widest = body.iter().map(Row::width).fold(width.max(2), usize::max);
        for (found, chosen) in [(word, &options.word_column), (label, &options.label_column)] {
            if let (Some(chosen), true) = (chosen, found.is_none_or(|at| at >= widest)) {
                let cells = first.cells().take(12).map(cite).join(", ");
                let cause = format!("there is no column {chosen}; this row has {cells}");
                return Err(source.error(first.line, cause));
            }
        }
        match (&options.word_column, &options.label_column) {
            _ if word != label => {}
            (None, _) => word = None,
            (_, None) => label = None,
            _ => return Err(Error::new(message![settings(), " are the same"])),
        }
        width = width.max(word.max(label).map_or(0, |last| last + 1));
        let all = |at, test: fn(&str) -> bool| body.iter().all(|row| test(row.cell(at)));
        let is_used = |&at: &usize| !first.cell(at).is_empty() || !all(at, str::is_empty);
        let used = (0..width).filter(is_used).collect_vec();
        let id = header.and_then(|header| named(header, &None, &["id"]));
        let other = |than| (used.iter().copied()).find(|&at| at != than && Some(at) != id);
        // Under a name of its own, a column of 0 and 1 may be counts.
        let are_words = |at| all(at, |cell| cell == "?" || is_boolean_word(cell));
        let are_labels = |&at: &usize| are_words(at) || header.is_none() && all(at, is_boolean);
        let found = match (word, label, &used[..]) {
            (Some(word), None, [_, _]) => Some((word, other(word).filter(are_labels))),
            (Some(word), ..) => Some((word, label)),
            (_, Some(1), [1]) => Some((0, label)),
            (_, Some(at), [_, _]) => other(at).map(|word| (word, label)),
            (_, Some(_), _) => None,
            _ if has_scores(body) || used == [1] && all(1, is_boolean) => Some((0, Some(1))),
            (.., &[only]) => Some((only, None)),
            (.., &[left, right]) => by_content(body, [left, right]),
            _ => None,
        };
        let has_names = first.cells().any(is_word_name) && first.cells().any(is_label_name);
        let may_be_header = has_names && header.is_none() && !source.has_chosen_columns();
        let Some((word, label)) = found.filter(|_| !may_be_header) else {
            let cause = "it is not clear which columns hold the words and the labels";
            let help = message!["choose them by name or number with ", settings()];
            return Err(source.doubt(first.line, cause, help));
        };
        let id = id.filter(|&id| id != word && Some(id) != label);
        Ok(Self {
            word,
            label,
            id,
            width,
        })
    }
}

/// Of two columns without names, that of the words and that of the labels.
fn by_content(body: &[Row], columns: [usize; 2]) -> Option<(usize, Option<usize>)> {
    // Rows that lack a cell are refused later, at their line.
    let is_whole = |row: &&Row| row.width() > columns[1] || is_boolean(row.cell(columns[0]));
    let cells =
        |side: usize| (body.iter().filter(is_whole)).map(move |row| row.cell(columns[side]));
    let pick = |test: fn(&str) -> bool, least: usize| {
        let [left, right] = [0, 1].map(|side| cells(side).filter(|cell| test(cell)).count());
        (left != right && left.max(right) >= least).then_some(usize::from(right > left))
    };
    let (all, most) = (cells(0).count(), cells(0).count().div_ceil(2));
    let [words, classes] = [0, 1].map(|side| cells(side).unique().count());
    let are_classes = classes < all && words > classes && !cells(0).chain(cells(1)).all(is_boolean);
    // Such a label is then refused at its line.
    let is_stray = |cell: &str| !(cell.is_empty() || is_boolean(cell) || is_numeral(cell));
    let side = (pick(is_true_or_false, most).or(pick(is_boolean, all)))
        .or(pick(is_boolean_word, most))
        .or(are_classes.then_some(1))
        .or(pick(is_boolean, most).filter(|&side| cells(side).any(is_stray)))?;
    Some((columns[1 - side], Some(columns[side])))
}

/// Whether the rows are those of `predict` with scores, whose labels follow from a margin above 0
/// or a distance of 0.
fn has_scores(rows: &[Row]) -> bool {
    let follows = |row: &Row, accepts: fn(f64) -> bool| {
        let score = row.cell(2).split('/').next()?.parse().ok()?;
        (row.width() == 3 && row.cell(1) == ["FALSE", "TRUE"][usize::from(accepts(score))])
            .then_some(())
    };
    let all = |accepts| rows.iter().all(|row| follows(row, accepts).is_some());
    all(|margin| margin > 0.0) || all(|distance| distance == 0.0)
}
