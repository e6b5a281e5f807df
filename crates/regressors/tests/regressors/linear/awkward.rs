use faer::Mat;
use rand::RngExt;
use regressors::{Data, Diagnostics, Elm, Error, Linear, Note, Regressor, ScaleRule, StartRule, Strength};
use serde::Deserialize;

use super::{DATA, Table, all_of, error, normal, rng, under};

#[derive(Deserialize)]
struct Case {
    file: String,
    flags: Vec<String>,
    outliers: Vec<usize>,
    tolerance: f64,
    expected: Vec<Option<f64>>,
}

/// The table and its weights. A column of words has two, and becomes the indicator of the first.
fn read(file: &str) -> (Table, Vec<f64>) {
    let mut reader = csv::Reader::from_path(format!("{DATA}/cases/{file}")).unwrap();
    let names = reader.headers().unwrap().clone();
    let rows: Vec<csv::StringRecord> = reader.records().map(Result::unwrap).collect();
    let cell =
        |i: usize, j: usize| rows[i][j].parse().unwrap_or_else(|_| f64::from(rows[i][j] == rows[0][j]));
    let column = |name: &str| {
        let place = names.iter().position(|other| other == name);
        (0..rows.len()).map(|i| place.map_or(1.0, |j| cell(i, j))).collect()
    };
    let inputs: Vec<usize> = (0..names.len()).filter(|&j| !["y", "w"].contains(&&names[j])).collect();
    (
        Table { x: Mat::from_fn(rows.len(), inputs.len(), |i, j| cell(i, inputs[j])), y: column("y") },
        column("w"),
    )
}

fn diagnose(estimator: &impl Regressor, data: Data<'_>) -> Diagnostics {
    estimator.fit(&data).unwrap().diagnose(&data).unwrap()
}

#[test]
fn the_awkward_cases_get_their_answers() {
    let cases: Vec<Case> =
        serde_json::from_str(&std::fs::read_to_string(format!("{DATA}/cases/cases.json")).unwrap()).unwrap();
    for case in cases {
        let (table, weights) = read(&case.file);
        let flags: Vec<&str> = case.flags.iter().map(String::as_str).collect();
        let diagnostics = match flags[..] {
            [] => diagnose(&Linear::default(), table.data()),
            ["--loss", loss] => diagnose(&under(loss), table.data()),
            ["--weights", _] => diagnose(&Linear::default(), table.data().with_weights(&weights).unwrap()),
            ["--l1", "cv"] => {
                diagnose(&Linear { l1: Strength::CrossValidated, ..Linear::default() }, table.data())
            }
            ["--model", "elm"] => diagnose(&Elm::default(), table.data()),
            _ => panic!("unknown flags {flags:?}"),
        };
        let flagged: Vec<usize> = diagnostics.outliers.iter().map(|row| row + 1).collect();
        assert_eq!(flagged, case.outliers, "{}", case.file);
        for (ours, expected) in diagnostics.fitted.iter().zip(case.expected) {
            let miss = expected.map_or(0.0, |expected| (ours - expected).abs());
            assert!(miss <= case.tolerance, "{}: {ours} is not {expected:?}", case.file);
        }
    }
}

#[test]
fn mostly_zero_targets_keep_their_slope() {
    for share in [0.3, 0.45, 0.55, 0.7, 0.9] {
        let rng = &mut rng(1);
        let x = Mat::from_fn(1000, 1, |_, _| rng.random_range(0.0..10.0));
        let amount =
            |i: usize| if rng.random_bool(share) { 0.0 } else { (2.0 + x[(i, 0)] + normal(rng)).abs() };
        let table = Table { y: (0..1000).map(amount).collect(), x };
        let (fit, diagnostics) = table.fit_default();
        let least_squares = table.fit(&under("squared")).model.coefficients[0];
        assert!(fit.model.coefficients[0] > 0.5 * least_squares, "{share}: {:?}", fit.model);
        assert!(diagnostics.outliers.len() < 20, "{share}: {} flagged", diagnostics.outliers.len());
        assert!(share < 0.5 || matches!(fit.training.notes[..], [Note::MostlyZeros { .. }]));
    }
}

