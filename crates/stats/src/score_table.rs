//! The scores of several methods on several data sets, checked as they come in.

use crate::ranks;

/// Which way a score improves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Better {
    /// As with an error.
    Lower,
    /// As with R² or accuracy.
    Higher,
}

impl Better {
    /// The score, turned so that lower is better.
    pub fn as_cost(self, score: f64) -> f64 {
        match self {
            Self::Lower => score,
            Self::Higher => -score,
        }
    }
}

/// Why methods cannot be compared.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum CompareError {
    /// The table has one column of scores.
    #[error("a comparison needs at least 2 methods, but the only column of scores is `{0}`")]
    SingleMethod(String),
    /// There are fewer than two methods, and no name to give.
    #[error("a comparison needs at least 2 methods, not {0}")]
    TooFewMethods(usize),
    /// There are fewer than two rows.
    #[error("a comparison needs the scores on at least 2 data sets, one a row, not {0}")]
    TooFewDataSets(usize),
    /// Two columns have one name.
    #[error("two methods are both named `{0}`")]
    RepeatedMethod(String),
    /// A score is missing or not finite.
    #[error("{}: the score of `{method}` is {}", place(*.row, .data_set), fault(*.value))]
    Hole {
        /// The row, counted from 1.
        row: usize,
        /// The row's name, which may be empty.
        data_set: String,
        /// The column's name.
        method: String,
        /// NaN where the score is missing.
        value: f64,
    },
    /// A row has more scores than there are methods.
    #[error("{}: {found} scores for {methods} methods", place(*.row, .data_set))]
    LongRow {
        /// The row, counted from 1.
        row: usize,
        /// The row's name, which may be empty.
        data_set: String,
        /// The number of scores in it.
        found: usize,
        /// The number of methods.
        methods: usize,
    },
    /// Paired samples differ in length.
    #[error("paired scores must be equally many, not {0} and {1}")]
    Unpaired(usize, usize),
    /// A pair, counted from 1, holds NaN or an infinity.
    #[error("pair {0} holds a score that is not a finite number")]
    PairNotFinite(usize),
    /// A mean rank lies outside 1 to the number of methods.
    #[error("{0} cannot be a mean rank among {1} methods")]
    MeanRank(f64, usize),
    /// The significance level is out of range.
    #[error("the significance level must lie between 0 and 1, not {0}")]
    Alpha(f64),
}

fn place(row: usize, data_set: &str) -> String {
    if data_set.is_empty() { format!("row {row}") } else { format!("row {row} ({data_set})") }
}

fn fault(value: f64) -> &'static str {
    if value.is_nan() { "missing" } else { "infinite" }
}

/// One column for each of at least two methods, one row for each data set, and no holes.
#[derive(Debug, Clone, PartialEq)]
pub struct ScoreTable {
    methods: Vec<String>,
    rows: Vec<Vec<f64>>,
}

impl ScoreTable {
    /// A table with these columns and no rows yet.
    pub fn new(methods: impl IntoIterator<Item = impl Into<String>>) -> Result<Self, CompareError> {
        let methods: Vec<String> = methods.into_iter().map(Into::into).collect();
        let mut seen = std::collections::HashSet::new();
        if let Some(name) = methods.iter().find(|name| !seen.insert(*name)) {
            return Err(CompareError::RepeatedMethod(name.clone()));
        }
        match methods.as_slice() {
            [] => Err(CompareError::TooFewMethods(0)),
            [only] => Err(CompareError::SingleMethod(only.clone())),
            _ => Ok(Self { methods, rows: Vec::new() }),
        }
    }

    /// Adds a row. NaN stands for a missing score. The name, which may be empty, serves error messages.
    pub fn push(&mut self, data_set: &str, scores: &[f64]) -> Result<(), CompareError> {
        let (row, data_set, methods) = (self.rows.len() + 1, data_set.to_owned(), self.methods.len());
        if scores.len() > methods {
            return Err(CompareError::LongRow { row, data_set, found: scores.len(), methods });
        }
        let padded = scores.iter().copied().chain(std::iter::repeat(f64::NAN));
        if let Some((method, value)) = self.methods.iter().zip(padded).find(|cell| !cell.1.is_finite()) {
            return Err(CompareError::Hole { row, data_set, method: method.clone(), value });
        }
        self.rows.push(scores.to_vec());
        Ok(())
    }

    /// The columns' names.
    pub fn methods(&self) -> &[String] {
        &self.methods
    }

    /// The number of rows.
    pub fn data_sets(&self) -> usize {
        self.rows.len()
    }

    /// Each row's ranks: 1 is the best method there, and tied methods share their average.
    pub fn ranks(&self, better: Better) -> Vec<Vec<f64>> {
        let costs = |row: &[f64]| row.iter().map(|&score| better.as_cost(score)).collect::<Vec<_>>();
        self.rows.iter().map(|row| ranks(&costs(row))).collect()
    }

    /// Each method's rank, averaged over the rows.
    pub fn mean_ranks(&self, better: Better) -> Vec<f64> {
        let ranks = self.ranks(better);
        let mean = |method: usize| ranks.iter().map(|row| row[method]).sum::<f64>() / ranks.len() as f64;
        (0..self.methods.len()).map(mean).collect()
    }

    pub(crate) fn columns(&self) -> Vec<Vec<f64>> {
        (0..self.methods.len()).map(|method| self.rows.iter().map(|row| row[method]).collect()).collect()
    }
}
