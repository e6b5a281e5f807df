//! Why a table cannot be fitted or predicted.

use crate::limits;

/// A fault in a table or in the choice of its columns. Rows are the user's data rows, counted from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A column does not exist, or has a bad cell.
    #[error(transparent)]
    Table(#[from] tabular::Error),
    /// The target holds words or dates.
    #[error("the target must hold numbers, but column {column:?} holds {kind}")]
    TargetKind {
        /// The column.
        column: String,
        /// What it holds.
        kind: &'static str,
    },
    /// One column was given two jobs.
    #[error("column {column:?} cannot be both {first} and {second}")]
    TwoRoles {
        /// The column.
        column: String,
        /// The one job.
        first: &'static str,
        /// The other.
        second: &'static str,
    },
    /// Every column is empty or has another job.
    #[error("no column is left to be the target")]
    NoTarget,
    /// There is a header and nothing else.
    #[error("the table has no data rows")]
    NoRows,
    /// Each row lacks a cell.
    #[error("no row is complete: column {column:?} is missing in {missing} of the {rows} rows")]
    NoCompleteRows {
        /// The column with the most holes.
        column: String,
        /// Its holes.
        missing: usize,
        /// The table's rows.
        rows: usize,
    },
    /// Each complete row has a weight or a precision of 0.
    #[error("no complete row has a positive weight")]
    NoWeight,
    /// A weight or a precision is below 0.
    #[error("row {row}, column {column:?}: {value} is negative, which a weight or a precision cannot be")]
    NegativeWeight {
        /// The row.
        row: usize,
        /// The column.
        column: String,
        /// The value.
        value: f64,
    },
    /// A column is past [`limits::LEVELS`].
    #[error("column {column:?} has {levels} categories, and the limit is {}", limits::LEVELS)]
    TooManyLevels {
        /// The column.
        column: String,
        /// Its categories.
        levels: usize,
    },
    /// The design is past [`limits::DESIGN_CELLS`], or past what the machine can hold.
    #[error(
        "{rows} rows of {terms} numbers, with one for each category, are too many for the memory or past the limit of {} cells",
        limits::DESIGN_CELLS
    )]
    TooLarge {
        /// The design's rows.
        rows: usize,
        /// Its columns.
        terms: usize,
    },
    /// The design is past [`limits::RANK`].
    #[error(
        "{rows} rows of {terms} numbers, with one for each category, are too many: one of the two must be at most {}",
        limits::RANK
    )]
    TooWide {
        /// The design's rows.
        rows: usize,
        /// Its columns.
        terms: usize,
    },
    /// A table was read without [`Schema::reading_options`](crate::Schema::reading_options).
    #[error("column {0:?} holds another kind of value than the model was fitted to")]
    OtherKind(String),
    /// Columns are known only by their places, and some are gone.
    #[error(
        "the file has no header and {found} columns, but the model was fitted to {expected}, with the target as \
         {target}; keep that column, even if empty, so that the others keep their places"
    )]
    Shifted {
        /// The file's columns.
        found: usize,
        /// The training file's.
        expected: usize,
        /// The target's name.
        target: String,
    },
    /// The parts of a model do not belong together.
    #[error("the columns do not match the model: {0}")]
    Mismatch(String),
    /// Bounds were asked of a model without intervals.
    #[error("the model was saved without prediction intervals")]
    NoIntervals,
    /// A model that was fitted in one batch was asked to continue.
    #[error("the model was not learned online, or was saved as finished, so it cannot be continued")]
    NotOnline,
    /// A row's inputs are finite, but its prediction is not.
    #[error("row {0}: the inputs are so large that the prediction overflows")]
    Overflow(usize),
    /// An estimator cannot work with one row or column.
    #[error("{place}: the {what} is {value:?}, but must be {expected}")]
    OutOfRange {
        /// The row's number or the column's name.
        place: String,
        /// Which of its numbers is at fault.
        what: &'static str,
        /// That number.
        value: f64,
        /// The values allowed.
        expected: &'static str,
    },
    /// The estimator failed for a reason that lies in no one row or column.
    #[error(transparent)]
    Fit(regressors::Error),
}

impl From<tabular::CellError> for Error {
    fn from(error: tabular::CellError) -> Self {
        Self::Table(error.into())
    }
}
