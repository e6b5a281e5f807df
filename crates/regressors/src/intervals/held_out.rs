//! Residuals from refits, for estimators that have none of their own.

use stats::{Folding, Split};

use crate::columns::spread_evenly;
use crate::{Data, Error, Predictor, Regressor};

/// Folds are fitted until they have held out this many rows, which fixes a coverage of 90% to ±0.4%.
const ENOUGH_HELD_OUT: usize = 5000;
const MOST_HELD_OUT: usize = 50_000;
/// With this many rows, or a hundred for each input, the noise far exceeds a fit's own error.
const ENOUGH_TRAINING_ROWS: usize = 50_000;

/// Rows, each with its residual from a fit to other rows.
pub(super) fn by_folds<R: Regressor + ?Sized>(
    estimator: &R,
    data: &Data<'_>,
    folding: Folding,
) -> Result<Vec<(usize, f64)>, Error> {
    let counted = data.rows.counted();
    let possible = counted.len() - usize::from(folding == Folding::TimeOrdered);
    if possible < 2 {
        return Err(Error::TooFewForIntervals);
    }
    // A fit to fewer rows errs more, which matters where there are few for each input.
    let count = if counted.len() < 100.max(10 * data.x.ncols()).min(1000) { 10 } else { 5 }.min(possible);
    let needed = (ENOUGH_HELD_OUT * count).div_ceil(counted.len()).min(count);
    let folds = folding.folds(counted.len(), count)?;
    let rows = |places: &[usize], most: usize| -> Vec<usize> {
        spread_evenly(places, most).into_iter().map(|place| counted[place]).collect()
    };
    let residuals_of = |split: Split| -> Result<Vec<(usize, f64)>, Error> {
        let train = rows(&split.train, ENOUGH_TRAINING_ROWS.max(100 * data.x.ncols()));
        let test = rows(&split.test, MOST_HELD_OUT);
        let model = estimator.fit(&data.subset(&train)?.as_data())?.model;
        let predictions = model.predict(data.subset(&test)?.as_data().x)?;
        Ok(test.into_iter().zip(predictions).map(|(row, fitted)| (row, data.y()[row] - fitted)).collect())
    };
    let results = vecmath::tasks::map(folds.iter().skip(count - needed), usize::MAX, residuals_of);
    // One fold that cannot be fitted leaves enough residuals in the others.
    match results.iter().find_map(|result| result.as_ref().err()) {
        Some(error) if results.iter().all(Result::is_err) => Err(error.clone()),
        _ => Ok(results.into_iter().flatten().flatten().collect()),
    }
}
