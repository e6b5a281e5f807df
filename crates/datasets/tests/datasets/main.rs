//! Generated data against its laws, and loaders against files and servers that the tests set up.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod catalogue;
mod downloads;
mod folders;
mod generated;
mod server;

use datasets::{Benchmark, Home, Source, Target};

const TINY_FILE: &str = "id,kind,size,price\n1,low,1.5,10\n2,high,2.5,20\n3,low,4,35\n";

/// The set in [`TINY_FILE`]. Its digest comes from Python's `hashlib`.
fn tiny(home: Home) -> Benchmark {
    Benchmark {
        name: "Tiny",
        source: Source { file: "tiny.csv", home, credit: "", words: &["low", "high"], has_holes: false },
        target: Target::Last,
        ignored: &[0],
        shape: Some((3, 2)),
        digest: Some("08eb3c93afa3c681"),
    }
}

fn mean_and_deviation(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0)).sqrt())
}
