//! Why a benchmark set could not be loaded, and what to do about it.

use std::path::PathBuf;

use super::{Home, Source};

/// Why a set could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file is nowhere that the loader looked, and was not to be downloaded.
    #[error("{} is not {}; {}", .wanted.file, places(.searched), remedy(.wanted))]
    Missing {
        /// The file.
        wanted: Box<Source>,
        /// The folders searched.
        searched: Vec<PathBuf>,
    },
    /// The file's home did not deliver it.
    #[cfg(feature = "download")]
    #[error("{} could not be downloaded: {cause}; {}", .wanted.file, remedy(.wanted))]
    Download {
        /// The file.
        wanted: Box<Source>,
        /// What went wrong.
        cause: super::DownloadError,
    },
    /// A file on disk is not the expected data.
    #[error("{}: {fault}", .path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: Fault,
    },
    /// A file could not be read, or the cache could not be written.
    #[error("{}: {cause}", .path.display())]
    Disk {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: std::io::Error,
    },
}

impl LoadError {
    /// Whether the file just could not be had, so that a run may skip the set. Otherwise something on this
    /// machine needs mending.
    pub fn is_unavailable(&self) -> bool {
        !matches!(self, Self::Damaged { .. } | Self::Disk { .. })
    }
}

fn places(searched: &[PathBuf]) -> String {
    let folders: Vec<String> = searched.iter().map(|folder| format!("in {}", folder.display())).collect();
    if folders.is_empty() { "at hand".to_owned() } else { folders.join(" or ") }
}

fn remedy(source: &Source) -> String {
    match source.home {
        Home::Web(address) => format!("save {address} in the data folder"),
        Home::Zip(address) => format!("unpack {address} into the data folder"),
        Home::Matlab(set) => format!(
            "write it to the data folder from MATLAB with `[x, t] = {set}; writematrix([x; t(1, :)]', '{}')`",
            source.file
        ),
    }
}

/// How a file differs from the expected data. Rows are counted from 1.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// It cannot be read as a table.
    #[error(transparent)]
    Table(#[from] tabular::Error),
    /// A cell cannot be read as a number.
    #[error(transparent)]
    Cell(#[from] tabular::CellError),
    /// A cell is empty.
    #[error("row {row}, column {column:?}: the cell is missing")]
    Hole {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: String,
    },
    /// A cell holds a word that the set does not use.
    #[error("row {row}, column {column:?}: {word:?} is none of {expected:?}")]
    Word {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: String,
        /// The word found.
        word: String,
        /// The words that the set uses.
        expected: &'static [&'static str],
    },
    /// There is no column for the target, or none for a feature.
    #[error("it has too few columns: {0}")]
    TooFewColumns(usize),
    /// The number of rows or of features is wrong.
    #[error("it has {} rows of {} features instead of {} of {}", .found.0, .found.1, .expected.0, .expected.1)]
    Shape {
        /// The rows and features found.
        found: (usize, usize),
        /// Those of the published set.
        expected: (usize, usize),
    },
    /// The shape is right, but some number or the order of the rows is not.
    #[error("its numbers are not the published ones: their digest is {found} instead of {expected}")]
    Digest {
        /// The digest found.
        found: String,
        /// That of the published set.
        expected: &'static str,
    },
}
