//! The pilot of a penalised fit with too few rows for an S-estimate: Huber's fit, with remote rows held down.

use hq_solver::{Coefficients, Stopping};
use losses::{Ensemble, Huber};

use super::{Pilot, central};
use crate::columns::mad;
use crate::linear::task::Task;
use crate::{Error, Linear, ScaleRule, Strength, Tuning};

pub(super) fn fit(task: &Task<'_>, whole: Option<&Pilot>) -> Result<Pilot, Error> {
    let mut huber = Linear {
        loss: Some(Ensemble::of("huber", 1.0, Huber::default())?),
        scale: ScaleRule::Mad,
        stopping: Stopping::tolerance(1e-3),
        tuning: Tuning { one_standard_error: false, ..task.settings.tuning },
        ..task.settings.clone()
    };
    if let Some(whole) = whole {
        (huber.l1, huber.l2) = (Strength::Fixed(whole.penalty.l1), Strength::Fixed(whole.penalty.l2));
    }
    let sample = task.sample();
    let distances = sample.squared_distances(&sample.standardise(sample.data.x.as_ref()));
    let weights = central::holding_down_remote(sample, &distances);
    let near = task.on_sample(Some(&weights));
    let fit = huber.fit_design(near.design, &near.targets)?;

    // The fit's own residuals are too small, since so many coefficients can follow the noise.
    let held_out = fit.training.held_out_residuals.map(|all| mad(&near.targets.weighed(all), Some(&weights)));
    let scale = whole.map(|whole| whole.scale).or(held_out).unwrap_or_default().max(fit.training.scale);
    let coefficients = Coefficients { intercept: fit.model.intercept, slopes: fit.model.coefficients };
    Ok(Pilot { coefficients, scale, penalty: fit.training.penalty, chi: None })
}
