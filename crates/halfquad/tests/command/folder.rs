//! A scratch folder in which the command runs.

use std::collections::HashMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Folder(TempDir);

impl Folder {
    /// A folder that holds [`houses`] as `d.csv`.
    pub(crate) fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("d.csv", houses(60, 0));
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a file of the repository's `data` folder here.
    pub(crate) fn fetch(&self, source: &str, name: &str) {
        self.write(name, fs::read(repository().join("data").join(source)).unwrap());
    }

    /// Spaces separate the arguments, and `~` is a space within one.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_halfquad"));
        command.current_dir(self.0.path()).args(line.split_whitespace().map(|word| word.replace('~', " ")));
        command
    }

    /// Standard output and standard error of a run that must end with `status`.
    pub(crate) fn expect(&self, status: i32, line: &str) -> (String, String) {
        let Output { status: found, stdout, stderr } = self.command(line).output().unwrap();
        let (output, remarks) = (String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap());
        assert_eq!(found.code(), Some(status), "halfquad {line}\n{remarks}");
        (output, remarks)
    }

    pub(crate) fn run(&self, line: &str) -> String {
        self.expect(0, line).0
    }

    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    /// Checks that a run fails with `status`, prints no result, and says each of `parts`.
    pub(crate) fn refuses(&self, status: i32, line: &str, parts: &[&str]) {
        let (output, remarks) = self.expect(status, line);
        assert_eq!(output, "", "halfquad {line}");
        assert_says(&remarks, parts);
    }

    pub(crate) fn predictions(&self, model: &str, data: &str) -> Vec<f64> {
        numbers(&self.run(&format!("predict {model} {data}")), "prediction")
    }
}

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// price = 10 + 2·size + 5 in Bergen, with noise within ±0.1. Rows 7 and 20 are 50 too high.
pub(crate) fn houses(rows: usize, seed: u64) -> String {
    let (mut random, mut text) = (ChaCha8Rng::seed_from_u64(seed), "id,size,town,price\n".to_owned());
    for row in 1..=rows {
        let size: f64 = random.random_range(0.0..10.0);
        let (town, effect) = if row % 3 == 0 { ("Bergen", 5.0) } else { ("Oslo", 0.0) };
        let error = random.random_range(-0.1..0.1) + if row == 7 || row == 20 { 50.0 } else { 0.0 };
        writeln!(text, "h{row},{size},{town},{}", 10.0 + 2.0 * size + effect + error).unwrap();
    }
    text
}

pub(crate) fn column(csv: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    reader.deserialize().map(|row: csv::Result<HashMap<String, String>>| row.unwrap()[name].clone()).collect()
}

/// An empty cell is NaN.
pub(crate) fn numbers(csv: &str, name: &str) -> Vec<f64> {
    column(csv, name)
        .iter()
        .map(|cell| if cell.is_empty() { f64::NAN } else { cell.parse().unwrap() })
        .collect()
}

/// Line breaks and alignment do not count.
#[track_caller]
pub(crate) fn assert_says(text: &str, parts: &[&str]) {
    let flowing = Vec::from_iter(text.split_whitespace()).join(" ");
    for part in parts {
        assert!(flowing.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[track_caller]
pub(crate) fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    assert!(
        found.as_f64().is_some_and(|found| (found - expected).abs() <= tolerance),
        "{found} is not {expected}"
    );
}
