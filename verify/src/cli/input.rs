//! Text that the user gave, with the name that errors call it by.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context as _, ensure};
use linsep_automata::Error;

/// Far above any automaton or sample that fits in memory once read, and it ends an endless stream.
const MAX_BYTES: u64 = 1_000_000_000;

pub struct Input {
    pub name: String,
    pub text: String,
}

impl Input {
    /// Reads a file, or standard input for `-`, as UTF-8 or as its byte order mark says.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = if path == "-" {
            "standard input".into()
        } else {
            path.display().to_string()
        };
        let bytes = read_bytes(path).with_context(|| format!("cannot read {name}"))?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let text = match text {
            // Keeping the buffer saves a copy of a large file.
            std::borrow::Cow::Borrowed(text) if text.len() == bytes.len() => {
                String::from_utf8(bytes)?
            }
            text => text.into_owned(),
        };
        let input = Self { name, text };
        if malformed {
            let start = input
                .text
                .find(char::REPLACEMENT_CHARACTER)
                .unwrap_or_default();
            return Err(input.error(
                Error::at(start..start, "this is not UTF-8 text")
                    .with_help("save the file as UTF-8"),
            ));
        }
        Ok(input)
    }

    /// Text from the command line.
    pub fn argument(name: &str, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
        }
    }

    /// The error with this input's name, and the line that it points at.
    pub fn error(&self, error: Error) -> anyhow::Error {
        error.located(&self.name, &self.text).into()
    }
}

fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    let (source, size): (Box<dyn Read>, u64) = if path == "-" {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        (Box::new(file), size)
    };
    let mut bytes = Vec::new();
    if size < MAX_BYTES {
        bytes.reserve_exact(size as usize);
        source.take(MAX_BYTES).read_to_end(&mut bytes)?;
    }
    ensure!(
        size.max(bytes.len() as u64) < MAX_BYTES,
        "it is past the limit of 1 GB for one input"
    );
    Ok(bytes)
}
