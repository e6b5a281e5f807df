//! Input columns that are copied to an output as they were written.

use tabular::{Table, fold};

use crate::flags::Names;

pub(crate) struct Carried(Vec<(String, Vec<String>)>);

impl Carried {
    /// The table must have been read with the names' [candidates](Names::candidates) as written.
    pub(crate) fn new(table: &Table, names: Names<'_>) -> Result<Self, tabular::Error> {
        let copy = |name: String| {
            let cells = table.column(&name)?.as_written().unwrap_or_default().to_vec();
            Ok((name, cells))
        };
        names.in_table(table)?.into_iter().map(copy).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// The output's `own` columns, then these. One that has the name of an own column is marked as the input's.
    pub(crate) fn headings(&self, own: &[&str]) -> Vec<String> {
        let distinct = |name: &str| {
            if own.contains(&fold(name).as_str()) { format!("{name} (input)") } else { name.to_owned() }
        };
        own.iter().map(|&name| name.to_owned()).chain(self.names().map(distinct)).collect()
    }

    /// The cells of the table's row `index`.
    pub(crate) fn cells(&self, index: usize) -> impl Iterator<Item = &str> {
        self.0.iter().map(move |(_, cells)| cells.get(index).map_or("", String::as_str))
    }
}
