//! Results, to standard output or to the file of `-o`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use linsep::{Error, Explain, Result};
use linsep_base::output::{buffered, is_standard_output, write_file};
use same_file::Handle;
use serde::Serialize;

use super::{Global, error, progress};

/// The arguments by which any command names a file to write.
const OUTPUT_ARGUMENTS: [&str; 2] = ["output", "report"];

/// Refuses, before a command starts, a file that it would fail to write at its end.
pub fn refuse_unwritable(matches: &ArgMatches) -> Result<()> {
    let Some((_, arguments)) = matches.subcommand() else {
        return Ok(());
    };
    for name in OUTPUT_ARGUMENTS {
        if let Ok(Some(path)) = arguments.try_get_one::<PathBuf>(name)
            && let Some(path) = file(Some(path))
        {
            linsep_base::output::refuse_unwritable(path)?;
        }
    }
    Ok(())
}

/// Refuses, before any work is done, a file whose extension promises a format other than `written`.
pub fn refuse_other_formats(path: Option<&Path>, written: &[&str]) -> Result<()> {
    path.map_or(Ok(()), |path| {
        linsep_base::output::refuse_other_formats(path, written)
    })
}

/// As [`refuse_other_formats`], for a result that is lines of TSV or CSV, or JSON lines.
pub fn refuse_other_than_lines(path: Option<&Path>, json: bool) -> Result<()> {
    refuse_other_formats(
        path,
        if json {
            &["jsonl", "json"]
        } else {
            &["tsv", "csv"]
        },
    )
}

/// Refuses, before any work is done, to replace an input by something else.
pub fn refuse_replacing(
    path: Option<&Path>,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    // Opening a named pipe could wait for ever.
    let file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    // Standard input may be a file too.
    let source = |path: &Path| match path == "-" {
        true => Handle::stdin().ok(),
        false => file(path),
    };
    let Some((path, target)) = path.zip(path.and_then(file)) else {
        return Ok(());
    };
    if (inputs.into_iter()).any(|input| source(input.as_ref()).as_ref() == Some(&target)) {
        let cause = format!("the output would replace the input {}", path.display());
        return Err(Error::new(cause).with_help("give -o another name"));
    }
    Ok(())
}

/// The file that `-o` names, unless that is standard output.
pub fn file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|&path| path != "-" && !is_standard_output(path))
}

/// Writes a file if one is asked for, and prints its summary: on standard error if the file went to
/// standard output.
pub fn save_and_print(
    path: Option<&Path>,
    contents: impl FnOnce() -> String,
    summary: impl Display,
) -> Result<()> {
    if path.is_some() {
        write_to(path, |out| Ok(out.write_all(contents().as_bytes())?))?;
    }
    if path.is_some() && file(path).is_none() {
        error::tell(summary);
        return Ok(());
    }
    print(summary)
}

/// A result as `--json` or a person wants it.
pub fn rendered(result: &(impl Serialize + Explain), global: &Global) -> String {
    if global.json {
        serde_json::to_string(result).expect("results have string keys")
    } else {
        error::worded(&result.explain())
    }
}

/// Prints `text` and a line end. Unlike `println!` it does not panic on a closed pipe.
pub fn print(text: impl Display) -> Result<()> {
    write_to(None, |out| Ok(writeln!(out, "{text}")?))
}

/// Runs `write` on a buffer for `path`, or for standard output if that is `None` or `-`. A file is
/// replaced only after `write` has succeeded.
pub fn write_to<T>(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    progress::clear();
    match file(path) {
        None => buffered(io::stdout().lock(), write),
        Some(path) => write_file(path, write),
    }
}
