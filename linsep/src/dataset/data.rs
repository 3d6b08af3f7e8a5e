//! A data set in memory.

use std::borrow::Cow;
use std::hash::Hash;
use std::ops::Range;

use linsep_base::{Alphabet, Error, Message, Result, Spelling};
use linsep_kernels::{Domain, Tree};
use rustc_hash::FxHashMap;

use super::case::LetterCase;
use super::labels::Labels;
use super::summary::Origin;
use super::words::{Strings, Words, WordsBuilder};

/// Examples in their order and with their repeats.
///
/// ```
/// use linsep::{Context, Dataset, DatasetOptions, Input};
///
/// let input = Input::new("words.csv", "word,label\nab,yes\n,no\n");
/// let dataset = Dataset::parse(&[input], &DatasetOptions::default(), &Context::default())?;
/// assert_eq!(dataset.words().unwrap().alphabet().names(), ["a", "b"]);
/// assert_eq!((dataset.labels().truth(1), dataset.line(1)), (Some(false), Some(3)));
/// # Ok::<(), linsep::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dataset {
    pub(super) name: String,
    pub(super) items: Items,
    pub(super) labels: Labels,
    /// One for each example or none, as are the lines.
    pub(super) ids: Strings,
    pub(super) lines: Vec<u32>,
    /// The name of each file, and the position after its last example.
    pub(super) files: Vec<(String, usize)>,
    pub(super) origin: Origin,
}

/// What a [`Dataset`] holds.
#[derive(Clone, Debug)]
pub enum Items {
    /// Words over one alphabet.
    Words(Words),
    /// Trees.
    Trees(Vec<Tree>),
}

impl Items {
    /// A copy of the items at `positions`.
    pub(crate) fn part(&self, positions: Range<usize>) -> Self {
        match self {
            Self::Words(words) => Self::Words(words.part(positions)),
            Self::Trees(trees) => Self::Trees(trees[positions].to_vec()),
        }
    }
}

impl Dataset {
    fn of(items: Items) -> Self {
        Self {
            name: "the data set".into(),
            items,
            labels: Labels::None,
            ids: Strings::default(),
            lines: Vec::new(),
            files: Vec::new(),
            origin: Origin::default(),
        }
    }

    /// Typed words, without labels. O(total length).
    ///
    /// ```
    /// use linsep::{Dataset, Labels};
    /// let dataset = Dataset::from_strings(["ab", "ba"], Default::default());
    /// let dataset = dataset.with_labels(Labels::from_bools([true, false]))?;
    /// assert_eq!(dataset.labels().name(1), Some("FALSE"));
    /// # Ok::<(), linsep::Error>(())
    /// ```
    pub fn from_strings(words: impl IntoIterator<Item: AsRef<str>>, spelling: Spelling) -> Self {
        let mut builder = WordsBuilder::new(spelling);
        (words.into_iter()).for_each(|word| builder.push(word.as_ref()));
        Self::of(Items::Words(builder.finish()))
    }

    /// Words as lists of letters, none of which may be empty. O(total length).
    ///
    /// ```
    /// let dataset = linsep::Dataset::from_tokens([vec!["log", "in"], vec![]])?;
    /// assert_eq!(dataset.text(0), "log in");
    /// # Ok::<(), linsep::Error>(())
    /// ```
    pub fn from_tokens(
        words: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
    ) -> Result<Self> {
        let mut builder = WordsBuilder::new(Spelling::Tokens);
        (words.into_iter()).try_for_each(|word| builder.push_tokens(word))?;
        Ok(Self::of(Items::Words(builder.finish())))
    }

