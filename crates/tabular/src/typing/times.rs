//! A column of dates, and its order of day and month.

use super::{DraftColumn, Fault, tag::Tag};
use crate::{CellProblem, DateOrder, cell::date};

/// The order is the one already `settled`, or else that of the first date that shows one.
pub(super) fn resolve(mut column: DraftColumn, settled: &mut Option<DateOrder>) -> Result<Vec<f64>, Fault> {
    let readings: Vec<_> = column.texts().into_iter().map(date::parse).collect();
    *settled = settled.or_else(|| readings.iter().flatten().find_map(|date| date.shown_order()));
    for index in 0..column.tags.len() {
        let days = match column.tags[index] {
            Tag::Missing | Tag::Time => continue,
            Tag::Text => match (readings[column.values[index] as usize], *settled) {
                (Some(date), Some(order)) => date.under(order).ok_or(CellProblem::OtherDateOrder),
                (Some(date), None) => date.certain().ok_or(CellProblem::AmbiguousDate),
                (None, _) => Err(CellProblem::NotADate),
            },
            _ => Err(CellProblem::NotADate),
        };
        column.values[index] = days.map_err(|problem| column.fault(index, problem))?;
    }
    Ok(column.values)
}
