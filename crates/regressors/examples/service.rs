//! Fit from a `Vec<f64>` or an ndarray view, save the model, and predict from several threads, as a service does.
//!
//! `cargo run --release --example service`. The models are plain serde data. To read back the same bits,
//! `serde_json` needs its feature `float_roundtrip`.

#![expect(clippy::print_stdout, reason = "this is a command")]

use std::error::Error;

use ndarray::{Array2, ArrayView2};
use regressors::{Data, Folding, Intervals, Linear, Model, Predictor, Regressor};
use serde::{Deserialize, Serialize};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

#[derive(Serialize, Deserialize)]
struct Saved {
    model: Model,
    intervals: Intervals,
}

fn train(x: ArrayView2<'_, f64>, y: &[f64]) -> Result<String> {
    // This copies nothing if the rows already lie one after another, as they do in a `Vec<f64>` of rows.
    let x = x.as_standard_layout();
    let data = Data::from_rows(x.as_slice().ok_or("the layout is standard")?, y)?;
    let linear = Linear::default();
    let fit = linear.fit(&data)?;
    println!("wrong rows: {:?}", fit.diagnose(&data)?.outliers);
    let intervals = Intervals::new(&linear, &data, &fit.training, Folding::Shuffled { seed: 0 })?;
    Ok(serde_json::to_string(&Saved { model: fit.model.into(), intervals })?)
}

/// The prediction and its 90% bounds. It takes no lock, and a bad request is an error.
fn answer(saved: &Saved, request: &[f64]) -> Result<(f64, (f64, f64))> {
    let prediction = saved.model.predict_one(request)?;
    Ok((prediction, saved.intervals.bounds(prediction, 0.9)?))
}

/// y = 3 + 2a − b with a little noise, and two wrong targets.
fn load() -> Result<Saved> {
    let x = Array2::from_shape_fn((200, 2), |(i, j)| ((i * (j + 1)) as f64).sin());
    let mut y =
        Vec::from_iter((0..200).map(|i| 3.0 + 2.0 * x[[i, 0]] - x[[i, 1]] + 0.1 * ((i * i) as f64).sin()));
    (y[17], y[90]) = (-999.0, 250.0);
    Ok(serde_json::from_str(&train(x.view(), &y)?)?)
}

fn main() -> Result<()> {
    let saved = &load()?;
    std::thread::scope(|scope| {
        for request in [[0.5, 1.0], [-1.0, 0.0], [f64::NAN, 0.0]] {
            scope.spawn(move || match answer(saved, &request) {
                Ok((value, (lower, upper))) => {
                    println!("{request:?}: {value:.2}, from {lower:.2} to {upper:.2}")
                }
                Err(error) => println!("{request:?}: {error}"),
            });
        }
    });
    Ok(())
}

#[test]
fn the_reloaded_model_answers_good_requests_and_refuses_bad_ones() -> Result<()> {
    let saved = load()?;
    let (value, (lower, upper)) = answer(&saved, &[0.5, 1.0])?;
    assert!((value - 3.0).abs() < 0.05 && lower < 3.0 && 3.0 < upper && upper - lower < 0.4);
    assert!(answer(&saved, &[f64::NAN, 0.0]).is_err() && answer(&saved, &[0.5]).is_err());
    main()
}
