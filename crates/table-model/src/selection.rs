//! Which column does what.

use std::fmt;

use tabular::{Column, Table, Values};

use crate::{Encoding, Error, Input, Schema};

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
    /// With `more_to_come`, a column that has shown only one text may yet show another.
    pub(crate) fn resolve(&self, table: &Table, more_to_come: bool) -> Result<(Schema, Vec<LeftOut>), Error> {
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
            match uselessness(column).filter(|&reason| !(more_to_come && reason == Uselessness::OneText)) {
                Some(reason) => left_out.push(LeftOut { column: column.name().to_owned(), reason }),
                None => inputs.push(column),
            }
        }

        let name = |column: &Column| column.name().to_owned();
        let place = |column: &Column| table.position(column.name()).ok();
        let target_is_inside = inputs.iter().any(|input| place(input) > place(target));
        let mut schema = Schema {
            unnamed_width: table.unnamed_width().filter(|_| target_is_inside),
            inputs: inputs.into_iter().map(input).collect::<Result<_, _>>()?,
            target: name(target),
            weights: weights.map(name),
            precision: precision.map(name),
            missing: self.missing.clone(),
        };
        schema.choose_baselines(table, self.through_origin)?;
        schema.admit_categories(table)?;
        Ok((schema, left_out))
    }
}

/// A column of words starts without categories.
fn input(column: &Column) -> Result<Input, Error> {
    let encoding = match column.values()? {
        Values::Numbers(_) => Encoding::Number,
        Values::Times(_) => Encoding::Time,
        Values::Categories(_) => Encoding::Category { baseline: None, levels: Vec::new() },
    };
    Ok(Input { name: column.name().to_owned(), encoding })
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
