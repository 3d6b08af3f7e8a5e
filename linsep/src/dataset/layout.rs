//! How a file is to be read, as a value.

use std::fmt::{self, Display};

use linsep_base::{Spelling, cite};

use super::case::LetterCase;

/// Every decision about how one file is read: its format, where the examples start, its columns,
/// and how words fall into letters. [`Layout::of`] makes it.
///
/// ```
/// use linsep::{Context, DatasetOptions, Input, Layout};
///
/// let input = Input::new("peaks.csv", "My peaks\nsequence;class\nACgt;1\nGGTA;0\n");
/// let layout = Layout::of(&input, &DatasetOptions::default(), &Context::default())?;
/// assert_eq!(
///     layout.to_string(),
///     "words from the column \"sequence\" (as DNA), with labels from \"class\"; \
///      columns between ';'; the first example on line 3; letters in upper case"
/// );
/// # Ok::<(), linsep::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub(super) structure: Structure,
    /// The byte after any title and header, and the line of the first example.
    pub(super) start: usize,
    pub(super) first_line: usize,
    pub(super) has_comments: bool,
    /// `None` for trees.
    pub(super) spelling: Option<Spelling>,
    pub(super) case: LetterCase,
}

/// The format of a file, with the decisions that are particular to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Structure {
    /// Each line is a word, whatever it holds.
    Plain,
    List(List),
    Table(Table),
    /// `label length symbols…`
    Abbadingo(Option<Declared>),
    /// `length symbols…`
    Pautomac(Option<Declared>),
    /// `sign symbols…`
    Stamina,
    Fasta {
        names_are_labels: bool,
    },
    Fastq {
        names_are_labels: bool,
    },
    /// Trees in brackets, perhaps with a label before or after each.
    Trees {
        labels_come_first: bool,
    },
}

/// A word a line, perhaps with a space between it and its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct List {
    pub label: Option<LineEnd>,
    /// Whether quotes are CSV's, and not letters.
    pub has_quotes: bool,
    /// Whether the content alone showed this layout. Then a line that casts doubt on it is refused.
    pub is_inferred: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineEnd {
    First,
    Last,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Table {
    pub delimiter: u8,
    /// Whether quotes are CSV's, and not letters.
    pub has_quotes: bool,
    /// Whether spaces at the ends of a word are letters.
    pub keeps_spaces: bool,
    /// The cells of the header, or none. Files that were joined repeat it.
    pub header: Vec<String>,
    pub columns: Columns,
}

/// Columns of a table, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Columns {
    pub word: usize,
    pub label: Option<usize>,
    pub id: Option<usize>,
    /// The most cells that a row may have.
    pub width: usize,
}

/// The counts that the header of Abbadingo or PAutomaC declares, and the byte at which it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Declared {
    pub words: usize,
    pub letters: usize,
    pub at: usize,
}

impl Layout {
    /// Where the examples and any labels come from, as in `Read 3 words from column 1`.
    pub(super) fn origin(&self, with_labels: bool) -> String {
        let from_names = |are_labels: bool| are_labels.then(|| "the names".into());
        let (examples, labels): (String, Option<String>) = match &self.structure {
            Structure::Plain | Structure::List(List { label: None, .. }) => ("a list".into(), None),
            Structure::List(list) if list.label == Some(LineEnd::First) => {
                ("a list".into(), Some("the start of each line".into()))
            }
            Structure::List(_) => ("a list".into(), Some("the end of each line".into())),
            Structure::Table(table) => {
                let name = |column: usize, before: &str| match table.header.get(column) {
                    Some(name) if !name.is_empty() => format!("{before}{}", cite(name)),
                    _ => format!("column {}", column + 1),
                };
                let Columns { word, label, .. } = table.columns;
                (name(word, "the column "), label.map(|at| name(at, "")))
            }
            Structure::Abbadingo(_) => ("an Abbadingo file".into(), None),
            Structure::Pautomac(_) => ("a PAutomaC file".into(), None),
            Structure::Stamina => ("a StaMinA file".into(), None),
            Structure::Fasta { names_are_labels } => {
                ("FASTA".into(), from_names(*names_are_labels))
            }
            Structure::Fastq { names_are_labels } => {
                ("FASTQ".into(), from_names(*names_are_labels))
            }
            Structure::Trees { .. } => ("a list".into(), None),
        };
        let dna = if self.is_taken_as_dna() {
            " (as DNA)"
        } else {
            ""
        };
        match labels.filter(|_| with_labels) {
            Some(labels) => format!("from {examples}{dna}, with labels from {labels}"),
            None => format!("from {examples}{dna}"),
        }
    }

    /// Whether letter case is ignored because the words look like DNA, and not because of the format.
    fn is_taken_as_dna(&self) -> bool {
        let has_sequences = matches!(
            self.structure,
            Structure::Fasta { .. } | Structure::Fastq { .. }
        );
        self.case != LetterCase::Kept && !has_sequences
    }
}

impl Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let items = self.spelling.map_or("trees", |_| "words");
        write!(formatter, "{items} {}", self.origin(true))?;
        if let Structure::Table(table) = &self.structure {
            let delimiter = char::from(table.delimiter);
            write!(formatter, "; columns between {delimiter:?}")?;
        }
        write!(formatter, "; the first example on line {}", self.first_line)?;
        formatter.write_str(match self.case {
            LetterCase::Upper => "; letters in upper case",
            LetterCase::Lower => "; letters in lower case",
            LetterCase::Kept if self.spelling == Some(Spelling::Tokens) => "; letters in tokens",
            LetterCase::Kept => "",
        })
    }
}
