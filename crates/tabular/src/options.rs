//! What a caller can say about a file.

use crate::Kind;

/// How to read a file. The default detects everything, and reports what the file leaves open.
///
/// Columns are named as for [`Table::column`](crate::Table::column). Names that the file lacks are ignored.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// More codes for a missing cell. A numeric code matches every spelling of its number.
    pub missing: Vec<String>,
    /// The decimal mark of numbers that are written as text.
    pub decimal_mark: Option<DecimalMark>,
    /// The order of day and month in dates like `01/02/2024`.
    pub date_order: Option<DateOrder>,
    /// What separates the cells of delimited text.
    pub separator: Option<Separator>,
    /// Whether the table starts with a row of names.
    pub header: Option<bool>,
    /// The sheet of a workbook. The default is the first visible one that holds a table.
    pub sheet: Option<String>,
    /// Columns that must have the given kind, such as the inputs of a fitted model. They are kept even if
    /// empty, and their names help to tell the header of a very short file.
    pub kinds: Vec<(String, Kind)>,
    /// Columns whose cells are also kept as text, for [`Column::as_written`](crate::Column::as_written).
    pub as_written: Vec<String>,
}

/// The character before a number's fraction. The other one may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// The order of day and month in a date that ends with the year.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// `31/01/2024`
    DayFirst,
    /// `01/31/2024`
    MonthFirst,
}

/// What stands between the cells of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// `,`
    Comma,
    /// `;`
    Semicolon,
    /// One tab.
    Tab,
    /// `|`
    Bar,
    /// Any run of spaces and tabs.
    Spaces,
}
