//! A table that is written once and serves both as a CSV file and on the page.

use figures::{Cell, Table};

use crate::Error;

/// Rows of values under named columns.
#[derive(Clone, Debug)]
pub struct Sheet {
    headings: Vec<String>,
    rows: Vec<Vec<Value>>,
}

/// One cell. Strings and numbers convert with `into`.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Words.
    Text(String),
    /// A number. NaN is an empty cell.
    Number(f64),
    /// A measured number and the published one. The page shows both, and the file the first.
    Beside(f64, f64),
}

impl Sheet {
    /// A sheet with these columns and no rows yet.
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { headings: headings.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Adds a row.
    pub fn row(&mut self, values: impl IntoIterator<Item = Value>) {
        self.rows.push(values.into_iter().collect());
    }

    /// The sheet as the page shows it.
    pub fn table(&self) -> Table {
        let mut table = Table::new(self.headings.iter().map(|heading| spelt_out(heading)));
        for row in &self.rows {
            table.row(row.iter().map(|value| match *value {
                Value::Text(ref text) => text.into(),
                Value::Beside(measured, published) if !published.is_nan() => {
                    Cell::beside(measured, published)
                }
                Value::Number(number) | Value::Beside(number, _) => number.into(),
            }));
        }
        table
    }

    pub(super) fn csv(&self) -> Result<Vec<u8>, Error> {
        let mut content = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut content);
        writer.write_record(&self.headings)?;
        for row in &self.rows {
            writer.write_record(row.iter().map(|value| match *value {
                Value::Text(ref text) => text.clone(),
                Value::Number(number) | Value::Beside(number, _) if number.is_nan() => String::new(),
                Value::Number(number) | Value::Beside(number, _) => number.to_string(),
            }))?;
        }
        drop(writer);
        Ok(content)
    }
}

/// A column's name in the papers' notation.
fn spelt_out(heading: &str) -> String {
    let heading = heading.replace("sse_sst", "SSE/SST").replace("ssr_sst", "SSR/SST");
    let words = heading.split('_').map(|word| match word {
        "rmse" => "RMSE",
        "mae" => "MAE",
        "log2" => "log₂",
        "gamma" => "γ",
        "sigma" => "σ",
        "tau" => "τ",
        "chi2" => "χ²",
        "f" => "F",
        "percent" => "%",
        other => other,
    });
    words.collect::<Vec<_>>().join(" ")
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Number(count as f64)
    }
}
