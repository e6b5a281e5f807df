//! The papers' tables, as printed.

use csv::StringRecord;

use crate::Error;

macro_rules! tables {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../published/", $name, ".csv")))),*] };
}

const TABLES: &[(&str, &str)] = tables!(
    "acelm_table2" "acelm_table3" "acelm_table4" "acelm_table5" "acelm_table6" "acelm_table7" "acelm_table8"
    "acelm_table9" "acelm_table10"
    "relf_table3" "relf_table4" "relf_table5" "relf_table6" "relf_table7" "relf_table8" "relf_table9"
);

/// One printed table, misprints included.
#[derive(Clone, Debug)]
pub struct Published {
    name: String,
    headings: StringRecord,
    rows: Vec<StringRecord>,
}

impl Published {
    /// The table of this name, such as `acelm_table2`.
    pub fn table(name: &str) -> Result<Self, Error> {
        let table = TABLES.iter().find(|table| table.0 == name);
        let (_, text) = table.ok_or_else(|| Error::NotPublished(name.to_owned()))?;
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let headings = reader.headers()?.clone();
        Ok(Self { name: name.to_owned(), headings, rows: reader.records().collect::<Result<_, _>>()? })
    }

    /// The columns' names.
    pub fn headings(&self) -> Vec<&str> {
        self.headings.iter().collect()
    }

    /// The cells of `column` in the rows whose leading cells are `key`.
    pub fn texts(&self, key: &[&str], column: &str) -> Result<Vec<&str>, Error> {
        let place = self.headings.iter().position(|heading| heading == column);
        let place = place.ok_or_else(|| Error::NotPublished(format!("column {column} in {}", self.name)))?;
        let rows = self.rows.iter().filter(|row| row.iter().take(key.len()).eq(key.iter().copied()));
        Ok(rows.map(|row| &row[place]).collect())
    }

    /// The same as numbers. An empty cell is NaN.
    pub fn numbers(&self, key: &[&str], column: &str) -> Result<Vec<f64>, Error> {
        Ok(self.texts(key, column)?.iter().map(|text| text.parse().unwrap_or(f64::NAN)).collect())
    }

    /// The first of those numbers.
    pub fn number(&self, key: &[&str], column: &str) -> Result<f64, Error> {
        let first = self.numbers(key, column)?.first().copied();
        first.ok_or_else(|| Error::NotPublished(format!("row {} in {}", key.join(", "), self.name)))
    }
}
