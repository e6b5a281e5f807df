//! Flags that settle what a file leaves open.

use clap::{Args, ValueEnum};
use tabular::{DateOrder, DecimalMark, Options, Separator};

#[derive(Args)]
#[command(next_help_heading = "Reading (detected unless given)")]
pub(crate) struct ReadingFlags {
    /// More codes for a missing cell, such as -999; a saved model remembers them
    #[arg(long, value_name = "CODE,..", allow_hyphen_values = true, value_parser = codes)]
    missing: Vec<String>,
    /// The decimal mark, where 1,234 could be either number
    #[arg(long, value_name = "MARK", alias = "decimal-mark")]
    decimal: Option<Mark>,
    /// The order in dates like 01/02/2024
    #[arg(long, value_name = "ORDER")]
    date_order: Option<Order>,
    /// What stands between the cells of a line
    #[arg(long, value_name = "NAME", alias = "delimiter")]
    separator: Option<Between>,
    /// The first row holds the columns' names
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// The first row is data; columns are x1, x2, ...
    #[arg(long)]
    no_header: bool,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mark {
    #[value(alias = ".")]
    Point,
    #[value(alias = ",")]
    Comma,
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    #[value(alias = "dmy")]
    DayFirst,
    #[value(alias = "mdy")]
    MonthFirst,
}

#[derive(Clone, Copy, ValueEnum)]
enum Between {
    #[value(alias = ",")]
    Comma,
    #[value(alias = ";")]
    Semicolon,
    #[value(aliases = ["\t", "\\t"])]
    Tab,
    #[value(alias = "|")]
    Bar,
    #[value(alias = " ")]
    Spaces,
}

impl ReadingFlags {
    pub(crate) fn options(&self) -> Options {
        Options {
            missing: self.missing.iter().flat_map(|codes| codes.split(',')).map(str::to_owned).collect(),
            decimal_mark: self.decimal.map(|mark| match mark {
                Mark::Point => DecimalMark::Point,
                Mark::Comma => DecimalMark::Comma,
            }),
            date_order: self.date_order.map(|order| match order {
                Order::DayFirst => DateOrder::DayFirst,
                Order::MonthFirst => DateOrder::MonthFirst,
            }),
            separator: self.separator.map(|between| match between {
                Between::Comma => Separator::Comma,
                Between::Semicolon => Separator::Semicolon,
                Between::Tab => Separator::Tab,
                Between::Bar => Separator::Bar,
                Between::Spaces => Separator::Spaces,
            }),
            header: (self.header || self.no_header).then_some(self.header),
            sheet: self.sheet.clone(),
            ..Options::default()
        }
    }
}

/// Refuses `-200,0` and `-99,9`: read as lists, they would drop every row with a true 0 or 9.
fn codes(text: &str) -> Result<String, String> {
    match text.split_once(',') {
        Some((whole, fraction))
            if whole.parse::<i64>().is_ok() && fraction.len() == 1 && fraction.parse::<u8>().is_ok() =>
        {
            Err(format!("for one code write {whole}.{fraction}, and for two give --missing twice"))
        }
        _ => Ok(text.to_owned()),
    }
}
