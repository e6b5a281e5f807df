//! From a CSV file to a printed summary: the `halfquad` command beside scripts that do the same.
#![expect(clippy::print_stdout, reason = "this is a command")]

use std::path::Path;

use anyhow::{Context, Result};
use benches::process::{Programs, Run};
use benches::synthetic::Recipe;
use clap::Parser;
use tempfile::NamedTempFile;

const STATSMODELS: &str = "import sys, pandas, statsmodels.api as sm
d = pandas.read_csv(sys.argv[1]); y = d.pop('y')
print(sm.RLM(y, sm.add_constant(d)).fit().summary())";
const SCIKIT_LEARN: &str = "import sys, pandas; from sklearn.linear_model import HuberRegressor
d = pandas.read_csv(sys.argv[1]); y = d.pop('y')
print(HuberRegressor().fit(d, y).coef_)";
const RLM: &str = "summary(MASS::rlm(y ~ ., read.csv(commandArgs(TRUE), colClasses = 'numeric')))";
const LMROB: &str = "summary(robustbase::lmrob(y ~ ., read.csv(commandArgs(TRUE), colClasses = 'numeric')))";

/// Times whole processes. Needs GNU time, pandas, statsmodels, scikit-learn, and R with MASS and robustbase.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    programs: Programs,
    /// The tables' lengths
    #[arg(long, value_delimiter = ',', default_value = "500,1000000")]
    rows: Vec<usize>,
    /// Their inputs
    #[arg(long, default_value = "10")]
    columns: usize,
    /// Leave out the scripts
    #[arg(long)]
    alone: bool,
}

fn main() -> Result<()> {
    let Arguments { programs: Programs { halfquad, python }, rows, columns, alone } = Arguments::parse();
    let programs: [(&str, &Path, &[&str]); 6] = [
        ("halfquad fit", &halfquad, &["fit"]),
        ("halfquad fit --loss huber", &halfquad, &["fit", "--loss", "huber"]),
        ("pandas, scikit-learn Huber", &python, &["-c", SCIKIT_LEARN]),
        ("pandas, statsmodels RLM", &python, &["-c", STATSMODELS]),
        ("R, rlm", Path::new("Rscript"), &["-e", RLM]),
        ("R, lmrob", Path::new("Rscript"), &["-e", LMROB]),
    ];
    println!("| Table | Program | Seconds | Memory ÷ numbers |\n|---|---|---|---|");
    for rows in rows {
        let file = NamedTempFile::with_suffix(".csv")?;
        Recipe::dense(rows, columns).draw(0).write_csv(&file)?;
        for (name, program, arguments) in &programs[..if alone { 2 } else { programs.len() }] {
            let run = Run::fastest(program, arguments, file.path()).context(*name)?;
            let memory = run.peak_bytes / (rows * (columns + 1) * size_of::<f64>()) as f64;
            println!("| {rows} × {columns} | {name} | {:.4} | {memory:.2} |", run.seconds);
        }
    }
    Ok(())
}
