//! From the records of files to data sets, whole or in batches.

use std::path::Path;

use itertools::Itertools;
use linsep_base::Spelling;

use super::labels::{LabelCounts, Seen, is_known};
use super::source::{Item, Reading, Record, Source};
use super::words::{Strings, WordsBuilder};
use super::{Dataset, DatasetOptions, Items, Labels, TASK};
use crate::{Context, Error, Input, Result};

const BATCH_EXAMPLES: usize = 1 << 16;
const BATCH_BYTES: usize = 32 << 20;

impl Dataset {
    /// Reads a file as [`Input::read`] does, and parses it as [`Dataset::parse`] does.
    pub fn read(
        path: impl AsRef<Path>,
        options: &DatasetOptions,
        context: &Context,
    ) -> Result<Self> {
        Self::read_all(&[path], options, context)
    }

    /// The same for several files.
    pub fn read_all(
        paths: &[impl AsRef<Path>],
        options: &DatasetOptions,
        context: &Context,
    ) -> Result<Self> {
        let (mut inputs, mut bytes) = (Vec::new(), 0);
        for path in paths {
            inputs.push(Input::read(path)?);
            bytes += inputs[inputs.len() - 1].text.len();
            context.reserve(bytes, TASK)?;
        }
        Self::parse(&inputs, options, context)
    }

    /// The examples of all `inputs`. Each is read in one way, or refused with the setting that
    /// decides. Several without labels are a class each: of two, the first is TRUE; of more, each
    /// is named by its file's stem. O(total length).
    pub fn parse(inputs: &[Input], options: &DatasetOptions, context: &Context) -> Result<Self> {
        let options = &with_shared_case(inputs, options, context)?;
        let (mut tally, mut all, mut labelled) = (LabelCounts::default(), None, Vec::new());
        let held = inputs.iter().map(|input| input.text.len()).sum();
        for input in inputs {
            let source = Source::new(&input.text, options, context);
            let reading = source.reading().map_err(|error| input.error(error))?;
            let builder = all.get_or_insert_with(|| Builder::new(&reading, held, context));
            if builder.spelling != reading.spelling {
                let [this, first] =
                    [reading.spelling, builder.spelling].map(|spelling| match spelling {
                        None => "trees",
                        Some(Spelling::Tokens) => "words in tokens",
                        Some(_) => "words that are not in tokens",
                    });
                let cause = format!("it has {this}, but {} has {first}", inputs[0].name);
                return Err(input.error(Error::new(cause)));
            }
            let mut is_labelled = false;
            visit(input, &source, &reading, &mut tally, |record, numbers| {
                is_labelled |= is_known(record.label);
                builder.push(record, numbers)
            })?;
            labelled.push(is_labelled);
            builder.end_file(input);
        }
        let mut builder = all.ok_or_else(|| Error::new("there is no file to read"))?;
        let meanings = match labelled.iter().position(|&is_labelled| !is_labelled) {
            Some(at) if labelled.contains(&true) => {
                let error = Error::new("it has no labels, but another of the files has");
                let help = "give labels in every file, or one class in each file";
                return Err(inputs[at].error(error.with_help(help)));
            }
            Some(_) if inputs.len() > 1 => {
                builder.codes.clear();
                for (file, (_, end)) in (0..).zip(&builder.dataset.files) {
                    builder.codes.resize(*end, file);
                }
                classes_of_files(inputs)?
            }
            _ => tally.meanings(options)?,
        };
        Ok(builder.finish(&meanings))
    }

    /// Checks all of `input`, then gives it to `take` in data sets of a bounded size, so that little
    /// but the text is in memory. Each has its own alphabet, and all have the same classes.
    /// O(total length).
    ///
    /// ```
    /// let (input, mut count) = (linsep::Input::new("list", "ab\n".repeat(100_000)), 0);
    /// linsep::Dataset::batches(&input, &Default::default(), &Default::default(), |batch| {
    ///     count += batch.len();
    ///     Ok(())
    /// })?;
    /// assert_eq!(count, 100_000);
    /// # Ok::<(), linsep::Error>(())
    /// ```
    pub fn batches<'a>(
        input: &Input,
        options: &DatasetOptions,
        context: &'a Context,
        mut take: impl FnMut(Self) -> Result<()>,
    ) -> Result<()> {
        let source = Source::new(&input.text, options, context);
        let reading = source.reading().map_err(|error| input.error(error))?;
        let (mut tally, held) = (LabelCounts::default(), input.text.len());
        visit(input, &source, &reading, &mut tally, |_, _| Ok(()))?;
        let meanings = tally.meanings(options)?;
        let empty = || Builder::new(&reading, held, context);
        let mut finish = |batch: &mut Builder<'a>| {
            batch.end_file(input);
            take(std::mem::replace(batch, empty()).finish(&meanings))
        };
        // The errors of `take` are not about a place in this file.
        let (mut batch, mut failure) = (empty(), None);
        let outcome = visit(input, &source, &reading, &mut tally, |record, numbers| {
            if batch.codes.len() == BATCH_EXAMPLES || batch.bytes > held + BATCH_BYTES {
                finish(&mut batch).inspect_err(|error| failure = Some(error.clone()))?;
            }
            batch.push(record, numbers)
        });
        failure.map_or(outcome, Err)?;
        finish(&mut batch)
    }
}

