//! Writing words with their labels so that they read back as they are.

use std::io::Write;
use std::path::Path;

use linsep_base::{Error, Result, Setting, cite, message, printable};

use super::rows::is_formula;

/// How a [`ListWriter`] parts its columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ListFormat {
    /// By tabs, as in MLRegTest.
    #[default]
    Tsv,
    /// By commas, for spreadsheets. A cell that would be a formula gets an apostrophe before it.
    Csv,
}

impl ListFormat {
    /// CSV for a file whose name ends in `.csv`, else TSV.
    pub fn of_path(path: Option<&Path>) -> Self {
        match path.and_then(Path::extension) {
            Some(extension) if extension.eq_ignore_ascii_case("csv") => Self::Csv,
            _ => Self::Tsv,
        }
    }
}

/// Writes a list row by row. A word and then `TRUE` or `FALSE` reads back as a
/// [`Dataset`](crate::Dataset) as it is; any other rows need a header such as `id`, `word`, `label`.
///
/// ```
/// use linsep::{ListFormat, ListWriter};
///
/// let mut text = Vec::new();
/// let mut writer = ListWriter::new(&mut text, ListFormat::Csv);
/// writer.row(["a,b", "TRUE"])?;
/// writer.row(["=1+1", "FALSE"])?;
/// assert_eq!(text, b"\"a,b\",TRUE\n'=1+1,FALSE\n");
/// # Ok::<(), linsep::Error>(())
/// ```
#[derive(Debug)]
pub struct ListWriter<W> {
    out: W,
    format: ListFormat,
    line: String,
}

impl<W: Write> ListWriter<W> {
    /// A writer that gives `out` each row in one call, and keeps nothing back.
    pub fn new(out: W, format: ListFormat) -> Self {
        let line = String::new();
        Self { out, format, line }
    }

    /// What it writes to, for text between the rows.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Writes a row, unless a cell has a character that would steer a terminal. O(its length).
    pub fn row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) -> Result<()> {
        let is_csv = self.format == ListFormat::Csv;
        self.line.clear();
        for (column, cell) in cells.into_iter().enumerate() {
            let cell = cell.as_ref();
            if column > 0 {
                self.line.push(if is_csv { ',' } else { '\t' });
            }
            if cell
                .bytes()
                .fold(true, |all, byte| all & byte.is_ascii_alphanumeric())
            {
                self.line.push_str(cell);
                continue;
            }
            let breaks_rows = !is_csv && cell.contains('\t') && cell.contains('\n');
            if breaks_rows
                || printable(&cell.replace("\r\n", "")).len() > cell.replace("\r\n", "").len()
            {
                let error = Error::new(format!("a line of text cannot hold {}", cite(cell)));
                return Err(error.with_help(message!["use ", Setting::Json.on()]));
            }
            // A score stays a number, but a word such as +1 must not become one.
            let is_score = column > 1 && cell.parse::<f64>().is_ok_and(f64::is_finite);
            let guard = if is_csv && is_formula(cell) && !is_score {
                "'"
            } else {
                ""
            };
            let needs_quotes = cell.contains(['"', '\t', '\n', '\u{feff}'])
                || is_csv && (cell.contains([',', ';', '|']) || cell.starts_with('#'))
                || cell.trim().len() < cell.len();
            match needs_quotes {
                true => self
                    .line
                    .extend(["\"", guard, &cell.replace('"', "\"\""), "\""]),
                false => self.line.extend([guard, cell]),
            }
        }
        self.line.push('\n');
        Ok(self.out.write_all(self.line.as_bytes())?)
    }
}
