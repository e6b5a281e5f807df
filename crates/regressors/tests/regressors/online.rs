//! Streams against the batch fit and against the truth that made them.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;
use regressors::{
    Data, Elm, Error, Linear, LinearModel, Model, Online, Predictor, Regressor, Snapshot, Strength,
};
use serde_json::{Value, json};

const SLOPES: [f64; 3] = [2.0, -1.0, 0.5];

/// Rows of y = 1 + x·`SLOPES` + standard normal noise.
struct Stream {
    x: Vec<[f64; 3]>,
    y: Vec<f64>,
}

impl Stream {
    fn new(rows: usize) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(7);
        let x: Vec<[f64; 3]> = (0..rows).map(|_| [(); 3].map(|()| rng.sample(StandardNormal))).collect();
        let y =
            x.iter().map(|x| 1.0 + vecmath::dot(x, &SLOPES) + rng.sample::<f64, _>(StandardNormal)).collect();
        Self { x, y }
    }

    /// Every fifth target is far too high.
    fn dirty(rows: usize) -> Self {
        Self::new(rows).with(|row, _, y| *y += if row % 5 == 0 { 20.0 + (row % 31) as f64 } else { 0.0 })
    }

    fn with(mut self, change: impl Fn(usize, &mut [f64; 3], &mut f64)) -> Self {
        self.x.iter_mut().zip(&mut self.y).enumerate().for_each(|(row, (x, y))| change(row, x, y));
        self
    }

    fn sorted_by_first_input(self) -> Self {
        let mut rows: Vec<_> = self.x.into_iter().zip(self.y).collect();
        rows.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        let (x, y) = rows.into_iter().unzip();
        Self { x, y }
    }

    fn rows(&self, rows: Range<usize>) -> Data<'_> {
        Data::from_rows(self.x[rows.clone()].as_flattened(), &self.y[rows]).unwrap()
    }

    fn data(&self) -> Data<'_> {
        self.rows(0..self.y.len())
    }
}

fn learn(mut online: Online, data: &Data<'_>) -> Snapshot {
    online.update(data).unwrap();
    online.snapshot().unwrap()
}

fn learn_linear(linear: &Linear, data: &Data<'_>) -> Snapshot {
    learn(Online::linear(linear, data.x().ncols()).unwrap(), data)
}

fn small_elm() -> Online {
    Online::elm(&Elm { nodes: Some(30), ..Elm::default() }, 3).unwrap()
}

fn under(loss: &str) -> Linear {
    Linear::with_loss(losses::parse(loss, 0.8).unwrap())
}

fn linear_model(snapshot: &Snapshot) -> &LinearModel {
    let Model::Linear(model) = &snapshot.fit.model else { panic!("not linear") };
    model
}

fn distance(a: &LinearModel, b: &LinearModel) -> f64 {
    let slopes = vecmath::sum_of_pairs(&a.coefficients, &b.coefficients, |a, b| (a - b).powi(2));
    (slopes + (a.intercept - b.intercept).powi(2)).sqrt()
}

/// With 100,000 rows least squares on clean data is about 0.006 off, and a fit to the sample alone 0.035.
fn assert_finds_the_truth(case: &str, stream: &Stream) -> Snapshot {
    let snapshot = learn_linear(&Linear::default(), &stream.data());
    let error =
        distance(linear_model(&snapshot), &LinearModel { intercept: 1.0, coefficients: SLOPES.to_vec() });
    assert!(error < 0.018, "{case}: {error} from {} rows", snapshot.rows_in_fit);
    snapshot
}

#[test]
fn outliers_move_neither_the_fit_nor_its_intervals() {
    let snapshot = assert_finds_the_truth("scattered", &Stream::dirty(100_000));
    assert_eq!(snapshot.rows_in_fit, 100_000);
    assert!((0.9..1.6).contains(&snapshot.fit.training.scale));
    let (lower, upper) = snapshot.intervals.unwrap().bounds(0.0, 0.9).unwrap();
    assert!((lower + 1.645).abs() < 0.12 && (upper - 1.645).abs() < 0.12, "{lower} to {upper}");
}

#[test]
fn a_burst_does_not_capture_it() {
    let burst = |rows: Range<usize>, wrong: fn(&[f64; 3], f64) -> f64| {
        Stream::new(100_000).with(|row, x, y| *y = if rows.contains(&row) { wrong(x, *y) } else { *y })
    };
    assert_finds_the_truth("shifted start", &burst(0..20_000, |_, y| y + 12.0));
    assert_finds_the_truth("stuck start", &burst(0..20_000, |_, _| -9999.0));
    assert_finds_the_truth("other slope at the start", &burst(0..15_000, |x, y| y + 30.0 - 5.0 * x[0]));
    assert_finds_the_truth("middle", &burst(10_000..30_000, |_, y| y + 50.0));
    assert_finds_the_truth("end", &burst(70_000..100_000, |_, _| 1e30));
}

