//! One file, and which format has its signature.

use std::ops::Range;

use linsep_base::Spelling;
use linsep_kernels::{Domain, Tree};

use super::labels::{is_boolean, is_true_or_false};
use super::text::{MOST_TITLE_LINES, all_lines, is_comment, last_cell};
use super::{DatasetOptions, SampleFormat, columns, competition, lines, sequences, table, trees};
use crate::{Context, Error, Message, Result, Setting, message};

/// How many lines show a signature. The format's reader checks the others.
const TOP_LINES: usize = 1000;
const TOP_BYTES: usize = 1 << 20;

pub(super) enum Item<'a> {
    Word(&'a str),
    Tree(Tree),
}

/// One example, as a format's reader finds it.
pub(super) struct Record<'a> {
    /// A slice of the file, after that of the record before.
    pub place: &'a str,
    pub item: Item<'a>,
    /// Empty if there is none.
    pub label: &'a str,
    pub id: Option<&'a str>,
}

impl<'a> Record<'a> {
    pub fn new(place: &'a str, item: Item<'a>, label: &'a str, id: Option<&'a str>) -> Self {
        Self {
            place,
            item,
            label,
            id,
        }
    }

    pub fn word(place: &'a str, word: &'a str, label: &'a str) -> Self {
        Self::new(place, Item::Word(word), label, None)
    }
}

pub(super) type Sink<'a> = dyn FnMut(Record) -> Result<()> + 'a;
type Visit<'a> = dyn Fn(&mut Sink) -> Result<()> + 'a;

/// The one way in which a file is read.
pub(super) struct Reading<'a> {
    /// Gives every record to a sink, and may do so again.
    pub visit: Box<Visit<'a>>,
    /// `None` for trees.
    pub spelling: Option<Spelling>,
    pub first_may_be_header: bool,
    pub label_help: Option<Message>,
}

impl<'a> Reading<'a> {
    pub fn new(spelling: Option<Spelling>, visit: impl Fn(&mut Sink) -> Result<()> + 'a) -> Self {
        Self {
            visit: Box::new(visit),
            spelling,
            first_may_be_header: false,
            label_help: None,
        }
    }
}

pub(super) struct Source<'a> {
    /// All of the file, which the spans of errors refer to.
    pub whole: &'a str,
    /// What follows a byte order mark.
    pub text: &'a str,
    pub options: &'a DatasetOptions,
    pub context: &'a Context,
    /// The first of [`Source::lines`].
    pub top: Vec<&'a str>,
    has_comments: bool,
}

impl<'a> Source<'a> {
    pub fn new(whole: &'a str, options: &'a DatasetOptions, context: &'a Context) -> Self {
        let text = whole.trim_start_matches('\u{feff}');
        let mut others =
            all_lines(text).filter(|line| !line.trim().is_empty() && !is_comment(line));
        // Where `#` is a token or all there is, a line may start with it.
        let has_comments = options.format != Some(SampleFormat::Plain)
            && text.contains("# ")
            && others.clone().next().is_some()
            && !(options.spelling == Spelling::Tokens
                && others.any(|line| line.contains('#') && !line.starts_with('>')));
        let mut source = Self {
            whole,
            text,
            options,
            context,
            top: Vec::new(),
            has_comments,
        };
        let top = source.lines().take(TOP_LINES).enumerate();
        let top = top.take_while(|(index, line)| {
            *index <= 2 * MOST_TITLE_LINES || source.span(line).end < TOP_BYTES
        });
        source.top = top.map(|(_, line)| line).collect();
        source
    }

