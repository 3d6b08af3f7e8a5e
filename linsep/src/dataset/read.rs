//! Reading data sets, whole or in batches.

use std::path::Path;
use std::{iter, mem, slice};

use itertools::Itertools;
use linsep_base::{Context, Error, Result};
use linsep_kernels::Domain;

use super::builder::DatasetBuilder;
use super::case::LetterCase;
use super::data::Dataset;
use super::files::{self, DataFile};
use super::layout::Layout;
use super::options::DatasetOptions;
use super::source::TASK;
use super::tally::Tally;
use crate::input::Input;

const BATCH_EXAMPLES: usize = 1 << 16;
/// The most bytes of a batch, unless an eighth of the memory is less.
const BATCH_BYTES: usize = 32 << 20;

impl Layout {
    /// Decides how `input` is read, from its first 1,000 lines. It may still search all of the text
    /// for a mark such as a quote. A file that could be read in two ways is refused.
    pub fn of(input: &Input, options: &DatasetOptions, context: &Context) -> Result<Self> {
        Ok(DataFile::new(input, options, context)?.layout)
    }
}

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
        Self::parse(&Input::read_all(paths, context)?, options, context)
    }

    /// The examples of all `inputs`. Each is read as its [`Layout`] says, or refused with the setting
    /// that decides. O(total length).
    ///
    /// Several without labels are a class each. Names such as `pos` and `neg` are Boolean labels.
    /// Otherwise the first of two files is TRUE, and more are named by their stems.
    pub fn parse(inputs: &[Input], options: &DatasetOptions, context: &Context) -> Result<Self> {
        let files = open(inputs, options, context)?;
        let held = inputs.iter().map(|input| input.text.len()).sum();
        let mut builder = DatasetBuilder::new(files[0].layout.spelling, held, context);
        let (mut tally, mut counts) = (Tally::default(), Vec::new());
        for file in &files {
            counts.push(
                file.read(&mut tally, options, context, |record, line, code| {
                    builder.push(record, file.layout.case, line, code)
                })?,
            );
            builder.end_file(&file.input.name);
        }
        let meanings = files::meanings(&files, &counts, &tally, options)?;
        if meanings.are_of_files {
            let codes = (0..)
                .zip(&counts)
                .map(|(file, count)| iter::repeat_n(file, count.examples));
            builder.codes = codes.flatten().collect();
        }
        Ok(builder.finish(&meanings.labels, meanings.origin))
    }

    /// Checks all of `inputs`, then gives them to `take` in data sets of a bounded size, so that
    /// little but the text is in memory. Each has its own alphabet, and all have the same classes.
    /// Returns the [summary](Self::summary) of the whole. O(total length).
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
        inputs: impl AsRef<[Input]>,
        options: &DatasetOptions,
        context: &Context,
        take: impl FnMut(Self) -> Result<()>,
    ) -> Result<String> {
        Self::batches_of(usize::MAX, inputs.as_ref(), options, context, take)
    }

    /// The same, with at most `most_examples` in a batch.
    pub(crate) fn batches_of<'a>(
        most_examples: usize,
        inputs: &[Input],
        options: &DatasetOptions,
        context: &'a Context,
        mut take: impl FnMut(Self) -> Result<()>,
    ) -> Result<String> {
        let files = open(inputs, options, context)?;
        let (mut tally, mut counts) = (Tally::default(), Vec::new());
        for file in &files {
            counts.push(file.read(&mut tally, options, context, |_, _, _| Ok(()))?);
        }
        let meanings = files::meanings(&files, &counts, &tally, options)?;
        let sizes = counts.iter().map(|count| count.examples);
        let classes = match meanings.are_of_files {
            true => meanings.labels.weighted_counts(sizes.clone()),
            false => meanings.labels.weighted_counts(tally.counts()),
        };
        let spelling = files[0].layout.spelling;
        let domain = spelling.map_or(Domain::Trees, |_| Domain::Words);
        let summary = meanings.origin.summary(sizes.sum(), domain, &classes);

        let held = files.iter().map(|file| file.input.text.len()).sum();
        let batch_bytes = BATCH_BYTES.min(context.max_reserved() / 8);
        let batch_examples = BATCH_EXAMPLES.min(most_examples);
        let empty = || DatasetBuilder::new(spelling, held, context);
        for (index, file) in (0..).zip(&files) {
            let mut hand_over = |batch: &mut DatasetBuilder<'a>| {
                batch.end_file(&file.input.name);
                let full = mem::replace(batch, empty());
                take(full.finish(&meanings.labels, meanings.origin.clone()))
            };
            // The errors of `take` are not about a place in this file, so they go around `read`.
            let (mut batch, mut failure): (_, Option<Error>) = (empty(), None);
            let outcome = file.read(&mut tally, options, context, |record, line, code| {
                if batch.codes.len() == batch_examples || batch.bytes > held + batch_bytes {
                    hand_over(&mut batch).inspect_err(|error| failure = Some(error.clone()))?;
                }
                let code = if meanings.are_of_files { index } else { code };
                batch.push(record, file.layout.case, line, code)
            });
            failure.map_or(outcome, Err)?;
            hand_over(&mut batch)?;
        }
        Ok(summary)
    }
}

/// The inputs with their layouts. There is at least one.
fn open<'a>(
    inputs: &'a [Input],
    options: &DatasetOptions,
    context: &Context,
) -> Result<Vec<DataFile<'a>>> {
    context.reserve(inputs.iter().map(|input| input.text.len()).sum(), TASK)?;
    let files = inputs
        .iter()
        .map(|input| DataFile::new(input, options, context));
    let mut files: Vec<_> = files.try_collect()?;
    files::expect_alike(&files)?;
    if options.letters.is_none() {
        share_case(&mut files, options, context)?;
    }
    Ok(files)
}

/// Folds files to the case of one that is not folded, or case alone would tell them apart.
fn share_case(files: &mut [DataFile], options: &DatasetOptions, context: &Context) -> Result<()> {
    let is_kept = |file: &&mut DataFile| file.layout.case == LetterCase::Kept;
    let (kept, folded): (Vec<_>, Vec<_>) = files.iter_mut().partition(is_kept);
    if let Some(list) = kept.first().filter(|_| !folded.is_empty()) {
        let options = DatasetOptions {
            positive: None,
            ..options.clone()
        };
        let list = Dataset::parse(slice::from_ref(&list.input), &options, context)?;
        let case = LetterCase::of(list.words().map(|words| words.alphabet()));
        folded.into_iter().for_each(|file| file.layout.case = case);
    }
    Ok(())
}
