//! Lists of words, labelled or not.
//!
//! ```
//! use linsep_automata::sample::{Sample, SampleOptions};
//!
//! let sample = Sample::read("word,label\nab,yes\n,no\n", &SampleOptions::default())?;
//! assert_eq!(sample.alphabet.names(), ["a", "b"]);
//! assert_eq!(sample.labels, [Some(true), Some(false)]);
//! assert!(sample.words[1].is_empty());
//! # Ok::<(), linsep_automata::Error>(())
//! ```

mod cells;
mod collector;
mod contest;
mod detect;
mod fasta;
mod generate;
mod layout;
mod plain;
mod quoting;
mod table;
mod vocabulary;

use std::str::FromStr;

use rustc_hash::FxHashMap;

use self::collector::Collector;
pub use self::generate::Sampler;
pub use self::quoting::Quoting;
pub use self::vocabulary::label as parse_label;
use crate::{Alphabet, Error, Spelling, Word};

/// The words of a file, in its order and with its repeats. There is at least one.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The letters that occur.
    pub alphabet: Alphabet,
    /// The words.
    pub words: Vec<Word>,
    /// For each word, whether it is in the language, if the file says.
    pub labels: Vec<Option<bool>>,
    /// How the words fell into letters. Abbadingo, StaMinA and PAutomaC files are always in tokens.
    pub spelling: Spelling,
    /// What the user should know about how the file was read.
    pub notes: Vec<String>,
    typed: String,
    /// For each word, its line and where it ends in `typed`.
    origins: Vec<(usize, usize)>,
}

/// How to read a [`Sample`].
#[derive(Clone, Copy, Debug, Default)]
pub struct SampleOptions {
    /// The layout, if it is not to be told from the text. Errors call this `--sample-format`.
    pub format: Option<SampleFormat>,
    /// How words fall into letters, where the layout does not say. Notes call this `--tokens`.
    pub spelling: Spelling,
}

/// The layout of a list of words, parsed from its name in any letter case.
///
/// ```
/// use linsep_automata::sample::SampleFormat;
/// assert_eq!("MLRegTest".parse(), Ok(SampleFormat::Tsv));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SampleFormat {
    /// Each line is a word, whatever it holds.
    Plain,
    /// Columns between commas or semicolons, with or without a header.
    Csv,
    /// Columns between tabs, as in MLRegTest, with or without a header.
    Tsv,
    /// `words letters`, then `label length symbols…` on each line.
    Abbadingo,
    /// `+`, `-` or `?`, then the symbols.
    Stamina,
    /// `words letters`, then `length symbols…` on each line.
    Pautomac,
    /// `>name`, then the word on any number of lines.
    Fasta,
}

impl FromStr for SampleFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "plain" => Self::Plain,
            "csv" => Self::Csv,
            "tsv" | "mlregtest" => Self::Tsv,
            "abbadingo" => Self::Abbadingo,
            "stamina" => Self::Stamina,
            "pautomac" => Self::Pautomac,
            "fasta" => Self::Fasta,
            _ => {
                return Err(Error::new(
                    "expected plain, csv, tsv, abbadingo, stamina, pautomac or fasta",
                ));
            }
        })
    }
}

/// A word that carries both labels, as two positions in [`Sample::words`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// Where it is first said to be in the language.
    pub positive: usize,
    /// Where it is first said not to be.
    pub negative: usize,
}

impl Sample {
    /// Reads a list of words. A layout that could be read in two ways is refused. O(|text|).
    pub fn read(text: &str, options: &SampleOptions) -> Result<Self, Error> {
        let mut collector = Collector::new(text, options.spelling);
        detect::read(&mut collector, options.format)?;
        collector.finish()
    }

    /// A word as the file spells it, without its label or quotes. O(1).
    ///
    /// ```
    /// let sample = linsep_automata::sample::Sample::read("+ 1 12\n\n- 2", &Default::default())?;
    /// assert_eq!((sample.typed(0), sample.line(1)), ("1 12", 3));
    /// # Ok::<(), linsep_automata::Error>(())
    /// ```
    pub fn typed(&self, index: usize) -> &str {
        let start = index
            .checked_sub(1)
            .map_or(0, |before| self.origins[before].1);
        &self.typed[start..self.origins[index].1]
    }

    /// The line on which a word stands, counted from 1. O(1).
    pub fn line(&self, index: usize) -> usize {
        self.origins[index].0
    }

    /// Each word that carries both labels, once, in the order in which they come to light.
    /// O(total length).
    ///
    /// ```
    /// let sample = linsep_automata::sample::Sample::read("ab,0\nb,1\nab,1", &Default::default())?;
    /// let conflict = sample.conflicts()[0];
    /// assert_eq!((sample.line(conflict.positive), sample.line(conflict.negative)), (3, 1));
    /// # Ok::<(), linsep_automata::Error>(())
    /// ```
    pub fn conflicts(&self) -> Vec<Conflict> {
        let mut firsts = FxHashMap::<&Word, [Option<usize>; 2]>::default();
        let mut conflicts = Vec::new();
        for (index, (word, label)) in self.words.iter().zip(&self.labels).enumerate() {
            let Some(label) = *label else { continue };
            let first = firsts.entry(word).or_default();
            if *first[usize::from(label)].get_or_insert(index) == index
                && let [Some(negative), Some(positive)] = *first
            {
                conflicts.push(Conflict { positive, negative });
            }
        }
        conflicts
    }
}
