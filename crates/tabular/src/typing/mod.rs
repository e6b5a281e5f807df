//! From cells to typed columns.
//!
//! A stream is read once, and only its last cell may show what a column is. So cells first go into a
//! [`Draft`], which loses nothing that the decision needs, and are then resolved in place.

mod block;
mod categories;
mod draft;
mod draft_column;
mod kind;
mod numbers;
mod tag;
mod times;

pub(crate) use block::Block;
pub(crate) use draft::Draft;
pub(crate) use draft_column::DraftColumn;

use crate::{CellError, CellProblem, DateOrder, DecimalMark, Kind, Values, cell::MissingCodes};

/// How a column is written, as far as the options, the format or earlier batches have settled it.
pub(crate) struct Conventions {
    pub(crate) kind: Option<Kind>,
    pub(crate) mark: Option<DecimalMark>,
    pub(crate) order: Option<DateOrder>,
}

/// What the rest of the file says about each column.
pub(crate) struct Context<'a> {
    pub(crate) missing: &'a MissingCodes,
    pub(crate) shown_mark: Option<DecimalMark>,
    /// Whether `1.234` may well be 1234 in a file of this kind.
    pub(crate) points_may_group: bool,
}

/// A bad cell, by its index in the column.
pub(crate) struct Fault {
    index: usize,
    text: String,
    problem: CellProblem,
}

impl Fault {
    pub(crate) fn locate(self, column: &str, first_row: usize) -> CellError {
        let Self { index, text, problem } = self;
        CellError { row: first_row + index, column: column.to_owned(), text, problem }
    }
}

impl DraftColumn {
    /// Types the column, and notes in `conventions` what that has settled.
    pub(crate) fn resolve(self, conventions: &mut Conventions, context: &Context) -> Result<Values, Fault> {
        if let Some(index) = self.garbled {
            return Err(self.fault(index, CellProblem::OtherEncoding));
        }
        if conventions.kind.is_none() && !self.is_empty() {
            conventions.kind = Some(kind::infer(&self)?);
        }
        match conventions.kind.unwrap_or(Kind::Numbers) {
            Kind::Numbers => numbers::resolve(self, &mut conventions.mark, context).map(Values::Numbers),
            Kind::Times => times::resolve(self, &mut conventions.order).map(Values::Times),
            Kind::Categories => Ok(Values::Categories(categories::resolve(&self, context.missing))),
        }
    }
}
