//! What one ELM fit costs at a given size, and how near it comes to the true function.

#![expect(clippy::print_stdout, reason = "this is a command")]

use std::f64::consts::PI;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use faer::Mat;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;
use regressors::{Data, Elm, Linear, Metric, Predictor, Regressor, Strength, losses};

const TEST_ROWS: usize = 20_000;

/// Times an ELM on Friedman's first function, with noise of deviation 1 and a tenth of the targets raised by 20 to 50.
#[derive(Parser)]
struct Arguments {
    /// The number of rows.
    #[arg(long, default_value_t = 4000)]
    rows: usize,
    /// The number of inputs, of which five matter.
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u16).range(5..))]
    inputs: u16,
    /// A loss in place of the learned one.
    #[arg(long)]
    loss: Option<String>,
    /// Cross-validate a lasso penalty.
    #[arg(long)]
    l1: bool,
}

fn main() -> Result<()> {
    let Arguments { rows, inputs, loss, l1 } = Arguments::parse();
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let [x, test] = [rows, TEST_ROWS].map(|rows| Mat::from_fn(rows, inputs.into(), |_, _| rng.random()));
    let mut y = friedman(&x);
    for y in &mut y {
        *y += rng.sample::<f64, _>(StandardNormal);
        *y += if rng.random_bool(0.1) { rng.random_range(20.0..50.0) } else { 0.0 };
    }
    let readout = Linear {
        loss: loss.map(|loss| losses::parse(&loss, 0.5)).transpose()?,
        l1: if l1 { Strength::CrossValidated } else { Strength::Automatic },
        ..Linear::default()
    };

    let start = Instant::now();
    let model = Elm { readout, ..Elm::default() }.fit(&Data::new(x.as_ref(), &y)?)?.model;
    let fitting = start.elapsed();
    let predictions = model.predict(test.as_ref())?;
    let per_row = (start.elapsed() - fitting) / TEST_ROWS as u32;
    println!("{rows} × {inputs}: {} nodes, fitted in {fitting:.2?}", model.layer().nodes());
    println!("Prediction: {per_row:.2?} a row");
    println!(
        "Mean distance from the function: {:.3}",
        Metric::Mae.cost(&friedman(&test), &predictions, None)?
    );
    Ok(())
}

fn friedman(x: &Mat<f64>) -> Vec<f64> {
    let curved = |i: usize| 10.0 * (PI * x[(i, 0)] * x[(i, 1)]).sin() + 20.0 * (x[(i, 2)] - 0.5).powi(2);
    (0..x.nrows()).map(|i| curved(i) + 10.0 * x[(i, 3)] + 5.0 * x[(i, 4)]).collect()
}
