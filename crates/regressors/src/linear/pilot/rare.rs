//! Columns that few rows use, such as the indicators of rare categories.
//!
//! A bounded loss cannot find its way back to rows that it has rejected. If those are all the rows of a category,
//! its coefficient would stay wrong, so each such coefficient is searched for on its own.

use hq_solver::Coefficients;
use losses::Loss;

use crate::Error;
use crate::columns::is_round_off;
use crate::linear::task::Task;
use crate::sample::Sample;

/// A column is rare if it leaves its median in fewer of the sample's rows than this.
const FEW: usize = 50;
/// The rows of a column whose own best coefficient is tried.
const TRIES: usize = 15;

pub(super) struct RareColumns(Vec<Rare>);

struct Rare {
    column: usize,
    centre: f64,
    /// Each row that leaves the centre, and by how much, times its root precision.
    entries: Vec<(usize, f64)>,
}

impl RareColumns {
    pub(super) fn new(task: &Task<'_>, sample: &Sample) -> Self {
        let is_rare = |&j: &usize| {
            let profile = sample.columns[j];
            profile.others < FEW
                && !sample.is_continuous(j)
                && (task.settings.intercept || profile.median == 0.0)
        };
        let empty =
            |column: usize| Rare { column, centre: sample.columns[column].median, entries: Vec::new() };
        let mut all: Vec<Rare> = (0..sample.columns.len()).filter(is_rare).map(empty).collect();
        let (rows, mut scratch) = (if all.is_empty() { 0 } else { task.design.nrows() }, Vec::new());
        for first in (0..rows).step_by(2048) {
            let x = task.design.block(first..rows.min(first + 2048), &mut scratch);
            for Rare { column, centre, entries } in &mut all {
                for (row, value) in (first..).zip(x.col(*column).iter()) {
                    if !is_round_off(value - *centre, *centre) && task.targets.weight(row) > 0.0 {
                        entries.push((row, (value - *centre) * task.targets.root_precision(row)));
                    }
                }
            }
        }
        all.retain(|rare| !rare.entries.is_empty());
        Self(all)
    }

    /// Gives each rare column the coefficient of least loss, and of several as good the smallest.
    pub(super) fn refit(
        &self,
        task: &Task<'_>,
        fit: &mut Coefficients,
        loss: &dyn Loss,
        scale: f64,
    ) -> Result<(), Error> {
        if self.0.is_empty() {
            return Ok(());
        }
        let mut residuals = task.residuals(fit)?;
        for Rare { column, centre, entries } in &self.0 {
            let cost = |change: f64| -> f64 {
                let term = |&(row, x): &(usize, f64)| {
                    task.targets.weight(row) * loss.rho((residuals[row] - change * x) / scale)
                };
                entries.iter().map(term).sum()
            };
            let slope = fit.slopes[*column];
            let (mut best, mut least) = (0.0, cost(0.0));
            for &(row, x) in entries.iter().step_by(entries.len().div_ceil(TRIES)) {
                let (change, slack) = (residuals[row] / x, 1e-6 * least);
                let value = cost(change);
                if value < least - slack
                    || (value <= least + slack && (slope + change).abs() < (slope + best).abs())
                {
                    (best, least) = (change, value);
                }
            }
            entries.iter().for_each(|&(row, x)| residuals[row] -= best * x);
            fit.slopes[*column] += best;
            fit.intercept -= best * centre;
        }
        Ok(())
    }
}
