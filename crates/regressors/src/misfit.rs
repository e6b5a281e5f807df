//! Telling a model that misses the data's shape from data with wrong values.
//!
//! Wrong values are scattered, or form a group that stands clear of the rest. Where a model misfits, large
//! residuals lie together, and grade smoothly into the small ones.

use faer::Mat;
use hq_solver::Design;

use crate::columns::{mad, mad_about, median, spread_evenly};
use crate::data::Targets;
use crate::neighbours::Neighbours;
use crate::sample::Sample;

const NEIGHBOURS: usize = 15;
/// A residual is large beyond this many scales.
const LARGE: f64 = 3.0;
/// A group of residuals that stands clear beyond this many scales is wrong, whatever the others look like.
const FARTHEST_STEP: f64 = 10.0;
/// Marked rows that are enough to tell whether they lie together.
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

        let large = Cluster::find(&points, &witnesses, is_large)?;
        let mut misfit = Self { sample, points, sizes, witnesses, remote_beyond, size: f64::INFINITY };
        let around = large.probes.iter().enumerate().map(|(place, &row)| (row, large.neighbours.of(place)));
        let excused = around.filter(|&(row, around)| misfit.sizes[row] <= LARGE * misfit.scale_among(around));
        let excused: Vec<f64> = excused.map(|(row, _)| misfit.sizes[row]).collect();
        misfit.size = median(&excused, None);
        let holds =
            misfit.size > 0.0 && (misfit.grades_smoothly() || misfit.is_stepped(&excused, residuals, scale));
        holds.then_some(misfit)
    }

    fn grades_smoothly(&self) -> bool {
        let count_near = |share: f64| {
            let is_near = |&&row: &&usize| (self.sizes[row] / self.size - share).abs() <= 0.1;
            self.witnesses.iter().filter(is_near).count()
        };
        2 * count_near(0.6) >= count_near(1.0).max(1)
    }

    /// Inputs with few values leave gaps between the residuals of a curve. The `large` ones then stand on several
    /// levels not far out, and the small ones are no noise either: neighbours share their sign.
    fn is_stepped(&self, large: &[f64], residuals: &[f64], scale: f64) -> bool {
        let small =
            Vec::from_iter(self.witnesses.iter().copied().filter(|&row| self.sizes[row] <= LARGE * scale));
        self.size <= FARTHEST_STEP * scale
            && mad_about(self.size, large, None) > 1.25 * scale
            && Cluster::find(&self.points, &small, |&row| residuals[self.sample.rows[row]] > 0.0).is_some()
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

/// Some marked rows, whose neighbours are marked clearly more often than chance would have it.
struct Cluster {
    probes: Vec<usize>,
    neighbours: Neighbours,
}

impl Cluster {
    fn find(points: &Mat<f64>, among: &[usize], is_marked: impl Fn(&usize) -> bool) -> Option<Self> {
        let marked: Vec<usize> = among.iter().copied().filter(&is_marked).collect();
        let probes = spread_evenly(&marked, PROBES);
        let neighbours = Neighbours::find(points.as_ref(), &probes, among, NEIGHBOURS);
        let seen: Vec<usize> = (0..probes.len()).flat_map(|place| neighbours.of(place)).copied().collect();
        let by_chance = marked.len() as f64 / among.len() as f64;
        let excess = seen.iter().copied().filter(is_marked).count() as f64 / seen.len() as f64 - by_chance;
        let standard_error = (2.0 * by_chance * (1.0 - by_chance) / seen.len() as f64).sqrt();
        (excess > (5.0 * standard_error).max(0.1)).then_some(Self { probes, neighbours })
    }
}
