//! Ranks of methods over data sets, and the diagram that shows which of them differ.

use figures::Figure;
use stats::{Better, Comparison, ScoreTable};

use crate::Error;

/// The significance level of every test in the report.
pub(crate) const ALPHA: f64 = 0.05;

/// Each score's rank, with 1 for the best. A failed fit, which is NaN, ranks last.
pub(crate) fn ranks(scores: impl IntoIterator<Item = f64>, better: Better) -> Vec<f64> {
    let cost = |score: f64| if score.is_nan() { f64::INFINITY } else { better.as_cost(score) };
    stats::ranks(&Vec::from_iter(scores.into_iter().map(cost)))
}

/// The rank tests over one row of ranks for each data set, or `None` if there are too few sets for a test.
pub(crate) fn compare(methods: &[&str], ranks: &[Vec<f64>]) -> Result<Option<Comparison>, Error> {
    let mut table = ScoreTable::new(methods.iter().copied())?;
    ranks.iter().try_for_each(|row| table.push("", row))?;
    Ok((ranks.len() > 1).then(|| Comparison::new(&table, Better::Lower, ALPHA)).transpose()?)
}

pub(crate) fn diagram(comparison: &Comparison) -> Result<Figure, Error> {
    let ranks = comparison.methods.iter().zip(comparison.mean_ranks.iter().copied());
    Ok(figures::critical_difference_diagram(ranks, comparison.critical_difference)?)
}
