//! A word a line, perhaps with a space between it and its label.

use itertools::Itertools;
use linsep_base::cite;

use super::Column;
use super::columns::{is_column_name, is_label_name, is_usual_word_name, is_word_name};
use super::labels::{is_boolean, is_boolean_word, is_true_or_false, truth};
use super::source::{
    MOST_TITLE_LINES, Reading, Record, Source, first_token, is_among, is_numeral, last_cell,
};
use super::table::{cell_text, is_quoted};
use crate::{Result, Setting, message};

pub(super) fn verbatim<'a>(source: &'a Source) -> Result<Reading<'a>> {
    source.refuse_columns("a plain list")?;
    Ok(Reading::new(Some(source.options.spelling), |sink| {
        source
            .lines()
            .try_for_each(|line| sink(Record::word(line, line, "")))
    }))
}

/// Parts a line into its word and its label, which is empty if there is none.
type Split = fn(&str) -> (&str, &str);

const WHOLE: Split = |line| (line.trim(), "");
const LABEL_FIRST: Split = |line| (first_token(line).1, first_token(line).0);
const LABEL_LAST: Split = |line| match line.trim().rsplit_once(char::is_whitespace) {
    Some((word, label)) => (word.trim_end(), label),
    None => WHOLE(line),
};

pub(super) fn read<'a>(source: &'a Source) -> Result<Reading<'a>> {
    let (skipped, split) = layout(source)?;
    let is_open = source.options.format.is_none();
    let lines = move || source.lines().skip(skipped);
    // Quotes are CSV's if all of them can be, and letters otherwise.
    let mut words = lines().map(|line| split.unwrap_or(WHOLE)(line).0);
    let has_quotes =
        source.text.contains('"') && words.all(|word| !word.contains('"') || is_quoted(word));
    Ok(Reading::new(Some(source.options.spelling), move |sink| {
        lines().try_for_each(|line| {
            let (word, label) = split.unwrap_or(WHOLE)(line);
            if is_open && split.is_none() {
                refuse_more_than_a_word(source, word)?;
            }
            sink(Record::word(line, &cell_text(word, has_quotes), label))
        })
    }))
}

/// The lines of the title and the header, and how a line is parted if it has a label.
fn layout(source: &Source) -> Result<(usize, Option<Split>)> {
    let (top, options) = (&source.top, source.options);
    let is_chosen = |name: &str, column: &Option<Column>| matches!(column, Some(Column::Name(chosen)) if chosen.eq_ignore_ascii_case(name));
    let is_word = |name: &str| is_chosen(name, &options.word_column) || is_word_name(name);
    let is_label = |name: &str| {
        is_chosen(name, &options.label_column) || is_label_name(name) && !is_boolean(name)
    };
    let spaced = top
        .iter()
        .take(MOST_TITLE_LINES)
        .take_while(|line| line.trim().contains(' '))
        .count();
    // Among words with spaces, those above a column's name are no title.
    let title = if top[spaced..].iter().any(|line| line.trim().contains(' ')) {
        0
    } else {
        spaced
    };
    let name = top
        .get(title)
        .map(|line| cell_text(line.trim(), true))
        .unwrap_or_default();
    let is_header = is_usual_word_name(&name) || is_chosen(&name, &options.word_column);
    let may_be_header = name.len() > 1 && is_column_name(&name);
    let number = |column: &Option<Column>| match column {
        Some(Column::Number(number)) => Some(number.get()),
        _ => None,
    };
    let (first, second) = first_token(top[0]);
    let header = [(first, second), (second, first)]
        .iter()
        .position(|&(word, label)| is_word(word) && is_label(label));
    let is_named = |column: &Option<Column>| matches!(column, Some(Column::Name(_)));
    let layout = match (
        number(&options.word_column),
        number(&options.label_column),
        header,
    ) {
        (Some(1), None, None) | (None, None, None) if options.label_column.is_none() => {
            if is_header || may_be_header && options.format.is_some() {
                Some((title + 1, None))
            } else if may_be_header && title == 0 {
                let help = message!["use ", Setting::SampleFormat.is("csv"), " for a header"];
                return Err(source.doubt(
                    top[0],
                    format!("{} may be a header or a word", cite(&name)),
                    help,
                ));
            } else if options.format.is_none() && !is_named(&options.word_column) {
                Some((0, labels_by_content(source)?))
            } else {
                (!is_named(&options.word_column)).then_some((0, None))
            }
        }
        _ if options.format.is_some() => None,
        (_, _, None) if is_named(&options.word_column) || is_named(&options.label_column) => None,
        (None | Some(1), None | Some(2), Some(0)) | (None | Some(1), Some(2), _) => {
            Some((usize::from(header.is_some()), Some(LABEL_LAST)))
        }
        (None | Some(2), None | Some(1), Some(1)) | (None | Some(2), Some(1), _) => {
            Some((usize::from(header.is_some()), Some(LABEL_FIRST)))
        }
        _ => None,
    };
    layout.ok_or_else(|| {
        let chosen = options
            .word_column
            .iter()
            .chain(&options.label_column)
            .join(" and ");
        source.error(
            top[0],
            format!("the file has no delimiter and no header that would give the column {chosen}"),
        )
    })
}

