//! What a fit minimises and where it starts: everything but the penalty.

use hq_solver::{Coefficients, Penalty, Scale, Solver, Start};
use losses::{Ensemble, Huber, Loss, Squared};

use super::pilot::{self, Pilot};
use super::task::Task;
use super::{Linear, ScaleRule, StartRule, auto};
use crate::inference::Kind;
use crate::{Error, Note};

pub(super) struct Plan {
    pub(super) loss: Ensemble,
    pub(super) scale: Scale,
    pub(super) start: Option<Coefficients>,
    pub(super) pilot: Option<Pilot>,
    pub(super) notes: Vec<Note>,
}

impl Plan {
    /// In a fold, `whole` is the plan of all rows, whose pilot's tuning is reused.
    pub(super) fn new(task: &mut Task<'_>, whole: Option<&Self>) -> Result<Self, Error> {
        let settings = task.settings;
        let convex = settings.loss.as_ref().is_some_and(|loss| loss.shape().convex);
        let given_scale = match settings.scale {
            ScaleRule::Fixed(scale) => Some(Scale::Fixed(scale)),
            ScaleRule::Mad => Some(Scale::Mad),
            // Least squares does not depend on the scale, and reports its own.
            ScaleRule::Automatic if settings.loss.as_ref().is_some_and(|loss| loss.shape().quadratic) => {
                Some(Scale::Fixed(1.0))
            }
            ScaleRule::Automatic if convex => Some(Scale::Mad),
            ScaleRule::Automatic | ScaleRule::S => None,
        };
        if let (Some(loss), Some(scale)) = (&settings.loss, given_scale)
            && (convex || settings.start != StartRule::S)
        {
            let start = if convex { None } else { convex_start(task)? };
            return Ok(Self { loss: loss.clone(), scale, start, pilot: None, notes: Vec::new() });
        }

        task.centre_robustly()?;
        let pilot = pilot::fit(task, whole.and_then(|plan| plan.pilot.as_ref()))?;
        let start = convex_start(task)?.map_or_else(|| pilot.start(task), Ok)?;
        let auto::Choice { loss, scale, start, notes } = match &settings.loss {
            Some(loss) => auto::Choice { loss: loss.clone(), scale: pilot.scale, start, notes: Vec::new() },
            None => auto::choose(task, start, pilot.scale)?,
        };
        // A strong penalty enlarges all residuals, until a bounded loss at the pilot's scale would see no row.
        let may_grow = settings.is_penalised() && settings.scale == ScaleRule::Automatic;
        let scale = given_scale.unwrap_or(if may_grow { Scale::AtLeast(scale) } else { Scale::Fixed(scale) });
        Ok(Self { loss, scale, start: Some(start), pilot: Some(pilot), notes })
    }

    pub(super) fn solver(&self, settings: &Linear) -> Solver<'_> {
        let start = self.start.as_ref().map_or(Start::Automatic, Start::Given);
        Solver {
            loss: &self.loss,
            scale: self.scale,
            step: settings.step,
            stopping: settings.stopping,
            start,
        }
    }

    /// Which theory gives this fit's standard errors.
    pub(super) fn kind(&self, settings: &Linear) -> Kind {
        let has_s_scale = matches!(settings.scale, ScaleRule::Automatic | ScaleRule::S);
        match &self.pilot {
            _ if settings.loss.is_none() => Kind::Learned,
            Some(Pilot { coefficients, chi: Some(chi), .. }) if has_s_scale => {
                Kind::Mm { start: coefficients.clone().into(), chi: chi.clone() }
            }
            _ => Kind::M,
        }
    }
}

/// The fit that the settings ask a non-convex one to start from, if it is not the pilot.
fn convex_start(task: &Task<'_>) -> Result<Option<Coefficients>, Error> {
    let (settings, huber) = (task.settings, Huber::default());
    let loss: &dyn Loss = match settings.start {
        StartRule::S => return Ok(None),
        StartRule::LeastSquares => &Squared,
        StartRule::Huber => &huber,
    };
    let penalty = Penalty { l1: settings.l1.given(), l2: settings.l2.given() };
    let problem = if penalty == Penalty::NONE { task.problem()? } else { task.penalised_problem()? };
    Ok(Some(Solver::new(loss).solve(&problem, penalty)?.coefficients))
}
