//! The cross-validated search that every tuned setting goes through.

use hq_solver::Stopping;
use stats::{Folding, Metric, Split};

use crate::columns::{median, spread_evenly};
use crate::data::Targets;
use crate::error::check_count;
use crate::{Data, Error, TuningCurve};

/// Held-out rows beyond this many add cost, and no precision that matters.
const MOST_SCORED_ROWS: usize = 50_000;
/// The default score caps each error at this many median errors: 3.4 standard deviations of normal noise.
const CAP: f64 = 5.0;
/// A fold's fit is only scored, so it stops within this share of a residual of its optimum.
const FOLD_TOLERANCE: f64 = 1e-4;

/// When a fold's fit stops, given when the final one does.
pub(crate) fn in_folds(stopping: Stopping) -> Stopping {
    match stopping {
        Stopping::Converged { tolerance, max_iterations } => {
            Stopping::Converged { tolerance: tolerance.max(FOLD_TOLERANCE), max_iterations }
        }
        steps => steps,
    }
}

/// How settings are cross-validated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// The number of folds, or as many as the rows allow.
    pub folds: usize,
    /// How rows are dealt to the folds.
    pub folding: Folding,
    /// What held-out predictions are scored by. `None` is a capped absolute error, which outliers cannot steer.
    pub metric: Option<Metric>,
    /// Choose the simplest model within one standard error of the best, instead of the best.
    pub one_standard_error: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { folds: 10, folding: Folding::Shuffled { seed: 0 }, metric: None, one_standard_error: false }
    }
}

/// Each candidate's predictions for a fold's test rows, or `None` where its fit failed.
pub type FoldPredictions = Vec<Option<Vec<f64>>>;

/// What a row's residual, times its root precision, adds to a score. It is never negative.
pub(crate) type Cost<'a> = &'a (dyn Fn(usize, f64) -> f64 + Sync);

/// The outcome of a search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Search {
    /// Each candidate's error over all held-out rows. It is infinite if any of its fits failed.
    pub errors: Vec<f64>,
    /// The standard error of each, from its spread over the folds.
    pub standard_errors: Vec<f64>,
    /// The candidate chosen.
    pub chosen: usize,
    /// How many fits failed.
    pub failures: usize,
    /// The rows that were held out, each with the chosen candidate's prediction for it.
    pub held_out: Vec<(usize, f64)>,
}

impl Tuning {
    /// Chooses among candidates, listed from the simplest model on. The folds run on threads.
    ///
    /// `fit` fits every candidate, with all its preprocessing, on a split's training rows, and predicts the test
    /// rows. Rows of weight zero are in neither.
    pub fn search(
        &self,
        data: &Data<'_>,
        fit: impl Fn(&Split) -> Result<FoldPredictions, Error> + Sync,
    ) -> Result<Search, Error> {
        self.search_targets(&data.rows, fit)
    }

    pub(crate) fn search_targets(
        &self,
        targets: &Targets<'_>,
        fit: impl Fn(&Split) -> Result<FoldPredictions, Error> + Sync,
    ) -> Result<Search, Error> {
        self.search_costs(targets, None, fit)
    }

    /// Unless there is a metric, the score is the mean of the `cost`, if there is one.
    pub(crate) fn search_costs(
        &self,
        targets: &Targets<'_>,
        cost: Option<Cost<'_>>,
        fit: impl Fn(&Split) -> Result<FoldPredictions, Error> + Sync,
    ) -> Result<Search, Error> {
        let folds =
            vecmath::tasks::map(self.splits(targets)?, usize::MAX, |split| Ok((fit(&split)?, split.test)));
        let folds: Vec<(FoldPredictions, Vec<usize>)> = folds.into_iter().collect::<Result<_, Error>>()?;
        let candidates = folds[0].0.len();
        for (predictions, test) in &folds {
            check_count("candidates", predictions.len(), candidates)?;
            predictions
                .iter()
                .flatten()
                .try_for_each(|values| check_count("predictions", values.len(), test.len()))?;
        }

        let rows: Vec<usize> = folds.iter().flat_map(|(_, test)| test).copied().collect();
        let held_out = HeldOut::new(targets, &rows, folds.iter().map(|(_, test)| test.len()).collect());
        let pooled = |candidate: usize| {
            let parts: Option<Vec<&[f64]>> =
                folds.iter().map(|(predictions, _)| predictions[candidate].as_deref()).collect();
            parts.map(|parts| parts.concat())
        };
        let work = 20 * candidates * rows.len();
        let cost = cost.filter(|_| self.metric.is_none());
        let metric = self.metric.or(cost.map(|_| Metric::Mae)).unwrap_or_else(|| {
            let medians = vecmath::tasks::map(0..candidates, work, |candidate| {
                Some(held_out.median_error(pooled(candidate)?))
            });
            let least = medians.into_iter().flatten().fold(f64::INFINITY, f64::min);
            if least.is_normal() { Metric::CappedMae(CAP * least) } else { Metric::Mae }
        });
        let scores = vecmath::tasks::map(0..candidates, work, |candidate| {
            let Some(mut predictions) = pooled(candidate) else { return Ok((f64::INFINITY, 0.0)) };
            if let Some(cost) = cost {
                // Each prediction is moved to where its absolute error is its cost.
                for (prediction, &row) in predictions.iter_mut().zip(&rows) {
                    let (y, root) = (targets.y[row], targets.root_precision(row));
                    *prediction = y - cost(row, root * (y - *prediction)) / root;
                }
            }
            held_out.score(metric, predictions)
        });
        let (errors, standard_errors): (Vec<f64>, Vec<f64>) =
            scores.into_iter().collect::<Result<_, Error>>()?;

        let best = (0..candidates)
            .filter(|&i| errors[i].is_finite())
            .min_by(|&a, &b| errors[a].total_cmp(&errors[b]));
        let best = best.ok_or(Error::NoCandidate)?;
        let allowed = errors[best] + if self.one_standard_error { standard_errors[best] } else { 0.0 };
        let chosen = errors.iter().position(|&error| error <= allowed).unwrap_or(best);
        let failures =
            folds.iter().flat_map(|(predictions, _)| predictions).filter(|values| values.is_none()).count();
        let held_out = rows.into_iter().zip(pooled(chosen).unwrap_or_default()).collect();
        Ok(Search { errors, standard_errors, chosen, failures, held_out })
    }

