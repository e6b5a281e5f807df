//! Telling a model that misses the data's shape from data with wrong values.
//!
//! Wrong values are scattered, or form a group that stands clear of the rest. Where a model misfits, large
//! residuals lie together, and grade smoothly into the small ones.

use faer::Mat;
use hq_solver::Design;

use crate::columns::{mad, median, spread_evenly};
use crate::data::Targets;
use crate::neighbours::Neighbours;
use crate::sample::Sample;

const NEIGHBOURS: usize = 15;
/// A residual is large beyond this many scales.
const LARGE: f64 = 3.0;
/// Rows with a large residual that are enough to tell whether they lie together.
const PROBES: usize = 200;

pub(crate) struct Misfit<'a> {
    sample: &'a Sample,
    /// The sample's standardised inputs, and the sizes of its residuals.
    points: Mat<f64>,
    sizes: Vec<f64>,
    /// The sample's rows without repeats, which would vouch for each other, and without remote rows.
    witnesses: Vec<usize>,
    remote_beyond: f64,
    /// The typical size of a residual where the model misfits.
    pub(crate) size: f64,
}

impl<'a> Misfit<'a> {
    /// `residuals` are those of all rows, times their root precisions, and `scale` is that of the good ones.
    pub(crate) fn find(sample: &'a Sample, residuals: &[f64], scale: f64) -> Option<Self> {
        let sizes: Vec<f64> = sample.rows.iter().map(|&row| residuals[row].abs()).collect();
        let is_large = |row: &usize| sizes[*row] > LARGE * scale;
        if (0..sample.len()).filter(is_large).count() < (sample.len() / 100).max(4) {
            return None;
        }
        let points = sample.standardise(sample.data.x.as_ref());
        let distances = sample.squared_distances(&points);
        let remote_beyond = sample.remote_beyond(&distances);
        let mut witnesses: Vec<usize> =
            (0..sample.len()).filter(|&row| distances[row] <= remote_beyond).collect();
        witnesses.sort_by(|&a, &b| sizes[a].total_cmp(&sizes[b]));
        witnesses.dedup_by(|a, b| sizes[*a] == sizes[*b] && distances[*a] == distances[*b]);
        // Equally near rows are taken in this order, which must not depend on their residuals.
        witnesses.sort_unstable();

        let large: Vec<usize> = witnesses.iter().copied().filter(is_large).collect();
        let probes = spread_evenly(&large, PROBES);
        let neighbours = Neighbours::find(points.as_ref(), &probes, &witnesses, NEIGHBOURS);
        let seen: Vec<usize> = (0..probes.len()).flat_map(|place| neighbours.of(place)).copied().collect();
        let by_chance = large.len() as f64 / witnesses.len() as f64;
        let excess = seen.iter().copied().filter(is_large).count() as f64 / seen.len() as f64 - by_chance;
        let standard_error = (2.0 * by_chance * (1.0 - by_chance) / seen.len() as f64).sqrt();
        if seen.is_empty() || excess <= (5.0 * standard_error).max(0.1) {
            return None;
        }

        let mut misfit = Self { sample, points, sizes, witnesses, remote_beyond, size: f64::INFINITY };
        let excused =
            probes.iter().enumerate().map(|(place, &row)| (misfit.sizes[row], neighbours.of(place)));
        let excused = excused.filter(|&(size, around)| size <= LARGE * misfit.scale_among(around));
        misfit.size = median(&excused.map(|(size, _)| size).collect::<Vec<f64>>(), None);
        let count_near = |share: f64| {
            let is_near = |&&row: &&usize| (misfit.sizes[row] / misfit.size - share).abs() <= 0.1;
            misfit.witnesses.iter().filter(is_near).count()
        };
        let grades_smoothly = misfit.size > 0.0 && 2 * count_near(0.6) >= count_near(1.0).max(1);
        grades_smoothly.then_some(misfit)
    }

    /// The residual scale around each of `rows`, or 0 for a remote row.
    pub(crate) fn local_scales(
        &self,
        design: &dyn Design,
        targets: &Targets<'_>,
        rows: &[usize],
    ) -> Vec<f64> {
        let of_chunk = |rows: &[usize]| {
            let own = self.sample.standardise(targets.gather(design, rows).x.as_ref());
            let distances = self.sample.squared_distances(&own);
            let points = faer::concat![[self.points], [own]];
            let places: Vec<usize> = (self.sample.len()..points.nrows()).collect();
            let neighbours = Neighbours::find(points.as_ref(), &places, &self.witnesses, NEIGHBOURS);
            let scale = |place: usize| {
                if distances[place] > self.remote_beyond {
                    0.0
                } else {
                    self.scale_among(neighbours.of(place))
                }
            };
            (0..rows.len()).map(scale).collect::<Vec<f64>>()
        };
        rows.chunks(8192).flat_map(of_chunk).collect()
    }

    /// Capped, so that a group of wrong values in a misfitting model still stands out.
    fn scale_among(&self, rows: &[usize]) -> f64 {
        mad(&rows.iter().map(|&row| self.sizes[row]).collect::<Vec<f64>>(), None).min(2.0 * self.size)
    }
}
