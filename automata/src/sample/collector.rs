//! Gathers the words that a reader finds.

use super::Sample;
use crate::interner::Interner;
use crate::text::{cite, lines};
use crate::{Alphabet, Error, Letter, Spelling, Word};

pub(super) struct Collector<'a> {
    pub text: &'a str,
    pub sample: Sample,
    /// The letters, numbered as they come until [`Collector::finish`] sorts them.
    letters: Interner,
    /// The line of the last word, and the offset up to which lines are counted.
    counted: (usize, usize),
    line_end: u8,
}

impl<'a> Collector<'a> {
    pub fn new(text: &'a str, spelling: Spelling) -> Self {
        Self {
            text,
            sample: Sample {
                alphabet: Alphabet::default(),
                words: Vec::new(),
                labels: Vec::new(),
                spelling,
                notes: Vec::new(),
                typed: String::new(),
                origins: Vec::new(),
            },
            letters: Interner::default(),
            counted: (1, 0),
            line_end: if text.contains('\n') { b'\n' } else { b'\r' },
        }
    }

    /// The lines that are not blank.
    pub fn lines(&self) -> Vec<&'a str> {
        lines(self.text)
            .filter(|line| !line.trim().is_empty())
            .collect()
    }

    pub fn error(&self, place: &str, cause: impl Into<linsep_base::Message>) -> Error {
        Error::in_part(self.text, place, cause)
    }

    /// Notes the lines that were passed over as no words.
    pub fn skip(&mut self, lines: &[&str], what: &str) {
        let more = match lines.len() {
            0 => return,
            1 => String::new(),
            count => format!(" and {} more", count - 1),
        };
        let note = format!("the line {}{more} is skipped as {what}", cite(lines[0]));
        self.sample.notes.push(note);
    }

    /// Notes a reading that the file leaves open, and what would settle it.
    pub fn guess(&mut self, reading: &str, remedy: &str) {
        self.sample.notes.push(format!("{reading}; {remedy}"));
    }

    /// Adds a word from `line`, a slice of the text that follows those of earlier words.
    pub fn push(&mut self, line: &str, typed: &str, label: Option<bool>) {
        let spelling = self.sample.spelling;
        let mut letter = |name| Letter(self.letters.number(name));
        // Finding graphemes is most of the time, and none of these characters joins another.
        let is_simple = |c| matches!(c, '\0'..'\u{300}' | '\u{370}'..'\u{483}');
        let mut word = Word::new();
        if spelling == Spelling::Graphemes && typed != "ε" && typed.chars().all(is_simple) {
            word.reserve_exact(typed.chars().count());
            word.extend(typed.split_inclusive(|_| true).map(letter));
        } else {
            word = spelling
                .split(typed)
                .iter()
                .map(|name| letter(name))
                .collect();
        }

        let offset = line.as_ptr().addr() - self.text.as_ptr().addr();
        let passed = &self.text.as_bytes()[self.counted.1..offset];
        self.counted = (
            self.counted.0 + memchr::memchr_iter(self.line_end, passed).count(),
            offset,
        );
        let sample = &mut self.sample;
        sample.words.push(word);
        sample.labels.push(label);
        sample.typed.push_str(typed);
        sample.origins.push((self.counted.0, sample.typed.len()));
    }

    pub fn letter_count(&self) -> usize {
        self.letters.len()
    }

    pub fn finish(self) -> Result<Sample, Error> {
        let mut sample = self.sample;
        if sample.words.is_empty() {
            return Err(Error::new("the file has no words"));
        }
        sample.alphabet = Alphabet::new(self.letters.iter());
        let sorted = self
            .letters
            .iter()
            .filter_map(|name| sample.alphabet.letter(name));
        let sorted: Vec<_> = sorted.collect();
        for letter in sample.words.iter_mut().flatten() {
            *letter = sorted[letter.index()];
        }
        if sample.alphabet.letter(" ").is_some() {
            let note = "the space is read as a letter; with --tokens it separates letters";
            sample.notes.push(note.into());
        }
        Ok(sample)
    }
}
