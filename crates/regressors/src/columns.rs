//! A centre and a spread for each column that wild values do not move.

use hq_solver::Design;

use crate::data::Targets;

/// Rows from which centres and spreads are taken.
const SAMPLE: usize = 2000;
/// Values further than this many typical deviations from the median take no part in the standard deviation.
const WILD: f64 = 15.0;

#[derive(Clone, Debug)]
pub(crate) struct ColumnSummary {
    pub(crate) medians: Vec<f64>,
    /// The standard deviation without wild values, which on clean data is the usual one. It is 1 for a constant.
    pub(crate) scales: Vec<f64>,
}

impl ColumnSummary {
    pub(crate) fn new(design: &dyn Design, targets: &Targets<'_>) -> Self {
        let sample = targets.gather(design, &spread_evenly(&targets.counted(), SAMPLE));
        let weights = sample.as_data().rows.weights;
        let columns = vecmath::tasks::map(0..design.ncols(), 30 * sample.x.nrows() * design.ncols(), |j| {
            let values = sample.x.col_as_slice(j);
            let centre = median(values, weights);
            (centre, tame_deviation(values, weights, centre))
        });
        let (medians, scales) = columns.into_iter().unzip();
        Self { medians, scales }
    }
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
    match weights {
        Some(weights) => vecmath::weighted_median(values, weights),
        None => vecmath::median(&mut values.to_vec()),
    }
    .unwrap_or_default()
}

fn tame_deviation(values: &[f64], weights: Option<&[f64]>, centre: f64) -> f64 {
    let weight = |i: usize| weights.map_or(1.0, |weights| weights[i]);
    // Values that differ from the centre only by round-off, and ties with it, say nothing about the spread.
    let (sizes, size_weights): (Vec<f64>, Vec<f64>) = (0..values.len())
        .map(|i| ((values[i] - centre).abs(), weight(i)))
        .filter(|&(size, _)| size > 8.0 * f64::EPSILON * centre.abs())
        .unzip();
    let typical = median(&sizes, weights.and(Some(&size_weights)));
    if typical == 0.0 {
        return 1.0;
    }
    let (mut total, mut sum, mut squares) = (0.0, 0.0, 0.0);
    for (i, z) in
        values.iter().map(|value| (value - centre) / typical).enumerate().filter(|(_, z)| z.abs() <= WILD)
    {
        (total, sum, squares) = (total + weight(i), sum + weight(i) * z, squares + weight(i) * z * z);
    }
    typical * (squares / total - (sum / total).powi(2)).sqrt()
}
