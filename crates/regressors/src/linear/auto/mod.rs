//! The default loss: an ensemble of bisquares, weighted to suit the residuals.
//!
//! Narrow members win where the noise has heavy tails or outliers stand close, and the widest alone, which is the
//! MM-estimate, where the noise is normal. None is wider: wider ones readmit groups of bad leverage points.

mod mix;

use hq_solver::{Coefficients, Scale, Start};
use losses::{Bisquare, Ensemble, Loss};

use self::mix::least_variance;
use super::task::Task;
use super::{ScaleRule, pilot};
use crate::columns::mad;
use crate::misfit::Misfit;
use crate::ties::Ties;
use crate::{Error, Note};

/// Each narrow member's constant, and the rows to a coefficient below which it would only fit the noise.
const NARROW: [(f64, f64); 4] = [(1.2, 50.0), (1.8, 20.0), (2.5, 12.0), (3.4, 8.0)];
const WIDEST: f64 = 4.685;
/// The residuals that are first learned from are this member's. The pilot's own favour whatever it has fitted.
const FIRST: f64 = 2.5;
/// The tolerance of the fits that are only learned from.
const ROUGHLY: f64 = 1e-3;

pub(super) struct Choice {
    pub(super) loss: Ensemble,
    pub(super) scale: f64,
    pub(super) start: Coefficients,
    pub(super) notes: Vec<Note>,
}

pub(super) fn choose(task: &Task<'_>, start: Coefficients, pilot_scale: f64) -> Result<Choice, Error> {
    let (rows, coefficients) = (task.targets.observations(), task.parameters() as f64);
    let residuals = task.residuals(&start)?;
    let penalised_pilot = task.settings.is_penalised() && pilot::has_few_rows(task);
    let scale = match task.settings.scale {
        ScaleRule::Fixed(scale) => scale,
        ScaleRule::Mad => mad(&residuals, task.targets.weights).max(1e-3 * pilot_scale),
        ScaleRule::Automatic if !penalised_pilot => pilot_scale * small_sample_factor(coefficients / rows),
        ScaleRule::Automatic | ScaleRule::S => pilot_scale,
    };
    let mut choice = Choice { loss: mix::single(WIDEST)?, scale, start, notes: Vec::new() };
    let may_rescale = task.settings.scale == ScaleRule::Automatic;
    let mut widths: Vec<f64> =
        NARROW.iter().filter(|&&(_, needed)| rows >= needed * coefficients).map(|&(c, _)| c).collect();

    if let Some(ties) = Ties::find(task.sample(), &residuals).filter(|_| may_rescale) {
        // A member must reach well past the neighbouring values, or it settles on the common one.
        widths.retain(|c| c * scale.max(ties.floor) >= 3.0 * ties.floor && !ties.are_most());
        choice.scale = scale.max(ties.floor);
        choice.notes.extend((ties.floor > scale).then(|| ties.note()));
    }
    drop(residuals);
    if penalised_pilot {
        return Ok(choice);
    }
    widths.push(WIDEST);

    let first = if choice.notes.is_empty() { widths[0].max(FIRST) } else { WIDEST };
    let mut residuals = choice.refit(task, &Bisquare::new(first)?)?;
    if widths.len() > 1 {
        let learn = |residuals: &[f64], scale: f64| least_variance(&widths, residuals, scale, task);
        let first_mix = learn(&std::mem::take(&mut residuals), choice.scale)?;
        residuals = choice.refit(task, &first_mix)?;
        let learned = learn(&residuals, choice.scale)?;
        if keeps_a_clear_majority(task, &learned, &residuals, choice.scale) {
            choice.loss = learned;
        }
    }

    // Where the model misses the data's shape, large residuals are right values, and have to count.
    if let Some(misfit) = Misfit::find(task.sample(), &residuals, choice.scale).filter(|_| may_rescale) {
        (choice.loss, choice.scale) = (mix::single(WIDEST)?, choice.scale.max(0.5 * misfit.size));
    }
    Ok(choice)
}

impl Choice {
    /// Moves the start to the fit under `loss`, and returns its residuals.
    fn refit(&mut self, task: &Task<'_>, loss: &dyn Loss) -> Result<Vec<f64>, Error> {
        self.start =
            task.approach(loss, Scale::Fixed(self.scale), Start::Given(&self.start), ROUGHLY)?.coefficients;
        task.residuals(&self.start)
    }
}

/// The S-scale falls short by about 1.29·k/n (Maronna and Yohai, 2010), which matters from a tenth on.
fn small_sample_factor(coefficients_per_row: f64) -> f64 {
    (1.0 - 1.29 * (coefficients_per_row - 0.1).max(0.0)).max(0.25).recip()
}

/// Noise with two equal modes always has a slight majority in one, and the other is no more wrong for that.
fn keeps_a_clear_majority(task: &Task<'_>, loss: &Ensemble, residuals: &[f64], scale: f64) -> bool {
    let (sample, targets) = (task.sample(), &task.targets);
    let weight = |&row: &usize| targets.weight(row);
    let is_rejected = |row: &&usize| loss.weight(residuals[**row] / scale) < 0.25;
    let rejected: f64 = sample.rows.iter().filter(is_rejected).map(weight).sum();
    let share = rejected / sample.rows.iter().map(weight).sum::<f64>();
    share <= (0.5 - 1.25 / targets.observations().sqrt()).clamp(0.38, 0.46)
}
