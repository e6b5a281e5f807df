//! Leverages that outliers cannot mask.

use hq_solver::Design;

use super::whitened::{Whitened, squared_lengths};
use crate::data::Targets;
use crate::{Error, Training};

/// More columns than this, and than rows, would need a matrix far larger than the data.
const MOST_COLUMNS: usize = 2000;

/// The leverage of each row among the rows weighted by their `trust`, had its own been 1.
pub(crate) fn of_rows(
    design: &dyn Design,
    targets: &Targets<'_>,
    training: &Training,
    trust: &[f64],
    is_used: impl Fn(usize) -> bool,
) -> Result<Option<Vec<f64>>, Error> {
    if (0..design.ncols()).filter(|&column| is_used(column)).count() > MOST_COLUMNS.max(design.nrows()) {
        return Ok(None);
    }
    let whitened = Whitened::new(design, targets, training, Some(trust), is_used)?;
    let shares = whitened.fold(Vec::new, |leverages, rows, z| {
        let counted_once = |row: usize| trust[row] * targets.weight(row).min(1.0);
        leverages.extend(rows.zip(squared_lengths(z)).map(|(row, q)| at_full_weight(q, counted_once(row))));
    });
    Ok(Some(shares.concat()))
}

/// From q = zᵀz, by Sherman and Morrison's formula for adding the rest of the row's weight.
pub(super) fn at_full_weight(q: f64, weight: f64) -> f64 {
    (q.recip() + 1.0 - weight).recip().min(1.0)
}
