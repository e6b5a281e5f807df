//! Dividing rows into those to train on and those to test on.

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

/// Why the rows cannot be divided as asked.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum SplitError {
    /// Fewer than two folds were asked for.
    #[error("cross-validation needs at least 2 folds, not {0}")]
    TooFewFolds(usize),
    /// Some fold would be empty.
    #[error("{folds} folds need at least {needed} rows, but there are {rows}")]
    TooFewRows {
        /// The rows at hand.
        rows: usize,
        /// The folds asked for.
        folds: usize,
        /// The fewest rows that would do.
        needed: usize,
    },
    /// One side of a holdout would be empty.
    #[error("holding out a share of {share} of {rows} rows leaves none to train on or none to test on")]
    EmptySide {
        /// The rows at hand.
        rows: usize,
        /// The share asked for.
        share: f64,
    },
}

/// Two disjoint, non-empty lists of row indices, each in ascending order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Split {
    /// The rows to fit on.
    pub train: Vec<usize>,
    /// The rows to score on.
    pub test: Vec<usize>,
}

impl Split {
    /// Holds out a random `test_share` of the rows, rounded up.
    pub fn shuffled(rows: usize, test_share: f64, seed: u64) -> Result<Self, SplitError> {
        let mut is_test = test_rows_last(rows, test_share)?;
        is_test.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        Ok(Self::from_flags(&is_test))
    }

    /// Holds out the last `test_share` of the rows, rounded up.
    pub fn time_ordered(rows: usize, test_share: f64) -> Result<Self, SplitError> {
        Ok(Self::from_flags(&test_rows_last(rows, test_share)?))
    }

    fn from_flags(is_test: &[bool]) -> Self {
        let (test, train) = (0..is_test.len()).partition(|&row| is_test[row]);
        Self { train, test }
    }
}

fn test_rows_last(rows: usize, share: f64) -> Result<Vec<bool>, SplitError> {
    // 0.07 · 100 is a hair above 7, and must not round up to 8.
    let held_out = (share * rows as f64 * (1.0 - 4.0 * f64::EPSILON)).ceil() as usize;
    if held_out == 0 || held_out >= rows {
        return Err(SplitError::EmptySide { rows, share });
    }
    Ok((0..rows).map(|row| row >= rows - held_out).collect())
}

/// How a cross-validation deals rows to its folds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Folding {
    /// At random: for rows that are independent of each other.
    Shuffled {
        /// The same seed deals the same folds.
        seed: u64,
    },
    /// In runs of neighbouring rows.
    Contiguous,
    /// In runs, each trained on the rows before it only. One more run comes first and is never tested.
    TimeOrdered,
}

impl Folding {
    /// Deals `rows` rows to `count` folds, whose test sizes differ by at most one.
    pub fn folds(self, rows: usize, count: usize) -> Result<Folds, SplitError> {
        if count < 2 {
            return Err(SplitError::TooFewFolds(count));
        }
        let runs = count.saturating_add(usize::from(self == Self::TimeOrdered));
        if rows < runs {
            return Err(SplitError::TooFewRows { rows, folds: count, needed: runs });
        }
        let length = |run: usize| rows / runs + usize::from(run < rows % runs);
        let mut run_of_row: Vec<usize> =
            (0..runs).flat_map(|run| std::iter::repeat_n(run, length(run))).collect();
        if let Self::Shuffled { seed } = self {
            run_of_row.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        }
        Ok(Folds { folding: self, count, run_of_row })
    }
}

/// The folds of one cross-validation. Each is listed on demand, so leave-one-out takes linear memory.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Folds {
    folding: Folding,
    count: usize,
    run_of_row: Vec<usize>,
}

impl Folds {
    /// The train and test rows of each fold in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Split> + '_ {
        (0..self.count).map(|fold| match self.folding {
            Folding::TimeOrdered => {
                Split { train: self.rows_in(|run| run <= fold), test: self.rows_in(|run| run == fold + 1) }
            }
            _ => Split { train: self.rows_in(|run| run != fold), test: self.rows_in(|run| run == fold) },
        })
    }

    fn rows_in(&self, chosen: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.run_of_row.len()).filter(|&row| chosen(self.run_of_row[row])).collect()
    }
}
