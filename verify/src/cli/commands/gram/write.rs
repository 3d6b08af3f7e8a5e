//! The file formats of a matrix. They hold numbers only, never a user's text.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{bail, ensure};
use linsep_kernels::Matrix;
use npyz::WriterBuilder;
use rayon::prelude::*;

/// The entries that the threads turn into text before it is written.
const BATCH_ENTRIES: usize = 1 << 17;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Npy,
    Csv,
    Libsvm,
    #[value(skip)]
    Json,
}

impl Format {
    /// Settles the format before any work is done.
    pub fn choose(to: Option<Self>, file: Option<&Path>, json: bool) -> anyhow::Result<Self> {
        let Some(file) = file else {
            ensure!(
                !json || to.is_none(),
                "--json and --to both ask for standard output; give -o FILE"
            );
            ensure!(
                to != Some(Self::Npy) || !io::stdout().is_terminal(),
                "npy is a binary format; give -o FILE"
            );
            return Ok(to.unwrap_or(if json { Self::Json } else { Self::Csv }));
        };
        linsep::output::refuse_missing_folder(file)?;
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match (to, extension.to_str()) {
            (Some(format), _) => format,
            (_, Some("npy")) => Self::Npy,
            (_, Some("libsvm" | "svm")) => Self::Libsvm,
            (_, Some("csv" | "txt" | "")) => Self::Csv,
            _ => bail!(
                "{}: the extension names no format; use .npy, .csv or .libsvm, or give --to",
                file.display()
            ),
        })
    }

    pub fn write(
        self,
        matrix: &Matrix,
        labels: &[Option<bool>],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if self == Self::Npy {
            let shape = [matrix.rows() as u64, matrix.columns() as u64];
            let dtype = npyz::DType::Plain("<f8".parse().expect("a valid type"));
            let header = npyz::WriteOptions::new_header_only()
                .dtype(dtype)
                .shape(&shape);
            header.writer(&mut *out).write_header_only()?;
        }
        let height = BATCH_ENTRIES.div_ceil(matrix.columns());
        let mut lines = vec![Vec::new(); height.min(matrix.rows())];
        for first in (0..matrix.rows()).step_by(height) {
            lines.truncate(matrix.rows() - first);
            lines.par_iter_mut().enumerate().for_each(|(index, line)| {
                let row = first + index;
                line.clear();
                self.encode(row, matrix.row(row), labels[row], line);
            });
            lines.iter().try_for_each(|line| out.write_all(line))?;
        }
        Ok(())
    }

    fn encode(self, row: usize, values: &[f64], label: Option<bool>, line: &mut Vec<u8>) {
        let (start, separator, end) = match self {
            Self::Npy => return line.extend(values.iter().flat_map(|value| value.to_le_bytes())),
            Self::Csv => (String::new(), b',', "\n"),
            Self::Json => ("{\"row\":[".into(), b',', "]}\n"),
            Self::Libsvm => {
                let class = label.map_or("0", |yes| if yes { "+1" } else { "-1" });
                (format!("{class} 0:{} ", row + 1), b' ', "\n")
            }
        };
        line.extend(start.as_bytes());
        for (column, &value) in values.iter().enumerate() {
            if column > 0 {
                line.push(separator);
            }
            if self == Self::Libsvm {
                line.extend(itoa::Buffer::new().format(column + 1).as_bytes());
                line.push(b':');
            }
            // The shortest digits that read back as the same float.
            let mut digits = zmij::Buffer::new();
            let digits = digits.format_finite(value);
            line.extend(digits.strip_suffix(".0").unwrap_or(digits).as_bytes());
        }
        line.extend(end.as_bytes());
    }
}
