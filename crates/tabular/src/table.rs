//! Columns of equal length, found by name.

use std::{io::Read, path::Path};

use crate::{Column, Error, Options, Reader, names};

/// A whole file, or one batch of its rows.
///
/// Every data row is here, however many of its cells are missing. Titles, the header, blank lines and empty
/// rows below the table are not data rows. In a table of one column, though, a blank line is a missing cell.
#[derive(Clone, Debug)]
pub struct Table {
    columns: Vec<Column>,
    index: names::Index,
    rows: usize,
    first_row: usize,
    pub(crate) unnamed_width: Option<usize>,
}

impl Table {
    /// Reads the file at `path`, or standard input if that is `-`.
    pub fn from_path(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Reader::from_path(path, options)?.into_table()
    }

    /// Reads a stream, such as a `&[u8]`.
    pub fn from_reader(input: impl Read, options: &Options) -> Result<Self, Error> {
        Reader::new(input, options)?.into_table()
    }

    pub(crate) fn new(columns: Vec<Column>, rows: usize, first_row: usize) -> Self {
        let index = names::Index::new(columns.iter().map(Column::name));
        Self { index, columns, rows, first_row, unnamed_width: None }
    }

    /// If the file has no header, so that a column's name is only its place: the cells in a row, empty ones too.
    pub fn unnamed_width(&self) -> Option<usize> {
        self.unnamed_width
    }

    /// The number of data rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The user's number for the row at `index`: the file's data rows count from 1, across batches.
    pub fn row_number(&self, index: usize) -> usize {
        self.first_row + index
    }

    /// The columns in the file's order, less a pandas index and those with neither a name nor a cell. The
    /// label of a LIBSVM file comes last.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// [`columns`](Self::columns) without a copy.
    pub fn into_columns(self) -> Vec<Column> {
        self.columns
    }

    /// The column with exactly this name, or else the only one with the same [`fold`](crate::fold).
    pub fn column(&self, name: &str) -> Result<&Column, Error> {
        Ok(&self.columns[self.position(name)?])
    }

    /// The place of [`column(name)`](Self::column) in [`columns`](Self::columns).
    pub fn position(&self, name: &str) -> Result<usize, Error> {
        self.index.find(name).ok_or_else(|| Error::NoSuchColumn {
            name: name.to_owned(),
            nearest: names::nearest(name, self.columns.iter().map(Column::name)).map(str::to_owned),
        })
    }
}
