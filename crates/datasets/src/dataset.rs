//! A data set as plain data.

use sha2::{Digest, Sha256};

/// Rows of features, each with a target.
#[derive(Debug, Clone, PartialEq)]
pub struct Dataset {
    /// What the papers' tables call it.
    pub name: String,
    /// One name for each column of features.
    pub feature_names: Vec<String>,
    /// The name of the target's column.
    pub target_name: String,
    /// The features, row after row.
    pub features: Vec<f64>,
    /// One target for each row.
    pub targets: Vec<f64>,
}

impl Dataset {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.targets.len()
    }

    /// The number of features.
    pub fn columns(&self) -> usize {
        self.feature_names.len()
    }

    /// The features of one row.
    ///
    /// # Panics
    /// Like indexing, if there is no such row.
    pub fn row(&self, index: usize) -> &[f64] {
        &self.features[index * self.columns()..][..self.columns()]
    }

    /// A copy of the given rows, in the given order.
    ///
    /// # Panics
    /// Like indexing, if there is no such row.
    #[must_use]
    pub fn subset(&self, rows: &[usize]) -> Self {
        Self {
            name: self.name.clone(),
            feature_names: self.feature_names.clone(),
            target_name: self.target_name.clone(),
            features: rows.iter().flat_map(|&row| self.row(row)).copied().collect(),
            targets: rows.iter().map(|&row| self.targets[row]).collect(),
        }
    }

    /// A fingerprint of the numbers alone, so that line endings, separators and spellings do not change it.
    ///
    /// It is the first 16 hexadecimal digits of the SHA-256 of the features and then the targets, as
    /// little-endian doubles without negative zeros.
    pub fn digest(&self) -> String {
        let mut hash = Sha256::new();
        for value in self.features.iter().chain(&self.targets) {
            hash.update((value + 0.0).to_le_bytes());
        }
        hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
