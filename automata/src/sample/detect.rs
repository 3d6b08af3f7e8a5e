//! Tells the layout of a list of words from its lines.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::cells::{Row, Separator};
use super::collector::Collector;
use super::layout::{TELLING_ROWS, label_columns, named_header};
use super::vocabulary::{AS_WORDS, is_label, is_truth_value, word_column_rank};
use super::{SampleFormat, contest, fasta, plain, table};
use crate::text::{is_numeral, refuse_fence};
use crate::{Error, Spelling};

pub(super) fn read(
    collector: &mut Collector<'_>,
    format: Option<SampleFormat>,
) -> Result<(), Error> {
    let mut lines = collector.lines();
    if format == Some(SampleFormat::Plain) {
        lines
            .iter()
            .for_each(|line| collector.push(line, line, None));
        return Ok(());
    }
    drop_comments(collector, &mut lines);
    if lines.is_empty() {
        return Ok(());
    }
    let (title, below) = lines.split_at(contest::title_length(&lines));
    if format.is_none() {
        refuse_controls(collector)?;
    }
    // This is what `sample` writes, and its words may look like anything.
    let is_mlregtest = lines[0].split('\t').nth(1).is_some_and(is_truth_value);
    let format = format.or(is_mlregtest.then_some(SampleFormat::Tsv));
    if format.is_none() {
        refuse_other_files(collector, lines[0])?;
    }
    let format = match format {
        None if fasta::detect(collector, &lines) => Some(SampleFormat::Fasta),
        None => contest::detect(collector, below)?,
        given => given,
    };
    let top = &lines[..lines.len().min(TELLING_ROWS)];
    let separator = match format {
        Some(counted @ (SampleFormat::Abbadingo | SampleFormat::Pautomac)) => {
            collector.skip(title, "a title");
            return contest::read_counted(collector, below, counted == SampleFormat::Abbadingo);
        }
        Some(SampleFormat::Stamina) => return contest::read_stamina(collector, &lines),
        Some(SampleFormat::Fasta) => return fasta::read(collector, &lines),
        Some(SampleFormat::Tsv) => Some(Separator::Each('\t')),
        Some(_) => punctuation(top),
        None if 2 * top.iter().filter(|line| line.contains('\t')).count() >= top.len() => {
            Some(Separator::Each('\t'))
        }
        None => punctuation(top).or_else(|| space(collector, top)),
    };
    let Some(separator) = separator else {
        return plain::read(collector, &lines, format.is_some());
    };
    // A single column may still have a separator at the end of each line.
    let first_cells = lines
        .iter()
        .filter_map(|line| Row::new(line, separator.split(line)).map(|row| (line, row)));
    if let Separator::Each(mark) = separator
        && first_cells.clone().all(|(_, row)| row.width() == 1)
    {
        let words: Vec<_> = first_cells
            .map(|(line, _)| line.trim_end_matches([mark, ' ']))
            .collect();
        return plain::read(collector, &words, format.is_some());
    }
    table::read(collector, &lines, separator)
}

/// `#` is a letter in many alphabets, so a comment starts with `# `, has no other `#`, and is
/// neither a labelled word nor a header.
fn drop_comments(collector: &mut Collector<'_>, lines: &mut Vec<&str>) {
    let is_comment = |line: &&str| {
        let text = line.trim_start_matches('#');
        let mut cells = text.split(['\t', ',', ';']);
        let has_columns = cells.clone().count() > 1
            && (cells.clone().any(|cell| word_column_rank(cell).is_some())
                || cells.next_back().is_some_and(is_label));
        text.len() < line.len() && text.starts_with(' ') && !text.contains('#') && !has_columns
    };
    let (comments, others): (Vec<&str>, Vec<&str>) = lines.iter().copied().partition(is_comment);
    let is_letter = collector.sample.spelling == Spelling::Tokens
        && others.iter().any(|line| line.contains('#'));
    if !others.is_empty() && !is_letter {
        collector.skip(&comments, "a comment");
        *lines = others;
    }
    // Excel's hint at the separator.
    if lines
        .first()
        .is_some_and(|line| matches!(line.strip_prefix("sep="), Some("," | ";" | "|" | "\t")))
    {
        lines.remove(0);
    }
}

/// Colour codes, padding with NUL, or UTF-16 without its mark would pass for letters.
fn refuse_controls(collector: &Collector<'_>) -> Result<(), Error> {
    let is_control = |byte: u8| byte < b' ' && !byte.is_ascii_whitespace();
    if let Some(at) = collector.text.bytes().position(is_control) {
        let error = Error::at(at..at + 1, "this is a control character");
        return Err(
            error.with_help("remove it, or name the layout with --sample-format if it is a letter")
        );
    }
    Ok(())
}

