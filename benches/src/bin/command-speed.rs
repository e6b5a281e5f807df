//! From a CSV file to a printed summary: the `halfquad` command beside scripts that do the same.
#![expect(clippy::print_stdout, reason = "this is a command")]

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use benches::synthetic::{Recipe, Table};
use clap::Parser;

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
    /// The command, as `cargo build --release -p halfquad` leaves it
    #[arg(long, default_value = "target/release/halfquad")]
    halfquad: PathBuf,
    /// The Python that has the packages
    #[arg(long, default_value = "python3")]
    python: PathBuf,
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

struct Cost {
    seconds: f64,
    processor_seconds: f64,
    peak_bytes: f64,
}

fn main() -> Result<()> {
    let Arguments { halfquad, python, rows, columns, alone } = Arguments::parse();
    let programs: [(&str, &Path, &[&str]); 6] = [
        ("halfquad fit", &halfquad, &["fit"]),
        ("halfquad fit --loss huber", &halfquad, &["fit", "--loss", "huber"]),
        ("pandas, scikit-learn Huber", &python, &["-c", SCIKIT_LEARN]),
        ("pandas, statsmodels RLM", &python, &["-c", STATSMODELS]),
        ("R, rlm", Path::new("Rscript"), &["-e", RLM]),
        ("R, lmrob", Path::new("Rscript"), &["-e", LMROB]),
    ];
    let file = std::env::temp_dir().join(format!("halfquad-command-speed-{}.csv", std::process::id()));
    for rows in rows {
        write_csv(&Recipe::dense(rows, columns).draw(0), &file)?;
        println!(
            "{:28}{:>10}{:>14}{:>16}",
            format!("{rows} × {columns}"),
            "seconds",
            "CPU seconds",
            "memory / data"
        );
        for (name, program, arguments) in &programs[..if alone { 2 } else { programs.len() }] {
            let cost = best_run(program, arguments, &file).with_context(|| (*name).to_owned())?;
            let memory = cost.peak_bytes / (rows * (columns + 1) * size_of::<f64>()) as f64;
            println!("{name:28}{:>10.4}{:>14.2}{memory:>16.2}", cost.seconds, cost.processor_seconds);
        }
        fs::remove_file(&file)?;
    }
    Ok(())
}

fn write_csv(Table { x, y }: &Table, path: &Path) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    writeln!(file, "{}y", String::from_iter((1..=x.ncols()).map(|column| format!("x{column},"))))?;
    for (row, y) in x.row_iter().zip(y) {
        row.iter().try_for_each(|value| write!(file, "{value:.6},"))?;
        writeln!(file, "{y:.6}")?;
    }
    Ok(file.flush()?)
}

/// The fastest of as many runs as start within three seconds.
fn best_run(program: &Path, arguments: &[&str], file: &Path) -> Result<Cost> {
    let (started, mut best) = (Instant::now(), run(program, arguments, file)?);
    while started.elapsed().as_secs() < 3 {
        best = std::cmp::min_by(best, run(program, arguments, file)?, |a, b| a.seconds.total_cmp(&b.seconds));
    }
    Ok(best)
}

fn run(program: &Path, arguments: &[&str], file: &Path) -> Result<Cost> {
    let mut command = Command::new("time");
    command.args(["-f", "%U %S %M"]).arg(program).args(arguments).arg(file).stdout(Stdio::null());
    let started = Instant::now();
    let output = command.output().context("cannot start GNU time")?;
    let (seconds, remarks) = (started.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success(), "{remarks}");
    let figures: Vec<f64> =
        remarks.split_whitespace().rev().take(3).map(str::parse).collect::<Result<_, _>>()?;
    let [kibibytes, system, user] = figures[..].try_into()?;
    Ok(Cost { seconds, processor_seconds: user + system, peak_bytes: 1024.0 * kibibytes })
}
