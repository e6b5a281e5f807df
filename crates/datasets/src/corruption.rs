//! Spoiling some of the targets on purpose.

use rand::{RngExt, seq::index};
use rand_distr::StandardNormal;

use crate::random::Stream;

/// The share of rows to corrupt is not between 0 and 1.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[error("the share of corrupted rows must lie between 0 and 1, not {0}")]
pub struct ShareError(pub f64);

/// What happens to a corrupted target. The mean and standard deviation are those of the clean targets given.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Corruption {
    /// It becomes a uniform draw between 0 and the mean. On the training rows, this is L1-ACELM's stated noise.
    ReplaceUpToMean,
    /// A uniform draw between 0 and the mean is added: the other way to read that statement.
    AddUpToMean,
    /// The mean is added. On all rows, before they are split, this is the noise that fits L1-ACELM's tables.
    AddMean,
    /// This many standard deviations are added. RELF gives no recipe; 5 shows the pattern of its Tables 7–8.
    AddDeviations(f64),
    /// This many standard deviations are added or subtracted, at random.
    AddSignedDeviations(f64),
    /// A uniform number of standard deviations is added. The accuracy benchmark draws it from 2 to 8.
    AddUniformDeviations(f64, f64),
    /// A normal draw with this standard deviation, in the target's own units, is added.
    AddNormal(f64),
}

impl Corruption {
    /// Corrupts a random `share` of the targets, rounded to the nearest row, and returns those rows in order.
    pub fn apply(self, targets: &mut [f64], share: f64, seed: u64) -> Result<Vec<usize>, ShareError> {
        if !(0.0..=1.0).contains(&share) {
            return Err(ShareError(share));
        }
        let count = targets.len() as f64;
        let mean = targets.iter().sum::<f64>() / count;
        let squares: f64 = targets.iter().map(|target| (target - mean).powi(2)).sum();
        let deviation = (squares / (count - 1.0).max(1.0)).sqrt();

        let mut generator = Stream::Corruption.generator(seed);
        let mut rows =
            index::sample(&mut generator, targets.len(), (share * count).round() as usize).into_vec();
        rows.sort_unstable();
        for &row in &rows {
            let clean = targets[row];
            targets[row] = match self {
                Self::ReplaceUpToMean => mean * generator.random::<f64>(),
                Self::AddUpToMean => clean + mean * generator.random::<f64>(),
                Self::AddMean => clean + mean,
                Self::AddDeviations(size) => clean + size * deviation,
                Self::AddSignedDeviations(size) => {
                    clean + deviation * if generator.random() { size } else { -size }
                }
                Self::AddUniformDeviations(low, high) => {
                    clean + deviation * (low + (high - low) * generator.random::<f64>())
                }
                Self::AddNormal(size) => clean + size * generator.sample::<f64, _>(StandardNormal),
            };
        }
        Ok(rows)
    }
}
