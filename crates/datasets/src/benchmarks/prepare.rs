//! From a file's bytes to a checked data set.

use tabular::{Column, Options, Table, Values};

use super::{Benchmark, Fault, Source, Target};
use crate::Dataset;

impl Benchmark {
    /// Reads the content of the set's file, and checks that it is the published data.
    pub fn parse(&self, content: &[u8]) -> Result<Dataset, Fault> {
        let data = self.prepare(&Table::from_reader(content, &Options::default())?)?;
        let found = (data.rows(), data.columns());
        if let Some(expected) = self.shape.filter(|&expected| expected != found) {
            return Err(Fault::Shape { found, expected });
        }
        let found = data.digest();
        match self.digest {
            Some(expected) if expected != found => Err(Fault::Digest { found, expected }),
            _ => Ok(data),
        }
    }

    fn prepare(&self, table: &Table) -> Result<Dataset, Fault> {
        let all = table.columns();
        let target_place = match self.target {
            Target::Last => all.len().saturating_sub(1),
            Target::Column(place) => place,
        };
        let is_feature = |place: &usize| *place != target_place && !self.ignored.contains(place);
        let inputs: Vec<&Column> = (0..all.len()).filter(is_feature).map(|place| &all[place]).collect();
        let target =
            all.get(target_place).filter(|_| !inputs.is_empty()).ok_or(Fault::TooFewColumns(all.len()))?;

        let features = inputs.iter().map(|column| self.source.numbers(column));
        let features = features.collect::<Result<Vec<_>, _>>()?;
        let targets = self.source.numbers(target)?;
        let is_complete =
            |&row: &usize| features.iter().chain([&targets]).all(|column| !column[row].is_nan());
        let rows: Vec<usize> = (0..table.rows()).filter(is_complete).collect();
        Ok(Dataset {
            name: self.name.to_owned(),
            feature_names: inputs.iter().map(|column| column.name().to_owned()).collect(),
            target_name: target.name().to_owned(),
            features: rows.iter().flat_map(|&row| features.iter().map(move |column| column[row])).collect(),
            targets: rows.iter().map(|&row| targets[row]).collect(),
        })
    }
}

impl Source {
    /// The column with its words numbered, and NaN for a hole where this file is known to have some.
    fn numbers(&self, column: &Column) -> Result<Vec<f64>, Fault> {
        let name = || column.name().to_owned();
        let number_of = |(index, word): (usize, Option<&str>)| {
            let Some(word) = word else { return Ok(f64::NAN) };
            let place = self.words.iter().position(|known| known.eq_ignore_ascii_case(word));
            let unknown = || Fault::Word {
                row: index + 1,
                column: name(),
                word: word.to_owned(),
                expected: self.words,
            };
            place.map(|place| (place + 1) as f64).ok_or_else(unknown)
        };
        let numbers: Vec<f64> = match column.values()? {
            Values::Categories(words) if !self.words.is_empty() => {
                words.iter().enumerate().map(number_of).collect::<Result<_, _>>()?
            }
            _ => column.numbers()?.to_vec(),
        };
        match numbers.iter().position(|number| number.is_nan()) {
            Some(index) if !self.has_holes => Err(Fault::Hole { row: index + 1, column: name() }),
            _ => Ok(numbers),
        }
    }
}
