//! How each row stands to a fit, and which rows are wrong.

mod noise;
mod notes;

use self::noise::Noise;
use crate::columns::median;
use crate::error::check_count;
use crate::misfit::Misfit;
use crate::sample::Sample;
use crate::ties::Ties;
use crate::{Data, Error, Fit, Note, Predictor};

/// How each row stands to a fit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnostics {
    /// The model's prediction.
    pub fitted: Vec<f64>,
    /// The target less that.
    pub residuals: Vec<f64>,
    /// The say that the loss gave the row, from 0 to 1.
    pub weights: Vec<f64>,
    /// The rows, counted from 0, that are too far off to be noise. Clean data has almost none, however many rows.
    pub outliers: Vec<usize>,
    /// The share of the targets' variance that the model explains, among the rows that are not outliers.
    pub r_squared: f64,
    /// What a user should know, beyond the notes of the training.
    pub notes: Vec<Note>,
}

impl<M: Predictor> Fit<M> {
    /// Judges the rows that the model was fitted to.
    pub fn diagnose(&self, data: &Data<'_>) -> Result<Diagnostics, Error> {
        check_count("outputs", self.model.outputs(), 1)?;
        let fitted = self.model.predict(data.x)?;
        let residuals: Vec<f64> = data.y().iter().zip(&fitted).map(|(y, fitted)| y - fitted).collect();
        let sample = Sample::new(&data.x, &data.rows);
        let (outliers, excused) = self.find_outliers(data, &sample, &residuals)?;
        let mut notes = Vec::from_iter((excused > 0).then_some(Note::Misfit { rows: excused }));
        notes.extend(notes::totals_differ(data, &fitted));
        notes.extend(notes::only_outliers(data, &sample, &outliers));
        let r_squared = r_squared(data, &residuals, &outliers);
        let mut u = data.rows.weighed(residuals.clone());
        vecmath::map_in_place(&mut u, |residual| residual / self.training.scale);
        let weights = self.training.trust(&u);
        Ok(Diagnostics { fitted, residuals, weights, outliers, r_squared, notes })
    }

    /// Also counts the rows that stand out only because the model misfits around them.
    fn find_outliers(
        &self,
        data: &Data<'_>,
        sample: &Sample,
        own: &[f64],
    ) -> Result<(Vec<usize>, usize), Error> {
        // A flexible model can hide an outlier by fitting it, but not from a fit that left it out.
        let judged = self.training.held_out_residuals.as_deref().unwrap_or(own);
        check_count("rows", own.len(), judged.len())?;
        let mut judged = data.rows.weighed(judged.to_vec());
        let mut noise = Noise::new(&judged, &data.rows, self.model.inputs());
        vecmath::map_in_place(&mut judged, |residual| residual - noise.centre);
        let floor = Ties::find(sample, &judged).map_or(0.0, |ties| ties.floor);
        noise.scale = noise.scale.max(floor).max(self.round_off(sample));

        let row_scales = self.training.row_scales.as_deref();
        let scale = |row: usize| {
            let own = row_scales.and_then(|scales| scales.get(row));
            own.map_or(noise.scale, |own| own.max(self.training.scale).max(noise.scale))
        };
        let stands_out = |row: usize, scale: f64| judged[row].abs() > noise.threshold * scale;
        let is_suspect = |&row: &usize| stands_out(row, scale(row)) && data.rows.weight(row) > 0.0;
        let mut outliers: Vec<usize> = (0..judged.len()).filter(is_suspect).collect();
        let suspects = outliers.len();
        if row_scales.is_none()
            && let Some(misfit) = Misfit::find(sample, &judged, noise.scale)
        {
            let mut local = misfit.local_scales(&data.x, &data.rows, &outliers).into_iter();
            outliers.retain(|&row| stands_out(row, local.next().unwrap_or_default()));
        }
        let excused = suspects - outliers.len();
        Ok((outliers, excused))
    }

    /// The residual scale of an exact fit: what the last digits of the targets and the inputs are worth.
    fn round_off(&self, sample: &Sample) -> f64 {
        let mut row: Vec<f64> = sample.columns.iter().map(|profile| profile.median).collect();
        let centre = self.model.predict_one(&row).unwrap_or_default();
        row.iter_mut().step_by(2).for_each(|value| *value *= 1.0 + 1e-12);
        let of_inputs = (self.model.predict_one(&row).unwrap_or_default() - centre).abs() * 1e-2;
        let targets = sample.targets();
        // The second term allows for the bias of a ridge that only keeps a system invertible.
        let middle = median(targets.y, targets.weights);
        let sizes: Vec<f64> =
            targets.y.iter().map(|y| 1e-13 * y.abs() + 1e-10 * (y - middle).abs() + of_inputs).collect();
        vecmath::quantile(&mut targets.weighed(sizes), 0.5).unwrap_or_default()
    }
}

fn r_squared(data: &Data<'_>, residuals: &[f64], outliers: &[usize]) -> f64 {
    let weight = |row: usize| data.rows.weight(row) * data.rows.root_precision(row).powi(2);
    let mut weights: Vec<f64> = (0..residuals.len()).map(weight).collect();
    outliers.iter().for_each(|&row| weights[row] = 0.0);
    let mean = vecmath::dot(&weights, data.y()) / vecmath::sum(&weights);
    let total = vecmath::sum_of_pairs(&weights, data.y(), |weight, y| weight * (y - mean) * (y - mean));
    let unexplained = vecmath::sum_of_pairs(&weights, residuals, |weight, r| weight * r * r);
    // A constant target is explained in full.
    if total > 1e-28 * mean * mean * vecmath::sum(&weights) { 1.0 - unexplained / total } else { 1.0 }
}
