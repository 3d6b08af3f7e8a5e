//! The command line: arguments, dispatch and exit status.

mod commands;
mod dataset_args;
mod error;
mod kernel_args;
mod language;
mod letters;
mod output;
mod progress;

use std::num::NonZeroU16;
use std::process::ExitCode;

use clap::Parser;
use linsep::Context;

const AFTER_HELP: &str = "\
LANG is a file (an automaton, a hyperplane or a model), - for standard input, or an expression:
  're:(a|b)*abb'      a regular expression
  'tre:(a+b)*abb'     a textbook regular expression
  'pt:ab & !(ba | c)' a Boolean formula over subsequences

Exit status: 0 yes or done, 1 no, 2 error.

Example:
  verify check-pt 're:(ab)*'";

/// Decides piecewise testability, builds and learns separating hyperplanes, computes string and tree
/// kernels, and checks two papers on them by machine.
#[derive(Parser)]
#[command(name = "verify", bin_name = "verify", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    global: Global,
}

/// The options that every command takes.
#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
struct Global {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
    /// The seed of every random choice
    #[arg(long, global = true, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many threads to use; the results do not depend on it [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroU16>,
    /// The most memory to use, in MB
    #[arg(long, global = true, value_name = "MB", default_value_t = Context::MEMORY >> 20)]
    max_memory: usize,
}

impl Global {
    /// The limits that the user set, with progress shown. `budget` is the command's `--budget`.
    fn context(&self, budget: Option<u64>) -> Context {
        let context = Context::new().with_max_memory(self.max_memory.saturating_mul(1 << 20));
        progress::shown(budget.into_iter().fold(context, Context::with_budget))
    }
}

/// How a command ended. With several inputs the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Yes = 0,
    No = 1,
    Error = 2,
}

impl From<bool> for Status {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// What a shell reports for a program that a closed pipe ended. Status 0 would read as "yes".
const CLOSED_PIPE: u8 = 141;

pub fn main() -> ExitCode {
    let outcome = run(Cli::parse());
    progress::clear();
    match outcome {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if error::is_closed_pipe(&error) => ExitCode::from(CLOSED_PIPE),
        Err(error) => {
            error::report(&error);
            ExitCode::from(Status::Error as u8)
        }
    }
}

fn run(Cli { command, global }: Cli) -> anyhow::Result<Status> {
    if let Some(threads) = global.threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.get().into())
            .build_global()?;
    }
    command.run(&global)
}
