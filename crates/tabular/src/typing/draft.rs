//! A table whose columns have no type yet.

use super::{DraftColumn, tag::Tag};
use crate::{
    DecimalMark, Error,
    cell::{Cell, MissingCodes},
    fold, limits,
};

/// The columns of a table that is being read.
pub(crate) struct Draft {
    pub(super) columns: Vec<DraftColumn>,
    pub(super) missing: MissingCodes,
}

impl Draft {
    pub(crate) fn new(columns: impl Iterator<Item = DraftColumn>, missing: MissingCodes) -> Self {
        Self { columns: columns.collect(), missing }
    }

    pub(crate) fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.tags.len())
    }

    pub(crate) fn width(&self) -> usize {
        self.columns.len()
    }

    /// Makes room for `rows` more rows, or says that there is none.
    pub(crate) fn reserve(&mut self, rows: usize) -> Result<(), Error> {
        limits::check_shape(self.rows().saturating_add(rows), self.columns.len())?;
        self.columns.iter_mut().try_for_each(|column| column.reserve(rows))
    }

    /// Adds a row of at least as many cells as there are columns.
    pub(crate) fn push_row<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>) -> Result<(), Error> {
        limits::check_shape(self.rows() + 1, self.columns.len())?;
        self.columns.iter_mut().zip(cells).try_for_each(|(column, cell)| column.push(cell, &self.missing))
    }

    /// Adds a cell to one column, for formats that are stored by column.
    #[cfg(any(feature = "npy", feature = "parquet"))]
    pub(crate) fn push(&mut self, column: usize, cell: Cell) -> Result<(), Error> {
        self.columns[column].push(cell, &self.missing)
    }

    /// The decimal mark, if the columns of numbers show one and not the other.
    pub(crate) fn shown_mark(&self) -> Option<DecimalMark> {
        let numeric = self.columns.iter().filter(|column| column.numbers() > column.count(Tag::Text));
        let mut marks = numeric.filter_map(DraftColumn::shown_mark);
        let first = marks.next()?;
        marks.all(|mark| mark == first).then_some(first)
    }

    /// Whether the last row is labelled as a total, and is the sum of some column.
    pub(crate) fn ends_with_totals(&self) -> bool {
        let Some(last) = self.rows().checked_sub(1).filter(|&last| last > 1) else { return false };
        let is_label = |column: &DraftColumn| {
            column.tags[last] == Tag::Text
                && matches!(
                    fold(&column.text(last)).trim_end_matches(':'),
                    "total" | "totals" | "grand total" | "sum"
                )
        };
        let is_sum = |column: &DraftColumn| {
            let above = (0..last).filter(|&index| column.tags[index].is_number());
            let sum: f64 = above.map(|index| column.values[index]).sum();
            column.tags[last].is_number() && (sum - column.values[last]).abs() < 1e-3 * sum.abs()
        };
        self.columns.iter().any(is_label) && self.columns.iter().any(is_sum)
    }

    pub(crate) fn into_columns(self) -> Vec<DraftColumn> {
        self.columns
    }
}
