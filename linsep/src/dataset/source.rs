//! One file, and which format has its signature.

use std::iter;
use std::ops::Range;

use linsep_base::Spelling;
use linsep_kernels::{Domain, Tree};

use super::columns::is_column_name;
use super::labels::{is_boolean, is_true_or_false};
use super::{DatasetOptions, SampleFormat, competition, lines, sequences, table, trees};
use crate::{Context, Error, Message, Result, Setting, message};

/// How many lines show a signature. The format's reader checks the others.
pub(super) const TOP_LINES: usize = 1000;
const TOP_BYTES: usize = 1 << 20;
/// How far down a header is looked for.
pub(super) const MOST_TITLE_LINES: usize = 10;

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
    pub fn word(place: &'a str, word: &'a str, label: &'a str) -> Self {
        let (item, id) = (Item::Word(word), None);
        Self {
            place,
            item,
            label,
            id,
        }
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
        let plain = Setting::SampleFormat.is("plain");
        (self.error(part, cause)).with_help(message![
            help,
            ", or use ",
            plain,
            " if each line is just a word"
        ])
    }

    pub fn has_chosen_columns(&self) -> bool {
        self.options.word_column.is_some() || self.options.label_column.is_some()
    }

    /// Refuses chosen columns in a format that has none.
    pub fn refuse_columns(&self, format: &str) -> Result<()> {
        let (word, label) = (Setting::WordColumn, Setting::LabelColumn);
        match self.has_chosen_columns() {
            true => Err(Error::new(message![
                format!("{format} has no columns to choose with "),
                word,
                " or ",
                label
            ])),
            false => Ok(()),
        }
    }

    pub fn reading(&'a self) -> Result<Reading<'a>> {
        use SampleFormat::*;
        let DatasetOptions { format, domain, .. } = *self.options;
        if domain == Some(Domain::Trees)
            && (self.in_tokens() || !matches!(format, None | Some(Csv | Tsv)))
        {
            let (format, tokens) = (Setting::SampleFormat, Setting::Tokens);
            return Err(Error::new(message![
                "the kernel compares trees, and ",
                format,
                " and ",
                tokens,
                " are for words"
            ]));
        }
        if self.top.is_empty() {
            return Err(self.no_examples());
        }
        match format {
            Some(Plain) => lines::verbatim(self),
            Some(Fasta) => sequences::fasta(self),
            Some(Fastq) => sequences::fastq(self),
            Some(Abbadingo | Pautomac) => competition::counted(self, format == Some(Abbadingo)),
            Some(Stamina) => competition::stamina(self),
            Some(Csv | Tsv) => match table::find(self, domain == Some(Domain::Trees))? {
                Some(table) => Ok(table),
                None if domain == Some(Domain::Trees) => trees::read(self),
                None => lines::read(self),
            },
            None => self.by_signature(),
        }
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
        let domain = self.options.domain;
        if domain != Some(Domain::Trees) {
            self.refuse_controls()?;
        }
        // What `sample` and `predict` write has words that may look like anything.
        let has_verdict = |line: &&str| line.split('\t').nth(1).is_some_and(is_true_or_false);
        let ends_in_label = |line: &&str| last_cell(line).is_some_and(is_boolean);
        let is_table = has_verdict(&self.top[0]) || self.top.iter().all(ends_in_label);
        if domain != Some(Domain::Trees) && !is_table {
            self.refuse_other_files()?;
            if let Some(reading) = sequences::find(self)? {
                return Ok(reading);
            }
        }
        let tree = trees::signature(self);
        if let (Some(tree), Some(Domain::Words)) = (tree, domain) {
            let help = message![
                "use a tree kernel such as subtree-count, or name the format with ",
                Setting::SampleFormat,
                " if they are words"
            ];
            return Err(self
                .error(tree, "these are trees, and words are needed here")
                .with_help(help));
        }
        if tree.is_some() || domain == Some(Domain::Trees) {
            return table::find(self, true)?.map_or_else(|| trees::read(self), Ok);
        }
        if !has_verdict(&self.top[0])
            && let Some(reading) = competition::find(self, is_table)?
        {
            return Ok(reading);
        }
        table::find(self, false)?.map_or_else(|| lines::read(self), Ok)
    }

    /// Colour codes, padding with NUL, or UTF-16 without its mark would pass for letters.
    fn refuse_controls(&self) -> Result<()> {
        let is_control = |byte: u8| (byte < b' ') & !byte.is_ascii_whitespace();
        let has_control =
            |part: &[u8]| part.iter().fold(false, |any, &byte| any | is_control(byte));
        if self.text.as_bytes().chunks(1 << 12).any(has_control)
            && let Some(at) = self.text.bytes().position(is_control)
        {
            let help = message![
                "remove it, or name the format with ",
                Setting::SampleFormat,
                " if it is a letter"
            ];
            return Err(self
                .error(&self.text[at..=at], "this is a control character")
                .with_help(help));
        }
        Ok(())
    }

    fn refuse_other_files(&self) -> Result<()> {
        let first = self.top[0];
        let start: String = first
            .chars()
            .filter(|c| !c.is_whitespace())
            .take(8)
            .collect();
        if start.starts_with("```") {
            return Err(self.doubt(
                first,
                "the file starts with a Markdown fence",
                "remove the fences",
            ));
        }
        let signs = ["{\"", "[\"", "[{\"", "[[\"", "<?xml", "@NFA"];
        if signs.iter().any(|sign| start.starts_with(sign))
            || matches!(&*start, "{" | "[") && self.text.contains('"')
            || start.starts_with("digraph") && self.text.contains("->")
        {
            return Err(self.doubt(
                first,
                "this is no list of words",
                "give one word a line, with or without a label",
            ));
        }
        Ok(())
    }
}

/// Every line, whether it ends in LF, CRLF or CR.
pub(super) fn all_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = Some(text);
    iter::from_fn(move || {
        let text = rest?;
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        rest = text.get(end + 1 + usize::from(text[end..].starts_with("\r\n"))..);
        Some(&text[..end])
    })
}

/// `#` is a letter in many alphabets, so a comment starts with `# `, has no other `#`, and is
/// neither a labelled word nor a header.
fn is_comment(line: &str) -> bool {
    let text = line.trim_start_matches('#');
    let has_columns = |last: &str| {
        is_boolean(last)
            || text.trim_end().contains('\t') && !last.contains(' ')
            || text
                .split(['\t', ',', ';'])
                .all(|cell| is_column_name(cell.trim()))
    };
    text.len() < line.len()
        && text.starts_with(' ')
        && !text.contains('#')
        && !last_cell(text.trim_end()).is_some_and(has_columns)
}

/// What follows the last tab, comma or semicolon.
pub(super) fn last_cell(line: &str) -> Option<&str> {
    Some(line.rsplit_once(['\t', ',', ';'])?.1.trim())
}

/// The first token of a line, and the rest.
pub(super) fn first_token(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (token, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
    (token, rest.trim_start())
}

/// Whether `text` is one of `names`, in any ASCII letter case.
pub(super) fn is_among(text: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(text))
}

pub(super) fn is_numeral(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
