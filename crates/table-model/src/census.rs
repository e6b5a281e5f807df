//! Which rows could not be used, and why.

use crate::Error;

/// The rows of a table, or of several batches, and the holes in them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The data rows.
    pub rows: usize,
    /// The rows with a missing cell or an unknown category.
    pub dropped: usize,
    /// The columns to blame. One row may count in several.
    pub gaps: Vec<Gaps>,
}

/// The cells of one column that a model cannot use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gaps {
    /// The column's name.
    pub column: String,
    /// Its missing cells.
    pub missing: usize,
    /// Its cells with a category that the model does not know, in rows that are otherwise complete.
    pub unknown: usize,
    /// The first such category.
    pub first_unknown: Option<String>,
}

impl Census {
    /// The likeliest reason that no row is left to fit.
    pub(crate) fn why_no_rows(&self) -> Error {
        match self.gaps.iter().max_by_key(|gaps| gaps.missing) {
            _ if self.rows == 0 => Error::NoRows,
            Some(Gaps { column, missing, .. }) if self.dropped == self.rows && *missing > 0 => {
                Error::NoCompleteRows { column: column.clone(), missing: *missing, rows: self.rows }
            }
            _ => Error::NoWeight,
        }
    }

    /// Adds the counts of a later batch.
    pub fn absorb(&mut self, later: &Self) {
        self.rows += later.rows;
        self.dropped += later.dropped;
        later.gaps.iter().cloned().for_each(|more| self.add(more));
    }

    pub(crate) fn add(&mut self, more: Gaps) {
        if more.missing + more.unknown == 0 {
            return;
        }
        match self.gaps.iter_mut().find(|gaps| gaps.column == more.column) {
            Some(gaps) => {
                gaps.missing += more.missing;
                gaps.unknown += more.unknown;
                gaps.first_unknown = gaps.first_unknown.take().or(more.first_unknown);
            }
            None => self.gaps.push(more),
        }
    }
}
