//! From an error to a message, a remedy and an exit status.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use tabular::Setting;

use crate::output::terminal;

/// Flags that cannot work together, whatever the data.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub(crate) String);

pub(crate) fn report(error: &anyhow::Error) -> ExitCode {
    // The reader of a pipe has seen enough.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    terminal::remark("error", &format!("{error:#}"));
    if let Some(remedy) = remedy(error) {
        terminal::remark("hint", &remedy);
    }
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

fn remedy(error: &anyhow::Error) -> Option<String> {
    use table_model::Error::{
        NoCompleteRows, NoIntervals, NotOnline, Table, TargetKind, TooLarge, TooManyLevels, TooWide,
    };
    match error.downcast_ref() {
        None => reading_remedy(error.downcast_ref()?),
        Some(Table(error)) => reading_remedy(error),
        Some(TargetKind { .. }) => Some("name the column to predict with --target".to_owned()),
        Some(NoCompleteRows { column, .. } | TooManyLevels { column, .. }) => {
            Some(format!("leave the column out with --ignore {column:?}"))
        }
        Some(TooLarge { .. } | TooWide { .. }) => Some(
            "use fewer columns with --features or --ignore; --online takes any number of rows".to_owned(),
        ),
        Some(NoIntervals) => Some("fit it again without --no-intervals, on more than a few rows".to_owned()),
        Some(NotOnline) => Some("fit it with --online".to_owned()),
        Some(_) => None,
    }
}

fn reading_remedy(error: &tabular::Error) -> Option<String> {
    let remedy = match error.setting()? {
        Setting::Missing if matches!(error, tabular::Error::Cell(cell) if cell.row == 1) => {
            "if that row holds units or more names, remove it; if the text stands for no value, give it to --missing"
        }
        Setting::Missing => "mend the cell or, if it stands for no value, give its text to --missing",
        Setting::DecimalMark => "say which with --decimal point or --decimal comma",
        Setting::DateOrder => "say which with --date-order day-first or --date-order month-first",
        Setting::Separator => {
            "mend the line, or remove it if it is a footnote; if the cells were split wrongly, give --separator"
        }
    };
    Some(remedy.to_owned())
}
