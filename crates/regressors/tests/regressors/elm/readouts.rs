//! Losses and penalties of the user's choice, and several outputs.

use regressors::{Elm, LayerKind, Linear, Predictor, Regressor, Strength, Tuning, losses};

use super::{Table, assert_below, error, mean_distance, small, wave};
use crate::linear::under;

#[test]
fn every_loss_fits_and_the_robust_ones_resist() {
    let clean = Table::new(1, (300, 2), wave, 0.1);
    let dirty = clean.clone().spoilt(10);
    for name in losses::names() {
        let is_robust = !["squared", "expectile"].contains(&name);
        let table = if is_robust { &dirty } else { &clean };
        let fit = small(under(name)).fit(&table.data()).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_below(name, error(&fit.model, wave), 0.07);
    }
    let pulled = error(&dirty.fit(&small(under("squared"))).model, wave);
    assert!(pulled > 0.4, "least squares follows the mean, which is 0.6 higher: {pulled}");
}

#[test]
fn a_quantile_follows_the_spread() {
    let draw = |seed: u64, rows: usize| {
        let mut table = Table::new(seed, (rows, 2), |_| 0.0, 1.0);
        (0..rows).for_each(|i| table.y[i] = table.x[(i, 0)] + table.y[i] * (1.1 + table.x[(i, 1)]));
        table
    };
    let elm = small(Linear::with_loss(losses::parse("quantile", 0.9).unwrap()));
    let (model, fresh) = (draw(2, 1000).fit(&elm).model, draw(3, 4000));
    let predictions = model.predict(fresh.x.as_ref()).unwrap();
    for side in [-1.0, 1.0] {
        let rows: Vec<usize> = (0..4000).filter(|&i| side * fresh.x[(i, 1)] > 0.0).collect();
        let below = rows.iter().filter(|&&i| fresh.y[i] < predictions[i]).count() as f64 / rows.len() as f64;
        assert_below("share below", (below - 0.9).abs(), 0.045);
    }
}

#[test]
fn a_lasso_leaves_a_compact_network() {
    let table = Table::new(4, (300, 2), wave, 0.1).spoilt(10);
    let lasso = |l1: Strength, tuning: Tuning| {
        table.fit(&Elm { readout: Linear { l1, tuning, ..Linear::default() }, ..Elm::default() })
    };
    let best = lasso(Strength::CrossValidated, Tuning::default());
    assert_below("error", error(&best.model, wave), 0.06);
    assert_below("nodes", best.model.layer().nodes() as f64, 100.0);
    assert!(best.model.readouts()[0].coefficients[..best.model.layer().nodes()].iter().all(|&w| w != 0.0));

    let simple = lasso(Strength::CrossValidated, Tuning { one_standard_error: true, ..Tuning::default() });
    assert!(simple.training.penalty.l1 > best.training.penalty.l1);
    let again = lasso(Strength::Fixed(best.training.penalty.l1), Tuning::default());
    assert_below("given again", (error(&again.model, wave) - error(&best.model, wave)).abs(), 1e-4);
    let empty = lasso(Strength::Fixed(100.0), Tuning::default()).model;
    assert_eq!((empty.layer().nodes(), empty.predict_one(&[0.5, 0.5])), (0, empty.predict_one(&[-0.5, 0.5])));
}

#[test]
fn the_uniform_layer_tunes_itself_or_takes_what_is_given() {
    let table = Table::new(5, (400, 2), wave, 0.1).spoilt(10);
    for readout in [Linear::default(), Linear { l2: Strength::Fixed(1e-6), ..under("huber") }] {
        let fit = table.fit(&Elm { layer: LayerKind::Uniform, readout, ..Elm::default() });
        assert_below("uniform", error(&fit.model, wave), 0.06);
    }
}

#[test]
fn each_output_has_its_own_units_and_its_own_wrong_rows() {
    let table = Table::new(6, (300, 3), wave, 0.1).spoilt(10);
    let second = |x: &[f64]| (2.0 * x[2]).powi(2);
    let other: Vec<f64> = Table::new(6, (300, 3), second, 0.1).spoilt(7).y.iter().map(|y| 1e3 * y).collect();
    let (model, trainings) = Elm::default().fit_outputs(&table.data(), &[&other]).unwrap();
    let fresh = Table::new(7, (500, 3), wave, 0.0);
    let predictions = model.predict(fresh.x.as_ref()).unwrap();
    let (first, scaled): (Vec<f64>, Vec<f64>) =
        predictions.chunks(2).map(|pair| (pair[0], pair[1] / 1e3)).unzip();
    assert_below("first", mean_distance(&first, &fresh.y), 0.05);
    assert_below("second", mean_distance(&scaled, &Table::new(7, (500, 3), second, 0.0).y), 0.05);
    assert_below(
        "scales",
        (trainings[0].scale / 0.1 - 1.0).abs().max((trainings[1].scale / 100.0 - 1.0).abs()),
        0.3,
    );
}
