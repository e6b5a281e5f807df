//! A first fit, and a scale, that neither wrong targets nor wrong inputs mislead.

mod central;
mod few_rows;
mod rare;
mod s_estimate;
mod subsets;

use std::sync::Arc;

use hq_solver::{Coefficients, Penalty};
use losses::{Bisquare, Loss};

use self::rare::RareColumns;
use super::task::Task;
use crate::Error;

/// With fewer rows than this to a coefficient, an S-estimate fits half of them almost exactly.
const ROWS_PER_COEFFICIENT: usize = 4;

pub(super) struct Pilot {
    pub(super) coefficients: Coefficients,
    pub(super) scale: f64,
    pub(super) penalty: Penalty,
    /// The loss that defines the scale, if this is an S-estimate.
    pub(super) chi: Option<Arc<dyn Loss>>,
}

impl Pilot {
    /// Where the next fit starts. The S-estimate's loss is so narrow that in a small category it may prefer one
    /// wrong row to two right ones, so a wider loss has the last word on those.
    pub(super) fn start(&self, task: &Task<'_>) -> Result<Coefficients, Error> {
        let mut start = self.coefficients.clone();
        if self.chi.is_some() {
            RareColumns::new(task, task.sample()).refit(
                task,
                &mut start,
                &Bisquare::default(),
                self.scale,
            )?;
        }
        Ok(start)
    }
}

/// In a fold, `whole` is the pilot of all rows.
pub(super) fn fit(task: &Task<'_>, whole: Option<&Pilot>) -> Result<Pilot, Error> {
    let is_s_estimate = match whole {
        Some(whole) => whole.chi.is_some(),
        None => !(task.settings.is_penalised() && has_few_rows(task)),
    };
    if is_s_estimate { s_estimate::fit(task) } else { few_rows::fit(task, whole) }
}

pub(super) fn has_few_rows(task: &Task<'_>) -> bool {
    task.targets.count() < ROWS_PER_COEFFICIENT * task.parameters()
}