fn classes_of_files(inputs: &[Input]) -> Result<Labels> {
    if inputs.len() == 2 {
        return Ok(Labels::from_bools([true, false]));
    }
    let stems = inputs.iter().map(|input| {
        let path = Path::new(input.name.strip_suffix(".gz").unwrap_or(&input.name));
        path.file_stem().unwrap_or_default().to_string_lossy()
    });
    if let Some(stem) = stems.clone().duplicates().next() {
        let error = Error::new(format!("two files would both be the class {stem}"));
        return Err(error.with_help("rename one, or join them"));
    }
    Ok(Labels::from_names(stems))
}

/// Gives `take` each record of a file, with its line and the code of its label.
fn visit<'a>(
    input: &'a Input,
    source: &Source,
    reading: &Reading,
    tally: &mut LabelCounts<'a>,
    mut take: impl FnMut(Record, [u32; 2]) -> Result<()>,
) -> Result<()> {
    let text = input.text.as_bytes();
    let line_end = if text.contains(&b'\n') { b'\n' } else { b'\r' };
    let (mut line, mut counted, mut is_first) = (1, 0, true);
    let outcome = (reading.visit)(&mut |record| {
        let start = source.span(record.place).start;
        let passed = &text[std::mem::replace(&mut counted, start)..start];
        line += memchr::memchr_iter(line_end, passed).count() as u32;
        let may_be_header = std::mem::take(&mut is_first) && reading.first_may_be_header;
        let place = Some(record.label).filter(|label| is_known(label));
        let code = tally.add(record.label, || Seen {
            count: 1,
            input,
            span: source.span(place.unwrap_or(record.place)),
            may_be_header,
        });
        (source.context).reserve(text.len() + 4 * tally.names.bytes(), TASK)?;
        take(record, [line, code])
    });
    let error = outcome.err().or(is_first.then(|| source.no_examples()));
    error.map_or(Ok(()), |error| Err(input.error(error)))
}

/// A data set whose words are still being gathered, and whose labels are still codes.
struct Builder<'a> {
    dataset: Dataset,
    /// `None` for trees.
    spelling: Option<Spelling>,
    words: WordsBuilder,
    codes: Vec<u32>,
    /// A bound on what the texts and the examples take.
    bytes: usize,
    context: &'a Context,
}

impl<'a> Builder<'a> {
    fn new(reading: &Reading, bytes: usize, context: &'a Context) -> Self {
        let mut dataset = Dataset::from_trees(Vec::new());
        dataset.label_help = reading.label_help.clone();
        Self {
            dataset,
            spelling: reading.spelling,
            words: WordsBuilder::new(reading.spelling.unwrap_or_default()),
            codes: Vec::new(),
            bytes,
            context,
        }
    }

    fn push(&mut self, record: Record, [line, code]: [u32; 2]) -> Result<()> {
        let in_tokens = self.spelling == Some(Spelling::Tokens);
        self.bytes += 32 + record.id.map_or(0, |id| id.len() + 8);
        self.bytes += match &record.item {
            // The graphemes of a word are listed before they are numbered.
            Item::Word(word) if word.len() > BATCH_BYTES && !word.is_ascii() => 21 * word.len(),
            Item::Word(word) if in_tokens && word.len() < BATCH_BYTES => 3 * word.len() + 2,
            Item::Word(word) => 5 * word.len(),
            Item::Tree(tree) => 64 + 32 * tree.size() + 2 * record.place.len(),
        };
        (self.context).reserve(self.bytes + self.words.names.bytes(), TASK)?;
        match (record.item, &mut self.dataset.items) {
            (Item::Word(word), _) => self.words.push(word),
            (Item::Tree(tree), Items::Trees(trees)) => trees.push(tree),
            (Item::Tree(_), Items::Words(_)) => unreachable!("the words are set last"),
        }
        record.id.inspect(|id| self.dataset.ids.push(id));
        self.dataset.lines.push(line);
        self.codes.push(code);
        Ok(())
    }

    fn end_file(&mut self, input: &Input) {
        (self.dataset.files).push((input.name.clone(), self.codes.len()));
    }

    fn finish(self, meanings: &Labels) -> Dataset {
        let mut dataset = self.dataset;
        dataset.name = dataset.files.iter().map(|file| &file.0).join(", ");
        dataset.labels = meanings.select(&self.codes);
        dataset.label_help.take_if(|_| *meanings != Labels::None);
        if self.spelling.is_some() {
            dataset.items = Items::Words(self.words.finish());
        }
        // Of several files, some may have none.
        if dataset.ids.len() < self.codes.len() {
            dataset.ids = Strings::default();
        }
        dataset
    }
}

/// FASTA and FASTQ take the letter case of a list beside them, or case alone would tell them apart.
fn with_shared_case(
    inputs: &[Input],
    options: &DatasetOptions,
    context: &Context,
) -> Result<DatasetOptions> {
    let mut shared = options.clone();
    let is_folded = |input: &Input| {
        matches!(
            super::sequences::find(&Source::new(&input.text, options, context)),
            Ok(Some(_))
        )
    };
    if inputs.len() > 1
        && options.letters.is_none()
        && inputs.iter().any(is_folded)
        && let Some(list) = inputs.iter().find(|input| !is_folded(input))
    {
        let list = Dataset::parse(std::slice::from_ref(list), options, context)?;
        shared.letters = list.words().map(|words| words.alphabet().clone());
    }
    Ok(shared)
}
