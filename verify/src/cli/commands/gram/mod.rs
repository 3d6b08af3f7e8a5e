//! `verify gram`.

mod advice;
mod write;

use std::borrow::Borrow;
use std::path::PathBuf;

use anyhow::Context as _;
use itertools::Itertools;
use linsep_automata::Alphabet;
use linsep_kernels::{Domain, Gram, Kernel, KernelSpec, Matrix};
use linsep_learner::model::letter_ids;

use crate::cli::examples::ExampleArgs;
use crate::cli::kernel_args::{KernelArgs, Options, names_help};
use crate::cli::{Global, Status, error, output, progress};
use linsep::Input;
use write::Format;

/// Write the Gram matrix of a kernel on a file of words or trees
#[derive(clap::Args)]
#[command(after_help = "Examples:
  verify gram gap-weighted train.tsv --length 5 --lambda 1/2 --normalize -o train.npy
  verify gram subtree-count test.mrg train.mrg --lambda 0.4 --to libsvm")]
pub struct Args {
    #[arg(help = names_help())]
    name: String,
    /// The rows: words (one a line, a table or FASTA) or trees; - for standard input
    file: PathBuf,
    /// The columns, as in `gram NAME TEST TRAIN` [default: FILE]
    file2: Option<PathBuf>,
    /// Divide each entry by √(K(x, x)·K(y, y))
    #[arg(long)]
    normalize: bool,
    /// The file to write, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write [default: the one that the file's extension names, else csv]
    #[arg(long, ignore_case = true)]
    to: Option<Format>,
    #[command(flatten)]
    examples: ExampleArgs,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    params: KernelArgs,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<Status> {
    let spec = args.params.spec(&args.name)?;
    let file = args.output.as_deref().filter(|&path| path != "-");
    let format = Format::choose(args.to, file, global.json)?;
    let paths = std::iter::once(&args.file).chain(&args.file2);
    output::refuse_replacing(file, paths.clone())?;
    let inputs: Vec<_> = paths.map(|path| Input::read(path)).try_collect()?;
    let (matrix, labels) = match spec.domain() {
        Domain::Words => of_words(&args, &spec, &inputs)?,
        Domain::Trees => of_trees(&args, &spec, &inputs)?,
    };
    if format == Format::Libsvm && labels.contains(&None) {
        error::note(format!(
            "{}: rows without a label get the label 0",
            inputs[0].name
        ));
    }
    output::write_to(file, |out| Ok(format.write(&matrix, &labels, out)?))?;
    if global.json && file.is_some() {
        output::print(serde_json::json!({"rows": matrix.rows(), "columns": matrix.columns()}))?;
    }
    Ok(Status::Yes)
}

/// A matrix, and the labels of its rows.
type Labelled = (Matrix, Vec<Option<bool>>);

fn of_words(args: &Args, spec: &KernelSpec, inputs: &[Input]) -> anyhow::Result<Labelled> {
    let spelling = args.options.spelling(spec)?;
    let samples = inputs
        .iter()
        .map(|input| args.examples.words(input, spelling));
    let mut samples: Vec<_> = samples.try_collect()?;
    let alphabet = Alphabet::new(samples.iter().flat_map(|sample| sample.alphabet.names()));
    let sets = samples
        .iter()
        .map(|sample| letter_ids(&alphabet, &sample.alphabet, &sample.words));
    let sets = sets.collect_vec();
    let matrix = compute(args, &spec.on_words()?, &sets, inputs)?;
    if let Some(advice) = advice::for_words(spec, &matrix, &sets[0], alphabet.len()) {
        error::note(advice);
    }
    Ok((matrix, samples.swap_remove(0).labels))
}

fn of_trees(args: &Args, spec: &KernelSpec, inputs: &[Input]) -> anyhow::Result<Labelled> {
    let spelling = args.options.spelling(spec)?;
    let banks = inputs
        .iter()
        .map(|input| args.examples.trees(input, spelling));
    let (sets, mut labels): (Vec<_>, Vec<_>) = banks
        .map_ok(|bank| (bank.trees, bank.labels))
        .try_collect()?;
    let matrix = compute(args, &spec.on_trees()?, &sets, inputs)?;
    if let Some(advice) = advice::for_trees(&matrix) {
        error::note(advice);
    }
    Ok((matrix, labels.swap_remove(0)))
}

/// The matrix of one set against itself, or of the first of two against the second.
fn compute<K: Kernel, T: Borrow<K::Item>>(
    args: &Args,
    kernel: &K,
    sets: &[Vec<T>],
    inputs: &[Input],
) -> anyhow::Result<Matrix> {
    let context = progress::shown(args.options.limit());
    let gram = Gram::new(kernel).normalize(args.normalize);
    let gram = gram.context(&context);
    let matrix = match sets.get(1) {
        None => gram.square(&sets[0]),
        Some(columns) => gram.cross(&sets[0], columns),
    };
    matrix.with_context(|| inputs.iter().map(|input| &input.name).join(" against "))
}
