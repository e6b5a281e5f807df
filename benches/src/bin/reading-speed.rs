//! Reading a CSV file: the `halfquad` command beside `pandas.read_csv`.
#![expect(clippy::print_stdout, reason = "this is a command")]

use anyhow::{Context, Result};
use benches::process::{Programs, Run};
use benches::synthetic::Recipe;
use clap::Parser;
use tempfile::NamedTempFile;

const PANDAS: &str = "import sys, time, pandas
start = time.perf_counter(); pandas.read_csv(sys.argv[1]); print(time.perf_counter() - start)";

/// Times the reading alone. The memory is that of a whole Huber fit. Needs GNU time and pandas.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    programs: Programs,
    /// The tables' lengths
    #[arg(long, value_delimiter = ',', default_value = "100000,1000000")]
    rows: Vec<usize>,
    /// Their columns, the target included
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u16).range(2..))]
    columns: u16,
}

fn main() -> Result<()> {
    let Arguments { programs, rows, columns } = Arguments::parse();
    println!("| Table | halfquad, s | pandas, s | Ratio | Memory ÷ numbers |\n|---|---|---|---|---|");
    for rows in rows {
        let file = NamedTempFile::with_suffix(".csv")?;
        Recipe::dense(rows, usize::from(columns) - 1).draw(0).write_csv(&file)?;
        let run = Run::fastest(&programs.halfquad, &["fit", "--json", "--loss", "huber"], file.path())?;
        let ours = run.json()?["seconds"]["read"].as_f64().context("the command gave no time")?;
        let theirs = Run::fastest(&programs.python, &["-c", PANDAS], file.path())?.json()?;
        let theirs = theirs.as_f64().context("pandas gave no time")?;
        let memory = run.peak_bytes / (rows * usize::from(columns) * size_of::<f64>()) as f64;
        println!("| {rows} × {columns} | {ours:.3} | {theirs:.3} | {:.1}x | {memory:.2} |", theirs / ours);
    }
    Ok(())
}
