//! FASTA: `>name`, then a sequence on any number of lines.

use super::collector::Collector;
use super::vocabulary::{AS_WORDS, Characters};
use crate::{Error, Spelling};

fn is_comment(line: &str) -> bool {
    line.starts_with(';')
}

fn is_name(line: &str) -> bool {
    line.trim_start().starts_with('>')
}

/// Tells FASTA from a list of words in which `>` is a letter.
pub(super) fn detect(collector: &mut Collector<'_>, lines: &[&str]) -> bool {
    let mut lines = lines.iter().filter(|line| !is_comment(line));
    let mut sequences = lines.clone().filter(|line| !is_name(line)).peekable();
    let mut names = lines.clone().filter(|line| is_name(line));
    let is_fasta = lines.next().is_some_and(|line| is_name(line))
        && sequences.peek().is_some()
        && sequences
            .clone()
            .all(|line| !line.trim().contains(['>', '<', ',', ';', '\t']));
    if is_fasta {
        let letters = Characters::of([&"> "].into_iter().chain(sequences));
        if names.all(|name| letters.can_spell(name)) {
            collector.guess(
                "lines that start with > are read as FASTA's names",
                AS_WORDS,
            );
        }
    }
    is_fasta
}

pub(super) fn read(collector: &mut Collector<'_>, lines: &[&str]) -> Result<(), Error> {
    collector.sample.spelling = Spelling::Graphemes;
    let lines: Vec<_> = lines
        .iter()
        .copied()
        .filter(|line| !is_comment(line))
        .collect();
    let mut cases = [false; 2];
    for record in lines.chunk_by(|_, next| !is_name(next)) {
        if !is_name(record[0]) {
            return Err(collector.error(record[0], "a FASTA record starts with `>`"));
        }
        let word: String = record[1..]
            .iter()
            .flat_map(|line| line.split_whitespace())
            .collect();
        cases[0] |= word.contains(char::is_lowercase);
        cases[1] |= word.contains(char::is_uppercase);
        collector.push(record[0], &word, None);
    }
    if cases == [true; 2] {
        collector
            .sample
            .notes
            .push("upper and lower case are different letters".into());
    }
    Ok(())
}
