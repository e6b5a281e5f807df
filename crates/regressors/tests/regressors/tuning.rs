use regressors::{Data, Error, Folding, Metric, Split, Tuning};

/// Searches among models that predict a constant. A NaN stands for a failed fit.
fn search(tuning: Tuning, y: &[f64], constants: &[f64]) -> Result<regressors::Search, Error> {
    let predict = |split: &Split| {
        Ok(constants.iter().map(|&c| (!c.is_nan()).then(|| vec![c; split.test.len()])).collect())
    };
    tuning.search(&Data::from_rows(&[], y).unwrap(), predict)
}

#[test]
fn an_outlier_steers_squared_error_but_not_the_default() {
    let y: Vec<f64> = (0..20).map(|i| if i == 7 { 1000.0 } else { f64::from(i % 3) - 1.0 }).collect();
    let constants = [50.0, f64::NAN, 0.0];
    let robust = search(Tuning::default(), &y, &constants).unwrap();
    assert_eq!((robust.chosen, robust.failures, robust.errors[1]), (2, 10, f64::INFINITY));
    // Thirteen errors of 1, and one capped at 5.
    assert!((robust.errors[2] - 18.0 / 20.0).abs() < 1e-12);
    assert_eq!(
        search(Tuning { metric: Some(Metric::Rmse), ..Tuning::default() }, &y, &constants).unwrap().chosen,
        0
    );
    assert_eq!(search(Tuning::default(), &y, &[f64::NAN]), Err(Error::NoCandidate));
}

#[test]
fn the_one_standard_error_rule_takes_the_first_candidate_close_enough() {
    let tuning = Tuning {
        folds: 2,
        folding: Folding::Contiguous,
        metric: Some(Metric::Mae),
        one_standard_error: true,
    };
    // The best candidate's folds score 1 and 3, so its error is 2 ± 1.
    let found = search(tuning, &[1.0, -1.0, 3.0, -3.0], &[3.5, 2.0, 0.0]).unwrap();
    assert_eq!((found.errors, found.standard_errors[2], found.chosen), (vec![3.5, 2.5, 2.0], 1.0, 1));
}

#[test]
fn time_ordered_folds_train_on_the_past_and_skip_rows_without_weight() {
    let (y, weights) = ([0.0; 8], [1.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0]);
    let data = Data::from_rows(&[], &y).unwrap().with_weights(&weights).unwrap();
    let found = Tuning { folding: Folding::TimeOrdered, ..Tuning::default() }.search(&data, |split| {
        assert!(split.train.last() < split.test.first() && !split.train.contains(&2));
        Ok(vec![Some(vec![1.0; split.test.len()])])
    });
    assert_eq!(found.unwrap().held_out, [1, 3, 4, 5, 6, 7].map(|row| (row, 1.0)));
}
