//! `verify kernel`.

use itertools::Itertools;
use linsep_kernels::{Domain, Kernel};
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use crate::cli::kernel_args::{KernelArgs, Options, names_help};
use crate::cli::{Global, Status, output, trees};
use linsep::Input;

/// Print the exact value of a kernel on two words or two trees
#[derive(clap::Args)]
#[command(after_help = "Examples:
  verify kernel gap-weighted gattaca acgtatca --length 3 --lambda 1/2
  verify kernel subtree-count '(S,a,(S,b))' '(S a (S c))'")]
pub struct Args {
    #[arg(help = names_help())]
    name: String,
    /// A word (ε for the empty one), or a tree as a term or in Penn brackets
    x: String,
    /// The other word or tree
    y: String,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    params: KernelArgs,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<Status> {
    let spec = args.params.spec(&args.name)?;
    let (spelling, context) = (args.options.spelling(&spec)?, args.options.context(global));
    let value = match spec.domain() {
        Domain::Words => {
            let texts = [args.x, args.y].map(|text| text.nfc().collect::<String>());
            let words = texts.each_ref().map(|text| spelling.split(text));
            // Any numbering of the letters gives the same value.
            let letters = words.iter().flatten().sorted().dedup().collect_vec();
            let id = |name| letters.partition_point(|&other| other < name) as u32;
            let [x, y] = words
                .each_ref()
                .map(|word| word.iter().map(id).collect_vec());
            spec.on_words()?
                .value(&x, &y, &mut context.numeric_meter("a kernel value"))?
        }
        Domain::Trees => {
            let x = trees::tree(&Input::new("X", args.x))?;
            let y = trees::tree(&Input::new("Y", args.y))?;
            spec.on_trees()?
                .value(&x, &y, &mut context.numeric_meter("a kernel value"))?
        }
    };
    if global.json {
        output::print(json!({"value": value.to_string()}))?;
    } else {
        output::print(value)?;
    }
    Ok(Status::Yes)
}
