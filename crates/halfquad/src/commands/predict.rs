//! `halfquad predict`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use regressors::Intervals;
use table_model::{Census, TableModel};
use tabular::{Options, Table};

use crate::flags::{Names, ReadingFlags, probability};
use crate::input::{self, Batches};
use crate::output::wording::{counted, significant};
use crate::output::{Carried, Csv, Guard, Progress, terminal};
use crate::summary::gaps;

const EXAMPLES: &str = "\
The output is CSV with one row for each data row, in order. Columns are matched by name. A row with a
missing input or an unknown category gets \"\".

Examples:
  halfquad predict model.json new.csv
  halfquad predict model.json new.xlsx --interval 0.95 --keep id,date -o predictions.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Predict {
    /// A file saved by `fit -o`
    model: PathBuf,
    /// The table, or - for standard input
    data: PathBuf,
    /// Write the predictions here [default: standard output]
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    /// Add the bounds that hold this share of good rows, such as 0.95
    #[arg(long, value_name = "LEVEL", value_parser = probability)]
    interval: Option<f64>,
    /// Columns of DATA to copy to the output, after the predictions
    #[arg(long, value_name = "A,B", alias = "carry")]
    keep: Vec<String>,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Predict {
    pub(crate) fn run(&self) -> Result<()> {
        let destination = Guard::new([&self.model, &self.data]).claim("-o", &self.output)?;
        let progress = Progress::new();
        let model = input::model(&self.model, &progress)?;
        if self.interval.is_some() && model.intervals().is_none() {
            return Err(table_model::Error::NoIntervals).context(input::name(&self.model));
        }
        let options = Options {
            as_written: Names(&self.keep).candidates().collect(),
            ..model.schema().reading_options(self.reading.options())
        };
        let name = || input::name(&self.data);
        let (mut draft, mut census) = (destination.draft()?, Census::default());
        for table in Batches::open(&self.data, &options, &progress).with_context(name)? {
            let rows = table.and_then(|table| self.rows(&model, table, &mut census)).with_context(name)?;
            progress.suspend(|| draft.write(&rows))?;
        }
        drop(progress);
        draft.commit()?;
        if census.dropped > 0 {
            let (empty, rows) = (census.dropped, counted(census.rows, "row"));
            terminal::remark("note", &format!("no prediction for {empty} of {rows}: {}", gaps(&census)));
        }
        let measured = model.intervals().map_or(1.0, Intervals::highest_measured_level);
        if self.interval.is_some_and(|level| level > measured) {
            let measured = significant(100.0 * measured, 4);
            let note =
                format!("the training rows show intervals up to {measured}%; wider ones are extrapolated");
            terminal::remark("note", &note);
        }
        Ok(())
    }

    /// The CSV of one batch, under the header if `census` shows that it is the first.
    fn rows(&self, model: &TableModel, table: Table, census: &mut Census) -> Result<String> {
        let carried = Carried::new(&table, Names(&self.keep))?;
        let (predictions, headings) = match self.interval {
            Some(level) => (model.predict_with_bounds(table, level)?, &["prediction", "lower", "upper"][..]),
            None => (model.predict(table)?, &["prediction"][..]),
        };
        let mut csv = Csv::default();
        if census.rows == 0 {
            csv.texts(carried.headings(headings)).end_row();
        }
        for (index, &value) in predictions.values.iter().enumerate() {
            csv.number(value);
            if let Some(bounds) = &predictions.bounds {
                csv.number(bounds[index].0).number(bounds[index].1);
            }
            csv.texts(carried.cells(index)).end_row();
        }
        census.absorb(&predictions.census);
        Ok(csv.take())
    }
}
