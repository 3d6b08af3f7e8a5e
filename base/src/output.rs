//! Files that are written whole or not at all.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use crate::{Error, Result};

const BUFFER_BYTES: usize = 1 << 16;
/// As in Linux.
const MOST_LINKS: usize = 40;

/// Extensions that promise a format. Any other, such as `.txt` or `.model`, promises none.
#[rustfmt::skip]
const FORMAT_EXTENSIONS: &[&str] = &[
    // Automata.
    "att", "dot", "fst", "gv", "hfst", "hoa", "jff", "mata",
    // Sequences and trees.
    "aln", "bam", "bed", "conll", "conllu", "cram", "embl", "fa", "faa", "fas", "fasta", "fastq",
    "ffn", "fna", "fq", "frn", "gb", "gbk", "genbank", "gff", "mfa", "mpfa", "mrg", "newick",
    "nwk", "phy", "ptb", "sam", "vcf", "2bit",
    // The formats of competitions.
    "abbadingo", "pautomac", "stamina",
    // Tables, matrices and stored objects.
    "arff", "arrow", "csv", "feather", "h5", "hdf5", "joblib", "json", "jsonl", "libsvm", "mat",
    "mtx", "ndjson", "npy", "npz", "ods", "onnx", "parquet", "pickle", "pkl", "rdata", "rds",
    "sqlite", "toml", "tsv", "xls", "xlsx", "xml", "yaml", "yml",
    // Documents and pictures.
    "doc", "docx", "eps", "gif", "htm", "html", "jpeg", "jpg", "md", "odt", "pdf", "png", "ps",
    "rtf", "svg", "tex", "tif", "tiff", "tikz", "webp",
    // Archives.
    "7z", "bgz", "bz2", "gz", "lz4", "tar", "tgz", "xz", "zip", "zst",
];

/// Refuses a file whose extension promises a format other than `written`.
///
/// ```
/// use linsep_base::output::refuse_other_formats;
/// assert!(refuse_other_formats("model.txt".as_ref(), &["json"]).is_ok());
/// assert!(refuse_other_formats("model.png".as_ref(), &["json"]).is_err());
/// ```
pub fn refuse_other_formats(path: &Path, written: &[&str]) -> Result<()> {
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    if written.contains(&&*extension) || !FORMAT_EXTENSIONS.contains(&&*extension) {
        return Ok(());
    }
    let cause = format!(
        "this result cannot be written as .{extension}; give a file that ends in .{}",
        written.join(" or .")
    );
    Err(Error::new(cause).named(&path.to_string_lossy()))
}

/// Refuses a file whose folder does not exist.
pub fn refuse_missing_folder(file: &Path) -> Result<()> {
    match file.parent() {
        Some(folder) if folder != "" && !folder.is_dir() => {
            let cause = format!("the folder {} does not exist", folder.display());
            Err(io::Error::new(io::ErrorKind::NotFound, cause).into())
        }
        _ => Ok(()),
    }
}

/// Refuses a path that [`write_file`] could not write, so that no work is done in vain. It leaves
/// nothing behind, and opens no device or pipe.
///
/// ```
/// assert!(linsep_base::output::refuse_unwritable("no/such/folder/model.json".as_ref()).is_err());
/// ```
pub fn refuse_unwritable(path: &Path) -> Result<()> {
    let checked = resolve(path).and_then(|target| match target {
        Target::File(file) => draft_for(&file).map(drop),
        Target::Descriptor(_) | Target::Device => Ok(()),
    });
    checked.map_err(|error| cannot_write(path, error))
}

fn cannot_write(path: &Path, error: Error) -> Error {
    error.during(format!("cannot write {}", path.display()))
}

/// Whether `path` is a name of standard output, such as `/dev/stdout`.
pub fn is_standard_output(path: &Path) -> bool {
    matches!(resolve(path), Ok(Target::Descriptor(1)))
}

/// Runs `write` on a buffer for `sink`, and flushes it.
pub fn buffered<T>(sink: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut buffer = BufWriter::with_capacity(BUFFER_BYTES, sink);
    let result = write(&mut buffer)?;
    buffer.flush()?;
    Ok(result)
}

/// Runs `write` on a buffer for `path`. A file is replaced only after `write` has succeeded, and
/// keeps its links, owner and permissions. A device, a pipe or an open descriptor is added to.
///
/// ```
/// let path = std::env::temp_dir().join(format!("linsep-{}.txt", std::process::id()));
/// linsep_base::output::write_file(&path, |out| Ok(write!(out, "whole")?))?;
/// assert_eq!(std::fs::read_to_string(&path)?, "whole");
/// # std::fs::remove_file(path)?;
/// # Ok::<(), linsep_base::Error>(())
/// ```
pub fn write_file<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let written = resolve(path).and_then(|target| match target {
        Target::Descriptor(1) => buffered(io::stdout().lock(), write),
        Target::Descriptor(2) => buffered(io::stderr().lock(), write),
        Target::File(file) => replace(&file, write),
        _ => buffered(File::options().append(true).open(path)?, write),
    });
    written.map_err(|error| match error.input {
        None => cannot_write(path, error),
        Some(_) => error,
    })
}