    fn splits(&self, targets: &Targets<'_>) -> Result<Vec<Split>, Error> {
        let counted = targets.counted();
        let possible = counted.len().saturating_sub(usize::from(self.folding == Folding::TimeOrdered));
        let folds = self.folding.folds(counted.len(), self.folds.min(possible.max(2)))?;
        let rows = |places: &[usize]| places.iter().map(|&place| counted[place]).collect();
        let scored = MOST_SCORED_ROWS.div_ceil(folds.iter().len());
        Ok(folds
            .iter()
            .map(|split| Split { train: rows(&split.train), test: rows(&spread_evenly(&split.test, scored)) })
            .collect())
    }
}

impl Search {
    /// The curve of a search whose candidates are the `values` of one setting.
    pub fn curve(&self, parameter: &'static str, values: Vec<f64>) -> TuningCurve {
        let (errors, standard_errors) = (self.errors.clone(), self.standard_errors.clone());
        TuningCurve { parameter, values, errors, standard_errors, chosen: self.chosen }
    }
}

/// The held-out rows of all folds, one fold after another. Values are multiplied by their root precisions.
struct HeldOut {
    actual: Vec<f64>,
    root_precisions: Vec<f64>,
    weights: Option<Vec<f64>>,
    fold_lengths: Vec<usize>,
}

impl HeldOut {
    fn new(targets: &Targets<'_>, rows: &[usize], fold_lengths: Vec<usize>) -> Self {
        Self {
            actual: rows.iter().map(|&row| targets.y[row] * targets.root_precision(row)).collect(),
            root_precisions: rows.iter().map(|&row| targets.root_precision(row)).collect(),
            weights: targets.weights.map(|weights| rows.iter().map(|&row| weights[row]).collect()),
            fold_lengths,
        }
    }

    fn median_error(&self, mut predictions: Vec<f64>) -> f64 {
        vecmath::zip_in_place(&mut predictions, &self.root_precisions, |value, root| value * root);
        vecmath::zip_in_place(&mut predictions, &self.actual, |value, actual| (actual - value).abs());
        median(&predictions, self.weights.as_deref())
    }

    /// The error and its standard error.
    fn score(&self, metric: Metric, mut predictions: Vec<f64>) -> Result<(f64, f64), Error> {
        vecmath::zip_in_place(&mut predictions, &self.root_precisions, |value, root| value * root);
        let cost = |rows: std::ops::Range<usize>| {
            let weights = self.weights.as_ref().map(|weights| &weights[rows.clone()]);
            metric.cost(&self.actual[rows.clone()], &predictions[rows], weights)
        };
        let mut end = 0;
        let of_fold = |length: &usize| {
            end += length;
            // A ratio such as R² has no value on a fold whose targets are all alike.
            cost(end - length..end).ok()
        };
        let by_fold: Vec<f64> = self.fold_lengths.iter().filter_map(of_fold).collect();
        let (count, mean) = (by_fold.len() as f64, vecmath::sum(&by_fold) / by_fold.len() as f64);
        let standard_error =
            (vecmath::sum_of(&by_fold, |cost| (cost - mean).powi(2)) / (count * (count - 1.0))).sqrt();
        Ok((cost(0..predictions.len())?, if standard_error.is_finite() { standard_error } else { 0.0 }))
    }
}
