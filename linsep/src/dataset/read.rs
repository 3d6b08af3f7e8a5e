//! From the records of files to data sets, whole or in batches.

use std::path::Path;

use itertools::Itertools;
use linsep_base::Spelling;
use linsep_kernels::Tree;

use super::labels::{Seen, Tally, is_known};
use super::source::{Item, Reading, Record, Source};
use super::words::{Strings, WordsBuilder};
use super::{Dataset, DatasetOptions, Items, Labels};
use crate::{Context, Error, Input, Result};

const TASK: &str = "reading the data set";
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
        let (mut tally, mut all, mut labelled) = (Tally::default(), None, Vec::new());
        let held = inputs.iter().map(|input| input.text.len()).sum();
        for input in inputs {
            let source = Source::new(&input.text, options, context);
            let reading = source.reading().map_err(|error| input.error(error))?;
            let builder = all.get_or_insert_with(|| Builder::new(&reading, held));
            if builder.spelling != reading.spelling {
                let kind = |spelling| match spelling {
                    None => "trees",
                    Some(Spelling::Tokens) => "words in tokens",
                    Some(_) => "words that are not in tokens",
                };
                let (this, first) = (kind(reading.spelling), kind(builder.spelling));
                return Err(input.error(Error::new(format!(
                    "it has {this}, but {} has {first}",
                    inputs[0].name
                ))));
            }
            let (mut file, mut is_labelled) = (File::new(input, &source, &reading), false);
            file.visit(&mut tally, |record, line, code, tally| {
                is_labelled |= is_known(record.label);
                builder.push(record, line, code, tally, context)
            })?;
            labelled.push(is_labelled);
            builder
                .files
                .push((input.name.clone(), builder.codes.len()));
        }
        let mut builder = all.ok_or_else(|| Error::new("there is no file to read"))?;
        let meanings = match labelled.iter().position(|&is_labelled| !is_labelled) {
            Some(at) if labelled.contains(&true) => {
                let error = Error::new("it has no labels, but another of the files has");
                return Err(inputs[at].error(
                    error.with_help("give labels in every file, or one class in each file"),
                ));
            }
            Some(_) if inputs.len() > 1 => {
                for (file, (_, end)) in builder.files.iter().enumerate().rev() {
                    let start = file
                        .checked_sub(1)
                        .map_or(0, |before| builder.files[before].1);
                    builder.codes[start..*end].fill(file as u32);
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
    pub fn batches(
        input: &Input,
        options: &DatasetOptions,
        context: &Context,
        mut take: impl FnMut(Self) -> Result<()>,
    ) -> Result<()> {
        let source = Source::new(&input.text, options, context);
        let reading = source.reading().map_err(|error| input.error(error))?;
        let (mut tally, held) = (Tally::default(), input.text.len());
        File::new(input, &source, &reading).visit(&mut tally, |_, _, _, tally| {
            context.reserve(held + tally.names.bytes(), TASK)
        })?;
        let meanings = tally.meanings(options)?;
        let mut batch = Builder::new(&reading, held);
        let mut finish = |batch: &mut Builder| {
            batch.files.push((input.name.clone(), batch.codes.len()));
            take(std::mem::replace(batch, Builder::new(&reading, held)).finish(&meanings))
        };
        // The errors of `take` are not about a place in this file.
        let mut failure = None;
        let outcome =
            File::new(input, &source, &reading).visit(&mut tally, |record, line, code, tally| {
                if batch.codes.len() == BATCH_EXAMPLES || batch.bytes > held + BATCH_BYTES {
                    finish(&mut batch).inspect_err(|error| failure = Some(error.clone()))?;
                }
                batch.push(record, line, code, tally, context)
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
    match stems.clone().duplicates().next() {
        Some(stem) => Err(
            Error::new(format!("two files would both be the class {stem}"))
                .with_help("rename one, or join them"),
        ),
        None => Ok(Labels::from_names(stems)),
    }
}

/// One pass over a file.
struct File<'a, 's> {
    input: &'a Input,
    source: &'s Source<'s>,
    reading: &'s Reading<'s>,
}

impl<'a, 's> File<'a, 's> {
    fn new(input: &'a Input, source: &'s Source, reading: &'s Reading) -> Self {
        Self {
            input,
            source,
            reading,
        }
    }

    /// Gives `take` each record with its line and the code of its label.
    fn visit(
        &mut self,
        tally: &mut Tally<'a>,
        mut take: impl FnMut(Record, u32, u32, &Tally) -> Result<()>,
    ) -> Result<()> {
        let (input, source, text) = (self.input, self.source, &self.input.text);
        let line_end = if text.contains('\n') { b'\n' } else { b'\r' };
        let (mut line, mut counted, mut count) = (1, 0, 0_usize);
        let outcome = (self.reading.visit)(&mut |record| {
            let span = source.span(record.place);
            let passed = &text.as_bytes()[std::mem::replace(&mut counted, span.start)..span.start];
            line += passed.iter().filter(|&&byte| byte == line_end).count() as u32;
            let code = tally.add(record.label, || Seen {
                count: 1,
                input,
                span: source
                    .error(record.label, "")
                    .span
                    .clone()
                    .filter(|span| !span.is_empty())
                    .unwrap_or(span),
                may_be_header: count == 0 && self.reading.first_may_be_header,
            });
            count += 1;
            if count % BATCH_EXAMPLES == 0 {
                source.context.check()?;
            }
            take(record, line, code, tally)
        });
        let outcome = outcome.and_then(|()| {
            if count == 0 {
                Err(source.no_examples())
            } else {
                Ok(())
            }
        });
        outcome.map_err(|error| input.error(error))
    }
}

/// A data set whose labels are still codes.
struct Builder {
    /// `None` for trees.
    spelling: Option<Spelling>,
    words: WordsBuilder,
    trees: Vec<Tree>,
    codes: Vec<u32>,
    lines: Vec<u32>,
    ids: Strings,
    files: Vec<(String, usize)>,
    label_help: Option<crate::Message>,
    /// A bound on what the texts and the examples take.
    bytes: usize,
}

impl Builder {
    fn new(reading: &Reading, bytes: usize) -> Self {
        Self {
            spelling: reading.spelling,
            words: WordsBuilder::new(reading.spelling.unwrap_or_default()),
            trees: Vec::new(),
            codes: Vec::new(),
            lines: Vec::new(),
            ids: Strings::default(),
            files: Vec::new(),
            label_help: reading.label_help.clone(),
            bytes,
        }
    }

    fn push(
        &mut self,
        record: Record,
        line: u32,
        code: u32,
        tally: &Tally,
        context: &Context,
    ) -> Result<()> {
        self.bytes += 32 + record.id.map_or(0, |id| id.len() + 8);
        self.bytes += match &record.item {
            Item::Word(word) if self.spelling == Some(Spelling::Tokens) => 3 * word.len() + 2,
            Item::Word(word) => 5 * word.len(),
            Item::Tree(tree) => 64 + 32 * tree.size() + 2 * record.place.len(),
        };
        context.reserve(
            self.bytes + self.words.names.bytes() + tally.names.bytes(),
            TASK,
        )?;
        match record.item {
            Item::Word(word) => self.words.push(word),
            Item::Tree(tree) => self.trees.push(tree),
        }
        record.id.inspect(|id| self.ids.push(id));
        self.codes.push(code);
        self.lines.push(line);
        Ok(())
    }

    fn finish(self, meanings: &Labels) -> Dataset {
        Dataset {
            name: self.files.iter().map(|file| &file.0).join(", "),
            items: match self.spelling {
                Some(_) => Items::Words(self.words.finish()),
                None => Items::Trees(self.trees),
            },
            labels: meanings.select(&self.codes),
            label_help: self.label_help.filter(|_| *meanings == Labels::None),
            // Of several files, some may have none.
            ids: if self.ids.len() == self.codes.len() {
                self.ids
            } else {
                Strings::default()
            },
            lines: self.lines,
            files: self.files,
        }
    }
}
