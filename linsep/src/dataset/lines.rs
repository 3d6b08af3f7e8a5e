//! A word a line, perhaps with a space between it and its label.

use itertools::Itertools;
use linsep_base::cite;

use super::Column;
use super::columns::{self, is_column_name, is_usual_word_name};
use super::labels::{is_boolean, is_boolean_word, is_true_or_false, truth};
use super::rows::{Row, cell_text, is_quoted};
use super::source::{Reading, Record, Source};
use super::text::{MOST_TITLE_LINES, first_token, is_among, is_numeral, last_cell};
use crate::{Result, Setting, message};

pub(super) fn verbatim<'a>(source: &'a Source) -> Result<Reading<'a>> {
    source.refuse_columns("a plain list")?;
    Ok(Reading::new(Some(source.options.spelling), |sink| {
        (source.lines()).try_for_each(|line| sink(Record::word(line, line, "")))
    }))
}

/// The word and the label of a line, where the label is in this column of two.
fn split(line: &str, label: Option<usize>) -> (&str, &str) {
    let line = line.trim();
    match label {
        None => (line, ""),
        Some(0) => (first_token(line).1, first_token(line).0),
        Some(_) => (line.rsplit_once(char::is_whitespace))
            .map_or((line, ""), |(word, label)| (word.trim_end(), label)),
    }
}

pub(super) fn read<'a>(source: &'a Source) -> Result<Reading<'a>> {
    let (skipped, side) = layout(source)?;
    let lines = move || source.lines().skip(skipped);
    // Quotes are CSV's if all of them can be, and letters otherwise.
    let fits = |word: &str| !word.contains('"') || is_quoted(word);
    let has_quotes = source.text.contains('"') && lines().all(|line| fits(split(line, side).0));
    Ok(Reading::new(Some(source.options.spelling), move |sink| {
        lines().try_for_each(|line| {
            let (word, label) = split(line, side);
            if side.is_none() {
                refuse_more_than_a_word(source, word)?;
            }
            sink(Record::word(line, &cell_text(word, has_quotes), label))
        })
    }))
}

/// The lines of the title and the header, and the column of the labels if there are any.
fn layout(source: &Source) -> Result<(usize, Option<usize>)> {
    let (top, options) = (&source.top, source.options);
    let is_spaced = |line: &&&str| line.trim().contains(' ');
    // Among words with spaces, those above a column's name are no title.
    let title = top.iter().take_while(is_spaced).count();
    let has_title = title <= MOST_TITLE_LINES && top.iter().filter(is_spaced).count() == title;
    let at = if has_title && title < top.len() {
        title
    } else {
        0
    };
    let name = cell_text(top[at].trim(), true);
    let is_chosen = |column: &Option<Column>, cell: &str| match column {
        Some(Column::Name(chosen)) => chosen.eq_ignore_ascii_case(cell),
        _ => false,
    };
    let cells: [&str; 2] = first_token(top[0]).into();
    let is_name = |cell: &str| {
        is_column_name(cell) && !is_boolean(cell)
            || is_chosen(&options.word_column, cell)
            || is_chosen(&options.label_column, cell)
    };
    let has_two_names = cells.into_iter().all(is_name);
    let header = Row {
        line: top[0],
        cells: if has_two_names {
            cells.into()
        } else {
            Vec::new()
        },
    };
    let [word, label] = columns::chosen_or_named(&header, options);
    let is_one_column = options.label_column.is_none() && word.is_none_or(|word| word == 0);
    let may_be_header = name.len() > 1 && is_column_name(&name);
    let is_header = is_usual_word_name(&name)
        || is_chosen(&options.word_column, &name)
        || may_be_header && options.format.is_some();
    match label {
        Some(side @ (0 | 1))
            if options.format.is_none()
                && top
                    .iter()
                    .any(|line| line.trim().contains(char::is_whitespace))
                && word.map_or(options.word_column.is_none(), |word| word == 1 - side) =>
        {
            Ok((usize::from(has_two_names), Some(side)))
        }
        _ if is_one_column && is_header => Ok((at + 1, None)),
        _ if !is_one_column || word.is_none() && options.word_column.is_some() => {
            let chosen = options.word_column.iter().chain(&options.label_column);
            let cause = "the file has no delimiter and no header that would give the column";
            Err(source.error(top[0], format!("{cause} {}", chosen.format(" and "))))
        }
        _ if may_be_header && at == 0 => {
            let cause = format!("{} may be a header or a word", cite(&name));
            let help = message!["use ", Setting::SampleFormat.is("csv"), " for a header"];
            Err(source.doubt(top[0], cause, help))
        }
        _ if options.format.is_some() => Ok((0, None)),
        _ => Ok((0, side_by_content(source)?)),
    }
}

