//! `verify learn`.

mod hyperplanes;
mod planar;
mod svm;
mod training;

use std::path::PathBuf;

use anyhow::bail;
use linsep_automata::Spelling;
use linsep_kernels::Params;
use serde_json::Value;

use crate::cli::examples::ExampleArgs;
use crate::cli::kernel_args::{KernelArgs, names_help};
use crate::cli::{Global, Status, letters, output};
use linsep::Input;

/// Learn a language from examples
#[derive(clap::Args)]
#[command(after_help = "Examples:
  verify learn train.tsv -o rule.json
  verify learn train.tsv --method svm --kernel gap-weighted -o svm.json
  verify learn positive.txt --method planar --kernel parikh -o planar.json
  verify learn lexicon.txt --method forbidden --length 2 -o grammar.json")]
pub struct Args {
    /// The examples: words (one a line, a table, or a contest's file) or trees; - for standard input
    file: PathBuf,
    /// The learner
    #[arg(long, value_enum, ignore_case = true, default_value_t = Method::Sparse)]
    method: Method,
    #[arg(long, value_name = "NAME", help = names_help())]
    kernel: Option<String>,
    /// The model file to write, whole or not at all
    #[arg(short, long, value_name = "MODEL")]
    output: Option<PathBuf>,
    /// Letters are separated by spaces; the model remembers it
    #[arg(long)]
    tokens: bool,
    /// The letters of a sparse or forbidden model, as abc or a,b,c [default: those that appear]
    #[arg(long, value_name = "LETTERS")]
    alphabet: Option<String>,
    #[command(flatten)]
    examples: ExampleArgs,
    /// The most steps of work [default: 1000000000 for forbidden, 10000000000 for svm and planar]
    #[arg(long, value_name = "STEPS")]
    budget: Option<u64>,
    #[command(flatten)]
    params: KernelArgs,
    #[command(flatten)]
    svm: svm::SvmArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Method {
    /// A short hyperplane over subsequences, from both labels
    Sparse,
    /// A support vector machine, from both labels; the kernel is subsequence unless given
    Svm,
    /// The affine hull of the positive examples under --kernel
    Planar,
    /// The least subsequences up to --length that no positive example has
    Forbidden,
}

/// A model file, and what to tell a person and a script about it.
struct Learned {
    file: String,
    lines: Vec<String>,
    summary: Value,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<Status> {
    args.refuse_unused_options()?;
    output::refuse_replacing(args.output.as_deref(), [&args.file])?;
    output::refuse_other_formats(args.output.as_deref(), &["json"])?;
    let input = Input::read(&args.file)?;
    let learned = match args.method {
        Method::Sparse => hyperplanes::sparse(&args, &input, global.seed)?,
        Method::Forbidden => hyperplanes::forbidden(&args, &input)?,
        Method::Svm => svm::learn(&args, &input, global.seed)?,
        Method::Planar => planar::learn(&args, &input)?,
    };
    let summary = match global.json {
        true => learned.summary.to_string(),
        false => learned.lines.join("\n"),
    };
    output::save_and_print(args.output.as_deref(), || learned.file, summary)?;
    Ok(Status::Yes)
}

impl Args {
    fn spelling(&self) -> Spelling {
        letters::spelling(self.tokens, Spelling::Graphemes)
    }

    fn context(&self) -> linsep::Context {
        let context = crate::cli::progress::shown(linsep::Context::new());
        self.budget
            .into_iter()
            .fold(context, linsep::Context::with_budget)
    }

    /// An option that the method would ignore shows that the user meant another method.
    fn refuse_unused_options(&self) -> anyhow::Result<()> {
        use Method::{Forbidden, Planar, Sparse, Svm};
        let params = self.params.params();
        let has_others = Params {
            length: None,
            ..params.clone()
        } != Params::default();
        let options: [(&str, bool, &[Method]); 6] = [
            (
                "--kernel is for --method svm and planar",
                self.kernel.is_some(),
                &[Svm, Planar],
            ),
            (
                "kernel parameters are for --method svm and planar",
                has_others,
                &[Svm, Planar],
            ),
            (
                "--length is for --method forbidden, svm and planar",
                params.length.is_some(),
                &[Forbidden, Svm, Planar],
            ),
            (
                "--alphabet is for --method sparse and forbidden",
                self.alphabet.is_some(),
                &[Sparse, Forbidden],
            ),
            (
                "the sparse learner bounds its own work, and takes no --budget",
                self.budget.is_some(),
                &[Forbidden, Svm, Planar],
            ),
            (
                "--cost, --normalize, --bias and --no-tune are for --method svm",
                self.svm.is_given(),
                &[Svm],
            ),
        ];
        for (message, is_given, methods) in options {
            if is_given && !methods.contains(&self.method) {
                bail!(message);
            }
        }
        Ok(())
    }
}