fn refuse_other_files(collector: &Collector<'_>, first: &str) -> Result<(), Error> {
    refuse_fence(collector.text, first)?;
    let start: String = first
        .split_whitespace()
        .flat_map(str::chars)
        .take(8)
        .collect();
    let is_json = matches!(start.as_str(), "{" | "[") && collector.text.contains('"');
    let signs = ["{\"", "[\"", "[{\"", "[[\"", "<?xml", "@NFA-"];
    let is_dot = start.starts_with("digraph") && collector.text.contains("->");
    if is_json || is_dot || signs.iter().any(|sign| start.starts_with(sign)) {
        let help = "give one word a line, with or without a label; --sample-format plain reads it as it stands";
        return Err(collector
            .error(first, "this is no list of words")
            .with_help(help));
    }
    Ok(())
}

fn rows<'a>(lines: &[&'a str], separator: Separator) -> Vec<Row<'a>> {
    lines
        .iter()
        .filter_map(|line| Row::new(line, separator.split(line)))
        .collect()
}

/// The mark that gives a header, or else a column of labels, or else rows of one width.
fn punctuation(lines: &[&str]) -> Option<Separator> {
    let evidence = |mark: char| {
        let separator = Separator::Each(mark);
        let widths = lines.iter().map(|line| separator.split(line).len());
        if 2 * widths.clone().filter(|&width| width > 1).count() < lines.len() {
            return None;
        }
        let rows = rows(lines, separator);
        let has_header = named_header(&rows).is_some_and(|header| rows[header].width() > 1);
        let labels = label_columns(&rows).last().map_or(0, |&(count, _)| count);
        let commonest = widths
            .filter(|&width| width > 1)
            .counts()
            .into_values()
            .max()?;
        let is_regular =
            mark != '|' && commonest >= lines.len() - lines.len().div_ceil(10).min(lines.len() / 3);
        (has_header || labels > 0 || is_regular).then_some(((has_header, labels), mark))
    };
    let best = ['|', ',', ';']
        .into_iter()
        .filter_map(evidence)
        .max_by_key(|&(evidence, _)| evidence);
    best.map(|(_, mark)| Separator::Each(mark))
}

/// Spaces separate a label from its word if the label cannot be one of the word's letters.
fn space(collector: &mut Collector<'_>, lines: &[&str]) -> Option<Separator> {
    let spelling = collector.sample.spelling;
    let sides = [(Separator::LastSpace, 1), (Separator::FirstSpace, 0)];
    let evidence = |(separator, side): (Separator, usize)| {
        let rows = lines.iter().map(|line| separator.split(line));
        let labelled: Vec<_> = rows
            .filter(|cells| cells.len() == 2 && is_label(cells[side].raw))
            .collect();
        let labels: FxHashSet<_> = labelled.iter().map(|cells| cells[side].raw).collect();
        let words = labelled.iter().map(|cells| cells[1 - side].raw);
        let are_single =
            spelling == Spelling::Graphemes && words.clone().all(|word| !word.contains(' '));
        let are_apart = !words
            .clone()
            .flat_map(str::split_whitespace)
            .any(|token| labels.contains(token));
        // Sentences may well begin with "no" or end in "out".
        let is_prose = |label: &&str| {
            ["in", "out", "no", "t", "f", "y", "n"].contains(&label.to_ascii_lowercase().as_str())
        };
        let is_telling = are_single || are_apart && !labels.iter().all(is_prose);
        let are_all_numbers = !are_single
            && labels.iter().any(|label| is_numeral(label))
            && (words.clone().flat_map(str::split_whitespace)).all(is_numeral);
        let are_plain = labels.iter().all(|label| is_truth_value(label));
        let has_words = 2 * words.filter(|word| !word.is_empty()).count() >= lines.len();
        let rank = (are_plain, labelled.len(), side);
        (is_telling && has_words && 2 * labelled.len() > lines.len()).then_some((
            rank,
            separator,
            are_all_numbers,
        ))
    };
    let best = sides
        .into_iter()
        .filter_map(evidence)
        .max_by_key(|&(rank, ..)| rank);
    let ((are_plain, _, side), separator, are_all_numbers) = best?;
    let end = ["first", "last"][side];
    if are_all_numbers {
        let reading = format!("the {end} number of each line is read as a letter");
        collector.guess(&reading, "part it from the word by a tab if it is a label");
        return None;
    }
    if !are_plain {
        let reading = format!("the {end} item of each line is read as its label");
        collector.guess(&reading, AS_WORDS);
    }
    Some(separator)
}
