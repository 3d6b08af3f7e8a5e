//! The formats of three learning contests: Abbadingo, PAutomaC and StaMinA.

use super::SampleFormat;
use super::collector::Collector;
use super::layout::MOST_TITLE_LINES;
use super::vocabulary::AS_WORDS;
use crate::text::{cite, is_numeral};
use crate::{Error, Spelling};

/// The first token of a line, and the rest.
fn first_token(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (token, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
    (token, rest.trim_start())
}

/// The counts of words and of letters.
fn header(line: &str) -> Option<(&str, &str)> {
    Some(first_token(line)).filter(|(words, letters)| is_numeral(words) && is_numeral(letters))
}

/// Whether `length symbols…` has as many symbols as it says.
fn has_its_length(text: &str) -> bool {
    let (length, symbols) = first_token(text);
    is_numeral(length) && length.parse() == Ok(symbols.split_whitespace().count())
}

fn sign(token: &str) -> Option<Option<bool>> {
    match token {
        "+" => Some(Some(true)),
        "-" => Some(Some(false)),
        "?" => Some(None),
        _ => None,
    }
}

/// The number of lines of prose above a header of two counts.
pub(super) fn title_length(lines: &[&str]) -> usize {
    let is_prose = |line: &&&str| line.starts_with(char::is_alphabetic);
    let count = lines
        .iter()
        .take(MOST_TITLE_LINES)
        .take_while(is_prose)
        .count();
    if lines.get(count).copied().and_then(header).is_some() {
        count
    } else {
        0
    }
}

/// The contest format that the lines are in, or are meant to be in.
pub(super) fn detect(
    collector: &mut Collector<'_>,
    lines: &[&str],
) -> Result<Option<SampleFormat>, Error> {
    let in_tokens = collector.sample.spelling == Spelling::Tokens;
    let is_abbadingo = |line: &&&str| has_its_length(first_token(line).1);
    let (first, rest) = (lines[0], &lines[1..]);
    if let Some((declared, _)) = header(first) {
        let abbadingo = rest.iter().filter(is_abbadingo).count();
        let pautomac = rest.iter().filter(|line| has_its_length(line)).count();
        let has_count = declared.parse() == Ok(rest.len());
        // Two columns are more likely a binary word and its label.
        let is_wide = rest.iter().any(|line| line.split_whitespace().count() > 2);
        let best = abbadingo.max(pautomac);
        if has_count && best == rest.len() && abbadingo == pautomac && best > 0 {
            let error = collector.error(rest[0], "these lines may be Abbadingo's or PAutomaC's");
            return Err(error.with_help("say which with --sample-format abbadingo or pautomac"));
        }
        // Among numbers as tokens, the first may well be the count of the other lines.
        let count_tells = has_count && (best > 0 || !in_tokens);
        if has_count && best == rest.len() && best > 0
            || is_wide && (count_tells || 2 * best > rest.len())
        {
            if !is_wide || in_tokens && rest.len() <= 3 {
                let reading = format!("{} is read as the counts of words and letters", cite(first));
                collector.guess(&reading, AS_WORDS);
            }
            let formats = [SampleFormat::Abbadingo, SampleFormat::Pautomac];
            return Ok(Some(formats[usize::from(pautomac > abbadingo)]));
        }
    }
    let is_labelled =
        |line: &&str| matches!(first_token(line).0, "1" | "0" | "-1") && is_abbadingo(&line);
    let is_long = |line: &&str| line.split_whitespace().count() > 3;
    // A few lines of binary tokens could fit by chance.
    let fitting = lines.iter().copied().filter(is_labelled);
    if 4 * fitting.clone().count() >= 3 * lines.len()
        && fitting.clone().any(|line| is_long(&line))
        && (!in_tokens || lines.len() > 3)
    {
        let reading = "each line is read as Abbadingo's `label length symbols…`";
        collector.guess(reading, AS_WORDS);
        return Ok(Some(SampleFormat::Abbadingo));
    }

    let signed = lines.iter().map(|line| first_token(line));
    let mut signed = signed
        .filter(|(token, _)| sign(token).is_some())
        .map(|(_, symbols)| symbols);
    // `+ abba` is a typed word, not one symbol.
    let has_symbols = signed.clone().any(|symbols| symbols.contains(' '))
        || signed
            .clone()
            .all(|symbols| symbols.len() <= 2 && (symbols.is_empty() || is_numeral(symbols)));
    let is_most = 2 * signed.clone().count() > lines.len();
    let is_stamina = is_most && has_symbols && signed.any(|symbols| !symbols.is_empty());
    let has_tabs = lines.iter().any(|line| line.trim().contains('\t'));
    Ok((is_stamina && !has_tabs).then_some(SampleFormat::Stamina))
}

/// Abbadingo if `labelled`, else PAutomaC.
pub(super) fn read_counted(
    collector: &mut Collector<'_>,
    lines: &[&str],
    labelled: bool,
) -> Result<(), Error> {
    collector.sample.spelling = Spelling::Tokens;
    // `1 0` and `0 0` are empty words as well as headers, but no header that makes sense.
    let counts = header(lines[0])
        .filter(|&(words, letters)| letters != "0" || words.parse() == Ok(lines.len() - 1));
    for line in &lines[usize::from(counts.is_some())..] {
        let (label, rest) = match first_token(line) {
            _ if !labelled => (None, *line),
            ("1", rest) => (Some(true), rest),
            ("0", rest) => (Some(false), rest),
            ("-1", rest) => (None, rest),
            (other, _) => {
                let error = collector.error(other, format!("unknown label {}", cite(other)));
                let help = format!("Abbadingo's labels are 1, 0, and -1 for unknown; {AS_WORDS}");
                return Err(error.with_help(help));
            }
        };
        let (length, symbols) = first_token(rest);
        if !has_its_length(rest) {
            let (length, count) = (cite(length), symbols.split_whitespace().count());
            let cause = format!("the length is given as {length}, but the symbols number {count}");
            return Err(collector.error(line, cause).with_help(WRONG_GUESS));
        }
        collector.push(line, symbols, label);
    }
    let Some((words, letters)) = counts else {
        return Ok(());
    };
    let (word_count, letter_count) = (collector.sample.words.len(), collector.letter_count());
    let (place, cause) = if words.parse() != Ok(word_count) {
        (
            words,
            format!("the header declares {words} words, but the file has {word_count}"),
        )
    } else if letters
        .parse()
        .is_ok_and(|declared: usize| declared < letter_count)
    {
        (
            letters,
            format!("the header declares {letters} symbols, but the words use {letter_count}"),
        )
    } else {
        return Ok(());
    };
    Err(collector.error(place, cause).with_help(WRONG_GUESS))
}

const WRONG_GUESS: &str = "correct it, or use --sample-format plain if each line is just a word";

pub(super) fn read_stamina(collector: &mut Collector<'_>, lines: &[&str]) -> Result<(), Error> {
    collector.sample.spelling = Spelling::Tokens;
    for line in lines {
        let (token, symbols) = first_token(line);
        let Some(label) = sign(token) else {
            let error = collector.error(token, format!("unknown label {}", cite(token)));
            return Err(
                error.with_help("a line of a StaMinA file starts with +, - or ? and a space")
            );
        };
        collector.push(line, symbols, label);
    }
    Ok(())
}
