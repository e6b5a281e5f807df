//! Opening the user's files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use table_model::TableModel;
use tabular::{Options, Reader, Table};

use crate::output::Progress;

/// Cells in one batch of a file that is not held whole: 8 MB of numbers.
const BATCH_CELLS: usize = 1 << 20;
/// The first batch settles what each column holds, so it is long even if the table is wide.
const FIRST_BATCH_ROWS: usize = 10_000;

pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call the file.
pub(crate) fn name(path: &Path) -> String {
    if is_standard_stream(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The file's bytes, which move the progress bar as they are read.
pub(crate) fn open(path: &Path, progress: &Progress) -> io::Result<Box<dyn Read>> {
    if is_standard_stream(path) {
        return Ok(Box::new(progress.reading(io::stdin().lock(), 0)));
    }
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    Ok(Box::new(progress.reading(file, length)))
}

pub(crate) fn model(path: &Path, progress: &Progress) -> Result<TableModel> {
    let load = || anyhow::Ok(TableModel::from_json(open(path, progress)?)?);
    load().with_context(|| name(path))
}

/// A table in constant memory. There is always a first batch, so that an empty table has its columns checked.
pub(crate) struct Batches {
    reader: Option<Reader<'static>>,
    /// `None` before the first batch.
    columns: Option<usize>,
}

impl Batches {
    pub(crate) fn open(path: &Path, options: &Options, progress: &Progress) -> Result<Self> {
        Ok(Self { reader: Some(Reader::new(open(path, progress)?, options)?), columns: None })
    }

    fn read(&mut self) -> Result<Option<Table>> {
        let Some(mut reader) = self.reader.take() else { return Ok(None) };
        let rows = self.columns.map_or(FIRST_BATCH_ROWS, |columns| BATCH_CELLS / columns.max(8));
        match reader.next_batch(rows)? {
            Some(table) => {
                (self.reader, self.columns) = (Some(reader), Some(table.columns().len()));
                Ok(Some(table))
            }
            None if self.columns.is_none() => Ok(Some(reader.into_table()?)),
            None => Ok(None),
        }
    }
}

impl Iterator for Batches {
    type Item = Result<Table>;

    fn next(&mut self) -> Option<Result<Table>> {
        self.read().transpose()
    }
}