/// The side on which a space parts most words from a Boolean label.
fn labels_by_content(source: &Source) -> Result<Option<Split>> {
    let top = &source.top;
    let labelled = |split: Split| {
        let rows = top
            .iter()
            .map(|line| split(line))
            .filter(|(_, label)| is_boolean(label));
        // A space never parts a number from numbers.
        let is_one_word = |&(word, label): &(&str, &str)| {
            is_numeral(label)
                && (source.in_tokens() || word.contains(' '))
                && word.split_whitespace().all(is_numeral)
        };
        let rows = rows.collect_vec();
        let labels = || rows.iter().map(|&(_, label)| label);
        let has_words = 2 * rows.iter().filter(|(word, _)| !word.is_empty()).count() >= top.len();
        // Sentences may well start with "no" or end in "out", and tokens may be 1 or t.
        let is_among_words = labels()
            .all(|label| !is_boolean_word(label) || is_among(label, &["in", "out", "no"]))
            && (source.in_tokens() || rows.iter().any(|(word, _)| word.contains(' ')))
            && (rows.len() < top.len()
                || labels().map(truth).all_equal()
                    && !labels().all(|label| is_numeral(label) || label == "no")
                || labels().all(|label| is_among(label, &["in", "out"])));
        let are_numbers = rows.iter().all(is_one_word)
            || rows
                .iter()
                .any(|row| row.0.contains(' ') && is_one_word(row));
        (2 * rows.len() > top.len() && has_words && !is_among_words && !are_numbers)
            .then(|| (labels().all(is_true_or_false), rows.len()))
    };
    let choose = message![
        "use ",
        Setting::LabelColumn.is(1),
        " for labels that come first or ",
        Setting::LabelColumn.is(2),
        " for labels that come last"
    ];
    let (first, last) = (labelled(LABEL_FIRST), labelled(LABEL_LAST));
    if first.is_none() && last.is_none() {
        return refuse_lists(source).map(|()| None);
    }
    let split = if first > last {
        LABEL_FIRST
    } else {
        LABEL_LAST
    };
    let is_prose = top
        .iter()
        .all(|line| is_among(split(line).1, &["in", "out"]));
    if source.in_tokens() || first == last || is_prose {
        let line = top
            .iter()
            .find(|line| is_boolean(split(line).1))
            .unwrap_or(&top[0]);
        let label = split(line).1;
        return Err(source.doubt(
            label,
            format!("{} may be a label or a part of the word", cite(label)),
            choose,
        ));
    }
    match source.lines().find(|line| !is_boolean(split(line).1)) {
        Some(line) => {
            let help = r##"give every word a label (? is unknown) and start a title with "# ""##;
            Err(source.doubt(
                line,
                "this line has no Boolean label, but most have one",
                help,
            ))
        }
        None => Ok(Some(split)),
    }
}

/// Refuses a list whose lines all seem to be more than a word.
fn refuse_lists(source: &Source) -> Result<()> {
    let top = &source.top;
    let is_signed = |line: &str| line.trim_start().starts_with(['+', '-']);
    if source.lines().all(is_signed) {
        return Err(source.doubt(
            top[0],
            "the + or - that starts every line may be a label or a letter",
            "put a space after each label",
        ));
    }
    // Prose has a space after its commas.
    let is_list = |line: &&&str| {
        line.split([',', ';'])
            .skip(1)
            .any(|cell| cell.starts_with(char::is_alphanumeric))
    };
    if let Some(line) = top.iter().find(is_list)
        && 2 * top.iter().filter(is_list).count() > top.len()
    {
        let help = message![
            "put spaces between the letters and use ",
            Setting::Tokens.on()
        ];
        return Err(source.doubt(
            line,
            "commas or semicolons may be letters here, or separate them",
            help,
        ));
    }
    let pairs = top
        .iter()
        .map(|line| line.split_whitespace().collect_tuple());
    if let Some(pairs) = pairs.collect::<Option<Vec<(&str, &str)>>>()
        && !source.in_tokens()
        && pairs.len() > 3
        && pairs.iter().map(|pair| pair.1).unique().count() <= 2
    {
        let cause = format!(
            "{} may be a class name or a part of the word",
            cite(pairs[0].1)
        );
        return Err(source.doubt(
            pairs[0].1,
            cause,
            message!["use ", Setting::LabelColumn.is(2), " for a class name"],
        ));
    }
    Ok(())
}

/// Labels and names that were not recognised as such must not become parts of words.
fn refuse_more_than_a_word(source: &Source, line: &str) -> Result<()> {
    if line.starts_with('>') {
        let word = source.top.iter().find(|line| !line.contains(' '));
        let (cause, help) = (
            "this word stands above a line that may start a FASTA record",
            r##"start it with "#""##,
        );
        return Err(source.doubt(word.unwrap_or(&source.top[0]), cause, help));
    }
    let has_mark = memchr::memchr3(b'\t', b',', b';', line.as_bytes()).is_some();
    let is_label = |cell| is_among(cell, &["true", "false", "1", "0", "+1", "-1"]);
    if has_mark
        && (!source.in_tokens() && line.contains('\t') || last_cell(line).is_some_and(is_label))
    {
        return Err(source.doubt(
            line,
            "this line has several columns, but most have one",
            "give every word a label or none",
        ));
    }
    Ok(())
}
