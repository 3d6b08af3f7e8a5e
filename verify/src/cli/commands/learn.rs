//! `verify learn`.

use std::path::PathBuf;

use linsep::{
    Alphabet, Dataset, DatasetOptions, Error, Learner, Method, Result, Setting, Spelling,
};

use crate::cli::dataset_args::DatasetArgs;
use crate::cli::learner_args::LearnerArgs;
use crate::cli::{Global, Status, error, output, wildcards};

/// Learn a language or classes from examples
#[derive(clap::Args)]
#[command(after_help = "Examples:
  verify learn train.tsv -o rule.json
  verify learn bound.fasta unbound.fasta --method svm -o svm.json
  verify learn positive.txt --method planar --kernel parikh -o planar.json
  verify learn lexicon.txt --method forbidden --length 2 -o grammar.json
  verify learn lexicon.txt --method forbidden --length 2 --tier aeiou --exceptions")]
pub struct Args {
    /// The words or trees; - for standard input. Files without labels are a class each: of two, the
    /// first is TRUE, unless their names say otherwise, as pos and neg do
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The model file to write, whole or not at all
    #[arg(short, long, value_name = "MODEL")]
    output: Option<PathBuf>,
    /// Letters are separated by spaces; the model remembers it
    #[arg(long)]
    tokens: bool,
    /// The letters of the model, as abc or a,b,c. DNA is read in their letter case
    /// [default: those that appear]
    #[arg(long, value_name = "LETTERS")]
    alphabet: Option<String>,
    /// The most steps of work [default: 1000000000 for forbidden, 10000000000 for svm and planar]
    #[arg(long, value_name = "STEPS")]
    budget: Option<u64>,
    #[command(flatten)]
    dataset: DatasetArgs,
    #[command(flatten)]
    learner: LearnerArgs,
}

pub fn run(mut args: Args, global: &Global) -> Result<Status> {
    args.files = wildcards::expanded(&args.files);
    let spelling = Spelling::of(args.tokens);
    let alphabet = args.alphabet.map(|text| Alphabet::parse(&text, spelling));
    let alphabet = alphabet.transpose();
    let learner = Learner {
        method: args.learner.options(spelling)?,
        alphabet: alphabet.map_err(|error| error.during(Setting::Alphabet))?,
        seed: global.fixed_seed(),
    };
    if args.learner.method == Method::Sparse && args.budget.is_some() {
        return Err(Error::new(
            "the sparse learner bounds its own work, and takes no --budget",
        ));
    }
    let path = args.output.as_deref();
    output::refuse_replacing(path, &args.files)?;
    output::refuse_other_formats(path, &["json"])?;
    let context = global.context(args.budget);
    let options = DatasetOptions {
        letters: learner.alphabet.clone(),
        ..args.dataset.options(spelling, learner.domain())
    };
    context.report("reading the examples", 0, Some(1))?;
    let learned = learner.fit(
        &Dataset::read_all(&args.files, &options, &context)?,
        &context,
    )?;
    learned.notes.iter().cloned().for_each(error::note);
    let file = path.map(|_| learned.model.to_json()).transpose()?;
    output::save_and_print(
        path,
        || file.unwrap_or_default(),
        output::rendered(&learned, global),
    )?;
    Ok(Status::Yes)
}
