//! The `halfquad` command: arguments in, text out. `docs/command.md` is its manual.

mod analysis;
mod commands;
mod estimator;
mod failure;
mod flags;
mod input;
mod output;
mod report;
mod summary;

use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::{Parser, Subcommand};

use crate::commands::{Compare, Evaluate, Fit, Predict, Update};

const EXAMPLES: &str = "\
Examples:
  halfquad fit houses.csv --target price -o model.json --report fit.html
  halfquad predict model.json new-houses.csv --interval 0.95
  halfquad evaluate a.csv b.csv c.csv | halfquad compare -

Tables may be delimited text, xlsx, Parquet, NumPy, ARFF or LIBSVM, gzipped or not; - is standard input.
Exit status: 0 done, 1 the input or the fit failed, 2 wrong usage.";

/// Regression for tables with wrong values in them
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Threads to use; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", help_heading = "Machine", value_parser = flags::count::<0, 1024>)]
    threads: Option<usize>,
}

#[derive(Subcommand)]
enum Command {
    /// Fit a model to a table, and find the rows that are wrong
    Fit(Box<Fit>),
    /// Predict each row of a table from a saved model
    Predict(Predict),
    /// Continue a model of `fit --online` with new rows
    Update(Update),
    /// Cross-validate several models on one or more tables
    Evaluate(Evaluate),
    /// Test whether methods differ, from their scores on several data sets
    Compare(Compare),
}

fn main() -> ExitCode {
    run(Arguments::parse()).map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS)
}

fn run(Arguments { command, threads }: Arguments) -> Result<()> {
    if let Some(threads) = threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build_global()
            .map_err(|_| anyhow!("cannot start {threads} threads"))?;
    }
    match command {
        Command::Fit(fit) => fit.run(),
        Command::Predict(predict) => predict.run(),
        Command::Update(update) => update.run(),
        Command::Evaluate(evaluate) => evaluate.run(),
        Command::Compare(compare) => compare.run(),
    }
}
