//! A random sample of the whole stream, in which no category goes missing.

use serde::{Deserialize, Serialize};

use super::rows::{Row, Rows, Weighted};
use crate::Error;

/// The rows of lowest key that are kept.
pub(super) const ROWS: usize = 4096;
/// So are, for each input, this many of the rows in which it is not 0.
const QUOTA: usize = 16;

/// Rows in the order of their keys.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Sample(pub(super) Rows);

/// The places that each input has left for rows in which it is not 0.
struct Quotas {
    left: Vec<usize>,
    unmet: usize,
}

impl Quotas {
    fn new(inputs: usize) -> Self {
        Self { left: vec![QUOTA; inputs], unmet: inputs }
    }

    /// Whether the row took a place.
    fn offer(&mut self, row: Row<'_>) -> bool {
        let mut taken = false;
        if self.unmet > 0 {
            for (left, _) in
                self.left.iter_mut().zip(row.inputs()).filter(|(left, x)| **left > 0 && **x != 0.0)
            {
                *left -= 1;
                self.unmet -= usize::from(*left == 0);
                taken = true;
            }
        }
        taken
    }
}

impl Sample {
    pub(super) fn check(&self) -> Result<(), Error> {
        self.0.check()?;
        if self.0.iter().map(Row::key).is_sorted() {
            Ok(())
        } else {
            Err(Error::Damaged("the sample's order"))
        }
    }

    /// The sample once it has seen `block`, and the rows of either that it does not keep.
    pub(super) fn offered(&self, block: &Rows) -> (Self, Rows) {
        let inputs = block.inputs();
        let (threshold, bounds) = (self.threshold(), self.bounds());
        let highest = bounds.iter().copied().fold(threshold, f64::max);
        let may_enter = |row: &Row<'_>| {
            let is_wanted = |(&x, &bound): (&f64, &f64)| x != 0.0 && row.key() < bound;
            row.key() < threshold || (row.key() < highest && row.inputs().iter().zip(&bounds).any(is_wanted))
        };
        let (entrants, mut passed): (Vec<Row<'_>>, Vec<Row<'_>>) = block.iter().partition(may_enter);
        let mut ranked: Vec<Row<'_>> = self.0.iter().chain(entrants).collect();
        ranked.sort_by(|a, b| a.key().total_cmp(&b.key()));
        let (mut quotas, mut kept) = (Quotas::new(inputs), Vec::with_capacity(ranked.len()));
        for (rank, row) in ranked.into_iter().enumerate() {
            if quotas.offer(row) || rank < ROWS { kept.push(row) } else { passed.push(row) }
        }
        (Self(Rows::collect(inputs, kept)), Rows::collect(inputs, passed))
    }

    /// The key below which any row enters.
    fn threshold(&self) -> f64 {
        self.0.iter().nth(ROWS - 1).map_or(f64::INFINITY, Row::key)
    }

    /// For each input, the key below which a row enters if that input is not 0.
    fn bounds(&self) -> Vec<f64> {
        let last = |j: usize| self.0.iter().filter(|row| row.inputs()[j] != 0.0).nth(QUOTA - 1);
        (0..self.0.inputs()).map(|j| last(j).map_or(f64::INFINITY, Row::key)).collect()
    }

    /// How many inputs have met their quota. Only these can differ from 0 in a row that is not kept.
    pub(super) fn common_inputs(&self) -> usize {
        self.bounds().iter().filter(|bound| bound.is_finite()).count()
    }

    /// The rows, weighted to stand for the stream. A weight has already raised its row's chance, up to certainty,
    /// and only the rest of it still counts (priority sampling).
    pub(super) fn as_stream(&self) -> Weighted<'_> {
        let threshold = self.threshold();
        self.0
            .with_weights(|weight| if threshold.is_finite() { (weight * threshold).max(1.0) } else { weight })
    }
}
