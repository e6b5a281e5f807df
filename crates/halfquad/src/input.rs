//! Opening the user's files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use table_model::TableModel;

use crate::output::Progress;

/// Cells in one batch of a file that is not held whole: 8 MB of numbers.
const BATCH_CELLS: usize = 1 << 20;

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

/// The rows in a batch of a table with about this many columns.
pub(crate) fn batch_rows(columns: usize) -> usize {
    (BATCH_CELLS / columns.max(16)).max(256)
}