enum Target {
    /// One that the caller opened, perhaps to append.
    Descriptor(u32),
    /// A regular file, which need not exist yet.
    File(PathBuf),
    /// A device or a pipe.
    Device,
}

/// Follows symbolic links, also to a file that does not exist yet.
fn resolve(path: &Path) -> Result<Target> {
    let mut path = std::path::absolute(path)?;
    if is_windows_device(&path) {
        return Ok(Target::Device);
    }
    for _ in 0..MOST_LINKS {
        refuse_missing_folder(&path)?;
        let folder = path.parent().unwrap_or(&path);
        // Windows has no canonical name for a folder on a RAM disk, or on some shared drives.
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
        let lists_descriptors = folder == Path::new("/dev/fd")
            || (folder.starts_with("/proc") && folder.ends_with("fd"));
        let number = path
            .file_name()
            .and_then(|name| name.to_str()?.parse().ok());
        match (number, fs::read_link(&path)) {
            (Some(number), _) if lists_descriptors => return Ok(Target::Descriptor(number)),
            (_, Ok(next)) => path = folder.join(next),
            (_, Err(_)) => return target_at(path),
        }
    }
    Err(io::Error::other("its symbolic links form a loop").into())
}

/// Whether the absolute `path` is a device such as `\\.\NUL`, which `NUL` stands for, or a named pipe.
fn is_windows_device(path: &Path) -> bool {
    let Some(Component::Prefix(prefix)) = path.components().next() else {
        return false;
    };
    let is_drive = |name: &OsStr| name.as_encoded_bytes().ends_with(b":");
    matches!(prefix.kind(), Prefix::DeviceNS(name) if !is_drive(name))
}

/// What is at `path`, which is no symbolic link.
fn target_at(path: PathBuf) -> Result<Target> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::new(io::ErrorKind::IsADirectory, "it names a folder").into());
    }
    match fs::metadata(&path) {
        Ok(found) if !found.is_file() => Ok(Target::Device),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
        _ => Ok(Target::File(path)),
    }
}

/// An empty file in the folder of `target`. It has no name until it is whole, so nothing stays if
/// the program is killed.
fn draft_for(target: &Path) -> Result<File> {
    if fs::metadata(target).is_ok_and(|found| found.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only").into());
    }
    #[cfg(windows)]
    refuse_open_elsewhere(target)?;
    Ok(tempfile::tempfile_in(target.parent().unwrap_or(target))?)
}

/// Windows does not replace a file that another program, such as Excel, holds open.
#[cfg(windows)]
fn refuse_open_elsewhere(target: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;
    const RIGHT_TO_DELETE: u32 = 0x1_0000;
    const SHARING_VIOLATION: i32 = 32;

    match File::options().access_mode(RIGHT_TO_DELETE).open(target) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Err(io::Error::new(
            io::ErrorKind::ResourceBusy,
            "another program has it open",
        )),
        _ => Ok(()),
    }
}

fn replace<T>(target: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let existing = fs::metadata(target).ok();
    let folder = target.parent().unwrap_or(target);
    let mut draft = draft_for(target)?;
    let result = buffered(&draft, write)?;
    draft.rewind()?;
    let inherit = |file: &File| existing.iter().try_for_each(|old| inherit(file, old));
    if inherit(&draft).is_err() {
        // Only root may give a file away. Writing in place keeps another user's file theirs.
        io::copy(&mut draft, &mut File::create(target)?)?;
        return Ok(result);
    }
    let named = tempfile::Builder::new()
        .prefix(".linsep-")
        .make_in(folder, |name| {
            link(&draft, name).or_else(|_| {
                let mut copy = File::create_new(name)?;
                let copied = inherit(&copy).and_then(|()| io::copy(&mut &draft, &mut copy));
                copied
                    .map(drop)
                    .inspect_err(|_| drop(fs::remove_file(name)))
            })
        })?;
    named.persist(target).map_err(|failure| failure.error)?;
    Ok(result)
}

/// Gives `file` the owner and permissions of the one that it replaces.
fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let new = file.metadata()?;
        if (new.uid(), new.gid()) != (old.uid(), old.gid()) {
            fchown(file, Some(old.uid()), Some(old.gid()))?;
        }
    }
    file.set_permissions(old.permissions())
}

/// Names a file that has no name, without copying it.
#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let open = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
    Ok(linkat(CWD, open, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