#[test]
fn counts_keep_their_slope_and_lose_their_outliers() {
    for mean in [0.3, 1.0, 3.0] {
        let rng = &mut rng(2);
        let x = Mat::from_fn(2000, 1, |_, _| rng.random_range(0.2..1.8));
        let count = |i: usize| rng.sample(rand_distr::Poisson::new(mean * x[(i, 0)]).unwrap());
        let mut table = Table { y: (0..2000).map(count).collect(), x };
        table.y.iter_mut().step_by(50).for_each(|y| *y = 99.0);
        let (fit, diagnostics) = table.fit_default();
        assert!((fit.model.coefficients[0] / mean - 1.0).abs() < 0.3, "{mean}: {:?}", fit.model);
        assert!((40..55).contains(&diagnostics.outliers.len()), "{mean}: {}", diagnostics.outliers.len());
    }
}

#[test]
fn an_exact_rule_on_few_values_still_shows_its_outliers() {
    let x = Mat::from_fn(100, 1, |i, _| (i % 4) as f64);
    let mut table = Table { y: (0..100).map(|i| 10.0 * x[(i, 0)]).collect(), x };
    table.y[17] += 3.0;
    assert_eq!(table.fit_default().1.outliers, [17]);
}

#[test]
fn noise_with_two_equal_modes_is_fitted_between_them() {
    for seed in 0..30 {
        let rng = &mut rng(seed);
        let mut table = Table::clean(rng, 300, 3);
        table.y.iter_mut().for_each(|y| *y += if rng.random() { 4.0 } else { -4.0 });
        assert!(error(&table.fit_default().0.model) < 1.5, "seed {seed}");
    }
}

#[test]
fn clean_data_has_almost_no_outliers_at_any_size() {
    for (rows, columns, draws) in [(12, 1, 100), (24, 3, 100), (40, 15, 50), (200, 5, 50), (20_000, 2, 5)] {
        let flagged = |seed: u64| Table::clean(&mut rng(seed), rows, columns).fit_default().1.outliers.len();
        let total: usize = (0..draws).map(flagged).sum();
        assert!(total as u64 <= 1 + draws / 8, "{rows} × {columns}: {total} rows in {draws} draws");
    }
}

#[test]
fn a_curve_is_a_misfit_and_a_shifted_run_is_wrong() {
    let rng = &mut rng(3);
    let x = Mat::from_fn(1000, 1, |i, _| i as f64 / 1000.0);
    let noise: Vec<f64> = (0..1000).map(|_| normal(rng)).collect();
    let table =
        |f: fn(f64) -> f64| Table { y: (0..1000).map(|i| f(x[(i, 0)]) + noise[i]).collect(), x: x.clone() };

    let mut curve = table(|x| 200.0 * x.powi(6));
    curve.y[100] += 500.0;
    let diagnostics = curve.fit_default().1;
    assert!(
        diagnostics.outliers.contains(&100) && diagnostics.outliers.len() < 20,
        "{:?}",
        diagnostics.outliers
    );
    assert!(diagnostics.notes.iter().any(|note| matches!(note, Note::Misfit { .. })));

    let run = table(|x| 5.0 * x + if (0.6..0.8).contains(&x) { 10.0 } else { 0.0 });
    assert_eq!(run.fit_default().1.outliers, (600..800).collect::<Vec<usize>>());

    // Runs on two levels are no staircase either, while the other rows scatter at random.
    let runs = table(|x| match (10.0 * x) as usize {
        3 => 5.0 * x + 9.0,
        7 => 5.0 * x + 14.0,
        _ => 5.0 * x,
    });
    assert_eq!(runs.fit_default().1.outliers, Vec::from_iter((300..400).chain(700..800)));
}

/// 60 categories of three rows each beside a large one. Some row of most categories is wrong.
#[test]
fn rare_categories_are_fitted_among_outliers() {
    for rows in [400, 6000] {
        let base = Table::dirty(4, rows, 3);
        let category = |i: usize| (i < 180).then_some(i / 3);
        let x = Mat::from_fn(rows, 63, |i, j| {
            if j < 3 { base.x[(i, j)] } else { f64::from(category(i) == Some(j - 3)) }
        });
        let effect = |category: usize| 15.0 * (category % 5) as f64 - 30.0;
        let table = Table { x, y: (0..rows).map(|i| base.y[i] + category(i).map_or(0.0, effect)).collect() };
        let (fit, diagnostics) = table.fit_default();
        for (category, value) in fit.model.coefficients[3..].iter().enumerate() {
            assert!((value - effect(category)).abs() < 3.0, "{rows} rows: category {category} has {value}");
        }
        assert_eq!(diagnostics.outliers, (3..rows).step_by(10).collect::<Vec<usize>>());
    }
}

