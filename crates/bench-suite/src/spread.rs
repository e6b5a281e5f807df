//! Summaries of repeated measurements.

/// The mean and the standard deviation of repeated measurements.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    pub(crate) mean: f64,
    pub(crate) sd: f64,
}

impl Spread {
    pub(crate) fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let values = Vec::from_iter(values);
        let count = values.len() as f64;
        let mean = vecmath::sum(&values) / count;
        Self { mean, sd: (vecmath::sum_of(&values, |value| (value - mean).powi(2)) / (count - 1.0)).sqrt() }
    }
}

/// The mean of ratios, in which a half and a double cancel.
pub(crate) fn geometric_mean(ratios: impl IntoIterator<Item = f64>) -> f64 {
    Spread::of(ratios.into_iter().map(f64::ln)).mean.exp()
}
