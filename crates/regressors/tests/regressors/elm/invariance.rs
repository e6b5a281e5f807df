//! Changes to the data or the machine that must change the fit only as they should.

use faer::Mat;
use regressors::{Elm, Linear, Predictor, Regressor, Strength};

use super::{Table, assert_below, error, mean_distance, small, wave};
use crate::linear::{assert_close, normal, rng, under};

fn variants() -> [Elm; 3] {
    [
        Elm::default(),
        small(under("huber")),
        small(Linear { l1: Strength::CrossValidated, ..Linear::default() }),
    ]
}

#[test]
fn units_do_not_matter() {
    let table = Table::new(1, (120, 3), wave, 0.1).spoilt(10);
    for elm in variants() {
        let expected = table.fit(&elm).diagnose(&table.data()).unwrap();
        for (factor, shift) in [(1e-100, 0.0), (-37.0, 1e4), (3e100, 1e101)] {
            let x =
                Mat::from_fn(120, 3, |i, j| table.x[(i, j)] * [1e-120, 7e4, 1e120][j] + [0.0, 1.7e9, 0.0][j]);
            let other = Table { x, y: table.y.iter().map(|y| factor * y + shift).collect() };
            let found = other.fit(&elm).diagnose(&other.data()).unwrap();
            let restored: Vec<f64> = found.fitted.iter().map(|fitted| (fitted - shift) / factor).collect();
            assert_below("rescaled", mean_distance(&restored, &expected.fitted), 1e-6);
            assert_eq!(found.outliers, expected.outliers);
        }
    }
}

#[test]
fn whole_weights_are_repeated_rows() {
    let table = Table::new(2, (120, 2), wave, 0.1).spoilt(7);
    let weights: Vec<f64> = (0..120).map(|i| f64::from(i % 4)).collect();
    let repeats: Vec<usize> = (0..120).flat_map(|i| std::iter::repeat_n(i, i % 4)).collect();
    let repeated = table.data().subset(&repeats).unwrap();
    for elm in variants() {
        let [weighted, repeated] = [table.data().with_weights(&weights).unwrap(), repeated.as_data()]
            .map(|data| elm.fit(&data).unwrap().model.predict(table.x.as_ref()).unwrap());
        assert_close("predictions", &weighted, &repeated, 1e-9, 1.0);
    }
}

#[test]
fn precisions_favour_the_exact_rows_whatever_their_unit() {
    let (mut table, rng) = (Table::new(3, (300, 2), wave, 0.0), &mut rng(4));
    let deviation = |i: usize| if i.is_multiple_of(3) { 0.03 } else { 0.6 };
    table.y.iter_mut().enumerate().for_each(|(i, y)| *y += deviation(i) * normal(rng));
    for elm in [small(Linear::default()), small(under("huber"))] {
        let [fit, other] = [1.0, 1e-9].map(|unit: f64| {
            let precisions: Vec<f64> = (0..300).map(|i| unit / deviation(i).powi(2)).collect();
            let data = table.data().with_precisions(&precisions).unwrap();
            let fit = elm.fit(&data).unwrap();
            assert_below("flagged", fit.diagnose(&data).unwrap().outliers.len() as f64, 3.0);
            error(&fit.model, wave)
        });
        assert_below("other unit", (fit - other).abs(), 1e-6);
        assert_below("with over without", fit / error(&table.fit(&elm).model, wave), 0.5);
    }
}

#[test]
fn threads_do_not_change_a_bit() {
    let (few, many) = (Table::new(5, (300, 3), wave, 0.1), Table::new(5, (7000, 3), wave, 0.1));
    let cases = variants().map(|elm| (elm, &few)).into_iter().chain([(small(Linear::default()), &many)]);
    for (elm, table) in cases {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| table.fit(&elm))
        });
        assert!(one.model == three.model);
        assert!(one.training.held_out_residuals == three.training.held_out_residuals);
    }
}
