//! The noisy data of each table, as the paper states it and as its printed errors imply.

use datasets::{Corruption, Dataset, Function, Noise, Reading};

use crate::Error;
use crate::holdout::Holdout;

/// The points of each synthetic set.
pub(super) const ROWS: usize = 2000;

/// What a file's name ends in under a reading.
pub(super) fn file_suffix(reading: Reading) -> &'static str {
    match reading {
        Reading::Stated => "",
        Reading::FitsTables => "_other_reading",
    }
}

/// One block of Table 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Synthetic {
    pub(super) function: Function,
    pub(super) noise: Noise,
    pub(super) reading: Reading,
}

impl Synthetic {
    /// The twelve blocks. Noises A–D have only the stated reading.
    pub(super) fn all(reading: Reading) -> Vec<Self> {
        let block = move |function, noise| {
            let has_two = matches!(noise, Noise::E | Noise::F);
            Self { function, noise, reading: if has_two { reading } else { Reading::Stated } }
        };
        Function::ALL
            .into_iter()
            .flat_map(|function| Noise::ALL.map(|noise| block(function, noise)))
            .collect()
    }

    /// The leading cells of its rows in the published table.
    pub(super) fn key(self) -> [&'static str; 2] {
        [if self.function == Function::Sinc { "sinc" } else { "self_defining" }, self.noise.name()]
    }

    pub(super) fn name(self) -> String {
        let suffix = if self.reading == Reading::Stated { "" } else { " (density)" };
        format!("{} {}{suffix}", self.function.name(), self.noise.name())
    }

    /// The standard deviation of noises A–D, below which no method's test RMSE can lie but by chance.
    pub(super) fn floor(self) -> Option<f64> {
        [0.15, 0.5, 0.15 / 3_f64.sqrt(), 0.5 / 3_f64.sqrt()].get(self.noise as usize).copied()
    }

    pub(super) fn sample(self, rows: usize, seed: u64) -> Dataset {
        // Under one seed, noises A and B would be the same draws at two sizes.
        let block = 6 * self.function as u64 + self.noise as u64;
        self.function.sample(rows, self.noise, self.reading, seed ^ (block << 48))
    }

    pub(super) fn holdout(self, rows: usize, seed: u64) -> Result<Holdout, Error> {
        Holdout::random(&self.sample(rows, seed), seed)
    }
}

/// The noise of one of Tables 4–6.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Level {
    pub(super) percent: usize,
    pub(super) reading: Reading,
}

impl Level {
    pub(super) const STATED: &str = "the targets of that share of the training rows are replaced by uniform draws \
        between 0 and their mean d";
    pub(super) const OTHER: &str = "d itself is added to that share of all targets, test rows included";

    /// None, 5% and 10%. The first has only the stated reading.
    pub(super) fn all(reading: Reading) -> [Self; 3] {
        [0, 5, 10]
            .map(|percent| Self { percent, reading: if percent > 0 { reading } else { Reading::Stated } })
    }

    /// The number of its table of errors. That of its table of ranks is three more.
    pub(super) fn table(self) -> usize {
        4 + self.percent / 5
    }

    pub(super) fn name(self) -> String {
        match (self.percent, self.reading) {
            (0, _) => "no noise".to_owned(),
            (percent, Reading::Stated) => format!("{percent}% as stated"),
            (percent, Reading::FitsTables) => format!("{percent}%, other reading"),
        }
    }

    pub(super) fn holdout(self, data: &Dataset, seed: u64) -> Result<Holdout, Error> {
        let share = self.percent as f64 / 100.0;
        match self.reading {
            Reading::Stated => Holdout::random(data, seed)?.corrupted(Corruption::ReplaceUpToMean, share),
            Reading::FitsTables => {
                let mut data = data.clone();
                Corruption::AddMean.apply(&mut data.targets, share, seed)?;
                Holdout::random(&data, seed)
            }
        }
    }
}

/// Measures each case once, and lists the results under the stated reading and under the other.
pub(super) fn under_both_readings<Cases: IntoIterator<Item: PartialEq + Copy>, T: Clone>(
    cases: impl Fn(Reading) -> Cases,
    mut measure: impl FnMut(Cases::Item) -> Result<T, Error>,
) -> Result<[Vec<T>; 2], Error> {
    let (mut stated, mut other) = (Vec::new(), Vec::new());
    for (first, second) in cases(Reading::Stated).into_iter().zip(cases(Reading::FitsTables)) {
        let result = measure(first)?;
        other.push(if first == second { result.clone() } else { measure(second)? });
        stated.push(result);
    }
    Ok([stated, other])
}
