//! Learning from a stream, in one pass and constant memory. `docs/online.md` has the method.

mod anchor;
mod pilot;
mod rows;
mod sample;
mod saved_loss;
mod settings;
mod snapshot;
mod stream;
mod summary;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use self::rows::Rows;
use self::settings::Settings;
pub use self::snapshot::Snapshot;
use self::stream::Stream;
use crate::error::{check_count, require};
use crate::{Data, Elm, Error, Linear};

/// Rows that are absorbed together. Blocks are cut by the row count alone, so batches leave no trace.
const BLOCK_ROWS: usize = 2048;
/// A stream that ends within the first block gets the batch fit.
const FIRST_BLOCK_ROWS: usize = 2 * sample::ROWS;
const MOST_INPUTS: usize = 1000;

/// A model that learns from rows as they come, and can be saved and continued.
///
/// The same rows in the same order give the same bits, however they are cut into batches. The state holds some
/// thousands of the rows themselves. Saving it needs a loss that [`losses::parse`] can spell.
///
/// ```
/// use regressors::{Data, Linear, Online, Predictor};
///
/// let mut online = Online::linear(&Linear::default(), 1)?;
/// for batch in 0..20 {
///     let x: Vec<f64> = (0..1000).map(|row| f64::from(1000 * batch + row).sin()).collect();
///     let mut y: Vec<f64> = x.iter().map(|x| 3.0 * x + 0.1 * (1e6 * x).sin()).collect();
///     y.iter_mut().step_by(10).for_each(|y| *y = 9999.0);
///     online.update(&Data::from_rows(&x, &y)?)?;
/// }
/// let model = online.snapshot()?.fit.model;
/// assert!((model.predict_one(&[1.0])? - 3.0).abs() < 0.05);
/// # Ok::<(), regressors::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Online {
    settings: Settings,
    /// The rows of positive weight so far.
    rows: u64,
    /// The block that is being filled.
    pending: Rows,
    stream: Stream,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    settings: Settings,
    rows: u64,
    pending: Rows,
    stream: Stream,
}

impl TryFrom<Unchecked> for Online {
    type Error = Error;

    fn try_from(Unchecked { settings, rows, pending, stream }: Unchecked) -> Result<Self, Error> {
        settings.check()?;
        pending.check()?;
        stream.check(&settings, pending.inputs())?;
        if !(pending.len() as u64..1 << 53).contains(&rows) {
            return Err(Error::Damaged("the count of rows"));
        }
        Ok(Self { settings, rows, pending, stream })
    }
}

impl Online {
    /// A linear model of at most 1,000 `inputs`. Penalties must be fixed; the step and stopping are the default's.
    pub fn linear(linear: &Linear, inputs: usize) -> Result<Self, Error> {
        Self::new(Settings::linear(linear), inputs)
    }

    /// An extreme learning machine, on the same terms.
    pub fn elm(elm: &Elm, inputs: usize) -> Result<Self, Error> {
        Self::new(Settings::elm(elm), inputs)
    }

    fn new(settings: Settings, inputs: usize) -> Result<Self, Error> {
        settings.check()?;
        check_inputs(inputs)?;
        Ok(Self { settings, rows: 0, pending: Rows::new(inputs), stream: Stream::default() })
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.pending.inputs()
    }

    /// The rows of positive weight so far.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// Adds an input at `place` that was 0 in every row so far, as for a category that has just appeared.
    ///
    /// The result is the same as if the input had been there from the start.
    pub fn insert_input(&mut self, place: usize) -> Result<(), Error> {
        let inputs = self.inputs();
        require(place <= inputs, "the place of a new input", place as f64, "at most the number of inputs")?;
        check_inputs(inputs + 1)?;
        let shifted: Vec<usize> = (0..inputs).map(|old| old + usize::from(old >= place)).collect();
        self.pending = self.pending.scattered(&shifted, inputs + 1);
        self.stream.move_inputs(&shifted);
        Ok(())
    }

    /// Learns from the rows of `data`, in order.
    ///
    /// A batch with a bad value in it changes nothing. If a fit fails instead, [`rows`](Self::rows) tells how many
    /// were taken.
    pub fn update(&mut self, data: &Data<'_>) -> Result<(), Error> {
        check_count("inputs", data.x.ncols(), self.inputs())?;
        data.check_inputs()?;
        // A row's draw depends on its number alone, so no generator needs saving.
        let mut rng = ChaCha8Rng::seed_from_u64(self.settings.seed());
        rng.set_stream(u64::MAX);
        rng.set_word_pos(2 * u128::from(self.rows));
        for row in (0..data.y().len()).filter(|&row| data.rows.weight(row) > 0.0) {
            if self.pending.len() >= if self.stream.has_begun() { BLOCK_ROWS } else { FIRST_BLOCK_ROWS } {
                self.stream.absorb(&self.settings, &self.pending, self.rows)?;
                self.pending.clear();
            }
            self.pending.push_from(data, row, rng.random());
            self.rows += 1;
        }
        Ok(())
    }

    /// The model of all rows so far. It costs a few batch fits of some thousand rows, and changes nothing.
    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        if self.stream.has_begun() {
            Snapshot::of_stream(self)
        } else {
            Snapshot::of_batch(&self.settings, &self.pending.with_own_weights())
        }
    }
}

fn check_inputs(inputs: usize) -> Result<(), Error> {
    require(inputs <= MOST_INPUTS, "the number of inputs", inputs as f64, "at most 1,000 in online learning")
}
