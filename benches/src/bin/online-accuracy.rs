//! `halfquad fit --online` beside the batch fit of the same file.
#![expect(clippy::print_stdout, reason = "this is a command")]

use anyhow::{Context, Result};
use benches::process::{Programs, Run};
use benches::synthetic::Table;
use clap::Parser;
use faer::Mat;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;
use tempfile::NamedTempFile;

const WRONG_SHARE: f64 = 0.2;

/// Fits y = 1 + Σx + normal noise, with a fifth of the targets raised by 5 to 50. Needs GNU time.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    programs: Programs,
    /// The length of the stream
    #[arg(long, default_value_t = 10_000_000)]
    rows: usize,
    /// Its inputs
    #[arg(long, default_value_t = 5)]
    columns: usize,
    /// Seeds the data
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    println!("| Wrong targets | Fit | Coefficient error | Seconds | Memory, MB |\n|---|---|---|---|---|");
    for (name, burst) in [("scattered", 0), ("scattered, and the first 1%", arguments.rows / 100)] {
        let file = NamedTempFile::with_suffix(".csv")?;
        draw(&arguments, burst).write_csv(&file)?;
        for (fit, flags) in [("batch", &["fit", "--json"][..]), ("online", &["fit", "--json", "--online"])] {
            let run = Run::once(&arguments.programs.halfquad, flags, file.path())?;
            let summary = run.json()?;
            let slopes = summary["coefficients"].as_object().context("there are no coefficients")?.values();
            let misses =
                slopes.chain([&summary["intercept"]]).map(|value| Some((value.as_f64()? - 1.0).powi(2)));
            let error = misses.sum::<Option<f64>>().context("a coefficient is no number")?.sqrt();
            println!("| {name} | {fit} | {error:.5} | {:.1} | {:.0} |", run.seconds, run.peak_bytes / 1e6);
        }
    }
    Ok(())
}

/// The first `burst` targets are all wrong.
fn draw(arguments: &Arguments, burst: usize) -> Table {
    let mut rng = ChaCha8Rng::seed_from_u64(arguments.seed);
    let x = Mat::from_fn(arguments.rows, arguments.columns, |_, _| rng.sample::<f64, _>(StandardNormal));
    let target = |row: usize| {
        let raise =
            if rng.random_bool(WRONG_SHARE) || row < burst { rng.random_range(5.0..50.0) } else { 0.0 };
        1.0 + x.row(row).sum() + rng.sample::<f64, _>(StandardNormal) + raise
    };
    Table { y: (0..arguments.rows).map(target).collect(), x }
}
