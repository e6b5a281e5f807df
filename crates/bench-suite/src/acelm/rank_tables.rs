//! Tables 7–10: mean ranks and Friedman's test, from our scores or from the printed ones.

use stats::{Comparison, Friedman};

use super::{METRICS, method_names};
use crate::ranking::{ALPHA, compare};
use crate::report::checks::Check;
use crate::{Error, Published, Sheet, Value};

/// The rank tests of one level of noise.
pub(super) struct Ranking {
    pub(super) percent: usize,
    /// One for each of [`METRICS`], or none if there are too few data sets.
    pub(super) by_metric: Vec<Comparison>,
}

impl Ranking {
    /// `ranks` gives, for the metric at a place of [`METRICS`], the methods' ranks on each data set.
    pub(super) fn new(
        percent: usize,
        ranks: impl Fn(usize) -> Result<Vec<Vec<f64>>, Error>,
    ) -> Result<Self, Error> {
        let compared = |metric| ranks(metric).and_then(|ranks| compare(&method_names(), &ranks)).transpose();
        Ok(Self { percent, by_metric: (0..METRICS.len()).filter_map(compared).collect::<Result<_, _>>()? })
    }

    /// The number of its table.
    pub(super) fn table(&self) -> usize {
        7 + self.percent / 5
    }

    /// Each metric's column name and its tests.
    pub(super) fn metrics(&self) -> impl Iterator<Item = (&'static str, &Comparison)> {
        METRICS.into_iter().map(|(_, column)| column).zip(&self.by_metric)
    }

    /// Its one of Tables 7–9.
    pub(super) fn mean_ranks(&self) -> Result<Sheet, Error> {
        let published = Published::table(&format!("acelm_table{}", self.table()))?;
        let mut sheet = Sheet::new(published.headings());
        for (place, method) in method_names().into_iter().enumerate().filter(|_| !self.by_metric.is_empty()) {
            let mut row = vec![self.percent.into(), method.into()];
            for (column, tests) in self.metrics() {
                row.push(Value::Beside(
                    tests.mean_ranks[place],
                    printed_mean_ranks(self.percent, column)?[place],
                ));
            }
            sheet.row(row);
        }
        Ok(sheet)
    }

    /// Its rows of Table 10, by the paper's formulas, which do not correct for ties.
    pub(super) fn tests(&self) -> impl Iterator<Item = Test> {
        self.metrics().map(|(metric, tests)| Test {
            percent: self.percent,
            metric,
            friedman: tests.friedman_uncorrected,
            critical_difference: tests.critical_difference,
        })
    }
}

/// The four methods' mean ranks under one metric, as Tables 7–9 print them.
pub(super) fn printed_mean_ranks(percent: usize, column: &str) -> Result<Vec<f64>, Error> {
    Published::table(&format!("acelm_table{}", 7 + percent / 5))?.numbers(&[], &format!("{column}_mean_rank"))
}

/// One row of Table 10.
pub(super) struct Test {
    pub(super) percent: usize,
    pub(super) metric: &'static str,
    pub(super) friedman: Friedman,
    pub(super) critical_difference: f64,
}

impl Test {
    pub(super) fn name(&self) -> String {
        format!("{} at {}%", metric_name(self.metric), self.percent)
    }

    /// Whether the methods differ.
    pub(super) fn rejects(&self) -> Check {
        let finding = format!("F = {:.2} for {}", self.friedman.iman_davenport_f, self.name());
        Check::new(finding, self.friedman.rejects(ALPHA))
    }

    pub(super) fn printed(&self, column: &str) -> Result<f64, Error> {
        Published::table("acelm_table10")?.number(&[&self.percent.to_string(), self.metric], column)
    }
}

/// The paper's name for the metric of a column.
pub(super) fn metric_name(column: &str) -> String {
    column.to_uppercase().replace('_', "/")
}

pub(super) fn table_10(tests: &[Test]) -> Result<Sheet, Error> {
    let headings = Published::table("acelm_table10")?;
    let mut sheet = Sheet::new(headings.headings().into_iter().chain(["critical_f", "p"]));
    for test in tests {
        let beside = |ours: f64, column: &str| Ok::<_, Error>(Value::Beside(ours, test.printed(column)?));
        sheet.row([
            test.percent.into(),
            test.metric.into(),
            beside(test.friedman.chi2, "chi2_f")?,
            beside(test.friedman.iman_davenport_f, "f_f")?,
            beside(test.critical_difference, "critical_difference")?,
            test.friedman.critical_f(ALPHA).into(),
            test.friedman.iman_davenport_p.into(),
        ]);
    }
    Ok(sheet)
}
