//! The last fit of one output.

use hq_solver::{Coefficients, Penalty, Solution, StopReason};

use super::Elm;
use super::committee::Committee;
use super::plan::{Audit, Lesson, Plan};
use super::record::{Output, Readout};
use super::study::Study;
use super::tailored::Tailor;
use super::whole::Whole;
use crate::{Error, Training};

/// The fewest fits, on any layers, before the rows' trust is taken as settled.
const FEWEST_FITS: usize = 4;
/// The most on the last layers.
const MOST_FITS: usize = 6;
/// They go on while each leaves less than this share of the error.
const PROGRESS: f64 = 0.9;

impl Plan {
    pub(super) fn fit(&self, elm: &Elm, lesson: Lesson) -> Result<Output, Error> {
        let Lesson { mut study, audit, parameters } = lesson;
        let (committee, flattery) = self.settle(&mut study, &audit)?;
        let mut output = match elm.has_default_readout() {
            true => self.reweighted(&study, committee, flattery)?,
            false => self.tailored(elm, &study, &committee, flattery)?,
        };
        output.training.parameters.splice(..0, parameters);
        Ok(output)
    }

    /// Fits and judges the studied rows in turn. Also returns the factor by which held-out errors are too small.
    fn settle(&self, study: &mut Study, audit: &Audit) -> Result<(Committee, f64), Error> {
        let before = study.errors.len();
        loop {
            let mut committee = study.fit(&self.layers, self.features, &[])?;
            let flattery = match audit {
                Audit::Known(flattery) => *flattery,
                Audit::Unseen(unseen) => committee.flattery(&study.rows, &study.trust, unseen),
            };
            committee.strengthen(flattery.steps);
            let improves = study.judge(committee.held_out())? < PROGRESS;
            if study.errors.len() - before == MOST_FITS || study.errors.len() > FEWEST_FITS && !improves {
                return Ok((committee, flattery.factor));
            }
        }
    }

    /// The default: ridge regression under the rows' trust.
    fn reweighted(&self, study: &Study, mut committee: Committee, flattery: f64) -> Result<Output, Error> {
        let (whole, judged);
        let (rows, trust, held_out) = if study.is_whole() {
            (&study.rows, &study.trust, &study.held_out)
        } else {
            whole = Whole::new(self, study)?;
            committee = Committee { members: vec![whole.refit(&committee.members[0])?] };
            judged = whole.judge(&committee.members[0])?;
            (&whole.rows, &judged.0, &judged.1)
        };
        let objective = trust.error(rows, &held_out.residuals);
        let earlier = &study.errors[..study.errors.len() - usize::from(study.is_whole())];
        let solution = Solution {
            coefficients: Coefficients::default(),
            scale: trust.scale,
            objective,
            mean_loss: objective,
            trace: [earlier, &[objective]].concat(),
            stop: StopReason::SmallChange,
            collinear: Vec::new(),
        };
        let (l2, penalty_scales) = committee.joint_ridge(&self.layers);
        let mut training = Training::new(trust.loss.clone(), Penalty::l2(l2), solution);
        training.tuning = vec![committee.curve(&study.rows, &study.trust)];
        training.parameters = vec![("degrees of freedom", committee.freedom())];
        training.estimator.penalty_scales = Some(penalty_scales);
        let held_out = held_out.residuals.iter().map(|residual| residual * flattery).collect();
        let readout = Readout { model: committee.model(&self.layers), held_out, training, power: 1 };
        Ok(readout.record(&study.distinct, rows, trust, true))
    }

    /// The user's own loss and penalties.
    fn tailored(&self, elm: &Elm, study: &Study, pilot: &Committee, flattery: f64) -> Result<Output, Error> {
        let pilot = &pilot.members[0];
        let design = self.features.design(study.inputs.clone(), &self.layers[0])?;
        let tailor =
            Tailor { settings: &elm.readout, design: &design, rows: &study.rows, trust: &study.trust, pilot };
        let mut tuned = tailor.tune()?;
        let is_robust = elm.readout.loss.as_ref().is_none_or(|loss| !losses::Loss::shape(loss).convex);
        if study.is_whole() {
            return Ok(tailor.fit(tuned, flattery)?.record(
                &study.distinct,
                &study.rows,
                &study.trust,
                is_robust,
            ));
        }
        let whole = Whole::new(self, study)?;
        let (trust, _) = whole.judge(pilot)?;
        tuned.extend_to(&elm.readout, whole.rows.len());
        let tailor = Tailor { design: &whole.design, rows: &whole.rows, trust: &trust, ..tailor };
        Ok(tailor.fit(tuned, flattery)?.record(&study.distinct, &whole.rows, &trust, is_robust))
    }
}
