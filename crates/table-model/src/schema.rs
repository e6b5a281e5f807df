//! A model's columns, and the numbers that each input becomes.

use serde::{Deserialize, Serialize};
use tabular::{Kind, Options};

/// Everything that it takes to turn a new table into the matrix that a model expects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Schema {
    /// The column that is predicted.
    pub target: String,
    /// The column of frequency weights.
    pub weights: Option<String>,
    /// The column of inverse variances.
    pub precision: Option<String>,
    /// The columns that it is predicted from.
    pub inputs: Vec<Input>,
    /// The user's own codes for a missing cell, which hold for new rows too.
    pub missing: Vec<String>,
    /// The width of a training file without a header, if the inputs would be renamed in a file without the target.
    pub unnamed_width: Option<usize>,
}

/// One column that a model reads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// The column's name.
    pub name: String,
    /// How its cells become numbers.
    pub encoding: Encoding,
}

/// How a column becomes one or more terms, the columns of the matrix.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub enum Encoding {
    /// The number itself.
    Number,
    /// Days since 1970.
    Time,
    /// One indicator for each level.
    Category {
        /// The category without an indicator, which the others are measured against.
        baseline: Option<String>,
        /// The other categories.
        levels: Vec<String>,
    },
}

/// One input's value in one row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry<'a> {
    /// A number.
    Number(f64),
    /// Days since 1970.
    Time(f64),
    /// A category.
    Category(&'a str),
}

impl Schema {
    /// The names of the matrix's columns. An indicator is named `column=level`.
    pub fn terms(&self) -> Vec<String> {
        let mut terms = Vec::new();
        for Input { name, encoding } in &self.inputs {
            match encoding {
                Encoding::Number | Encoding::Time => terms.push(name.clone()),
                Encoding::Category { levels, .. } => {
                    terms.extend(levels.iter().map(|level| format!("{name}={level}")));
                }
            }
        }
        terms
    }

    /// The number of the matrix's columns.
    pub fn width(&self) -> usize {
        self.inputs.iter().map(|input| input.encoding.width()).sum()
    }

    /// The input that the matrix's column `term` comes from.
    pub fn input_of(&self, term: usize) -> Option<&Input> {
        self.inputs.iter().flat_map(|input| std::iter::repeat_n(input, input.encoding.width())).nth(term)
    }

    /// Turns a row of the matrix back into one entry for each input.
    pub(crate) fn decode(&self, mut row: impl Iterator<Item = f64>) -> Vec<Entry<'_>> {
        let entries = self.inputs.iter().map(|input| match &input.encoding {
            Encoding::Number => Entry::Number(row.next().unwrap_or(f64::NAN)),
            Encoding::Time => Entry::Time(row.next().unwrap_or(f64::NAN)),
            Encoding::Category { baseline, levels } => {
                let set = levels.iter().zip(&mut row).filter(|(_, indicator)| *indicator == 1.0).last();
                Entry::Category(set.map(|(level, _)| level).or(baseline.as_ref()).map_or("", String::as_str))
            }
        });
        entries.collect()
    }

    /// Adds to `options` what makes a new file's columns read as the training file's did.
    pub fn reading_options(&self, mut options: Options) -> Options {
        options.missing.extend_from_slice(&self.missing);
        options.kinds.extend(self.inputs.iter().map(|input| (input.name.clone(), input.encoding.kind())));
        options
    }
}

impl Encoding {
    pub(crate) fn width(&self) -> usize {
        match self {
            Self::Number | Self::Time => 1,
            Self::Category { levels, .. } => levels.len(),
        }
    }

    fn kind(&self) -> Kind {
        match self {
            Self::Number => Kind::Numbers,
            Self::Time => Kind::Times,
            Self::Category { .. } => Kind::Categories,
        }
    }
}
