//! The formats of three learning competitions: Abbadingo, PAutomaC and StaMinA.

use std::mem::replace;

use itertools::Itertools;
use linsep_base::{Spelling, cite};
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
    let length = top.iter().take_while(is_prose).count();
    let header = top.get(length).filter(|line| counts(line).is_some());
    header
        .filter(|_| length <= MOST_TITLE_LINES)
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
    let title = title_length(&source.top);
    let (lines, rest) = (&source.top[title..], &source.top[title + 1..]);
    let is_abbadingo = |line: &&&str| has_its_length(first_token(line).1);
    let widths = lines.iter().map(|line| line.split_whitespace().count());
    let widest = widths.max().unwrap_or(0);
    let [first, second] = ["abbadingo", "pautomac"].map(|name| Setting::SampleFormat.is(name));
    if let Some([declared, _]) = counts(lines[0]) {
        let abbadingo = rest.iter().filter(is_abbadingo).count();
        let pautomac = rest.iter().filter(|line| has_its_length(line)).count();
        let best = abbadingo.max(pautomac);
        let has_count = best > 0 && declared.parse() == Ok(source.lines().count() - title - 1);
        if has_count && abbadingo.min(pautomac) == rest.len() {
            let cause = "these lines may be Abbadingo's or PAutomaC's";
            return Err(source.doubt(rest[0], cause, message!["use ", first, " or ", second]));
        }
        // Two columns are more likely a binary word and its label.
        let is_near = widest > 2 && (has_count && 4 * best >= rest.len() || 2 * best > rest.len());
        if has_count && best == rest.len() || is_near {
            return counted(source, abbadingo >= pautomac).map(Some);
        }
    }
    let fits = |line| is_abbadingo(&line) && matches!(first_token(line).0, "1" | "0" | "-1");
    // A few lines of binary tokens could fit by chance.
    let is_telling = widest > 3 && (!source.in_tokens() || lines.len() > 3);
    if is_telling && lines.iter().all(fits) && !source.has_chosen_columns() {
        let cause = "these lines may be Abbadingo's without its header";
        return Err(source.doubt(lines[0], cause, message!["say so with ", first]));
    }
    let signed = lines.iter().map(|line| first_token(line));
    let words = signed.filter_map(|(sign, word)| is_sign(sign).then_some(word));
    let words = words.collect_vec();
    let any = |test: fn(&str) -> bool| words.iter().any(|word| test(word));
    // `+ abba` is a label and a typed word, not one symbol.
    let is_typed = |word: &str| word.len() > 2 || !(word.is_empty() || is_numeral(word));
    let are_symbols = source.in_tokens() || any(|word| word.contains(' ')) || !any(is_typed);
    let is_stamina = 2 * words.len() > lines.len() && are_symbols && any(|word| !word.is_empty());
    let has_columns = is_table || lines.iter().any(|line| line.trim().contains('\t'));
    (is_stamina && !has_columns)
        .then(|| stamina(source))
        .transpose()
}

/// Abbadingo if `is_labelled`, else PAutomaC.
pub(super) fn counted<'a>(source: &'a Source, is_labelled: bool) -> Result<Reading<'a>> {
    source.refuse_columns(if is_labelled { "Abbadingo" } else { "PAutomaC" })?;
    let title = title_length(&source.top);
    let number = |count: &str| count.split(':').next()?.parse::<usize>().ok();
    // `1 0` and `0 0` are empty words as well as headers, but no header that makes sense.
    let header = counts(source.top[title]).filter(|&[words, letters]| {
        letters != "0" || number(words) == Some(source.lines().count() - title - 1)
    });
    let has_attributes = |count: &&str| count.contains(':') && !count.ends_with(":0");
    if let Some(count) = header.into_iter().flatten().find(has_attributes) {
        let error = source.error(count, "FlexFringe's attributes would be dropped");
        return Err(error.with_help("remove them from the header and from the symbols"));
    }
    Ok(Reading::new(Some(Spelling::Tokens), move |sink| {
        let (mut words, mut letters, mut is_met) = (0, FxHashSet::default(), vec![false; 1 << 16]);
        for line in source.lines().skip(title + usize::from(header.is_some())) {
            let (label, rest) = match first_token(line) {
                _ if !is_labelled => ("", line),
                ("-1", rest) => ("?", rest),
                split => split,
            };
            let (length, symbols) = first_token(rest);
            let each = symbols.split_ascii_whitespace();
            // Most symbols are short, and hashing each would be most of the time.
            let is_new = |symbol: &&str| match *symbol.as_bytes() {
                [only] => !replace(&mut is_met[usize::from(only)], true),
                [high, low] => {
                    !replace(&mut is_met[usize::from(high) << 8 | usize::from(low)], true)
                }
                _ => true,
            };
            let mut count = 0;
            letters.extend(each.inspect(|_| count += 1).filter(is_new));
            if length.parse() != Ok(count) {
                let cause = format!("the length is given as {}, but is {count}", cite(length));
                return Err(source.doubt(line, cause, "correct it"));
            }
            words += 1;
            sink(Record::word(line, symbols, label))?;
        }
        let (count, what, found) = match header {
            Some([count, _]) if number(count) != Some(words) => (count, "words", words),
            Some([_, count]) if number(count) < Some(letters.len()) => {
                (count, "symbols", letters.len())
            }
            _ => return Ok(()),
        };
        let cause = format!("the header declares {count} {what}, but the file has {found}");
        Err(source.doubt(count, cause, "correct it"))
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
