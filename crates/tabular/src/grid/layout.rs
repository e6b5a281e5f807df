//! Which of the first rows are titles, which is the header, and where the data start.
//!
//! The lower rows show which columns hold values (numbers or dates). A header has words above those.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use super::Row;
use crate::{
    Error, Options, Separator,
    cell::{Cell, Look, MissingCodes},
    names,
};

pub(super) struct Layout {
    /// One for each column, and empty where it has none.
    pub(super) names: Vec<String>,
    /// The cells that every row must have.
    pub(super) required: usize,
    /// The place in the sample after the titles and the header.
    pub(super) first_data: usize,
}

pub(super) fn find(sample: &[Row], separator: Option<Separator>, options: &Options) -> Result<Layout, Error> {
    let survey = Survey::new(sample, options).ok_or(Error::Empty)?;
    let header = match options.header {
        Some(false) => None,
        Some(true) => survey.header().or_else(|| sample.iter().position(|row| survey.is_wide(row))),
        None => survey.header(),
    };
    let Some(header) = header else {
        let first_data = survey.after_titles();
        let names = vec![String::new(); survey.length];
        return Ok(Layout { names, required: survey.extent.min(survey.length), first_data });
    };

    let mut names = names_in(&sample[header], survey.extent);
    // Between commas, one cell too many is more likely a decimal comma.
    if names.len() + 1 == survey.extent
        && separator != Some(Separator::Comma)
        && survey.starts_with_row_names(header)
    {
        names.insert(0, String::new());
    }
    let required = names.iter().rposition(|name| !name.is_empty()).map_or(1, |last| last + 1);
    Ok(Layout { names, required, first_data: header + 1 })
}

/// The cells of a header, less the `#` that NumPy and gnuplot put before it.
fn names_in(row: &Row, columns: usize) -> Vec<String> {
    let mut names: Vec<String> = row.cells().map(|cell| cell.text().trim().to_owned()).collect();
    if names[0] == "#" && row.extent() > columns {
        names.remove(0);
    } else if let Some(name) = names[0].strip_prefix("# ").filter(|name| !name.starts_with("of ")) {
        names[0] = name.to_owned();
    }
    names
}

/// What the rows of data in a sample have in common.
struct Survey<'a> {
    sample: &'a [Row],
    /// The lower half of the rows that are as full as usual.
    body: Vec<&'a Row>,
    /// The usual number of filled cells.
    filled: usize,
    /// The usual number of cells.
    length: usize,
    /// The number of cells up to the last that the body fills.
    extent: usize,
    holds_values: Vec<bool>,
    missing: MissingCodes,
    /// The names that the caller expects, and whether they are those of a file without a header.
    expected: names::Index,
    expects_no_header: bool,
}

impl<'a> Survey<'a> {
    fn new(sample: &'a [Row], options: &Options) -> Option<Self> {
        let mut rows: Vec<&Row> = sample.iter().filter(|row| row.extent() > 0).collect();
        if rows.iter().any(|row| !row.is_comment()) {
            rows.retain(|row| !row.is_comment());
        }
        let filled = usual(rows[rows.len() / 2..].iter().map(|row| row.filled()))?;
        rows.retain(|row| 2 * row.filled() > filled);
        let body = rows.split_off(rows.len() / 2);
        let length = usual(body.iter().map(|row| row.len()))?;
        let extent = body.iter().filter(|row| row.len() == length).map(|row| row.extent()).max()?;

        let missing = MissingCodes::new(&options.missing);
        let mut votes = vec![(0, 0); length];
        for row in &body {
            for ((values, words), cell) in votes.iter_mut().zip(row.cells()) {
                match cell.look(&missing) {
                    Look::Value => *values += 1,
                    Look::Word => *words += 1,
                    Look::Missing => {}
                }
            }
        }
        let holds_values = votes.into_iter().map(|(values, words)| values > 0 && values >= words).collect();
        let wanted = || options.kinds.iter().map(|(name, _)| name.as_str());
        let expects_no_header =
            wanted().count() > 0 && wanted().all(|name| names::position_in(name).is_some());
        let expected = names::Index::new(wanted());
        Some(Self {
            sample,
            body,
            filled,
            length,
            extent,
            holds_values,
            missing,
            expected,
            expects_no_header,
        })
    }

    /// The row of names that fits the columns best, above the first full row of data.
    fn header(&self) -> Option<usize> {
        let has_values = self.holds_values.contains(&true);
        let mut candidates = Vec::new();
        let mut paragraph = 0;
        for (place, row) in self.sample.iter().enumerate() {
            let is_full = row.filled() >= self.filled && !row.is_comment();
            let is_expected = self.has_expected_name(row);
            let is_names = match has_values {
                true => self.has_words_for_values(row) || (candidates.is_empty() && self.counts_columns(row)),
                false => !self.expects_no_header,
            };
            if row.extent() == 0 {
                paragraph += 1;
            } else if (is_expected || is_names) && self.is_wide(row) {
                let extent =
                    names_in(row, self.extent).iter().rposition(|name| !name.is_empty()).map(|last| last + 1);
                let fits = extent.is_some_and(|extent| (self.extent..=self.length).contains(&extent));
                if fits || !row.is_comment() {
                    let named = row.filled().min(self.filled);
                    candidates.push((is_expected, fits, !row.is_comment(), named, paragraph, Reverse(place)));
                }
                if is_full && !has_values {
                    break;
                }
            } else if is_full && !self.is_title(row) {
                break;
            }
        }
        candidates.into_iter().max().map(|(.., Reverse(place))| place)
    }

