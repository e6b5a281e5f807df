//! How many fresh good rows the 90% prediction intervals hold, and how wide they are.
#![expect(clippy::print_stdout, reason = "this is a command")]

use anyhow::Result;
use clap::Parser;
use datasets::Corruption;
use faer::Mat;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::{Exp1, StandardNormal};
use regressors::{Data, Elm, Folding, Intervals, Linear, Predictor, Regressor};

const LEVEL: f64 = 0.9;
const INPUTS: usize = 3;
const FRESH_ROWS: usize = 2000;

/// Simulates fits with and without a fifth of the training targets raised by 2 to 8 standard deviations.
#[derive(Parser)]
struct Arguments {
    /// Simulated tables for each line
    #[arg(long, default_value_t = 20)]
    draws: u64,
    /// The first table's seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

struct Noise {
    name: &'static str,
    draw: fn(&mut ChaCha8Rng) -> f64,
    /// From its 5% quantile to its 95% one.
    ideal_width: f64,
}

const NOISES: [Noise; 3] = [
    Noise { name: "normal", draw: |rng| rng.sample(StandardNormal), ideal_width: 3.2897 },
    Noise {
        name: "Laplace",
        draw: |rng| rng.sample::<f64, _>(Exp1) - rng.sample::<f64, _>(Exp1),
        ideal_width: 4.6052,
    },
    Noise { name: "exponential", draw: |rng| rng.sample(Exp1), ideal_width: 2.9444 },
];

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    println!("| Model | Rows | Noise | Clean: held, width ÷ ideal | Corrupted |\n|---|---|---|---|---|");
    for rows in [200, 1000] {
        arguments.lines("linear", &Linear::default(), rows, |x| 2.0 * x[0] - x[1] + x[2])?;
    }
    arguments.lines("ELM", &Elm::default(), 500, |x| 3.0 * x[0].sin() + x[1] * x[2])
}

impl Arguments {
    fn lines(
        &self,
        name: &str,
        estimator: &impl Regressor,
        rows: usize,
        signal: fn([f64; INPUTS]) -> f64,
    ) -> Result<()> {
        for noise in &NOISES {
            let mut line = format!("| {name} | {rows} | {} |", noise.name);
            for share in [0.0, 0.2] {
                let trials = vecmath::tasks::map(self.seed..self.seed + self.draws, usize::MAX, |seed| {
                    let mut rng = ChaCha8Rng::seed_from_u64(seed);
                    let x = Mat::from_fn(rows + FRESH_ROWS, INPUTS, |_, _| rng.random_range(-2.0..2.0));
                    let target =
                        |row: usize| signal(std::array::from_fn(|j| x[(row, j)])) + (noise.draw)(&mut rng);
                    let mut y: Vec<f64> = (0..x.nrows()).map(target).collect();
                    Corruption::AddUniformDeviations(2.0, 8.0).apply(&mut y[..rows], share, seed)?;
                    let (x, fresh) = x.split_at_row(rows);
                    trial(estimator, &Data::new(x, &y[..rows])?, &Data::new(fresh, &y[rows..])?)
                });
                let trials: Vec<[f64; 2]> = trials.into_iter().collect::<Result<_>>()?;
                let [held, width] =
                    [0, 1].map(|k| trials.iter().map(|trial| trial[k]).sum::<f64>() / self.draws as f64);
                line += &format!(" {:.1}%, {:.2} |", 100.0 * held, width / noise.ideal_width);
            }
            println!("{line}");
        }
        Ok(())
    }
}

/// The share of the `fresh` rows within the interval, and its width.
fn trial(estimator: &impl Regressor, training: &Data<'_>, fresh: &Data<'_>) -> Result<[f64; 2]> {
    let fit = estimator.fit(training)?;
    let intervals = Intervals::new(estimator, training, &fit.training, Folding::Shuffled { seed: 0 })?;
    let (lower, upper) = intervals.bounds(0.0, LEVEL)?;
    let misses = fresh.y().iter().zip(fit.model.predict(fresh.x())?).map(|(y, prediction)| y - prediction);
    Ok([
        misses.filter(|miss| (lower..=upper).contains(miss)).count() as f64 / FRESH_ROWS as f64,
        upper - lower,
    ])
}