    /// Typed words or trees, without labels. With no `domain` they are trees if, as in a file, every
    /// one is a tree in brackets. O(total length).
    ///
    /// ```
    /// use linsep::{Dataset, Domain};
    /// let domain = |texts: &[&str]| Dataset::from_texts(texts, Default::default(), None).map(|set| set.domain());
    /// assert_eq!(domain(&["(S a b)", "(S,b,a)"])?, Domain::Trees);
    /// assert_eq!(domain(&["(a)", ")a("])?, Domain::Words);
    /// # Ok::<(), linsep::Error>(())
    /// ```
    pub fn from_texts(
        texts: &[impl AsRef<str>],
        spelling: Spelling,
        domain: Option<Domain>,
    ) -> Result<Self> {
        let texts = || texts.iter().map(AsRef::as_ref);
        let tree = |(at, text): (usize, &str)| {
            let unread = |error: Error| error.during(format!("example {}", at + 1));
            text.parse().map_err(unread)
        };
        let trees = || {
            texts()
                .enumerate()
                .map(tree)
                .collect::<Result<_>>()
                .map(Self::from_trees)
        };
        let words = || Self::from_strings(texts(), spelling);
        let in_brackets = |text: &str| text.trim_start().starts_with('(');
        let parts = |text: &str| text.trim().contains([',', ' ', '\t', '\n']);
        match domain {
            Some(Domain::Trees) => trees(),
            None if spelling != Spelling::Tokens
                && texts().all(in_brackets)
                && texts().any(parts) =>
            {
                trees().or_else(|_| Ok(words()))
            }
            _ => Ok(words()),
        }
    }

    /// The same under the name that messages are to call it.
    pub fn named(self, name: &str) -> Self {
        let name = name.into();
        Self { name, ..self }
    }

    /// Trees, without labels.
    pub fn from_trees(trees: Vec<Tree>) -> Self {
        Self::of(Items::Trees(trees))
    }

    /// The same with these labels, one for each example. O(examples).
    pub fn with_labels(self, labels: Labels) -> Result<Self> {
        let count = labels.checked_len()?;
        self.expect_one_each(count.unwrap_or(self.len()), "labels")?;
        let origin = Origin::default();
        Ok(Self {
            labels,
            origin,
            ..self
        })
    }

    /// The same with DNA in one letter case, as a file's is read: that of `letters`, or else upper
    /// case. Other words stay as they are. O(total length).
    ///
    /// ```
    /// let dataset = linsep::Dataset::from_strings(["ACgt"], Default::default());
    /// assert_eq!(dataset.with_dna_folded(None).text(0), "ACGT");
    /// ```
    pub fn with_dna_folded(mut self, letters: Option<&Alphabet>) -> Self {
        let in_graphemes = |words: &&Words| words.spelling() == Spelling::Graphemes;
        let Some(words) = self.words().filter(in_graphemes) else {
            return self;
        };
        let case = LetterCase::if_dna(words, letters);
        if (words.alphabet().names().iter()).any(|name| case.fold(name) != *name) {
            let mut folded = WordsBuilder::new(Spelling::Graphemes);
            (0..words.len()).for_each(|index| folded.push(&case.fold(words.typed(index))));
            self.items = Items::Words(folded.finish());
        }
        self
    }

    /// The same with these ids, one for each example. O(their length).
    pub fn with_ids(mut self, ids: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        self.ids = Strings::default();
        ids.into_iter().for_each(|id| self.ids.push(id.as_ref()));
        self.expect_one_each(self.ids.len(), "ids")?;
        Ok(self)
    }

    fn expect_one_each(&self, count: usize, what: &str) -> Result<()> {
        let examples = self.len();
        let cause = || format!("the examples number {examples}, but their {what} {count}");
        (count == examples)
            .then_some(())
            .ok_or_else(|| Error::new(cause()))
    }

    /// What messages call it: the names of its files, if it has any.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of examples.
    pub fn len(&self) -> usize {
        match &self.items {
            Items::Words(words) => words.len(),
            Items::Trees(trees) => trees.len(),
        }
    }

    /// Whether there is no example. A file without one is refused.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The words or the trees.
    pub fn items(&self) -> &Items {
        &self.items
    }

