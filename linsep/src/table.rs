//! Columns of text that line up.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

/// The rows, each after `indent`. The column `names` is set flush left, and the others flush right.
pub fn table(rows: &[Vec<String>], names: usize, indent: &str) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max();
    let widths = (0..rows[0].len()).filter_map(width).collect_vec();
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - text.width());
        match column == names {
            true => format!("{text}{padding}"),
            false => format!("{padding}{text}"),
        }
    };
    let line = |row: &Vec<String>| {
        format!(
            "{indent}{}",
            row.iter().enumerate().map(cell).join("  ").trim_end()
        )
    };
    rows.iter().map(line).join("\n")
}
