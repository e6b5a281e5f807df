//! Which categories a model knows: those of rows that have a say in the fit.

use std::collections::HashSet;

use tabular::{Categories, Table, Values, fold};

use crate::matrix::for_each_hole;
use crate::{Encoding, Error, Schema, limits};

impl Schema {
    /// Adds the categories that are new in `table`, and returns their places among the terms, in rising order.
    pub(crate) fn admit_categories(&mut self, table: &Table) -> Result<Vec<usize>, Error> {
        if !self.inputs.iter().any(|input| matches!(input.encoding, Encoding::Category { .. })) {
            return Ok(Vec::new());
        }
        let say = self.say_of_rows(table)?;
        let (mut places, mut end) = (Vec::new(), 0);
        for input in &mut self.inputs {
            let start = end + input.encoding.width();
            if let Encoding::Category { baseline, levels } = &mut input.encoding
                && let Values::Categories(words) = table.column(&input.name)?.values()?
            {
                let known: HashSet<String> =
                    levels.iter().chain(&*baseline).map(|level| fold(level)).collect();
                let new = with_say(words, &say)
                    .map(|(level, _)| level)
                    .filter(|level| !known.contains(&fold(level)));
                levels.extend(new.cloned());
                check_levels(&input.name, levels.len() + usize::from(baseline.is_some()))?;
            }
            end += input.encoding.width();
            places.extend(start..end);
        }
        Ok(places)
    }

    /// Takes the indicator from the commonest category of each input, since contrasts with that one are the most
    /// precise. Without an intercept the first input keeps all: together they stand in for it.
    pub(crate) fn choose_baselines(&mut self, table: &Table, through_origin: bool) -> Result<(), Error> {
        let is_category = |encoding: &Encoding| matches!(encoding, Encoding::Category { .. });
        if !self.inputs.iter().any(|input| is_category(&input.encoding)) {
            return Ok(());
        }
        let say = self.say_of_rows(table)?;
        let inputs = self.inputs.iter_mut().filter(|input| is_category(&input.encoding));
        for input in inputs.skip(usize::from(through_origin)) {
            if let Values::Categories(words) = table.column(&input.name)?.values()? {
                let commonest = with_say(words, &say).min_by(|a, b| b.1.total_cmp(&a.1));
                let baseline = commonest.map(|(level, _)| level).or(words.levels().first()).cloned();
                input.encoding = Encoding::Category { baseline, levels: Vec::new() };
            }
        }
        Ok(())
    }

    /// How much each row will count in the fit: its weight times its precision, or 0 if it has a hole.
    fn say_of_rows(&self, table: &Table) -> Result<Vec<f64>, Error> {
        let mut say = vec![1.0; table.rows()];
        for name in self.weights.iter().chain(&self.precision) {
            // A negative factor is reported later, by its row. NaN is a hole.
            let factors = table.column(name)?.numbers()?;
            say.iter_mut().zip(factors).for_each(|(say, factor)| *say *= factor.abs().max(0.0));
        }
        for name in self.inputs.iter().map(|input| &input.name).chain([&self.target]) {
            for_each_hole(table.column(name)?.values()?, |row| say[row] = 0.0);
        }
        Ok(say)
    }
}

/// Each category that has a say, and how much.
fn with_say<'a>(words: &'a Categories, say: &[f64]) -> impl Iterator<Item = (&'a String, f64)> + use<'a> {
    let mut totals = vec![0.0; words.levels().len()];
    for (code, say) in words.codes().iter().zip(say).filter_map(|(code, say)| Some(((*code)?, say))) {
        totals[code as usize] += say;
    }
    words.levels().iter().zip(totals).filter(|(_, total)| *total > 0.0)
}

fn check_levels(column: &str, levels: usize) -> Result<(), Error> {
    if levels > limits::LEVELS {
        Err(Error::TooManyLevels { column: column.to_owned(), levels })
    } else {
        Ok(())
    }
}
