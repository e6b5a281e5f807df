//! All the rows, where they are too many to study: they are judged by the study's fit, and fitted once.

use faer::Mat;

use super::committee::Member;
use super::hidden::Hidden;
use super::plan::Plan;
use super::ridge::Ridge;
use super::rows::Rows;
use super::study::Study;
use super::trust::{HeldOut, Trust};
use crate::Error;

pub(super) struct Whole<'a> {
    plan: &'a Plan,
    study: &'a Study,
    pub(super) rows: Rows,
    pub(super) design: Hidden<'a>,
    /// The rows in the study's metric.
    points: Mat<f64>,
}

impl<'a> Whole<'a> {
    /// The plan has one layer.
    pub(super) fn new(plan: &'a Plan, study: &'a Study) -> Result<Self, Error> {
        let data = study.distinct.data.as_data();
        let inputs = plan.maps.apply(data.x);
        Ok(Self {
            rows: Rows::new(&data, study.distinct.held_out.clone(), study.rows.units),
            points: study.metric.coordinates(inputs.warped.as_ref())?,
            design: plan.features.design(inputs, &plan.layers[0])?,
            plan,
            study,
        })
    }

    /// The studied rows have exact leave-one-out residuals. The others' are corrected by the mean leverage.
    pub(super) fn judge(&self, member: &Member) -> Result<(Trust, HeldOut), Error> {
        let mut held_out = HeldOut::plain(self.rows.residuals(&self.design, &member.model())?);
        let left = (1.0 - member.ridge.freedom(member.l2()) / self.rows.len() as f64).max(0.5);
        vecmath::map_in_place(&mut held_out.residuals, |residual| residual / left);
        for (own, &place) in self.study.places.iter().enumerate() {
            held_out.residuals[place] = member.held_out().residuals[own];
            held_out.variances[place] = member.held_out().variances[own];
        }
        Ok((Trust::new(&self.rows, &held_out, self.points.as_ref(), &self.study.places)?, held_out))
    }

    /// Fits all rows as `pilot` judges them, and chooses the penalty on the studied ones.
    pub(super) fn refit(&self, pilot: &Member) -> Result<Member, Error> {
        let (trust, _) = self.judge(pilot)?;
        let ridge = Ridge::new(&self.design, &self.rows, &trust.weights, &pilot.scales)?;
        let trust = trust.of(&self.study.places);
        let design = self.plan.features.design(self.study.inputs.clone(), &self.plan.layers[0])?;
        Ok(Member::score(ridge, &design, pilot.scales.clone(), &self.study.rows, &trust, &trust.weights))
    }
}
