//! Prints how a file is read: `cargo run -p tabular --all-features --example describe -- FILE`.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use tabular::{Column, Options, Table, Values};

fn main() -> io::Result<ExitCode> {
    let path = std::env::args_os().nth(1).unwrap_or("-".into());
    let mut out = io::stdout().lock();
    let lines = Table::from_path(path, &Options::default())
        .and_then(|table| table.columns().iter().map(describe).collect::<Result<Vec<_>, _>>());
    match lines {
        Ok(lines) => writeln!(out, "{}", lines.join("\n")).map(|()| ExitCode::SUCCESS),
        Err(error) => writeln!(io::stderr(), "error: {error}").map(|()| ExitCode::FAILURE),
    }
}

fn describe(column: &Column) -> Result<String, tabular::Error> {
    let values = column.values()?;
    let summary = match values {
        Values::Numbers(values) | Values::Times(values) => {
            let present = values.iter().filter(|value| !value.is_nan());
            let (count, sum) = present.fold((0_u32, 0.0), |(count, sum), value| (count + 1, sum + value));
            format!("{count} cells, mean {}", sum / f64::from(count))
        }
        Values::Categories(words) => {
            let (count, levels) = (words.iter().flatten().count(), words.levels());
            format!("{count} cells, {} levels from {:?}", levels.len(), &levels[..levels.len().min(4)])
        }
    };
    Ok(format!("{}: {:?}, {summary}", column.name(), values.kind()))
}