#[test]
fn nor_do_wrong_inputs_or_sorted_ones() {
    let wrong = |row: usize, x: &mut [f64; 3], _: &mut f64| match row % 10 {
        0 => x[0] += 10.0,
        1 if row % 1000 == 1 => x[1] = 1e30,
        _ => {}
    };
    assert_finds_the_truth("bad leverage", &Stream::new(100_000).with(wrong));
    assert_finds_the_truth("sorted", &Stream::dirty(100_000).sorted_by_first_input());
}

#[test]
fn least_squares_is_exact_with_weights_precisions_and_timestamps() {
    let stream = Stream::dirty(20_000).with(|_, x, _| x[2] += 1.7e9);
    let weights: Vec<f64> = (0..20_000).map(|row| f64::from(row % 4)).collect();
    let precisions: Vec<f64> = (0..20_000).map(|row| f64::from(1 + row % 3)).collect();
    let data = stream.data().with_weights(&weights).unwrap().with_precisions(&precisions).unwrap();
    for linear in [under("squared"), Linear { intercept: false, ..under("squared") }] {
        let (snapshot, batch) = (learn_linear(&linear, &data), linear.fit(&data).unwrap().model);
        let mut pairs = linear_model(&snapshot).coefficients.iter().zip(&batch.coefficients);
        assert!(pairs.all(|(a, b)| (a / b - 1.0).abs() < 1e-5), "{:?} {batch:?}", snapshot.fit.model);
        assert_eq!(snapshot.rows_in_fit, 15_000);
    }
}

#[test]
fn other_losses_and_penalties_give_the_batch_fit() {
    let stream = Stream::new(40_000);
    let sparse =
        Linear { l1: Strength::Fixed(0.6), l2: Strength::Fixed(0.1), standardize: false, ..under("huber") };
    let losses = ["huber", "absolute", "quantile", "expectile", "ac", "ramp", "cauchy+welsch"];
    for (linear, name) in losses.map(|loss| (under(loss), loss)).into_iter().chain([(sparse, "sparse")]) {
        let (snapshot, batch) =
            (learn_linear(&linear, &stream.data()), linear.fit(&stream.data()).unwrap().model);
        let gap = distance(linear_model(&snapshot), &batch);
        assert!(gap < 0.015 && snapshot.rows_in_fit == 40_000, "{name}: {gap}");
        assert_eq!(linear_model(&snapshot).coefficients[2] == 0.0, name == "sparse");
    }
    let tuned = Linear { l1: Strength::CrossValidated, ..Linear::default() };
    assert_eq!(Online::linear(&tuned, 3).err(), Some(Error::TunedOnline));
}

#[test]
fn batches_and_saving_leave_no_trace() {
    let stream = Stream::dirty(15_000);
    let linear = |linear: &Linear| Online::linear(linear, 3).unwrap();
    for new in [linear(&Linear::default()), linear(&under("quantile")), small_elm()] {
        let (mut online, mut start) = (new.clone(), 0);
        for end in [1, 700, 8192, 8193, 11_111, 15_000] {
            online.update(&stream.rows(start..end)).unwrap();
            online = serde_json::from_str(&serde_json::to_string(&online).unwrap()).unwrap();
            start = end;
        }
        let (cut, whole) = (online.snapshot().unwrap(), learn(new, &stream.data()));
        assert_eq!((online.rows(), cut.fit.model, cut.intervals), (15_000, whole.fit.model, whole.intervals));
    }
}

#[test]
fn a_short_stream_gets_the_batch_fit() {
    for rows in [1, 2, 5, 300] {
        let (stream, linear) = (Stream::dirty(rows), Linear::default());
        let mut online = Online::linear(&linear, 3).unwrap();
        assert!(online.snapshot().is_err());
        online.update(&stream.data()).unwrap();
        let batch = linear.fit(&stream.data()).map(|fit| fit.into_any().model);
        assert_eq!(online.snapshot().map(|snapshot| snapshot.fit.model), batch);
    }
}

