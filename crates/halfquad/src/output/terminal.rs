//! Plain text for people: aligned tables, wrapped lines, and remarks on standard error.

use std::io::{self, Write};

use same_file::Handle;
use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

const LINE_WIDTH: usize = 100;

/// A JSON object whose keys stay in this order.
pub(crate) struct Ordered<K, V>(pub(crate) Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Ordered<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

pub(crate) fn print(text: &str) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes()).and_then(|()| output.flush())
}

pub(crate) fn print_json(value: &impl Serialize) -> io::Result<()> {
    print(&(serde_json::to_string_pretty(value)? + "\n"))
}

/// Writes `label: text` to standard error. If that is closed, there is nobody to tell.
pub(crate) fn remark(label: &str, text: &str) {
    let _ = io::stderr().write_all(format!("{label}: {}\n", printable(text)).as_bytes());
}

/// Whether standard output and standard error go to the same place.
pub(crate) fn has_one_stream() -> bool {
    matches!((Handle::stdout(), Handle::stderr()), (Ok(output), Ok(error)) if output == error)
}

/// A name from a file must not be able to move the cursor.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// The first `left` columns are aligned to the left, and the others to the right.
pub(crate) fn table(rows: &[Vec<String>], left: usize) -> String {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let widest = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.width())).max();
    let widths: Vec<usize> = (0..).map_while(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let gap = " ".repeat(width - cell.width());
            if column < left { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
        });
        format!("{}\n", Vec::from_iter(cells).join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// Labels on the left, and their texts wrapped beside them.
pub(crate) fn facts(facts: &[(&str, String)]) -> String {
    let indent = facts.iter().map(|(label, _)| label.width() + 2).max().unwrap_or_default();
    let mut rows = Vec::new();
    for (label, text) in facts {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut().filter(|line| indent + line.width() + word.width() < LINE_WIDTH) {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.to_owned()),
            }
        }
        let labels = std::iter::once(*label).chain(std::iter::repeat(""));
        rows.extend(labels.zip(lines).map(|(label, line)| vec![label.to_owned(), line]));
    }
    table(&rows, 2)
}
