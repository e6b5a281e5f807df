//! What the default finds, and what it takes for wrong values.

use regressors::{Elm, Folding, Intervals, Linear, Predictor};

use super::{Function, Table, assert_below, error, small, wave};

#[test]
fn wrong_targets_are_flagged_and_cost_little() {
    let clean = Table::new(1, (400, 3), wave, 0.1);
    let fit = clean.fit(&Elm::default());
    assert_below("clean", error(&fit.model, wave), 0.035);
    assert_below("clean flags", clean.outliers(&fit).len() as f64, 0.0);
    for step in [5, 3] {
        let dirty = clean.clone().spoilt(step);
        let fit = dirty.fit(&Elm::default());
        assert_below("dirty", error(&fit.model, wave), 0.045);
        let (wrong, right): (Vec<usize>, Vec<usize>) =
            dirty.outliers(&fit).iter().partition(|&row| row % step == 0);
        assert_below("missed", (400usize.div_ceil(step) - wrong.len()) as f64, 0.0);
        assert_below("falsely flagged", right.len() as f64, 1.0);
    }
}

#[test]
fn sharp_features_are_fitted_and_not_flagged() {
    type Case = (&'static str, Function, (usize, usize), f64, f64);
    let shapes: [Case; 5] = [
        ("hinge", |x| 10.0 * (x[0] - 0.7).max(0.0), (200, 1), 0.0, 0.005),
        ("hinge on a slope", |x| x[1] + 10.0 * (x[0] - 0.6).max(0.0), (400, 3), 0.0, 0.02),
        ("peak", |x| (-(x[0] / 0.05).powi(2)).exp(), (300, 1), 0.0, 0.003),
        ("peak on a slope", |x| x[0] + 5.0 * (-(x[0] / 0.05).powi(2)).exp(), (300, 1), 0.0, 0.01),
        ("step", |x| x[1] + f64::from(x[0] > 0.3), (400, 2), 0.02, 0.03),
    ];
    for (name, function, shape, noise, limit) in shapes {
        let table = Table::new(2, shape, function, noise);
        let fit = table.fit(&Elm::default());
        assert_below(name, error(&fit.model, function), limit);
        assert_below(
            &format!("{name}, share flagged"),
            table.outliers(&fit).len() as f64 / shape.0 as f64,
            0.005,
        );
    }
}

#[test]
fn a_small_corner_with_its_own_level_is_not_erased() {
    let corner: Function = |x| x[2] + if x[0] > 0.6 && x[1] > 0.6 { 5.0 } else { 0.0 };
    let table = Table::new(2, (1000, 5), corner, 0.1);
    let fit = table.fit(&Elm::default());
    assert_below("corner", (fit.model.predict_one(&[0.85, 0.85, 0.0, 0.0, 0.0]).unwrap() - 5.0).abs(), 1.0);
    assert_below("flagged", table.outliers(&fit).len() as f64, 5.0);
}

#[test]
fn a_few_inputs_are_found_among_many() {
    assert_below(
        "2 of 30",
        error(&Table::new(3, (600, 30), wave, 0.1).fit(&Elm::default()).model, wave),
        0.1,
    );
    // The mean alone would be off by 1.
    let sparse: Function = |x| 2.0 * x[0];
    assert_below(
        "1 of 300",
        error(&Table::new(3, (100, 300), sparse, 0.1).fit(&Elm::default()).model, sparse),
        0.3,
    );
}

#[test]
fn a_line_stays_a_line_and_noise_stays_flat() {
    // Least squares is off by about 0.8·√(parameters/rows) deviations of the noise: 0.11 and 0.06.
    let (line, flat): (Function, Function) = (|x| 3.0 * x[0] - x[1], |_| 0.0);
    assert_below("line", error(&Table::new(4, (200, 3), line, 1.0).fit(&Elm::default()).model, line), 0.3);
    assert_below("flat", error(&Table::new(4, (200, 3), flat, 1.0).fit(&Elm::default()).model, flat), 0.15);
}

#[test]
fn intervals_hold_their_share_of_fresh_rows() {
    for (shape, step) in [((500, 3), 500), ((500, 3), 5), ((300, 20), 300)] {
        let (table, elm) = (Table::new(5, shape, wave, 0.3).spoilt(step), Elm::default());
        let (fit, fresh) = (table.fit(&elm), Table::new(6, (3000, shape.1), wave, 0.3));
        let intervals = Intervals::new(&elm, &table.data(), &fit.training, Folding::Shuffled { seed: 0 });
        let (lower, upper) = intervals.unwrap().bounds(0.0, 0.9).unwrap();
        let predictions = fit.model.predict(fresh.x.as_ref()).unwrap();
        let inside = fresh.y.iter().zip(predictions).filter(|&(y, own)| (lower..=upper).contains(&(y - own)));
        let share = inside.count() as f64 / 3000.0;
        assert_below(&format!("coverage {share} of {shape:?}"), (share - 0.9).abs(), 0.04);
    }
}

#[test]
fn rows_beyond_those_that_are_studied_improve_the_fit() {
    let (elm, table) = (small(Linear::default()), Table::new(7, (40_000, 2), wave, 0.5).spoilt(10));
    let (all, few) = (table.fit(&elm), Table::new(7, (6000, 2), wave, 0.5).spoilt(10).fit(&elm));
    assert_below("40,000 over 6,000", error(&all.model, wave) / error(&few.model, wave), 0.7);
    let (wrong, right): (Vec<usize>, Vec<usize>) =
        table.outliers(&all).iter().partition(|&row| row % 10 == 0);
    // A seventh of the wrong targets are only six deviations off.
    assert_below("missed", (4000 - wrong.len()) as f64, 200.0);
    assert_below("falsely flagged", right.len() as f64, 2.0);
}
