//! The solver's only view of the inputs: blocks of rows.

use std::ops::Range;

use faer::{Mat, MatRef};

/// A matrix that can hand out blocks of its rows, whether it stores them or computes them.
pub trait Design: Sync {
    /// The number of rows.
    fn nrows(&self) -> usize;

    /// The number of columns, without the intercept.
    fn ncols(&self) -> usize;

    /// The given rows, borrowed or written into `scratch`. Either its rows or its columns must be contiguous.
    fn block<'a>(&'a self, rows: Range<usize>, scratch: &'a mut Vec<f64>) -> MatRef<'a, f64>;
}

impl Design for MatRef<'_, f64> {
    fn nrows(&self) -> usize {
        self.shape().0
    }

    fn ncols(&self) -> usize {
        self.shape().1
    }

    fn block<'a>(&'a self, rows: Range<usize>, scratch: &'a mut Vec<f64>) -> MatRef<'a, f64> {
        let block = self.subrows(rows.start, rows.len());
        if block.row_stride() == 1 || block.col_stride() == 1 {
            return block;
        }
        scratch.clear();
        scratch.extend(block.col_iter().flat_map(|column| column.iter().copied()));
        MatRef::from_column_major_slice(scratch, rows.len(), self.shape().1)
    }
}

impl Design for Mat<f64> {
    fn nrows(&self) -> usize {
        self.shape().0
    }

    fn ncols(&self) -> usize {
        self.shape().1
    }

    fn block<'a>(&'a self, rows: Range<usize>, _: &'a mut Vec<f64>) -> MatRef<'a, f64> {
        self.subrows(rows.start, rows.len())
    }
}
