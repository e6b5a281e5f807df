//! The crate's answers against reference tools, printed tables and cases worked by hand.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod comparison;
mod distributions;
mod folds;
mod metrics;
mod wilcoxon;

#[track_caller]
fn assert_close(found: f64, expected: f64, relative: f64) {
    assert!((found - expected).abs() <= relative * expected.abs(), "found {found}, expected {expected}");
}

/// The cells of a CSV file without quoting, below its header.
fn cells(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

fn numbers(cells: &[&str]) -> Vec<f64> {
    cells.iter().map(|cell| cell.parse().unwrap()).collect()
}

/// Each reference table's scores, with the answers for it.
fn reference_tables() -> [(Vec<Vec<f64>>, serde_json::Value); 2] {
    let answers: serde_json::Value = serde_json::from_str(include_str!("../data/rank_tests.json")).unwrap();
    [
        ("scores_no_ties", include_str!("../data/scores_no_ties.csv")),
        ("scores_ties", include_str!("../data/scores_ties.csv")),
    ]
    .map(|(name, csv)| (cells(csv).iter().map(|row| numbers(row)).collect(), answers[name].clone()))
}
