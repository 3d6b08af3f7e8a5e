//! Results, to standard output or to a file that is written whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context as _, ensure};

const BUFFER_BYTES: usize = 1 << 16;

/// Extensions that promise a format. Any other, such as `.txt` or `.model`, promises none.
const FORMAT_EXTENSIONS: &str =
    "att csv dot gv htm html jff json jsonl mata npy pdf png svg tex tsv xlsx xml";

/// Refuses, before any work is done, a file whose extension promises a format other than `written`.
pub fn refuse_other_formats(path: Option<&Path>, written: &[&str]) -> anyhow::Result<()> {
    let Some((path, extension)) = path.zip(path.and_then(Path::extension)) else {
        return Ok(());
    };
    let extension = extension.to_string_lossy().to_lowercase();
    ensure!(
        written.contains(&&*extension)
            || !FORMAT_EXTENSIONS.split(' ').any(|known| known == extension),
        "{}: this is not written as .{extension}, but as .{}",
        path.display(),
        written.join(" or ."),
    );
    Ok(())
}

/// As [`refuse_other_formats`], for a result that is tab-separated lines or JSON lines.
pub fn refuse_other_than_lines(path: Option<&Path>, json: bool) -> anyhow::Result<()> {
    refuse_other_formats(path, if json { &["jsonl", "json"] } else { &["tsv"] })
}

/// Refuses, before any work is done, to replace an input by something else.
pub fn refuse_replacing(
    path: Option<&Path>,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> anyhow::Result<()> {
    let file = |path: &Path| path.canonicalize().ok().filter(|path| path.is_file());
    if let Some((path, target)) = path.zip(path.and_then(file)) {
        let is_input = inputs
            .into_iter()
            .any(|input| file(input.as_ref()).as_ref() == Some(&target));
        ensure!(
            !is_input,
            "the output would replace the input {}; give -o another name",
            path.display()
        );
    }
    Ok(())
}

/// Refuses a file whose folder does not exist.
pub fn refuse_missing_folder(file: &Path) -> anyhow::Result<()> {
    if let Some(folder) = file.parent().filter(|&folder| folder != "") {
        ensure!(
            folder.is_dir(),
            "the folder {} does not exist",
            folder.display()
        );
    }
    Ok(())
}

/// Writes a file if one is asked for, and prints its summary: on standard error if the file went to
/// standard output.
pub fn save_and_print(
    path: Option<&Path>,
    file: impl FnOnce() -> String,
    summary: impl Display,
) -> anyhow::Result<()> {
    if path.is_some() {
        write_to(path, |out| Ok(out.write_all(file().as_bytes())?))?;
    }
    if path.is_some_and(|path| path == "-") {
        super::error::tell(summary);
        return Ok(());
    }
    print(summary)
}

/// Prints `text` and a line end. Unlike `println!` it does not panic on a closed pipe.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    write_to(None, |out| Ok(writeln!(out, "{text}")?))
}

/// Runs `write` on a buffer for `path`, or for standard output if that is `None` or `-`. A file is
/// replaced only after `write` has succeeded.
pub fn write_to<T>(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    super::progress::clear();
    match path.filter(|&path| path != "-") {
        None => buffered(io::stdout().lock(), write),
        Some(path) => {
            replace(path, write).with_context(|| format!("cannot write {}", path.display()))
        }
    }
}

fn buffered<T>(
    sink: impl Write,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let mut buffer = BufWriter::with_capacity(BUFFER_BYTES, sink);
    let result = write(&mut buffer)?;
    buffer.flush()?;
    Ok(result)
}

fn replace<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        // A device or a pipe cannot be replaced, only written to.
        return buffered(File::options().write(true).open(path)?, write);
    }
    // Through a symbolic link it is the target that is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().context("it is not a file's name")?;
    refuse_missing_folder(&target)?;
    // Created as any new file is, so that it gets the user's usual permissions.
    let draft = tempfile::Builder::new()
        .prefix(".verify-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        ensure!(!existing.permissions().readonly(), "it is read-only");
        draft.as_file().set_permissions(existing.permissions())?;
    }
    let result = buffered(draft.as_file(), write)?;
    draft.persist(target).map_err(|failure| failure.error)?;
    Ok(result)
}
