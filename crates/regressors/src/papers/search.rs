//! The search over γ, σ and τ. Each fold computes its features once, and each (σ, τ) is one path along γ.

use elm_features::Layer;
use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, Par};
use hq_solver::Stopping;

use super::readout::Readout;
use super::{Method, PaperElm, Parameters};
use crate::columns::spread_evenly;
use crate::tuning::in_folds;
use crate::{Data, Error, FoldPredictions, LinearModel, Search, Split, TuningCurve};

/// More rows than this change no choice among the automatic candidates that matters.
const MOST_ROWS: usize = 5000;
/// The automatic γ, as powers of two of the one that would make about every weight zero.
const GAMMA_EXPONENTS: [i32; 12] = [-2, -4, -6, -8, -10, -12, -14, -16, -19, -23, -29, -37];
/// The automatic σ, as multiples of the noise. The target's whole range is tried too.
const SIGMA_MULTIPLES: [f64; 3] = [4.0, 2.0, 1.0];
const TAUS: [f64; 3] = [0.5, 0.3, 0.7];

/// The outcome of cross-validating a grid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridSearch {
    /// The points tried, from the largest γ down.
    pub points: Vec<Parameters>,
    /// Their scores, in that order.
    pub scores: Search,
}

impl GridSearch {
    /// The point chosen.
    pub fn chosen(&self) -> Parameters {
        self.points[self.scores.chosen]
    }

    /// For each parameter that was searched, the scores along it through the point chosen.
    pub(super) fn curves(&self, method: Method) -> Vec<TuningCurve> {
        let chosen = method.parameters(self.chosen());
        let curve = |axis: usize| {
            let on_line = |place: usize| {
                let point = method.parameters(self.points[place]);
                (0..point.len()).all(|i| i == axis || point[i] == chosen[i]).then(|| (point[axis].1, place))
            };
            let mut line: Vec<(f64, usize)> = (0..self.points.len()).filter_map(on_line).collect();
            line.sort_by(|a, b| b.0.total_cmp(&a.0));
            let along = |values: &[f64]| line.iter().map(|&(_, place)| values[place]).collect();
            TuningCurve {
                parameter: chosen[axis].0,
                values: line.iter().map(|&(value, _)| value).collect(),
                errors: along(&self.scores.errors),
                standard_errors: along(&self.scores.standard_errors),
                chosen: line.iter().take_while(|&&(_, place)| place != self.scores.chosen).count(),
            }
        };
        (0..chosen.len()).map(curve).filter(|curve| curve.values.len() > 1).collect()
    }
}

impl PaperElm {
    /// Cross-validates every combination of the parameters' candidates. [`fit`](crate::Regressor::fit) does so
    /// by itself; this also gives every score, and the number of fits that failed.
    pub fn search(&self, data: &Data<'_>) -> Result<GridSearch, Error> {
        let layer = self.layer(data)?;
        let automatic = self.candidates().iter().any(|values| values.is_empty());
        let sample = spread_evenly(&data.rows.counted(), if automatic { MOST_ROWS } else { usize::MAX });
        let sample = data.subset(&sample)?;
        let data = sample.as_data();

        let [gammas, sigmas, taus] = self.grid(&data, &layer)?;
        let shapes = || sigmas.iter().flat_map(|&sigma| taus.iter().map(move |&tau| (sigma, tau)));
        let points: Vec<Parameters> = (gammas.iter())
            .flat_map(|&gamma| shapes().map(move |(sigma, tau)| Parameters { gamma, sigma, tau }))
            .collect();
        let paths = sigmas.len() * taus.len();
        let scores = self.tuning.search(&data, |split| self.fold(&data, &layer, split, &points, paths))?;
        Ok(GridSearch { points, scores })
    }

    /// The values of γ, σ and τ, from the simplest model on.
    fn grid(&self, data: &Data<'_>, layer: &Layer) -> Result<[Vec<f64>; 3], Error> {
        let [mut gammas, mut sigmas, mut taus] = self.candidates().map(<[f64]>::to_vec);
        if gammas.is_empty() || sigmas.is_empty() {
            let (_, hidden) = self.features(data, layer)?;
            let readout = Readout::new(self, &hidden, data.rows);
            let noise = if self.method.is_robust() { nearest_power_of_two(readout.noise()?) } else { 1.0 };
            // The loss's slope by one weight is about rows × noise/σ².
            let sigma = sigmas.iter().copied().reduce(f64::min).unwrap_or(noise);
            let slope = if self.method == Method::L1Acelm { noise.min(sigma) } else { 1.0 } / sigma.powi(2);
            if gammas.is_empty() {
                let largest = nearest_power_of_two(readout.rows * slope);
                // A ridge acts on the squares of the features' singular values, so it must span more.
                let stretch = if self.method == Method::L1Acelm { 2 } else { 3 };
                gammas.extend(GAMMA_EXPONENTS.map(|exponent| largest * 2_f64.powi(exponent * stretch / 2)));
            }
            if sigmas.is_empty() {
                sigmas.extend(SIGMA_MULTIPLES.map(|multiple| multiple * noise));
                sigmas.extend((sigmas[0] < 0.5).then_some(1.0));
            }
        }
        if taus.is_empty() {
            taus.extend(TAUS);
        }
        for values in [&mut gammas, &mut sigmas] {
            values.sort_by(|a, b| b.total_cmp(a));
        }
        Ok([gammas, sigmas, taus])
    }

    /// Every `paths`-th point lies on the same path.
    fn fold(
        &self,
        data: &Data<'_>,
        layer: &Layer,
        split: &Split,
        points: &[Parameters],
        paths: usize,
    ) -> Result<FoldPredictions, Error> {
        let (train, test) = (data.subset(&split.train)?, data.subset(&split.test)?);
        let train = train.as_data();
        let (scaling, hidden) = self.features(&train, layer)?;
        let test = layer.map(scaling.scale(test.as_data().x).as_ref())?;
        let readout = Readout::new(self, &hidden, train.rows);
        let stopping = in_folds(self.stopping);
        let mut predictions = vec![None; points.len()];
        for path in 0..paths {
            // From the weakest penalty up: weights that start at zero would leave a narrow loss no row to fit.
            let places: Vec<usize> = (path..points.len()).step_by(paths).rev().collect();
            // Where a fixed number of steps ends depends on where they start, so those fits share no path.
            let length = if matches!(stopping, Stopping::Steps { .. }) { 1 } else { places.len() };
            for places in places.chunks(length) {
                let on_path: Vec<Parameters> = places.iter().map(|&place| points[place]).collect();
                let outputs = predict(&test, &readout.path(&on_path, stopping)?);
                places.iter().zip(outputs).for_each(|(&place, output)| predictions[place] = output);
            }
        }
        Ok(predictions)
    }
}

/// The outputs of all models, from one matrix product.
fn predict(features: &Mat<f64>, models: &[Option<LinearModel>]) -> FoldPredictions {
    let weight = |node: usize, k: usize| models[k].as_ref().map_or(0.0, |model| model.coefficients[node]);
    let weights = Mat::from_fn(features.ncols(), models.len(), weight);
    let mut sums = Mat::zeros(features.nrows(), models.len());
    matmul(&mut sums, Accum::Replace, features, &weights, 1.0, Par::Seq);
    let output = |(k, model): (usize, &Option<LinearModel>)| {
        let intercept = model.as_ref()?.intercept;
        Some(sums.col_as_slice(k).iter().map(|sum| intercept + sum).collect())
    };
    models.iter().enumerate().map(output).collect()
}

fn nearest_power_of_two(value: f64) -> f64 {
    value.log2().round().exp2()
}
