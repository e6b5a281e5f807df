//! Files as people save them, and what they must be read as.

mod batches;
mod benchmarks;
mod binary;
mod cells;
mod layout;
mod limits;
mod properties;
mod sparse;

use tabular::{Kind, Options, Table, Values};

/// A file on one line: `name=1 2; day@19753; word:a b; bad!row 1, …`, with `_` for a missing cell.
fn show(table: &Table) -> String {
    let list = |values: &[f64]| {
        let cells =
            values.iter().map(|value| if value.is_nan() { "_".to_owned() } else { value.to_string() });
        cells.collect::<Vec<_>>().join(" ")
    };
    let columns = table.columns().iter().map(|column| {
        let cells = match column.values() {
            Ok(Values::Numbers(numbers)) => format!("={}", list(numbers)),
            Ok(Values::Times(days)) => format!("@{}", list(days)),
            Ok(Values::Categories(words)) => {
                format!(":{}", words.iter().map(|word| word.unwrap_or("_")).collect::<Vec<_>>().join(" "))
            }
            Err(error) => format!("!row {} {:?} {:?}", error.row, error.text, error.problem),
        };
        format!("{}{cells}", column.name())
    });
    columns.collect::<Vec<_>>().join("; ")
}

/// The file as [`show`] puts it, or the error's message.
fn read_with(file: impl AsRef<[u8]>, options: &Options) -> String {
    Table::from_reader(file.as_ref(), options).map_or_else(|error| error.to_string(), |table| show(&table))
}

fn read(file: impl AsRef<[u8]>) -> String {
    read_with(file, &Options::default())
}

/// Checks files against what they must be read as, and reports all that differ.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let wrong: Vec<_> = cases
        .iter()
        .map(|&(file, expected)| (file, read(file), expected))
        .filter(|case| case.1 != case.2)
        .collect();
    assert!(wrong.is_empty(), "file, found, expected: {wrong:#?}");
}

fn expecting(kinds: &[(&str, Kind)]) -> Options {
    Options {
        kinds: kinds.iter().map(|&(name, kind)| (name.to_owned(), kind)).collect(),
        ..Options::default()
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut encoder = flate2::read::GzEncoder::new(bytes, flate2::Compression::default());
    std::io::copy(&mut encoder, &mut packed).expect("memory can be written");
    packed
}