#[test]
fn a_late_category_is_learned_however_rare() {
    for (every, tolerance) in [(2, 0.1), (400, 1.0)] {
        let stream = Stream::new(40_000).with(|row, x, y| {
            let indicator = f64::from(row >= 35_000 && row % every == 0);
            *y += 50.0 * indicator - SLOPES[0] * x[0];
            x[0] = indicator;
        });
        let early: Vec<f64> = stream.x[..33_000].iter().flat_map(|x| [x[1], x[2]]).collect();
        let elm = Elm { nodes: Some(10), ..Elm::default() };
        for new in [&|inputs| Online::linear(&Linear::default(), inputs), &|inputs| Online::elm(&elm, inputs)]
            as [&dyn Fn(usize) -> Result<Online, Error>; 2]
        {
            let mut online = new(2).unwrap();
            online.update(&Data::from_rows(&early, &stream.y[..33_000]).unwrap()).unwrap();
            online.insert_input(0).unwrap();
            let model = learn(online, &stream.rows(33_000..40_000)).fit.model;
            let effect = model.predict_one(&[1.0, 0.0, 0.0]).unwrap() - model.predict_one(&[0.0; 3]).unwrap();
            assert!(
                (effect - 50.0).abs() < if matches!(model, Model::Elm(_)) { 2.0 } else { tolerance },
                "{effect}"
            );
            assert_eq!(model, learn(new(3).unwrap(), &stream.data()).fit.model);
        }
    }
}

#[test]
fn exact_fits_constants_and_repeated_columns_work() {
    let stream = Stream::new(20_000).with(|row, x, y| {
        *x = [x[0], 0.1, x[0]];
        *y = if row % 7 == 0 { 100.0 } else { 4.0 * x[0] + 1.0 };
    });
    let noisy = Stream::new(20_000).with(|_, x, y| {
        *y += 2.0 * x[0] + x[1] - 0.5 * x[2];
        *x = [x[0], 0.1, x[0]];
    });
    let truth = LinearModel { intercept: 1.0, coefficients: vec![2.0, 0.0, 2.0] };
    assert!(distance(linear_model(&learn_linear(&Linear::default(), &stream.data())), &truth) < 1e-6);
    let snapshot = learn_linear(&Linear::default(), &noisy.data());
    assert!(distance(linear_model(&snapshot), &truth) < 0.03 && snapshot.rows_in_fit == 20_000);
}

#[test]
fn an_elm_follows_a_curve_through_a_burst_and_through_sorted_rows() {
    let curve = |x: &[f64; 3]| 1.0 + vecmath::dot(x, &SLOPES) + 3.0 * x[0].sin();
    let curved = || Stream::new(40_000).with(|_, x, y| *y += 3.0 * x[0].sin());
    let burst = curved().with(|row, _, y| *y += if row < 9000 { 40.0 } else { 0.0 });
    for stream in [burst, curved().sorted_by_first_input()] {
        let model = learn(small_elm(), &stream.data()).fit.model;
        let errors = stream.x.iter().map(|x| (model.predict_one(x).unwrap() - curve(x)).abs());
        let error = errors.sum::<f64>() / 40_000.0;
        // The best straight line is 0.5 off.
        assert!(error < 0.2, "{error}");
    }
}

#[test]
fn a_bad_batch_changes_nothing() {
    let mut online = Online::linear(&Linear::default(), 3).unwrap();
    let stream = Stream::new(10).with(|row, x, _| x[1] = if row == 9 { f64::NAN } else { x[1] });
    assert!(online.update(&stream.data()).is_err());
    assert!(online.update(&Data::from_rows(&[1.0], &[1.0]).unwrap()).is_err());
    assert_eq!(online.rows(), 0);
}

#[test]
fn a_damaged_state_is_refused() {
    let mut online = small_elm();
    online.update(&Stream::new(9000).data()).unwrap();
    let saved = serde_json::to_value(&online).unwrap();
    let damage = [
        ("/rows", json!(3)),
        ("/settings/hidden", Value::Null),
        ("/settings/l2", json!({"fixed": -1.0})),
        ("/pending/inputs", json!(u64::MAX)),
        ("/pending/numbers/2", json!(-1.0)),
        ("/stream/places/0", json!(3)),
        ("/stream/places/0", json!(1)),
        ("/stream/sample/numbers", json!([])),
        ("/stream/sample/numbers/0", json!(0.9)),
        ("/stream/drawn/network/shortcuts", json!(false)),
        ("/stream/pilot", Value::Null),
        ("/stream/pilot/scale", json!(-1.0)),
        ("/stream/pilot/loss/0/name", json!("hubert")),
        ("/stream/pilot/model/coefficients", json!([1.0])),
        ("/stream/epochs/0/summary/columns/3", json!([])),
    ];
    for (path, value) in damage {
        let mut damaged = saved.clone();
        *damaged.pointer_mut(path).unwrap() = value;
        assert!(serde_json::from_value::<Online>(damaged).is_err(), "{path}");
    }
}

#[test]
fn a_loss_whose_name_does_not_spell_it_learns_but_is_not_saved() {
    let loss = losses::Ensemble::of("huber", 1.0, losses::Huber::new(2.0).unwrap()).unwrap();
    let mut online = Online::linear(&Linear::with_loss(loss), 3).unwrap();
    online.update(&Stream::new(9000).data()).unwrap();
    assert!(online.snapshot().is_ok() && serde_json::to_string(&online).is_err());
}