    /// The lines that are neither blank nor a comment.
    pub fn lines(&self) -> impl Iterator<Item = &'a str> + Clone {
        all_lines(self.text).filter(|line| !line.trim_start().is_empty() && !self.is_comment(line))
    }

    pub fn is_comment(&self, line: &str) -> bool {
        self.has_comments && is_comment(line)
    }

    pub fn in_tokens(&self) -> bool {
        self.options.spelling == Spelling::Tokens
    }

    /// The bytes of the file that `part`, a slice of it, takes up.
    pub fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.whole.as_ptr().addr();
        start..start + part.len()
    }

    /// The file from `part` on.
    pub fn from(&self, part: &str) -> &'a str {
        &self.whole[self.span(part).start..]
    }

    pub fn error(&self, part: &str, cause: impl Into<Message>) -> Error {
        Error::in_part(self.whole, part, cause)
    }

    /// An error for a file that may be a word a line after all.
    pub fn doubt(&self, part: &str, cause: impl Into<Message>, help: impl Into<Message>) -> Error {
        let mut help = message![help, ", or use ", Setting::SampleFormat.is("plain")];
        help.push(" if each line is just a word");
        self.error(part, cause).with_help(help)
    }

    pub fn has_chosen_columns(&self) -> bool {
        self.options.word_column.is_some() || self.options.label_column.is_some()
    }

    /// Refuses chosen columns in a format that has none.
    pub fn refuse_columns(&self, format: &str) -> Result<()> {
        if !self.has_chosen_columns() {
            return Ok(());
        }
        let help = message!["leave out ", columns::settings()];
        Err(Error::new(format!("{format} has no columns")).with_help(help))
    }

    pub fn reading(&'a self) -> Result<Reading<'a>> {
        use SampleFormat::*;
        let format = self.options.format;
        let wants_trees = self.options.domain == Some(Domain::Trees);
        if wants_trees && (self.in_tokens() || !matches!(format, None | Some(Csv | Tsv))) {
            let settings = message![Setting::SampleFormat, " and ", Setting::Tokens];
            let cause = message!["the kernel compares trees: ", settings, " are for words"];
            return Err(Error::new(cause));
        }
        match format {
            _ if self.top.is_empty() => Err(self.no_examples()),
            _ if wants_trees => self.as_trees(),
            Some(Plain) => lines::verbatim(self),
            Some(Fasta) => sequences::read(self, sequences::fasta),
            Some(Fastq) => sequences::read(self, sequences::fastq),
            Some(Abbadingo | Pautomac) => competition::counted(self, format == Some(Abbadingo)),
            Some(Stamina) => competition::stamina(self),
            Some(Csv | Tsv) => self.as_words(),
            None => self.by_signature(),
        }
    }

    fn as_trees(&'a self) -> Result<Reading<'a>> {
        table::find(self, true)?.map_or_else(|| trees::read(self), Ok)
    }

    fn as_words(&'a self) -> Result<Reading<'a>> {
        table::find(self, false)?.map_or_else(|| lines::read(self), Ok)
    }

    pub fn no_examples(&self) -> Error {
        match self.options.domain {
            Some(Domain::Trees) => {
                Error::new("there are no trees").with_help("write a tree as (S,a,b) or (S a b)")
            }
            _ => Error::new("the file has no words"),
        }
    }

    fn by_signature(&'a self) -> Result<Reading<'a>> {
        self.refuse_controls()?;
        // What `sample` and `predict` write has words that may look like anything.
        let has_verdict = self.top[0].split('\t').nth(1).is_some_and(is_true_or_false);
        let ends_in_label = |line: &&str| last_cell(line).is_some_and(is_boolean);
        let is_table = has_verdict || self.top.iter().all(ends_in_label);
        if !is_table {
            self.refuse_other_files()?;
            if let Some(reading) = sequences::find(self)? {
                return Ok(reading);
            }
        }
        match trees::signature(self) {
            Some(tree) if self.options.domain == Some(Domain::Words) => {
                let help = "use a tree kernel such as subtree-count, or for words give ";
                let error = self.error(tree, "these are trees, and words are needed here");
                Err(error.with_help(message![help, Setting::SampleFormat]))
            }
            Some(_) => self.as_trees(),
            None if has_verdict => self.as_words(),
            None => competition::find(self, is_table)?.map_or_else(|| self.as_words(), Ok),
        }
    }

    /// Colour codes, padding with NUL, or UTF-16 without its mark would pass for letters.
    fn refuse_controls(&self) -> Result<()> {
        let is_control = |byte: u8| (byte < b' ') & !byte.is_ascii_whitespace();
        // Without an early end, the loop is vectorised.
        if self
            .text
            .bytes()
            .fold(false, |any, byte| any | is_control(byte))
            && let Some(at) = self.text.bytes().position(is_control)
        {
            let help = message!["remove it, or for a letter give ", Setting::SampleFormat];
            let error = self.error(&self.text[at..=at], "this is a control character");
            return Err(error.with_help(help));
        }
        Ok(())
    }

    fn refuse_other_files(&self) -> Result<()> {
        let first = self.top[0];
        let marks = first.chars().filter(|c| !c.is_whitespace());
        let start: String = marks.take(8).collect();
        if start.starts_with("```") {
            return Err(self.doubt(first, "this is a Markdown fence", "remove it"));
        }
        let signs = ["{\"", "[\"", "[{\"", "[[\"", "<?xml", "@NFA"];
        if signs.iter().any(|sign| start.starts_with(sign))
            || matches!(&*start, "{" | "[") && self.text.contains('"')
            || start.starts_with("digraph") && self.text.contains("->")
        {
            return Err(self.doubt(first, "this is no list of words", "give a word a line"));
        }
        Ok(())
    }
}
