//! A centre and a spread for each column that wild values do not move.

use faer::MatRef;
use hq_solver::Design;

use crate::data::Targets;

/// Rows from which a [`ColumnSummary`] takes its medians.
const SAMPLE: usize = 500;
/// Values further than this many typical deviations from the median take no part in the standard deviation.
const WILD: f64 = 15.0;
/// Rows that are summed in one task.
const BLOCK: usize = 2048;

/// Where the values of one column lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    pub(crate) median: f64,
    /// The median distance from it, among the values that differ from it. It is 0 for a constant.
    pub(crate) deviation: f64,
    /// How many values differ from it.
    pub(crate) others: usize,
}

impl Profile {
    pub(crate) fn of(values: &[f64], weights: Option<&[f64]>) -> Self {
        let centre = median(values, weights);
        let differs = |value: &f64| !is_round_off(value - centre, centre);
        let sizes: Vec<f64> = values.iter().copied().filter(differs).map(|v| (v - centre).abs()).collect();
        let size_weights: Option<Vec<f64>> =
            weights.map(|all| values.iter().zip(all).filter(|(v, _)| differs(v)).map(|(_, &w)| w).collect());
        Self { median: centre, deviation: median(&sizes, size_weights.as_deref()), others: sizes.len() }
    }

    pub(crate) fn of_columns(x: &faer::Mat<f64>, weights: Option<&[f64]>) -> Vec<Self> {
        vecmath::tasks::map(0..x.ncols(), 30 * x.nrows() * x.ncols(), |j| {
            Self::of(x.col_as_slice(j), weights)
        })
    }

    /// The standard deviation of normal values with this deviation, or 1 for a constant.
    pub(crate) fn unit(&self) -> f64 {
        if self.deviation > 0.0 { self.deviation / vecmath::NORMAL_MAD } else { 1.0 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ColumnSummary {
    pub(crate) medians: Vec<f64>,
    /// The standard deviation without wild values, which on clean data is the usual one. It is 1 for a constant.
    pub(crate) scales: Vec<f64>,
}

impl ColumnSummary {
    pub(crate) fn new(design: &dyn Design, targets: &Targets<'_>) -> Self {
        let sample = targets.gather(design, &spread_evenly(&targets.counted(), SAMPLE));
        let profiles = Profile::of_columns(&sample.x, sample.as_data().rows.weights);
        let work = 4 * design.nrows() * design.ncols();
        let blocks = vecmath::tasks::map((0..design.nrows()).step_by(BLOCK), work, |first| {
            let (rows, mut scratch) = (first..design.nrows().min(first + BLOCK), Vec::new());
            let weights: Vec<f64> = rows.clone().map(|row| targets.weight(row)).collect();
            tame_moments(design.block(rows, &mut scratch), &weights, &profiles)
        });
        let scale = |(j, profile): (usize, &Profile)| {
            let [total, sum, squares] =
                [0, 1, 2].map(|k| blocks.iter().map(|block| block[j][k]).sum::<f64>());
            let deviation = profile.unit() * (squares / total - (sum / total).powi(2)).sqrt();
            if deviation.is_nan() || is_round_off(deviation, profile.median) { 1.0 } else { deviation }
        };
        let scales = profiles.iter().enumerate().map(scale).collect();
        Self { medians: profiles.iter().map(|profile| profile.median).collect(), scales }
    }
}

/// Σw, Σwz and Σwz² of each column, standardised by its profile, without the wild values.
fn tame_moments(x: MatRef<'_, f64>, weights: &[f64], profiles: &[Profile]) -> Vec<[f64; 3]> {
    let mut z = vec![0.0; x.nrows()];
    let of_column = |(j, profile): (usize, &Profile)| {
        let factor = profile.unit().recip();
        z.iter_mut().zip(x.col(j).iter()).for_each(|(z, value)| *z = (value - profile.median) * factor);
        let reach = if profile.deviation > 0.0 { WILD * vecmath::NORMAL_MAD } else { 1e100 };
        let tame = move |z: f64, term: f64| if z.abs() <= reach { term } else { 0.0 };
        [
            vecmath::sum_of_pairs(&z, weights, tame),
            vecmath::sum_of_pairs(&z, weights, move |z, weight| tame(z, weight * z)),
            vecmath::sum_of_pairs(&z, weights, move |z, weight| tame(z, weight * z * z)),
        ]
    };
    profiles.iter().enumerate().map(of_column).collect()
}

/// Whether `difference` is no more than the round-off in numbers of this `size`.
pub(crate) fn is_round_off(difference: f64, size: f64) -> bool {
    difference.abs() <= 8.0 * f64::EPSILON * size.abs()
}

/// At most `count` of `rows`, spread evenly, but off the beat of any period in the data.
pub(crate) fn spread_evenly(rows: &[usize], count: usize) -> Vec<usize> {
    const GOLDEN: f64 = 0.618_033_988_749_895;
    if rows.len() <= count {
        return rows.to_vec();
    }
    let pick = |i: usize| {
        let (start, end) = (i * rows.len() / count, (i + 1) * rows.len() / count);
        rows[start + ((i as f64 * GOLDEN).fract() * (end - start) as f64) as usize]
    };
    (0..count).map(pick).collect()
}

/// The weighted median, or 0 of nothing.
pub(crate) fn median(values: &[f64], weights: Option<&[f64]>) -> f64 {
    median_of(values, weights, |value| value)
}

/// The weighted median of the values' sizes, scaled to be the standard deviation of normal ones.
pub(crate) fn mad(values: &[f64], weights: Option<&[f64]>) -> f64 {
    mad_about(0.0, values, weights)
}

/// The same for their distances from `centre`.
pub(crate) fn mad_about(centre: f64, values: &[f64], weights: Option<&[f64]>) -> f64 {
    median_of(values, weights, move |value| (value - centre).abs()) / vecmath::NORMAL_MAD
}

fn median_of(values: &[f64], weights: Option<&[f64]>, map: impl Fn(f64) -> f64 + Copy + Sync) -> f64 {
    vecmath::median_of(values.len(), weights, |first, out| vecmath::map(&values[first..], out, map))
        .unwrap_or_default()
}
