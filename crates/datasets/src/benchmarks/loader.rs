//! Finding a set's file: in the user's folder, then in the cache, then at its home.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

#[cfg(feature = "download")]
use super::download::{DownloadSettings, Downloader};
use super::{Benchmark, LoadError};
use crate::Dataset;

/// Loads benchmark sets from the places that it has been given.
#[derive(Debug, Default)]
#[must_use]
pub struct Loader {
    folder: Option<PathBuf>,
    cache: Option<PathBuf>,
    #[cfg(feature = "download")]
    downloader: Option<Downloader>,
}

impl Loader {
    /// A loader that looks nowhere yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks in this folder first. It is never written to.
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folder = Some(folder.into());
        self
    }

    /// Looks in this folder next, and keeps downloads there.
    pub fn cache(mut self, cache: impl Into<PathBuf>) -> Self {
        self.cache = Some(cache.into());
        self
    }

    /// Takes `halfquad/datasets` in the user's cache folder, if there is one, as the cache.
    pub fn user_cache(mut self) -> Self {
        self.cache = dirs::cache_dir().map(|cache| cache.join("halfquad").join("datasets"));
        self
    }

    /// Downloads what is in neither folder. A host that does not answer is not asked again by this loader.
    #[cfg(feature = "download")]
    pub fn download(mut self, settings: DownloadSettings) -> Self {
        self.downloader = Some(Downloader::new(settings));
        self
    }

    /// Finds, reads and checks a set.
    ///
    /// A damaged file in the user's folder is an error. One in the cache is replaced, if it can be downloaded.
    pub fn load(&self, benchmark: &Benchmark) -> Result<Dataset, LoadError> {
        if let Some(data) = read_from(self.folder.as_deref(), benchmark)? {
            return Ok(data);
        }
        let damage = match read_from(self.cache.as_deref(), benchmark) {
            Ok(Some(data)) => return Ok(data),
            other => other.err(),
        };
        self.fetch(benchmark).map_err(|error| damage.unwrap_or(error))
    }

    fn fetch(&self, benchmark: &Benchmark) -> Result<Dataset, LoadError> {
        #[cfg(feature = "download")]
        if let Some(downloader) = &self.downloader
            && let Some(data) = downloader.fetch(benchmark, self.cache.as_deref())?
        {
            return Ok(data);
        }
        let searched = self.folder.iter().chain(&self.cache).cloned().collect();
        Err(LoadError::Missing { wanted: Box::new(benchmark.source), searched })
    }
}

fn read_from(folder: Option<&Path>, benchmark: &Benchmark) -> Result<Option<Dataset>, LoadError> {
    let Some(path) = folder.map(|folder| folder.join(benchmark.source.file)) else { return Ok(None) };
    match std::fs::read(&path) {
        Ok(content) => {
            benchmark.parse(&content).map(Some).map_err(|fault| LoadError::Damaged { path, fault })
        }
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(LoadError::Disk { path, cause }),
    }
}
