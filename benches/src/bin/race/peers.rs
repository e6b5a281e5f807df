//! Hands a workload and our answer to `benches/peers/race.py`, which times the other tools and judges all answers.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use benches::synthetic::Table;
use serde::{Deserialize, Serialize};

pub(crate) const INSTALL: &str = "The other tools need
  pip install numpy scipy scikit-learn statsmodels skglm celer hpelm
  apt install r-base-core r-cran-mass r-cran-robustbase r-cran-glmnet libopenblas0-pthread";

/// The problem that we solved, and our solution.
#[derive(Serialize)]
pub(crate) struct Entry {
    pub(crate) l1: f64,
    pub(crate) l2: f64,
    pub(crate) scale: f64,
    pub(crate) intercept: f64,
    pub(crate) coefficients: Vec<f64>,
    /// The hidden layer, if there is one.
    pub(crate) layer: Option<elm_features::Layer>,
}

/// One other tool's result.
#[derive(Deserialize)]
pub(crate) struct Rival {
    pub(crate) name: String,
    pub(crate) seconds: f64,
    /// Our objective over the tool's, less 1.
    pub(crate) excess: f64,
}

/// What the script measured.
#[derive(Deserialize)]
pub(crate) struct Field {
    /// From the fastest on.
    pub(crate) rivals: Vec<Rival>,
    /// NumPy's seconds for one pass over the features, and for their Gram matrix.
    pub(crate) floors: [f64; 2],
}

pub(crate) fn run(python: &Path, workload: &str, table: &Table, entry: &Entry) -> Result<Field> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("entry.json"), serde_json::to_vec(entry)?)?;
    table.write_npy(File::create(folder.path().join("table.npy"))?)?;

    let output = Command::new(python)
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("peers/race.py"))
        .arg(workload)
        .arg(folder.path())
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot start {}\n{INSTALL}", python.display()))?;
    ensure!(output.status.success(), "the other tools failed on {workload}\n{INSTALL}");
    let mut field: Field = serde_json::from_slice(&output.stdout)?;
    field.rivals.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(field)
}
