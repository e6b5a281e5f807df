//! What every experiment is given: the seed, the effort, the data and a way to report progress.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use datasets::{Benchmark, Dataset, Loader};

use crate::Error;

/// How much work a run does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Every table, from smaller runs.
    Quick,
    /// The papers' whole grids, with caps on the slowest comparison methods.
    Full,
    /// No caps.
    Exhaustive,
}

/// The settings of one run.
pub struct Context {
    /// Seeds every random choice.
    pub seed: u64,
    /// How much work to do.
    pub effort: Effort,
    loader: Loader,
    observer: Box<dyn Fn(&str) + Sync>,
    sources: Mutex<Sources>,
}

/// The data that a run asked for.
#[derive(Debug, Default)]
pub(crate) struct Sources {
    /// Each set's name and digest, with its credit.
    pub(crate) used: BTreeMap<(&'static str, String), &'static str>,
    /// Each unavailable file, with the reason and the remedy.
    pub(crate) skipped: BTreeMap<&'static str, String>,
}

impl Context {
    /// A run that reports no progress.
    pub fn new(seed: u64, effort: Effort, loader: Loader) -> Self {
        Self { seed, effort, loader, observer: Box::new(|_| {}), sources: Mutex::default() }
    }

    /// Hands each line of progress to `observer`.
    #[must_use]
    pub fn observed_by(self, observer: impl Fn(&str) + Sync + 'static) -> Self {
        Self { observer: Box::new(observer), ..self }
    }

    /// `quick` in a quick run, and `full` in any other.
    pub fn sized<T>(&self, quick: T, full: T) -> T {
        if self.effort == Effort::Quick { quick } else { full }
    }

    /// The seed of one repeat. Runs with different seeds share none.
    pub fn seed_of(&self, repeat: usize) -> u64 {
        self.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(repeat as u64)
    }

    /// Says what the run is doing.
    pub fn progress(&self, line: &str) {
        (self.observer)(line);
    }

    /// A benchmark set, or `None` if it is unavailable: the report then lists it with the remedy.
    pub fn load(&self, benchmark: &Benchmark) -> Result<Option<Dataset>, Error> {
        let mut sources = self.sources();
        if sources.skipped.contains_key(benchmark.source.file) {
            return Ok(None);
        }
        match self.loader.load(benchmark) {
            Ok(data) => {
                sources.used.insert((benchmark.name, data.digest()), benchmark.source.credit);
                Ok(Some(data))
            }
            Err(error) if error.is_unavailable() => {
                sources.skipped.insert(benchmark.source.file, error.to_string());
                Ok(None)
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Those of the sets that are available, in order.
    pub fn load_all(&self, benchmarks: &[Benchmark]) -> Result<Vec<Dataset>, Error> {
        benchmarks.iter().filter_map(|benchmark| self.load(benchmark).transpose()).collect()
    }

    pub(crate) fn sources(&self) -> MutexGuard<'_, Sources> {
        self.sources.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
