use faer::Mat;
use rand::RngExt;
use regressors::{Linear, Regressor, ScaleRule, Stopping, Strength};

use super::{Table, all_of, assert_close, error, normal, rng, standard_errors, under};

#[test]
fn units_and_origins_change_the_default_fit_only_as_they_should() {
    for seed in 0..40 {
        let rng = &mut rng(seed);
        let (rows, columns) = (rng.random_range(30..400), rng.random_range(1..6));
        let table = Table::dirty(seed, rows, columns);
        let mut affine = || {
            let unit = 10f64.powf(rng.random_range(-12.0..12.0)) * if rng.random() { 1.0 } else { -1.0 };
            (unit, unit * rng.random_range(-1e4..1e4))
        };
        let (maps, (unit, origin)): (Vec<(f64, f64)>, _) =
            ((0..columns).map(|_| affine()).collect(), affine());
        let moved = Table {
            x: Mat::from_fn(rows, columns, |i, j| maps[j].0 * table.x[(i, j)] + maps[j].1),
            y: table.y.iter().map(|y| unit * y + origin).collect(),
        };
        let ((fit, before), (moved_fit, after)) = (table.fit_default(), moved.fit_default());
        let back: Vec<f64> = after.fitted.iter().map(|fitted| (fitted - origin) / unit).collect();
        assert_close(&format!("seed {seed}"), &back, &before.fitted, 1e-4, 1.0);
        assert_eq!(after.outliers, before.outliers);
        let errors = standard_errors(&moved_fit, &moved.data());
        let back: Vec<f64> =
            errors[1..].iter().zip(&maps).map(|(error, map)| (error * map.0 / unit).abs()).collect();
        assert_close("standard errors", &back, &standard_errors(&fit, &table.data())[1..], 1e-3, 0.0);
    }
}

#[test]
fn two_fifths_of_the_rows_moved_anywhere_leave_the_default_fit_bounded() {
    for seed in 0..150 {
        let rng = &mut rng(seed);
        let columns = [1, 2, 3, 5, 10, 30][seed as usize % 6];
        let rows = 10 * columns + rng.random_range(0..3) * 5 * columns;
        let mut table = Table::clean(rng, rows, columns);
        let (far, manner) = (10f64.powf(rng.random_range(5.0..30.0)), seed / 6 % 5);
        for i in 0..2 * rows / 5 {
            // The targets alone; the inputs alone; one tight cluster; a scattered cloud; another exact plane.
            let spread = [0.0, far, 0.0, far, far][manner as usize];
            (0..columns)
                .for_each(|j| table.x[(i, j)] += spread * normal(rng) + if manner == 2 { far } else { 0.0 });
            table.y[i] += [far, 0.0, -far, far * normal(rng), -far * table.x[(i, 0)]][manner as usize];
        }
        let miss = error(&table.fit(&Linear::default()).model);
        assert!(miss < 6.0, "seed {seed}: {rows} × {columns}, manner {manner}, {far:e} away: off by {miss}");
    }
}

#[test]
fn whole_weights_are_repeated_rows_under_every_loss_and_scale() {
    let table = Table::dirty(1, 90, 3);
    let weights: Vec<f64> = (0..90).map(|i| f64::from(i % 4)).collect();
    let repeats: Vec<usize> = (0..90).flat_map(|i| std::iter::repeat_n(i, i % 4)).collect();
    let (weighted, repeated) =
        (table.data().with_weights(&weights).unwrap(), table.data().subset(&repeats).unwrap());
    for loss in losses::names().chain(["auto"]) {
        for scale in [ScaleRule::Automatic, ScaleRule::Mad, ScaleRule::S, ScaleRule::Fixed(1.5)] {
            for l2 in [Strength::Automatic, Strength::Fixed(0.1)] {
                let settings = if loss == "auto" { Linear::default() } else { under(loss) };
                let settings = Linear { scale, l2, stopping: Stopping::tolerance(1e-9), ..settings };
                let what = format!("{loss}, {scale:?}, {l2:?}");
                let (ours, plain) =
                    (settings.fit(&weighted).unwrap(), settings.fit(&repeated.as_data()).unwrap());
                assert_close(&what, &all_of(&ours.model), &all_of(&plain.model), 1e-4, 1.0);
                if l2 == Strength::Automatic && loss != "ramp" {
                    let errors = standard_errors(&plain, &repeated.as_data());
                    assert_close(&what, &standard_errors(&ours, &weighted), &errors, 1e-3, 0.0);
                }
            }
        }
    }
}

#[test]
fn precisions_are_rows_multiplied_by_their_roots() {
    let table = Table::dirty(2, 200, 3);
    let precisions: Vec<f64> = (0..200).map(|i| f64::from(1 + i % 5)).collect();
    let multiplied = Table {
        x: Mat::from_fn(200, 4, |i, j| precisions[i].sqrt() * if j == 0 { 1.0 } else { table.x[(i, j - 1)] }),
        y: (0..200).map(|i| precisions[i].sqrt() * table.y[i]).collect(),
    };
    for settings in [Linear::default(), under("huber"), under("welsch"), under("absolute")] {
        let ours = settings.fit(&table.data().with_precisions(&precisions).unwrap()).unwrap();
        let plain = multiplied.fit(&Linear { intercept: false, ..settings });
        assert_close("coefficients", &all_of(&ours.model), &plain.model.coefficients, 1e-4, 1.0);
    }
}

#[test]
fn a_seed_gives_the_same_bits_at_any_thread_count() {
    let table = Table::dirty(3, 30_000, 12);
    let on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let (fit, diagnostics) = table.fit_default();
            (standard_errors(&fit, &table.data()), fit.model, diagnostics)
        })
    };
    assert!(on(1) == on(3));
}
