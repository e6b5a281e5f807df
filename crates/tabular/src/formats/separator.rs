//! The separator of a table of numbers: the one that leaves the most of them whole.
//!
//! General dialect sniffers go by the regularity of rows alone. They cut `1,5;2,5` at its commas and cannot see
//! aligned columns.

use std::cmp::Reverse;

use super::delimited::Delimited;
use crate::{
    Options,
    Separator::{self, Bar, Comma, Semicolon, Spaces, Tab},
    cell::{Cell, Look, MissingCodes},
    fold,
    grid::{Row, Rows},
    text::Lines,
};

/// Rows that are read, to get past any title. The last [`JUDGED_ROWS`] of them are judged.
const SAMPLE_ROWS: usize = 60;
const JUDGED_ROWS: usize = 12;

/// `None` means a single column.
pub(super) fn detect(head: &[u8], options: &Options) -> Option<Separator> {
    let try_out = |separator: Separator| {
        memchr::memchr(separator.byte(), head).and_then(|_| Trial::new(head, separator))
    };
    let delimited = [Tab, Semicolon, Comma, Bar].into_iter().filter_map(try_out);
    let delimited =
        delimited.min_by_key(|trial| Reverse((trial.split_rows, trial.value_bytes, trial.regular_rows)));
    // Text has spaces of its own, so they separate only where nothing else explains the values.
    let to_beat = delimited.as_ref().map_or(0, |trial| trial.value_bytes);
    let aligned =
        try_out(Spaces).filter(|trial| trial.value_bytes > to_beat && (to_beat == 0 || trial.words == 0));
    let best = aligned.or(delimited)?;
    (!best.cuts_values(head) && !best.cuts_expected_column(options)).then_some(best.separator)
}

/// The head of a file as one separator cuts it.
struct Trial {
    separator: Separator,
    rows: Vec<Row>,
    /// The judged rows that have more than one cell.
    split_rows: usize,
    /// The rows that are as long as the last.
    regular_rows: usize,
    value_bytes: usize,
    words: usize,
}

impl Trial {
    /// `None` if the separator leaves most rows in one piece.
    fn new(head: &[u8], separator: Separator) -> Option<Self> {
        let rows = sample(head, Some(separator));
        let length = rows.last()?.len();
        let judged = judged(&rows);
        let split_rows = judged.iter().filter(|row| row.len() > 1).count();
        if 2 * split_rows < judged.len() {
            return None;
        }
        let (mut value_bytes, mut words) = (0, 0);
        for cell in judged.iter().flat_map(Row::cells) {
            match cell.look(&MissingCodes::default()) {
                Look::Value => value_bytes += cell.text().trim().len(),
                Look::Word => words += 1,
                Look::Missing => {}
            }
        }
        let regular_rows = rows.iter().filter(|row| row.len() == length).count();
        Some(Self { separator, rows, split_rows, regular_rows, value_bytes, words })
    }

    /// Whether the only column that the caller expects heads the file, and the spaces are those of its words.
    fn cuts_expected_column(&self, options: &Options) -> bool {
        let ([(name, _)], [first, rest @ ..]) = (options.kinds.as_slice(), self.rows.as_slice()) else {
            return false;
        };
        let words: Vec<_> = first.cells().map(Cell::text).collect();
        let is_name = |text: &str| fold(text) == fold(name);
        self.separator == Spaces
            && is_name(&words.join(" "))
            && !rest.iter().flat_map(Row::cells).any(|cell| is_name(&cell.text()))
    }

    /// Whether the separator only cuts up the values of a single column, such as `1,5` or `2024-01-31 12:00`.
    /// A row that it leaves whole, right above or among them, gives that away.
    fn cuts_values(&self, head: &[u8]) -> bool {
        if self.rows.iter().all(|row| row.len() > 1) {
            return false;
        }
        let is_word = |row: &Row| row.cells().any(|cell| cell.look(&MissingCodes::default()) == Look::Word);
        let lines = sample(head, None);
        let last_word = lines.iter().zip(&self.rows).rfind(|(line, _)| is_word(line));
        !judged(&lines).iter().any(is_word) && last_word.is_none_or(|(_, row)| row.len() == 1)
    }
}

/// The first rows that hold something. A bad row counts as far as it goes: reading it in earnest will report it.
fn sample(head: &[u8], separator: Option<Separator>) -> Vec<Row> {
    let mut file = Delimited::new(Lines::new(Box::new(head)), separator);
    let (mut rows, mut row) = (Vec::new(), Row::default());
    while rows.len() < SAMPLE_ROWS && file.read(&mut row).unwrap_or(row.len() > 1) {
        if row.extent() > 0 && !(row.is_comment() && row.extent() == 1) {
            rows.push(row.clone());
        }
    }
    rows
}

fn judged(rows: &[Row]) -> &[Row] {
    &rows[(rows.len() / 2).max(rows.len().saturating_sub(JUDGED_ROWS))..]
}
