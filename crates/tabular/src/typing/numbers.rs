//! A column of numbers, and its decimal mark.

use super::{Context, DraftColumn, Fault, tag::Tag};
use crate::{CellProblem, DecimalMark};

/// The mark is the one already `settled`, or else what the column shows, or else what the file shows.
pub(super) fn resolve(
    mut column: DraftColumn,
    settled: &mut Option<DecimalMark>,
    context: &Context,
) -> Result<Vec<f64>, Fault> {
    column.forbid(&[Tag::Text, Tag::Time], CellProblem::NotANumber)?;
    *settled = settled.or(column.shown_mark());
    let (points, commas) = (column.count(Tag::EitherPoint), column.count(Tag::EitherComma));
    if points + commas > 0 {
        let usual = (commas == 0 && !context.points_may_group).then_some(DecimalMark::Point);
        *settled = settled.or(context.shown_mark).or(usual);
    }
    let Some(mark) = *settled else {
        column.forbid(&[Tag::EitherPoint, Tag::EitherComma], CellProblem::AmbiguousNumber)?;
        return Ok(column.values);
    };
    let (foreign, thousands) = match mark {
        DecimalMark::Point => (Tag::ShowsComma, Tag::EitherComma),
        DecimalMark::Comma => (Tag::ShowsPoint, Tag::EitherPoint),
    };
    column.forbid(&[foreign], CellProblem::OtherDecimalMark)?;
    if column.count(thousands) > 0 || context.missing.has_numbers() {
        for (value, &tag) in column.values.iter_mut().zip(&column.tags) {
            if tag == thousands {
                *value = (*value * 1e3).round();
            }
            if context.missing.has_number(*value) {
                *value = f64::NAN;
            }
        }
    }
    Ok(column.values)
}