/// Whether the labels in a column are all TRUE or FALSE, and their number, if most lines have one.
fn evidence(source: &Source, side: usize) -> Option<(bool, usize)> {
    let rows = source.top.iter().map(|line| split(line, Some(side)));
    let (words, labels): (Vec<_>, Vec<_>) = rows.filter(|row| is_boolean(row.1)).unzip();
    let all = |test: fn(&str) -> bool| labels.iter().all(|label| test(label));
    let lines = source.top.len();
    let are_most = 2 * labels.len() > lines
        && 2 * words.iter().filter(|word| !word.is_empty()).count() >= lines;
    let are_sentences = source.in_tokens() || words.iter().any(|word| word.contains(' '));
    // A space never parts a number from numbers.
    let are_numbers = all(is_numeral)
        && words
            .iter()
            .flat_map(|word| word.split(' '))
            .all(is_numeral);
    // Sentences may well start with "no" or end in "out", and tokens may be 1 or t.
    let may_be_tokens =
        all(|label| !is_boolean_word(label) || is_among(label, &["in", "out", "no"]));
    let is_one_letter = all(|label| label.len() == 1 && !is_numeral(label))
        && labels.iter().map(|label| truth(label)).all_equal();
    let are_tokens =
        are_numbers || all(is_in_or_out) || is_one_letter || may_be_tokens && labels.len() < lines;
    (are_most && !(are_sentences && are_tokens)).then(|| (all(is_true_or_false), labels.len()))
}

fn is_in_or_out(label: &str) -> bool {
    is_among(label, &["in", "out"])
}

/// The side on which a space parts every word from a Boolean label.
fn side_by_content(source: &Source) -> Result<Option<usize>> {
    let [first, last] = [0, 1].map(|side| evidence(source, side));
    if first.or(last).is_none() {
        return refuse_lists(source).map(|()| None);
    }
    let side = Some(usize::from(first <= last));
    let mut labels = source.top.iter().map(|line| split(line, side).1);
    if (source.in_tokens() || first == last || labels.clone().all(is_in_or_out))
        && let Some(label) = labels.find(|label| is_boolean(label))
    {
        let cause = format!("{} may be a label or a part of the word", cite(label));
        let [first, last] = [1, 2].map(|number| Setting::LabelColumn.is(number));
        let help = message!["use ", first, " if labels come first or ", last, " if last"];
        return Err(source.doubt(label, cause, help));
    }
    let cause = "this line has no Boolean label, but most have one";
    let help = r##"give every word a label (? is unknown) and start a title with "# ""##;
    let unlabelled = source.lines().find(|line| !is_boolean(split(line, side).1));
    unlabelled.map_or(Ok(side), |line| Err(source.doubt(line, cause, help)))
}

/// Refuses a list whose lines all seem to be more than a word.
fn refuse_lists(source: &Source) -> Result<()> {
    let top = &source.top;
    let is_signed = |line: &str| line.trim_start().starts_with(['+', '-']);
    // Prose has a space after its commas.
    let is_tight = |cell: &str| cell.starts_with(char::is_alphanumeric);
    let is_list = |line: &&&str| line.split([',', ';']).skip(1).any(is_tight);
    let lists = top.iter().filter(is_list).collect_vec();
    let ends = top.iter().map(|line| first_token(line).1).unique();
    let ends = ends.take(3).collect_vec();
    let are_classes =
        ends.len() <= 2 && ends.iter().all(|end| !end.is_empty() && !end.contains(' '));
    if source.lines().all(is_signed) {
        let cause = "the + or - that starts every line may be a label or a letter";
        Err(source.doubt(top[0], cause, "put a space after each label"))
    } else if 2 * lists.len() > top.len() {
        let cause = "commas or semicolons may be letters here, or separate them";
        let help = message!["part the letters by spaces, with ", Setting::Tokens.on()];
        Err(source.doubt(lists[0], cause, help))
    } else if are_classes && top.len() > 3 && !source.in_tokens() {
        let cause = format!("{} may be a class or a part of the word", cite(ends[0]));
        let help = message!["use ", Setting::LabelColumn.is(2), " for a class"];
        Err(source.doubt(ends[0], cause, help))
    } else {
        Ok(())
    }
}

/// Labels and names that were not recognised as such must not become parts of words.
fn refuse_more_than_a_word(source: &Source, line: &str) -> Result<()> {
    let is_open = source.options.format.is_none();
    if is_open && line.starts_with('>') {
        let word = source.top.iter().find(|line| !line.contains(' '));
        let cause = "this word stands above a line that may start a FASTA record";
        return Err(source.doubt(word.unwrap_or(&line), cause, "start it with `#`"));
    }
    let is_label = |cell| is_open && is_among(cell, &["true", "false", "1", "0", "+1", "-1"]);
    if memchr::memchr3(b'\t', b',', b';', line.as_bytes()).is_some()
        && (!source.in_tokens() && line.contains('\t') || last_cell(line).is_some_and(is_label))
    {
        let cause = "this line has several columns, but the file is read as one";
        return Err(source.doubt(line, cause, "give every word a label or none"));
    }
    Ok(())
}
