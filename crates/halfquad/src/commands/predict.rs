//! `halfquad predict`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use table_model::{Census, TableModel};
use tabular::{Options, Reader, Table};

use crate::flags::{Names, ReadingFlags};
use crate::input;
use crate::output::wording::counted;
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
        let options = Options {
            as_written: Names(&self.keep).candidates().collect(),
            ..model.schema().reading_options(self.reading.options())
        };
        let name = || input::name(&self.data);
        let mut reader = Reader::new(input::open(&self.data, &progress).with_context(name)?, &options)
            .with_context(name)?;
        let batch_rows = input::batch_rows(model.schema().width());

        let (mut draft, mut census) = (destination.draft()?, Census::default());
        let mut predict = |table: Table| {
            let rows = self.rows(&model, table, &mut census).with_context(name)?;
            progress.suspend(|| draft.write(&rows))
        };
        match reader.next_batch(batch_rows).with_context(name)? {
            // A table without rows still gets its header, and has its columns checked.
            None => predict(reader.into_table().with_context(name)?)?,
            Some(first) => {
                predict(first)?;
                while let Some(table) = reader.next_batch(batch_rows).with_context(name)? {
                    predict(table)?;
                }
            }
        }
        drop(progress);
        draft.commit()?;
        if census.dropped > 0 {
            let (empty, rows) = (census.dropped, counted(census.rows, "row"));
            terminal::remark("note", &format!("no prediction for {empty} of {rows}: {}", gaps(&census)));
        }
        Ok(())
    }

    /// The CSV of one batch, under the header if `census` shows that it is the first.
    fn rows(&self, model: &TableModel, table: Table, census: &mut Census) -> Result<String> {
        let carried = Carried::new(&table, Names(&self.keep))?;
        let predictions = model.predict(table)?;
        let mut csv = Csv::default();
        if census.rows == 0 {
            csv.texts(carried.headings(&["prediction"])).end_row();
        }
        for (index, &value) in predictions.values.iter().enumerate() {
            csv.number(value).texts(carried.cells(index)).end_row();
        }
        census.absorb(&predictions.census);
        Ok(csv.take())
    }
}
