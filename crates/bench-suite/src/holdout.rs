//! One division of a data set into rows to learn from and rows to be scored on.

use datasets::{Corruption, Dataset};
use regressors::{Data, Fit, MatRef, Predictor, Regressor};
use stats::{Metric, Split};

use crate::Error;

/// Training and test rows. A regressor is only ever handed the first.
pub(crate) struct Holdout {
    pub(crate) train: Dataset,
    pub(crate) test: Dataset,
    /// Seeds whatever else is drawn for this division: noise, folds and hidden layers.
    pub(crate) seed: u64,
}

impl Holdout {
    pub(crate) fn of(data: &Dataset, split: &Split, seed: u64) -> Self {
        Self { train: data.subset(&split.train), test: data.subset(&split.test), seed }
    }

    /// With a random fifth of the rows for testing.
    pub(crate) fn random(data: &Dataset, seed: u64) -> Result<Self, Error> {
        Ok(Self::of(data, &Split::shuffled(data.rows(), 0.2, seed)?, seed))
    }

    /// With a random sample of the training rows, if there are more than `cap`.
    pub(crate) fn capped(self, cap: Option<usize>) -> Result<Self, Error> {
        Ok(Self { train: self.sample(cap)?, ..self })
    }

    /// The training rows that [`capped`](Self::capped) keeps.
    pub(crate) fn sample(&self, cap: Option<usize>) -> Result<Dataset, Error> {
        let rows = self.train.rows();
        let Some(cap) = cap.filter(|&cap| cap < rows) else { return Ok(self.train.clone()) };
        // The share is rounded up to whole rows.
        let share = (cap as f64 - 0.5) / rows as f64;
        Ok(self.train.subset(&Split::shuffled(rows, share, !self.seed)?.test))
    }

    /// With a `share` of the training targets corrupted.
    pub(crate) fn corrupted(mut self, corruption: Corruption, share: f64) -> Result<Self, Error> {
        corruption.apply(&mut self.train.targets, share, self.seed)?;
        Ok(self)
    }

    pub(crate) fn fit<R: Regressor>(&self, regressor: &R) -> Result<Fit<R::Model>, regressors::Error> {
        regressor.fit(&as_data(&self.train)?)
    }

    /// A model's score on the test rows.
    pub(crate) fn score(&self, model: &impl Predictor, metric: Metric) -> Result<f64, Error> {
        let x = MatRef::from_row_major_slice(&self.test.features, self.test.rows(), self.test.columns());
        Ok(metric.score(&self.test.targets, &model.predict(x)?)?)
    }

    /// Fits and scores. A fit that fails gives NaN, which the tables count and show as a dash.
    pub(crate) fn error_of(&self, regressor: &impl Regressor, metric: Metric) -> Result<f64, Error> {
        self.fit(regressor).map_or(Ok(f64::NAN), |fit| self.score(&fit.model, metric))
    }
}

pub(crate) fn as_data(set: &Dataset) -> Result<Data<'_>, regressors::Error> {
    Data::from_rows(&set.features, &set.targets)
}