#[test]
fn a_category_of_only_outliers_is_named() {
    let mut table = Table::clean(&mut rng(5), 60, 4);
    (0..60).for_each(|i| table.x[(i, 3)] = f64::from(i < 4));
    table.y[..4].copy_from_slice(&[1e3, -4e4, 7e5, 2e9]);
    let (fit, diagnostics) = table.fit_default();
    assert!(all_of(&fit.model).iter().all(|value| value.is_finite()));
    assert!(diagnostics.notes.contains(&Note::OnlyOutliers { column: 3 }), "{:?}", diagnostics.notes);
}

#[test]
fn a_skewed_amount_gets_a_note_on_its_total() {
    let mut table = Table::clean(&mut rng(6), 500, 4);
    (0..500).for_each(|i| table.y[i] = (0.3 * table.y[i]).exp());
    let diagnostics = table.fit_default().1;
    let ratio = diagnostics.fitted.iter().sum::<f64>() / table.y.iter().sum::<f64>();
    let says_so =
        |note: &Note| matches!(note, Note::TotalsDiffer { ratio: said } if (said - ratio).abs() < 1e-9);
    assert!(ratio < 0.95 && diagnostics.notes.iter().any(says_so));
}

#[test]
fn every_tiny_table_is_fitted_and_explained() {
    for (rows, columns, intercept) in
        (1..9).flat_map(|n| (0..6).flat_map(move |p| [(n, p, true), (n, p, false)]))
    {
        let table = Table::clean(&mut rng(7), rows, columns);
        let fit = Linear { intercept, ..Linear::default() }.fit(&table.data());
        let fit = fit.unwrap_or_else(|error| panic!("{rows} × {columns}, intercept {intercept}: {error}"));
        assert!(fit.diagnose(&table.data()).unwrap().r_squared.is_finite());
        fit.inference(&table.data()).unwrap();
        assert!(fit.leverages(&table.data()).unwrap().unwrap().iter().all(|h| (0.0..=1.0).contains(h)));
    }
}

#[test]
fn bad_input_is_named() {
    let mut table = Table::dirty(8, 50, 3);
    let narrow =
        Linear { scale: ScaleRule::Fixed(1e-9), start: StartRule::LeastSquares, ..under("bisquare") };
    assert_eq!(narrow.fit(&table.data()).unwrap_err(), Error::AllRowsRejected { scale: 1e-9 });
    table.x[(41, 2)] = f64::INFINITY;
    for settings in
        [Linear::default(), under("huber"), Linear { l1: Strength::CrossValidated, ..under("squared") }]
    {
        let message = settings.fit(&table.data()).unwrap_err().to_string();
        assert!(message.contains("row 42, column 3 is inf"), "{message}");
    }
    assert!(Data::from_rows(&[], &[]).is_err());
}

#[test]
fn an_exact_fit_on_timestamps_keeps_its_rows() {
    let mut table = Table::dirty(3, 60, 4);
    (0..60).for_each(|i| table.x[(i, 0)] = 1.7e9 + 1e3 * table.x[(i, 0)]);
    table.y = Vec::from_iter(table.x.row_iter().map(|row| (row[0] - 1.7e9) / 977.0 + row[1]));
    let fit = table.fit(&Linear::default());
    let diagnostics = fit.diagnose(&table.data()).unwrap();
    assert!(diagnostics.outliers.is_empty() && diagnostics.weights.iter().all(|&weight| weight > 0.5));
    assert!(
        fit.inference(&table.data()).unwrap().is_some() && fit.leverages(&table.data()).unwrap().is_some()
    );
}

#[test]
fn a_scale_that_creeps_towards_an_exact_fit_gets_there() {
    let data = Data::from_rows(&[1.6, 0.01, 0.35], &[1.0, 0.0, 0.0]).unwrap();
    let fit = Linear { l1: Strength::Fixed(1e6), ..under("huber") }.fit(&data).unwrap();
    assert!(fit.model.intercept.abs() < 1e-6);
}

#[test]
fn a_fit_that_can_pass_through_most_rows_claims_no_precision() {
    for (columns, is_sound) in [(10, true), (33, false)] {
        let table = Table::clean(&mut rng(5), 40, columns);
        let fit = under("huber").fit(&table.data()).unwrap();
        assert_eq!(fit.inference(&table.data()).unwrap().is_some(), is_sound);
        assert_eq!(fit.training.notes.contains(&Note::FewRowsForMad), !is_sound);
    }
}
