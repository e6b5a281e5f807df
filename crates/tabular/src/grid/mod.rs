//! The table within rows of cells that declare nothing: delimited text and sheets.

mod layout;
mod row;

use std::{collections::VecDeque, iter};

pub(crate) use row::{Row, Slot};

use crate::{
    Error, Options, Separator,
    cell::Cell,
    formats::{Heading, Source},
    typing::Draft,
};

/// The layout is judged from this many rows with something in them, or fewer if they take [`SAMPLE_BYTES`].
const SAMPLE_ROWS: usize = 100;
const SAMPLE_BYTES: usize = 16 << 20;

/// A file as rows of cells.
pub(crate) trait Rows {
    /// Overwrites `row` with the next one, and tells whether there was one.
    fn read(&mut self, row: &mut Row) -> Result<bool, Error>;

    /// May add the rows that come next straight to `draft`, up to a total of `rows`, as long as each has a
    /// cell for every column and is not empty.
    fn read_full_rows(&mut self, _draft: &mut Draft, _rows: usize) -> Result<(), Error> {
        Ok(())
    }

    /// What separates the cells, if they are text.
    fn separator(&self) -> Option<Separator> {
        None
    }
}

pub(crate) struct Grid<R> {
    rows: R,
    /// Data rows that were read to find the layout.
    ahead: VecDeque<Row>,
    headings: Vec<Heading>,
    /// The cells that a row must have. Any columns after those have no name and were empty at the top.
    required: usize,
    /// Empty rows that count only once a row of data follows them.
    gap: usize,
    /// The row of data that follows them, if `is_waiting`.
    row: Row,
    is_waiting: bool,
}

impl<R: Rows> Grid<R> {
    pub(crate) fn new(mut rows: R, options: &Options) -> Result<Self, Error> {
        let mut sample = Vec::new();
        let (mut row, mut filled_rows, mut bytes) = (Row::default(), 0, 0);
        let (mut blank_above, mut empty_above) = (0, 0);
        while filled_rows < SAMPLE_ROWS && bytes < SAMPLE_BYTES && rows.read(&mut row)? {
            if row.extent() > 0 || !sample.is_empty() {
                filled_rows += usize::from(row.extent() > 0 && !row.is_comment());
                bytes += size_of::<Row>() + row.bytes.len() + size_of_val(row.slots.as_slice());
                sample.push(row.clone());
            } else if row.len() == 0 {
                blank_above += 1;
            } else {
                empty_above += 1;
            }
        }
        let layout::Layout { names, required, first_data } =
            layout::find(&sample, rows.separator(), options)?;
        let ahead = sample.drain(first_data..).collect();
        let headings = names.iter().map(|name| Heading::new(name, None)).collect();
        // With no header or title to start the table, its first rows may be the ones that are missing.
        let gap = if first_data == 0 { empty_above + if required == 1 { blank_above } else { 0 } } else { 0 };
        Ok(Self { rows, ahead, headings, required, gap, row, is_waiting: false })
    }

    /// Moves to the next row of data, and counts the empty rows before it.
    fn advance(&mut self) -> Result<bool, Error> {
        let mut gap = std::mem::take(&mut self.gap);
        loop {
            match self.ahead.pop_front() {
                Some(row) => self.row = row,
                None if self.rows.read(&mut self.row)? => {}
                None => return Ok(false),
            }
            let (found, extent) = (self.row.len(), self.row.extent());
            // `""` is how programs write a missing cell that is alone in its row.
            let is_lone_cell = self.headings.len() == 1 && found == 1;
            if extent == 0 && !is_lone_cell {
                gap += usize::from(found > 0 || self.required == 1);
            } else if found >= self.required && extent <= self.headings.len() {
                self.gap = gap;
                return Ok(true);
            } else if !self.row.is_comment() {
                return Err(Error::Ragged { line: self.row.line, found, expected: self.required });
            }
        }
    }
}

impl<R: Rows> Source for Grid<R> {
    fn headings(&self) -> &[Heading] {
        &self.headings
    }

    fn fill(&mut self, draft: &mut Draft, rows: usize) -> Result<(), Error> {
        while draft.rows() < rows && (self.is_waiting || self.advance()?) {
            self.is_waiting = self.gap > 0;
            let padding = iter::repeat(Cell::EMPTY);
            if self.is_waiting {
                draft.reserve(self.gap.min(rows))?;
                draft.push_row(padding)?;
                self.gap -= 1;
            } else {
                draft
                    .push_row(self.row.cells().chain(padding))
                    .map_err(|error| error.at_line(self.row.line))?;
                if self.ahead.is_empty() {
                    self.rows.read_full_rows(draft, rows)?;
                }
            }
        }
        Ok(())
    }

    fn points_may_group(&self) -> bool {
        self.rows.separator() == Some(Separator::Semicolon)
    }
}
