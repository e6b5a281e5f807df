//! Running experiments, and reading what they wrote.

use std::fs;
use std::path::Path;

use bench_suite::{Context, Effort, Outcome, Published, Verdict, experiments, reproduce};
use datasets::Loader;
use tempfile::{TempDir, tempdir};

/// Runs the experiments whose names begin with one of `names`.
pub(crate) fn run(names: &[&str], data: &Path) -> (Outcome, TempDir) {
    let mut chosen = experiments();
    chosen.retain(|experiment| names.iter().any(|name| experiment.name.starts_with(name)));
    let (context, out) = (Context::new(0, Effort::Quick, Loader::new().folder(data)), tempdir().unwrap());
    (reproduce(&chosen, &context, out.path()).unwrap(), out)
}

pub(crate) fn verdict(outcome: &Outcome, words: &str) -> Verdict {
    outcome.claims.iter().find(|claim| claim.statement.contains(words)).unwrap().verdict
}

pub(crate) fn column(out: &TempDir, table: &str, heading: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_path(out.path().join(format!("{table}.csv"))).unwrap();
    let place = reader.headers().unwrap().iter().position(|name| name == heading).unwrap();
    reader.records().map(|record| record.unwrap()[place].to_owned()).collect()
}

pub(crate) fn numbers(out: &TempDir, table: &str, heading: &str) -> Vec<f64> {
    column(out, table, heading).iter().map(|cell| cell.parse().unwrap_or(f64::NAN)).collect()
}

/// The run on one thread, after checking that three write the same tables, timings aside.
pub(crate) fn run_on_any_number_of_threads(names: &[&str], data: &Path) -> (Outcome, TempDir) {
    let [(outcome, out), (_, threaded)] = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| run(names, data))
    });
    for path in fs::read_dir(out.path()).unwrap().map(|entry| entry.unwrap().path()) {
        let Some(table) = path.file_name().unwrap().to_str().unwrap().strip_suffix(".csv") else { continue };
        let headings = csv::Reader::from_path(&path).unwrap().headers().unwrap().clone();
        for heading in headings.iter().filter(|heading| !heading.ends_with("seconds")) {
            assert_eq!(column(&out, table, heading), column(&threaded, table, heading), "{table}, {heading}");
        }
    }
    (outcome, out)
}

pub(crate) fn assert_laid_out_as_published(out: &TempDir, table: &str) {
    let text = fs::read_to_string(out.path().join(format!("{table}.csv"))).unwrap();
    assert!(text.starts_with(&Published::table(table).unwrap().headings().join(",")), "{table}");
}
