//! Timing library calls and whole processes, and printing the figures as Markdown tables.

use std::ffi::OsStr;
use std::fmt::Display;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use itertools::Itertools;

/// Repeats stop once they have taken this many seconds together.
const PATIENCE: f64 = 0.6;
/// But a first run often pays for fresh memory, so three are made if they take less than this.
const LONG_PATIENCE: f64 = 4.0;
const MOST_REPEATS: usize = 30;

/// The result of `work`, and the wall-clock seconds that it took.
pub fn once<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64())
}

/// The least wall-clock seconds that `work` takes, over as many repeats as patience allows.
pub fn seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let begun = Instant::now();
    let mut least = f64::INFINITY;
    for repeat in 1..=MOST_REPEATS {
        least = least.min(once(&mut work).1);
        if begun.elapsed().as_secs_f64() > if repeat < 3 { LONG_PATIENCE } else { PATIENCE } {
            break;
        }
    }
    least
}

/// The built `verify` with these arguments.
pub fn verify<S: AsRef<OsStr>>(arguments: impl IntoIterator<Item = S>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_verify"));
    command.args(arguments);
    command
}

/// [`seconds`] for a whole process, whose answer may be yes or no but not an error.
pub fn process_seconds(command: &mut Command) -> f64 {
    seconds(|| {
        let output = command
            .stdout(Stdio::null())
            .output()
            .expect("the program starts");
        assert!(
            matches!(output.status.code(), Some(0 | 1)),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    })
}

/// The peak memory of a process, as GNU time reports it.
pub fn peak_memory(command: &Command) -> String {
    let mut timed = Command::new("time");
    timed
        .args(["-f", "%M"])
        .arg(command.get_program())
        .args(command.get_args())
        .stdout(Stdio::null());
    let kibibytes = timed.output().ok().and_then(|output| {
        String::from_utf8_lossy(&output.stderr)
            .lines()
            .last()?
            .parse::<u64>()
            .ok()
    });
    kibibytes.map_or("needs GNU time".into(), |kibibytes| {
        format!("{} MiB", kibibytes.div_ceil(1024))
    })
}

/// `python3` on a script of `benches/peers`, if it can import `module`. The peer gets one thread.
pub fn python_peer(script: &str, module: &str) -> Option<Command> {
    let import = Command::new("python3")
        .args(["-c", &format!("import {module}")])
        .output();
    if !import.is_ok_and(|output| output.status.success()) {
        println!("skipped: python3 cannot import {module}");
        return None;
    }
    let mut command = Command::new("python3");
    command.env("OMP_NUM_THREADS", "1");
    command.arg(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("benches/peers")
            .join(script),
    );
    Some(command)
}

/// The files with this extension in the folder that an environment variable names, in order.
pub fn data_files(variable: &str, extension: &str) -> Option<Vec<PathBuf>> {
    let Some(folder) = std::env::var_os(variable) else {
        println!("skipped: {variable} is not set");
        return None;
    };
    let entries = std::fs::read_dir(folder).unwrap_or_else(|error| panic!("{variable}: {error}"));
    let paths = entries.map(|entry| entry.expect("the folder can be listed").path());
    Some(
        paths
            .filter(|path| path.extension().is_some_and(|found| found == extension))
            .sorted()
            .collect(),
    )
}

/// A time with three digits and a fitting unit.
pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units
        .into_iter()
        .find(|&(size, _)| seconds >= size)
        .unwrap_or((1e-9, "ns"));
    let value = seconds / size;
    format!(
        "{value:.*} {unit}",
        usize::from(value < 100.0) + usize::from(value < 10.0)
    )
}

pub fn ratio(slow: f64, fast: f64) -> String {
    format!("{:.1}×", slow / fast)
}

/// Starts a table.
pub fn table(title: &str, columns: &[&str]) {
    println!(
        "\n## {title}\n\n| {} |\n|{}",
        columns.join(" | "),
        "---|".repeat(columns.len())
    );
}

pub fn row(cells: &[&dyn Display]) {
    println!("| {} |", cells.iter().format(" | "));
}
