//! Text that the user gave, with the name that errors call it by.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use flate2::bufread::GzDecoder;
use linsep_base::{Context, Error, Result};

/// Far above any automaton or data set that fits in memory once read, and it ends an endless stream.
const MAX_BYTES: u64 = 1_000_000_000;

const GZIP: &[u8] = b"\x1f\x8b";
const UNPACK: &str = "unpack it first; only gzip is read as it stands";

/// How some binary files start, what they are, and how to get text from them.
#[rustfmt::skip]
const BINARIES: &[(&[u8], &str, &str)] = &[
    (b"\xd6\xfd\xb2\x7e", "a binary file of OpenFst", "turn it into text with `fstprint`"),
    (b"HFST\0", "a binary file of HFST", "turn it into text with `hfst-fst2txt`"),
    (b"PK\x03\x04", "a zip archive or a workbook", "unpack it, or save the sheet as CSV"),
    (b"\xfd7zXZ\0", "an xz archive", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive", UNPACK),
];

/// A text, and what errors call it.
///
/// ```
/// use linsep::{Error, Input};
/// let input = Input::new("rule.txt", "a\nb(c");
/// let error = input.error(Error::at(3..4, "unclosed bracket"));
/// assert_eq!(error.to_string(), "rule.txt, line 2, column 2: unclosed bracket");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    /// The path of a file, or any other name.
    pub name: String,
    /// The content.
    pub text: String,
}

impl Input {
    /// Text that is in memory already.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let (name, text) = (name.into(), text.into());
        Self { name, text }
    }

    /// Reads a file, or standard input for `-`, as UTF-8 or as its byte order mark says. A gzip file
    /// is unpacked. The limit is 1 GB of text. O(|text|).
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = match path == "-" {
            true => "standard input".into(),
            false => path.display().to_string(),
        };
        let bytes =
            read_bytes(path).map_err(|error| error.during(format!("cannot read {name}")))?;
        let text = decode(&name, bytes)?;
        Ok(Self { name, text })
    }

    /// Reads several files, which together must fit the memory limit.
    pub fn read_all(paths: &[impl AsRef<Path>], context: &Context) -> Result<Vec<Self>> {
        if paths.iter().filter(|path| path.as_ref() == "-").count() > 1 {
            let error = Error::new("standard input can be read only once");
            return Err(error.with_help("give - for one of the files at most"));
        }
        let (mut inputs, mut bytes) = (Vec::new(), 0);
        for path in paths {
            let input = Self::read(path)?;
            bytes += input.text.len();
            context.reserve(bytes, "reading the files")?;
            inputs.push(input);
        }
        Ok(inputs)
    }

    /// `error` with this input's name, and the line that it points at. O(|text|).
    pub fn error(&self, error: Error) -> Error {
        error.located(&self.name, &self.text)
    }
}

/// So that one input can be given where several may be.
impl AsRef<[Input]> for Input {
    fn as_ref(&self) -> &[Input] {
        std::slice::from_ref(self)
    }
}

/// Unpacks the members of a gzip file, up to the limit. As `gzip` does, it passes over the zeros
/// with which tapes and some writers fill the last block.
fn unpack(mut packed: impl BufRead, bytes: &mut Vec<u8>) -> io::Result<()> {
    while (bytes.len() as u64) < MAX_BYTES {
        let ahead = packed.fill_buf()?;
        match ahead.iter().take_while(|&&byte| byte == 0).count() {
            _ if ahead.is_empty() => break,
            0 => {
                let room = MAX_BYTES - bytes.len() as u64;
                GzDecoder::new(&mut packed).take(room).read_to_end(bytes)?;
            }
            zeros => packed.consume(zeros),
        }
    }
    Ok(())
}

/// Opens a file, and gives a common mistake the same kind of error on every system.
fn open(path: &Path) -> Result<File> {
    if path.is_dir() {
        return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder").into());
    }
    File::open(path).map_err(|error| match error.kind() {
        // Windows calls a name with `*` or `|` invalid, where other systems do not find it.
        io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename => no_such_file(path),
        _ => error.into(),
    })
}

fn no_such_file(path: &Path) -> Error {
    let error = Error::from(io::Error::new(
        io::ErrorKind::NotFound,
        "there is no such file",
    ));
    match path.to_string_lossy().starts_with('\'') {
        true => {
            error.with_help("use double quotes; cmd.exe keeps single quotes as part of the text")
        }
        false => error,
    }
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let too_large = || Error::new("it is past the limit of 1 GB for one input");
    let (mut source, size): (Box<dyn Read>, u64) = if path == "-" {
        (Box::new(io::stdin()), 0)
    } else {
        let file = open(path)?;
        let size = file.metadata()?.len();
        (Box::new(file), size)
    };
    if size >= MAX_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    (source.by_ref().take(GZIP.len() as u64)).read_to_end(&mut bytes)?;
    if bytes == GZIP {
        bytes.clear();
        unpack(
            BufReader::new(GZIP.chain(source.take(MAX_BYTES))),
            &mut bytes,
        )?;
    } else {
        source.take(MAX_BYTES).read_to_end(&mut bytes)?;
    }
    // UTF-16 is held beside its translation, which may be half as long again.
    let is_wide = Encoding::for_bom(&bytes).is_some_and(|(encoding, _)| encoding != UTF_8);
    if bytes.len() as u64 >= MAX_BYTES >> u8::from(is_wide) {
        return Err(too_large());
    }
    Ok(bytes)
}

fn decode(name: &str, mut bytes: Vec<u8>) -> Result<String> {
    if let Some((_, what, help)) = BINARIES.iter().find(|kind| bytes.starts_with(kind.0)) {
        let error = Error::new(format!("this is {what}, not text"));
        return Err(error.with_help(*help).named(name));
    }
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
    let malformed = Error::new(format!("this is not {} text", encoding.name()));
    let mut malformed = malformed.with_help("save the file as UTF-8");
    bytes.drain(..mark);
    if encoding != UTF_8 {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
        return text.map(String::from).ok_or_else(|| malformed.named(name));
    }
    String::from_utf8(bytes).map_err(|fault| {
        let (bytes, end) = (fault.as_bytes(), fault.utf8_error().valid_up_to());
        if bytes.contains(&0) {
            return Error::new("this is a binary file, not text").named(name);
        }
        malformed.span = Some(end..end);
        malformed.located(name, &String::from_utf8_lossy(&bytes[..end]))
    })
}
