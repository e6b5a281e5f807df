//! Which column does what.

use std::fmt;

use tabular::{Categories, Column, Table, Values};

use crate::{Encoding, Error, Input, Schema, limits};

/// With more texts than this, a column that repeats few of them names its rows and does not group them.
const MANY_TEXTS: usize = 20;

/// A user's choice of columns. The default predicts the last from all the others.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The column to predict. `None` is the last that has cells and is not ignored or a weight.
    pub target: Option<String>,
    /// The inputs. `None` is every other column that is not [useless](Uselessness).
    pub features: Option<Vec<String>>,
    /// Columns that are not inputs.
    pub ignore: Vec<String>,
    /// The column of frequency weights.
    pub weights: Option<String>,
    /// The column of inverse variances.
    pub precision: Option<String>,
    /// The codes for a missing cell that the table was read with, for the model to remember.
    pub missing: Vec<String>,
    /// The model will have no intercept, so the first category column gets no baseline.
    pub through_origin: bool,
}

/// A column that is not an input, though nobody excluded it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    /// The column's name.
    pub column: String,
    /// Why it was left out.
    pub reason: Uselessness,
}

/// Why a column says nothing about new rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uselessness {
    /// It has no cells.
    Empty,
    /// It holds one text only.
    OneText,
    /// It has a different text in every row.
    Identifier,
    /// It has more than half as many texts as rows.
    NearIdentifier,
}

impl fmt::Display for Uselessness {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Empty => "empty",
            Self::OneText => "only one text",
            Self::Identifier => "an identifier: a different text in every row",
            Self::NearIdentifier => "an identifier: a different text in most rows",
        })
    }
}

/// The job of each column that has one.
struct Roles<'a> {
    table: &'a Table,
    taken: Vec<Option<&'static str>>,
}

