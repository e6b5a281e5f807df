//! The table that every comparison ends in: one row a data set, and a mean with its spread for each method.

use figures::{Cell, Chart, Series, Table};

use super::protocol::{Protocol, Trials};
use crate::report::checks::Check;
use crate::spread::Spread;
use crate::{Error, Published, Section, Sheet, Value};

/// One method's result on one data set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Score {
    pub(super) method: &'static str,
    pub(super) measured: Spread,
    /// NaN where the paper prints none.
    pub(super) printed: f64,
}

/// All methods' results on one data set.
pub(super) struct Row {
    pub(super) set: String,
    /// What the file's columns between the name and the scores hold.
    pub(super) facts: Vec<usize>,
    pub(super) scores: Vec<Score>,
}

impl Row {
    /// The measured mean of a method, or NaN if it did not take part.
    pub(super) fn mean(&self, method: &str) -> f64 {
        self.scores.iter().find(|score| score.method == method).map_or(f64::NAN, |score| score.measured.mean)
    }

    /// The method that measured lowest.
    pub(super) fn best(&self) -> &'static str {
        self.lowest(|score| score.measured.mean)
    }

    /// The method that the paper prints lowest.
    pub(super) fn printed_best(&self) -> &'static str {
        self.lowest(|score| score.printed)
    }

    pub(super) fn relf_is_lowest(&self) -> Check {
        self.lowest_is_among(&["RELF"])
    }

    pub(super) fn lowest_is_among(&self, methods: &[&str]) -> Check {
        Check::new(format!("{} is lowest on {}", self.best(), self.set), methods.contains(&self.best()))
    }

    fn lowest(&self, value: impl Fn(&Score) -> f64) -> &'static str {
        self.scores.iter().min_by(|a, b| value(a).total_cmp(&value(b))).map_or("", |score| score.method)
    }
}

/// The chosen cells, each against the printed one.
pub(super) fn cells(rows: &[Row], chosen: impl Fn(&str, &str) -> bool, tolerance: f64) -> Vec<Check> {
    let all = rows.iter().flat_map(|row| row.scores.iter().map(move |score| (&row.set, score)));
    all.filter(|(set, score)| chosen(set, score.method))
        .map(|(set, score)| {
            Check::near(&format!("{} on {set}", score.method), score.measured.mean, score.printed, tolerance)
        })
        .collect()
}

/// One comparison, laid out as the published table is.
pub(super) struct Summary {
    methods: Vec<&'static str>,
    /// What the score columns' names begin with, such as `mae`.
    quantity: &'static str,
    facts: &'static [&'static str],
    published: Option<Published>,
    pub(super) rows: Vec<Row>,
}

impl Summary {
    pub(super) fn new(
        protocol: &Protocol,
        quantity: &'static str,
        facts: &'static [&'static str],
        published: Option<Published>,
    ) -> Self {
        let methods = protocol.methods.iter().map(|method| method.name()).collect();
        Self { methods, quantity, facts, published, rows: Vec::new() }
    }

    pub(super) fn push(&mut self, set: &str, facts: &[usize], measured: Vec<Spread>) -> Result<(), Error> {
        let score = |(&method, measured): (&&'static str, Spread)| {
            let printed = match &self.published {
                Some(table) => table.number(&[set], &column(self.quantity, method))?,
                None => f64::NAN,
            };
            Ok(Score { method, measured, printed })
        };
        let scores = self.methods.iter().zip(measured).map(score).collect::<Result<_, Error>>()?;
        self.rows.push(Row { set: set.to_owned(), facts: facts.to_vec(), scores });
        Ok(())
    }

    /// Writes `name`.csv, and shows the table with each row's lowest score in bold.
    pub(super) fn show(&self, section: &mut Section, name: &str, caption: &str) -> Result<(), Error> {
        let columns = |prefix| self.methods.iter().map(move |method| column(prefix, method));
        let leading = ["dataset"].iter().chain(self.facts).map(|&heading| heading.to_owned());
        let mut sheet = Sheet::new(leading.chain(columns(self.quantity)).chain(columns("sd")));
        let mut table =
            Table::new(["Data set"].into_iter().chain(self.methods.iter().flat_map(|&name| [name, "sd"])));
        for row in &self.rows {
            let leading =
                [row.set.as_str().into()].into_iter().chain(row.facts.iter().map(|&fact| fact.into()));
            let means = row.scores.iter().map(|score| Value::Number(score.measured.mean));
            sheet.row(leading.chain(means).chain(row.scores.iter().map(|score| score.measured.sd.into())));

            let cells = row.scores.iter().flat_map(|&Score { method, measured, printed }| {
                let mean = if printed.is_nan() {
                    measured.mean.into()
                } else {
                    Cell::beside(measured.mean, printed)
                };
                [
                    if method == row.best() { mean.strong() } else { mean },
                    Cell::numeric(&format!("±{:.3}", measured.sd)),
                ]
            });
            table.row([Cell::from(&row.set)].into_iter().chain(cells));
        }
        let link = section.csv(name, &sheet)?;
        section.page.paragraph(Cell::from(caption).then(" ").then(link)).table(&table);
        Ok(())
    }

    /// The means as bars, with whiskers of one standard deviation.
    pub(super) fn bars(&self, y_label: &str) -> Chart {
        let chart =
            Chart::new("", "data set", y_label).categories(self.rows.iter().map(|row| row.set.as_str()));
        self.methods.iter().enumerate().fold(chart, |chart, (place, &method)| {
            let measured = || self.rows.iter().map(|row| row.scores[place].measured);
            chart.with(
                Series::bars(method, measured().map(|score| score.mean))
                    .spread(measured().map(|score| score.sd)),
            )
        })
    }
}

fn column(prefix: &str, method: &str) -> String {
    format!("{prefix}_{}", method.to_lowercase())
}

/// Every single trial behind a summary, with the setting that it chose.
pub(super) struct TrialLog {
    sheet: Sheet,
    failures: usize,
}

impl TrialLog {
    pub(super) fn new() -> Self {
        let headings = ["dataset", "outliers", "method", "split", "error", "setting", "failed_fits"];
        Self { sheet: Sheet::new(headings), failures: 0 }
    }

    pub(super) fn record(&mut self, set: &str, outliers: &str, trials: &Trials) {
        for (method, trials) in &trials.by_method {
            for (split, trial) in (1_usize..).zip(trials) {
                let labels = [set, outliers, method].map(Value::from);
                let results =
                    [split.into(), trial.error.into(), trial.setting.as_str().into(), trial.failures.into()];
                self.sheet.row(labels.into_iter().chain(results));
                self.failures += trial.failures;
            }
        }
    }

    /// Writes `name`.csv and links to it.
    pub(super) fn show(&self, section: &mut Section, name: &str) -> Result<(), Error> {
        let link = section.csv(name, &self.sheet)?;
        let text = format!(
            "Tuning fits that failed and were excluded: {}. Each split's error and setting: ",
            self.failures
        );
        section.page.paragraph(Cell::from(text).then(link));
        Ok(())
    }
}

/// Says what each method is, and what its grid holds.
pub(super) fn describe_methods(section: &mut Section, protocol: &Protocol) {
    section
        .page
        .facts(protocol.methods.iter().map(|method| (method.name(), Cell::from(method.description()))));
}
