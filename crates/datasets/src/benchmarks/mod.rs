//! Public benchmark sets: what each is, where its file lives, and how it is found, read and checked.

pub mod catalogue;
#[cfg(feature = "download")]
mod download;
mod error;
mod loader;
mod prepare;
mod sources;

#[cfg(feature = "download")]
pub use download::{DownloadError, DownloadSettings};
pub use error::{Fault, LoadError};
pub use loader::Loader;

/// One regression problem, made from one file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Benchmark {
    /// What the papers' tables call it.
    pub name: &'static str,
    /// Its file.
    pub source: Source,
    /// The column to predict.
    pub target: Target,
    /// The columns, counted from 0, that are neither features nor the target.
    pub ignored: &'static [usize],
    /// The rows and features that it must have, if they are known.
    pub shape: Option<(usize, usize)>,
    /// The [`digest`](crate::Dataset::digest) that it must have, if that is known.
    pub digest: Option<&'static str>,
}

/// A column of a file. A LIBSVM file's label counts as its last column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// The last one.
    Last,
    /// This one, counted from 0.
    Column(usize),
}

/// A public file. Its format is told from its content.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Source {
    /// Its name in a folder and in the cache.
    pub file: &'static str,
    /// Where it comes from.
    pub home: Home,
    /// Who made the data, and its licence where one is stated.
    pub credit: &'static str,
    /// The words that stand for 1, 2, 3, … in it.
    pub words: &'static [&'static str],
    /// Whether some rows have missing cells. They are then left out; otherwise a missing cell is damage.
    pub has_holes: bool,
}

/// Where a file can be had.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Home {
    /// At this address.
    Web(&'static str),
    /// In the zip archive at this address.
    Zip(&'static str),
    /// Only from MATLAB's sample data of this name, which may not be passed on.
    Matlab(&'static str),
}
