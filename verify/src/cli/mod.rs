//! The command line: arguments, dispatch and exit status.

mod commands;
mod dataset_args;
mod error;
mod global;
mod kernel_args;
mod language;
mod learner_args;
mod output;
mod progress;
mod status;
mod wildcards;

use std::ffi::OsString;
use std::io;

use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser};
use linsep::ErrorKind;

use global::Global;
use status::Status;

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

/// What a shell reports for a program that a closed pipe ended. Status 0 would read as "yes".
const CLOSED_PIPE: u8 = 141;

/// Runs the command on `arguments`, of which the first is its own name, and returns the exit status.
/// Asking for help, or misusing a flag, ends the process.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let outcome = run(&parse(&Vec::from_iter(arguments)));
    progress::clear();
    match outcome {
        Ok(status) => status as u8,
        Err(error) if error.kind == ErrorKind::Io(io::ErrorKind::BrokenPipe) => CLOSED_PIPE,
        Err(error) => {
            error::report(&error);
            Status::Error as u8
        }
    }
}

/// Describing every command to the parser takes longer than most answers do, so it first gets only
/// the command that is named. Help and errors come from the whole description.
fn parse(arguments: &[OsString]) -> ArgMatches {
    let with_one_command = || {
        let command = commands::Command::named(arguments.get(1)?.to_str()?)?;
        let interface = Global::augment_args(clap::Command::new("verify")).subcommand(command);
        interface.try_get_matches_from(arguments).ok()
    };
    with_one_command().unwrap_or_else(|| Cli::command().get_matches_from(arguments))
}

fn run(matches: &ArgMatches) -> linsep::Result<Status> {
    let Cli { command, global } =
        Cli::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
    output::refuse_unwritable(matches)?;
    if let Some(threads) = global.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get().into());
        pool.build_global().map_err(io::Error::other)?;
    }
    command.run(&global, Cli::command)
}
