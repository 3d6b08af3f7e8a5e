//! The formats of three learning competitions: Abbadingo, PAutomaC and StaMinA.

use linsep_base::Spelling;
use linsep_base::cite;
use rustc_hash::FxHashSet;

use super::source::{Reading, Record, Source};
use super::text::{MOST_TITLE_LINES, first_token, is_numeral};
use crate::{Result, Setting, message};

/// The counts of words and of letters. FlexFringe may add `:n`, a number of attributes, to each.
fn counts(line: &str) -> Option<[&str; 2]> {
    let counts: [&str; 2] = first_token(line).into();
    let is_count = |count: &&str| count.splitn(2, ':').all(is_numeral);
    counts.iter().all(is_count).then_some(counts)
}

/// The number of lines of prose above a header of two counts.
fn title_length(top: &[&str]) -> usize {
    let is_prose = |line: &&&str| line.starts_with(char::is_alphabetic);
    let length = top
        .iter()
        .take(MOST_TITLE_LINES)
        .take_while(is_prose)
        .count();
    top.get(length)
        .and_then(|line| counts(line))
        .map_or(0, |_| length)
}

/// Whether `length symbols…` has as many symbols as it says.
fn has_its_length(text: &str) -> bool {
    let (length, symbols) = first_token(text);
    is_numeral(length) && length.parse() == Ok(symbols.split_whitespace().count())
}

fn is_sign(token: &str) -> bool {
    matches!(token, "+" | "-" | "?")
}

/// The reading of a file that is in one of these formats, or nearly so.
pub(super) fn find<'a>(source: &'a Source, is_table: bool) -> Result<Option<Reading<'a>>> {
    let lines = &source.top[title_length(&source.top)..];
    let is_abbadingo = |line: &&&str| has_its_length(first_token(line).1);
    let is_wider_than = |width| {
        lines
            .iter()
            .any(|line| line.split_whitespace().nth(width).is_some())
    };
    let choice = |format| Setting::SampleFormat.is(format);
    if let (Some([declared, _]), rest) = (counts(lines[0]), &lines[1..]) {
        let abbadingo = rest.iter().filter(is_abbadingo).count();
        let pautomac = rest.iter().filter(|line| has_its_length(line)).count();
        let best = abbadingo.max(pautomac);
        let has_count = best > 0
            && declared.parse() == Ok(source.lines().count() - title_length(&source.top) - 1);
        if has_count && abbadingo.min(pautomac) == rest.len() {
            let help = message![
                "say which with ",
                choice("abbadingo"),
                " or ",
                choice("pautomac")
            ];
            return Err(source.doubt(
                rest[0],
                "these lines may be Abbadingo's or PAutomaC's",
                help,
            ));
        }
        // Two columns are more likely a binary word and its label.
        let is_near =
            is_wider_than(2) && (has_count && 4 * best >= rest.len() || 2 * best > rest.len());
        if has_count && best == rest.len() || is_near {
            return counted(source, abbadingo >= pautomac).map(Some);
        }
    }
    let is_labelled =
        |line: &&str| matches!(first_token(line).0, "1" | "0" | "-1") && is_abbadingo(&line);
    // A few lines of binary tokens could fit by chance.
    if lines.iter().all(is_labelled)
        && is_wider_than(3)
        && (!source.in_tokens() || lines.len() > 3)
        && !source.has_chosen_columns()
    {
        let help = message!["say so with ", choice("abbadingo")];
        return Err(source.doubt(
            lines[0],
            "these lines may be Abbadingo's without its header",
            help,
        ));
    }
    let signed = lines.iter().map(|line| first_token(line));
    let symbols: Vec<_> = signed
        .filter(|(sign, _)| is_sign(sign))
        .map(|(_, rest)| rest)
        .collect();
    // `+ abba` is a label and a typed word, not one symbol.
    let are_symbols = source.in_tokens()
        || symbols.iter().any(|symbols| symbols.contains(' '))
        || symbols
            .iter()
            .all(|symbols| symbols.len() <= 2 && symbols.bytes().all(|byte| byte.is_ascii_digit()));
    let is_stamina = 2 * symbols.len() > lines.len()
        && are_symbols
        && symbols.iter().any(|symbols| !symbols.is_empty());
    let has_columns = is_table || lines.iter().any(|line| line.trim().contains('\t'));
    (is_stamina && !has_columns)
        .then(|| stamina(source))
        .transpose()
}

/// Abbadingo if `is_labelled`, else PAutomaC.
pub(super) fn counted<'a>(source: &'a Source, is_labelled: bool) -> Result<Reading<'a>> {
    source.refuse_columns(if is_labelled { "Abbadingo" } else { "PAutomaC" })?;
    let title = title_length(&source.top);
    let number = |count: &str| {
        count
            .split(':')
            .next()
            .and_then(|count| count.parse::<usize>().ok())
    };
    // `1 0` and `0 0` are empty words as well as headers, but no header that makes sense.
    let header = counts(source.top[title]).filter(|&[words, letters]| {
        letters != "0" || number(words) == Some(source.lines().count() - title - 1)
    });
    let has_attributes = |count: &&str| {
        count
            .split_once(':')
            .is_some_and(|(_, attributes)| attributes != "0")
    };
    if let Some(count) = header.into_iter().flatten().find(has_attributes) {
        let error = source.error(
            count,
            "the header declares FlexFringe's attributes, which would be dropped",
        );
        return Err(error.with_help("remove them from the header and from the symbols"));
    }
    Ok(Reading::new(Some(Spelling::Tokens), move |sink| {
        let (mut words, mut letters, mut is_met) = (0, FxHashSet::default(), [false; 256]);
        for line in source.lines().skip(title + usize::from(header.is_some())) {
            let (label, rest) = match first_token(line) {
                _ if !is_labelled => ("", line),
                ("-1", rest) => ("?", rest),
                split => split,
            };
            let (length, symbols) = first_token(rest);
            let mut count = 0;
            for symbol in symbols.split_whitespace() {
                count += 1;
                if !matches!(*symbol.as_bytes(), [byte] if std::mem::replace(&mut is_met[usize::from(byte)], true))
                {
                    letters.insert(symbol);
                }
            }
            if length.parse() != Ok(count) {
                let cause = format!(
                    "the length is given as {}, but the symbols number {count}",
                    cite(length)
                );
                return Err(source.doubt(line, cause, "correct it"));
            }
            words += 1;
            sink(Record::word(line, symbols, label))?;
        }
        let (count, cause) = match header {
            Some([count, _]) if number(count) != Some(words) => {
                (count, format!("words, but the file has {words}"))
            }
            Some([_, count]) if number(count).is_some_and(|most| most < letters.len()) => (
                count,
                format!("symbols, but the words use {}", letters.len()),
            ),
            _ => return Ok(()),
        };
        Err(source.doubt(
            count,
            format!("the header declares {count} {cause}"),
            "correct it",
        ))
    }))
}

pub(super) fn stamina<'a>(source: &'a Source) -> Result<Reading<'a>> {
    source.refuse_columns("StaMinA")?;
    Ok(Reading::new(Some(Spelling::Tokens), |sink| {
        source.lines().try_for_each(|line| match first_token(line) {
            (sign, symbols) if is_sign(sign) => sink(Record::word(line, symbols, sign)),
            (other, _) => {
                let help = "start each line of a StaMinA file with +, - or ? and a space";
                Err(source.doubt(other, format!("unknown label {}", cite(other)), help))
            }
        })
    }))
}
