//! One target's rows, and what is known so far about which of them to trust.

use elm_features::{Layer, Metric};
use faer::Mat;

use super::committee::{Committee, Features};
use super::distinct::Distinct;
use super::inputs::{InputMaps, Inputs};
use super::rows::{Rows, Units};
use super::trust::{HeldOut, Trust};
use crate::columns::median;
use crate::{Error, OwnedData};

/// Rows beyond this many take part in the last fit only.
const MOST_ROWS: usize = 6000;

pub(super) struct Study {
    pub(super) distinct: Distinct,
    /// The places among the distinct rows of those that are studied.
    pub(super) places: Vec<usize>,
    pub(super) data: OwnedData,
    pub(super) rows: Rows,
    pub(super) inputs: Inputs,
    /// Says which rows are neighbours.
    pub(super) metric: Metric,
    pub(super) held_out: HeldOut,
    pub(super) trust: Trust,
    /// The held-out error after each fit so far.
    pub(super) errors: Vec<f64>,
}

impl Study {
    /// Begins with the median as the fit.
    pub(super) fn new(distinct: Distinct, maps: &InputMaps, has_intercept: bool) -> Result<Self, Error> {
        let places = distinct.sample(MOST_ROWS);
        let data = distinct.data.as_data().subset(&places)?;
        let inputs = maps.apply(data.x.as_ref());
        let units = Units::new(&data.as_data(), inputs.warped.as_ref(), has_intercept);
        let rows =
            Rows::new(&data.as_data(), places.iter().map(|&place| distinct.held_out[place]).collect(), units);
        let centre = median(&rows.y, Some(&rows.counts));
        let (metric, held_out) = (
            Metric::even(inputs.warped.ncols()),
            HeldOut::plain(rows.y.iter().map(|y| y - centre).collect()),
        );
        let trust = Trust::new(&rows, &held_out, inputs.warped.as_ref(), &rows.targets().counted())?;
        let errors = vec![trust.error(&rows, &held_out.residuals)];
        Ok(Self { distinct, places, data, rows, inputs, metric, held_out, trust, errors })
    }

    pub(super) fn is_whole(&self) -> bool {
        self.places.len() == self.distinct.held_out.len()
    }

    /// Member k does not see the rows `hidden[k]`, if there is such a list.
    pub(super) fn fit(
        &self,
        layers: &[Layer],
        features: Features,
        hidden: &[Vec<usize>],
    ) -> Result<Committee, Error> {
        Committee::fit(layers, features, &self.inputs, &self.rows, &self.trust, hidden)
    }

    /// Judges the rows anew, and returns the new fit's error as a share of the last one's.
    pub(super) fn judge(&mut self, held_out: HeldOut) -> Result<f64, Error> {
        let points: Mat<f64> = self.metric.coordinates(self.inputs.warped.as_ref())?;
        self.trust = Trust::new(&self.rows, &held_out, points.as_ref(), &self.rows.targets().counted())?;
        let [before, now] = [&self.held_out, &held_out].map(|of| self.trust.error(&self.rows, &of.residuals));
        self.held_out = held_out;
        self.errors.push(now);
        Ok(now / before)
    }
}