    /// Whether the row fills more than half of the columns. The cell above row numbers counts as filled.
    fn is_wide(&self, row: &Row) -> bool {
        let has_corner = row.extent() == self.extent && row.filled() + 1 == self.extent;
        2 * row.filled() > self.filled || (has_corner && row.extent() > 0)
    }

    /// Where the data of a table without a header start.
    fn after_titles(&self) -> usize {
        let is_empty = |place: usize| self.sample.get(place).is_some_and(|row| row.extent() == 0);
        // Above categories, a title looks like a row of which the rest is missing, but for the gap below it.
        let stands_apart = |place: usize, row: &Row| {
            row.filled() == 1
                && self.filled > 1
                && is_empty(place + 1)
                && row.cells().all(|cell| cell.look(&self.missing) != Look::Value)
        };
        let mut rows = self.sample.iter().enumerate();
        rows.position(|(place, row)| !(is_empty(place) || self.is_title(row) || stands_apart(place, row)))
            .unwrap_or(0)
    }

    fn is_title(&self, row: &Row) -> bool {
        let has_word = self.above_values(row).any(|cell| cell.look(&self.missing) == Look::Word);
        (row.is_comment() && (has_word || row.len() != self.length))
            || (!self.is_wide(row) && (has_word || row.len() < self.extent))
    }

    fn has_expected_name(&self, row: &Row) -> bool {
        let is_expected = |cell: Cell| self.expected.find(&cell.text()).is_some();
        let is_word = |cell: Cell| cell.look(&self.missing) == Look::Word;
        // Names like 0 or 2024 are also values, so they count only if the whole row is expected.
        row.cells().any(|cell| is_word(cell) && is_expected(cell))
            || (row.len() > 2 && row.cells().all(is_expected) && self.counts_columns(row))
    }

    fn above_values(&self, row: &'a Row) -> impl Iterator<Item = Cell<'a>> {
        row.cells().zip(&self.holds_values).filter(|(_, holds)| **holds).map(|(cell, _)| cell)
    }

    /// Whether words stand where values belong, other than as strays in a row of data. Names that are numbers,
    /// such as years or wavelengths, come in order.
    fn has_words_for_values(&self, row: &Row) -> bool {
        let count = |look| self.above_values(row).filter(|cell| cell.look(&self.missing) == look).count();
        let (words, values) = (count(Look::Word), count(Look::Value));
        let numbers: Vec<f64> = self.above_values(row).filter_map(Cell::number).collect();
        let in_order = numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b);
        let are_labels = numbers.len() > 4 || numbers.iter().all(is_year);
        words > values || (words > 0 && in_order && are_labels)
    }

    /// Whether the row is consecutive years, or the 0, 1, 2, … with which pandas heads an array.
    fn counts_columns(&self, row: &Row) -> bool {
        let numbers_in = |row| self.above_values(row).filter_map(Cell::number).collect::<Vec<f64>>();
        let count_up = |numbers: &[f64]| numbers.len() > 1 && numbers.is_sorted_by(|a, b| a + 1.0 == *b);
        let numbers = numbers_in(row);
        if !count_up(&numbers) || self.body.iter().all(|other| numbers_in(other).first() == numbers.first()) {
            return false;
        }
        let below = || self.body.iter().flat_map(|other| numbers_in(other));
        let has_corner = row.cells().next().is_some_and(Cell::is_empty);
        let is_no_accident =
            numbers.len() > 4 || has_corner || (numbers.len() > 2 && below().any(|n| n.fract() != 0.0));
        (numbers[0] == 0.0 && is_no_accident)
            || (numbers.iter().all(is_year) && !below().all(|n| is_year(&n)))
    }

    /// Whether each row starts with its own name or number, for which R's `write.table` writes no heading.
    fn starts_with_row_names(&self, header: usize) -> bool {
        let rows = self.sample[header + 1..].iter().filter(|row| row.extent() > 0);
        let firsts: Vec<Cell> = rows.filter_map(|row| row.cells().next()).collect();
        let is_numbered = firsts.iter().zip(1_u32..).all(|(cell, count)| cell.number() == Some(count.into()));
        let is_named = firsts.iter().all(|cell| cell.look(&self.missing) == Look::Word)
            && firsts.iter().map(|cell| cell.text()).collect::<HashSet<_>>().len() == firsts.len();
        firsts.len() > 2 && (is_numbered || is_named)
    }
}

fn is_year(number: &f64) -> bool {
    (1800.0..=2200.0).contains(number) && number.fract() == 0.0
}

/// The size that accounts for the most cells, so that many short titles do not outvote a few long rows.
fn usual(sizes: impl Iterator<Item = usize>) -> Option<usize> {
    let mut cells = BTreeMap::new();
    sizes.for_each(|size| *cells.entry(size).or_insert(0) += size);
    cells.into_iter().max_by_key(|&(size, cells)| (cells, Reverse(size))).map(|(size, _)| size)
}
