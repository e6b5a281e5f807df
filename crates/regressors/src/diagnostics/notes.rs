//! What only the fitted values and the outliers can tell.

use crate::sample::Sample;
use crate::{Data, Note};

/// The share by which totals must differ to be worth a note.
const TOTALS_DIFFER: f64 = 0.05;

/// A robust fit follows the typical target. Where targets are amounts with a long tail, their sum is larger.
pub(super) fn totals_differ(data: &Data<'_>, fitted: &[f64]) -> Option<Note> {
    let total =
        |values: &[f64]| values.iter().enumerate().map(|(row, v)| data.rows.weight(row) * v).sum::<f64>();
    let ratio = total(fitted) / total(data.y());
    let are_amounts = data.y().iter().enumerate().all(|(row, &y)| y >= 0.0 || data.rows.weight(row) == 0.0);
    (are_amounts && ratio.is_finite() && (ratio - 1.0).abs() > TOTALS_DIFFER)
        .then_some(Note::TotalsDiffer { ratio })
}

/// Indicators whose rows are all outliers, but for the one row that their own coefficient can always fit.
pub(super) fn only_outliers(data: &Data<'_>, sample: &Sample, outliers: &[usize]) -> Vec<Note> {
    let has_only_outliers = |&column: &usize| {
        let is_set = |row: &usize| data.x[(*row, column)] != sample.columns[column].median;
        let flagged = outliers.iter().copied().filter(is_set).count();
        let all = || (0..data.x.nrows()).filter(|&row| data.rows.weight(row) > 0.0).filter(is_set);
        flagged > 0 && all().nth(flagged + 1).is_none()
    };
    let indicators = (0..data.x.ncols()).filter(|&column| !sample.is_continuous(column));
    indicators.filter(has_only_outliers).map(|column| Note::OnlyOutliers { column }).collect()
}
