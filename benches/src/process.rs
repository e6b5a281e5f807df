//! What a whole process costs, by GNU time.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// The programs that a measurement starts.
#[derive(clap::Args)]
pub struct Programs {
    /// The command, as `cargo build --release -p halfquad` leaves it
    #[arg(long, default_value = "target/release/halfquad")]
    pub halfquad: PathBuf,
    /// The Python that has the packages
    #[arg(long, default_value = "python3")]
    pub python: PathBuf,
}

/// One run that succeeded.
pub struct Run {
    /// From its start to its end.
    pub seconds: f64,
    /// Its largest resident memory.
    pub peak_bytes: f64,
    /// Its standard output.
    pub output: Vec<u8>,
}

impl Run {
    /// Runs `program` with the `arguments` and then the `file`.
    pub fn once(program: impl AsRef<OsStr>, arguments: &[&str], file: impl AsRef<OsStr>) -> Result<Self> {
        let started = Instant::now();
        let output = Command::new("time").args(["-f", "%M"]).arg(program).args(arguments).arg(file).output();
        let (seconds, output) = (started.elapsed().as_secs_f64(), output.context("cannot start GNU time")?);
        let remarks = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{remarks}");
        let kibibytes: f64 = remarks.lines().last().unwrap_or_default().parse()?;
        Ok(Self { seconds, peak_bytes: 1024.0 * kibibytes, output: output.stdout })
    }

    /// The fastest of as many runs as start within three seconds.
    pub fn fastest(program: impl AsRef<OsStr>, arguments: &[&str], file: impl AsRef<OsStr>) -> Result<Self> {
        let (started, mut best) = (Instant::now(), Self::once(&program, arguments, &file)?);
        while started.elapsed().as_secs() < 3 {
            let next = Self::once(&program, arguments, &file)?;
            best = std::cmp::min_by(best, next, |a, b| a.seconds.total_cmp(&b.seconds));
        }
        Ok(best)
    }

    /// Its output as JSON.
    pub fn json(&self) -> Result<serde_json::Value> {
        Ok(serde_json::from_slice(&self.output)?)
    }
}