impl<'a> Roles<'a> {
    fn assign(&mut self, name: &str, role: &'static str) -> Result<&'a Column, Error> {
        let place = self.table.position(name)?;
        let column = &self.table.columns()[place];
        match self.taken[place].replace(role) {
            Some(first) if first != role => {
                Err(Error::TwoRoles { column: column.name().to_owned(), first, second: role })
            }
            _ => Ok(column),
        }
    }

    fn holders(&self, role: Option<&'static str>) -> impl DoubleEndedIterator<Item = &'a Column> {
        let columns = self.table.columns().iter().zip(&self.taken);
        columns.filter(move |(_, taken)| **taken == role).map(|(column, _)| column)
    }
}

impl Selection {
    pub(crate) fn resolve(&self, table: &Table) -> Result<(Schema, Vec<LeftOut>), Error> {
        const INPUT: &str = "an input";
        let mut roles = Roles { table, taken: vec![None; table.columns().len()] };
        for name in &self.ignore {
            roles.assign(name, "ignored")?;
        }
        let mut optional =
            |name: &Option<String>, role| name.as_ref().map(|name| roles.assign(name, role)).transpose();
        let weights = optional(&self.weights, "the weights")?;
        let precision = optional(&self.precision, "the precision")?;
        let last = || roles.holders(None).rfind(|column| !column.is_empty()).map(Column::name);
        let target = self.target.as_deref().or_else(last).ok_or(Error::NoTarget)?;
        let target = roles.assign(target, "the target")?;
        let not_numbers = |kind| Err(Error::TargetKind { column: target.name().to_owned(), kind });
        match target.values()? {
            Values::Numbers(_) => {}
            Values::Times(_) => return not_numbers("dates"),
            Values::Categories(_) => return not_numbers("words"),
        }

        for name in self.features.iter().flatten() {
            roles.assign(name, INPUT)?;
        }
        let (mut inputs, mut left_out) = (Vec::from_iter(roles.holders(Some(INPUT))), Vec::new());
        for column in roles.holders(None).filter(|_| self.features.is_none()) {
            match uselessness(column) {
                Some(reason) => left_out.push(LeftOut { column: column.name().to_owned(), reason }),
                None => inputs.push(column),
            }
        }

        let factors = Vec::from_iter(weights.into_iter().chain(precision));
        let name = |column: &Column| column.name().to_owned();
        let schema = Schema {
            inputs: self.encode(&inputs, target, &factors)?,
            target: name(target),
            weights: weights.map(name),
            precision: precision.map(name),
            missing: self.missing.clone(),
        };
        Ok((schema, left_out))
    }

    fn encode(&self, columns: &[&Column], target: &Column, factors: &[&Column]) -> Result<Vec<Input>, Error> {
        let (mut inputs, mut say, mut has_constant) = (Vec::new(), None, !self.through_origin);
        for column in columns {
            let name = column.name().to_owned();
            let encoding = match column.values()? {
                Values::Numbers(_) => Encoding::Number,
                Values::Times(_) => Encoding::Time,
                Values::Categories(words) if words.levels().len() > limits::LEVELS => {
                    return Err(Error::TooManyLevels { column: name, levels: words.levels().len() });
                }
                Values::Categories(words) => {
                    let say = match &say {
                        Some(say) => say,
                        None => say.insert(say_of_rows(columns, target, factors)?),
                    };
                    // A full set of indicators adds up to a constant, and so stands in for the intercept.
                    indicators(words, say, std::mem::replace(&mut has_constant, true))
                }
            };
            inputs.push(Input { name, encoding });
        }
        Ok(inputs)
    }
}

fn uselessness(column: &Column) -> Option<Uselessness> {
    let Ok(Values::Categories(words)) = column.values() else {
        return column.is_empty().then_some(Uselessness::Empty);
    };
    match words.levels().len() {
        0 => Some(Uselessness::Empty),
        1 => Some(Uselessness::OneText),
        _ if words.is_identifier() => Some(Uselessness::Identifier),
        texts => (texts > MANY_TEXTS && 2 * texts > words.codes().iter().flatten().count())
            .then_some(Uselessness::NearIdentifier),
    }
}

/// How much each row will count in the fit: the product of its `factors`, or 0 if it has a hole.
fn say_of_rows(inputs: &[&Column], target: &Column, factors: &[&Column]) -> Result<Vec<f64>, Error> {
    let mut say = vec![1.0; target.numbers()?.len()];
    for factor in factors {
        // A negative factor is reported later, by its row.
        say.iter_mut().zip(factor.numbers()?).for_each(|(say, factor)| *say *= factor.abs());
    }
    for column in inputs.iter().chain(factors).chain([&target]) {
        let values = column.values()?;
        let has_hole = |row: usize| match values {
            Values::Numbers(values) | Values::Times(values) => values[row].is_nan(),
            Values::Categories(words) => words.codes()[row].is_none(),
        };
        say.iter_mut().enumerate().filter(|(row, _)| has_hole(*row)).for_each(|(_, say)| *say = 0.0);
    }
    Ok(say)
}

/// Only categories that have a say are known to the model. The commonest is the baseline, since contrasts with
/// it are the most precise.
fn indicators(words: &Categories, say: &[f64], with_baseline: bool) -> Encoding {
    let mut totals = vec![0.0; words.levels().len()];
    for (code, say) in words.codes().iter().zip(say).filter_map(|(code, say)| Some(((*code)?, say))) {
        totals[code as usize] += say;
    }
    let mut seen: Vec<(&String, f64)> =
        words.levels().iter().zip(totals).filter(|(_, total)| *total > 0.0).collect();
    let commonest = (0..seen.len()).rev().max_by(|&a, &b| seen[a].1.total_cmp(&seen[b].1));
    let baseline = commonest.filter(|_| with_baseline).map(|place| seen.remove(place).0.clone());
    Encoding::Category { baseline, levels: seen.into_iter().map(|(level, _)| level.clone()).collect() }
}