    /// The words, unless it holds trees.
    pub fn words(&self) -> Option<&Words> {
        match &self.items {
            Items::Words(words) => Some(words),
            Items::Trees(_) => None,
        }
    }

    /// The trees, unless it holds words.
    pub fn trees(&self) -> Option<&[Tree]> {
        match &self.items {
            Items::Words(_) => None,
            Items::Trees(trees) => Some(trees),
        }
    }

    /// Whether it holds words or trees.
    pub fn domain(&self) -> Domain {
        self.words().map_or(Domain::Trees, |_| Domain::Words)
    }

    /// The labels.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// For a file that was read without labels but may have some, how to choose them.
    pub fn label_help(&self) -> Option<&Message> {
        self.origin.label_help.as_ref()
    }

    /// Refuses a file whose labels are numbers with fractions: those are measurements, not classes.
    pub fn refuse_measurements(&self) -> Result<()> {
        self.origin.measurements.clone().map_or(Ok(()), Err)
    }

    /// One line that says what was read, and how many examples each class has. O(examples).
    ///
    /// ```
    /// use linsep::{Dataset, Input};
    /// let input = Input::new("words.csv", "string,class\nab,1\nba,0\nbb,0\n");
    /// let dataset = Dataset::parse(&[input], &Default::default(), &Default::default())?;
    /// assert_eq!(
    ///     dataset.summary(),
    ///     r#"Read 3 words from the column "string", with labels from "class": TRUE 1, FALSE 2."#
    /// );
    /// # Ok::<(), linsep::Error>(())
    /// ```
    pub fn summary(&self) -> String {
        (self.origin).summary(self.len(), self.domain(), &self.labels.counts())
    }

    /// Whether the examples have ids.
    pub fn has_ids(&self) -> bool {
        self.ids.len() > 0
    }

    /// The id of an example: its name in FASTA or FASTQ, or its cell in a column `id`.
    pub fn id(&self, index: usize) -> Option<&str> {
        self.has_ids().then(|| self.ids.get(index))
    }

    /// The line of its file on which an example starts, from 1.
    pub fn line(&self, index: usize) -> Option<usize> {
        self.lines.get(index).map(|&line| line as usize)
    }

    /// Where an example is, for a message: `line 3`, `b.txt, line 3` or `example 3`. O(files).
    pub fn place(&self, index: usize) -> String {
        let file = self.files.iter().find(|(_, end)| index < *end);
        match (file.filter(|_| self.files.len() > 1), self.line(index)) {
            (Some((name, _)), Some(line)) => format!("{name}, line {line}"),
            (None, Some(line)) => format!("line {line}"),
            (_, None) => format!("example {}", index + 1),
        }
    }

    /// A word as it was typed, without its quotes, or a tree as it displays. O(its length).
    pub fn text(&self, index: usize) -> Cow<'_, str> {
        match &self.items {
            Items::Words(words) => words.typed(index).into(),
            Items::Trees(trees) => trees[index].to_string().into(),
        }
    }

    /// For each word or tree with two labels, its first position and the first with another label.
    /// O(total length).
    pub fn conflicts(&self) -> Vec<[usize; 2]> {
        match &self.items {
            Items::Words(words) => conflicts(words.iter(), &self.labels),
            Items::Trees(trees) => conflicts(trees.iter(), &self.labels),
        }
    }
}

fn conflicts(items: impl Iterator<Item: Hash + Eq>, labels: &Labels) -> Vec<[usize; 2]> {
    let mut firsts = FxHashMap::default();
    let labelled = (items.enumerate()).filter(|(index, _)| labels.name(*index).is_some());
    let conflict = |(index, item)| {
        let first = firsts.entry(item).or_insert(Some(index));
        let first = first.take_if(|first| labels.name(*first) != labels.name(index))?;
        Some([first, index])
    };
    labelled.filter_map(conflict).collect()
}
