//! Flags that say which column does what.

use clap::Args;
use table_model::Selection;
use tabular::{Kind, Options, Table};

#[derive(Args)]
#[command(next_help_heading = "Columns")]
pub(crate) struct ColumnFlags {
    /// The column to predict [default: the last]
    #[arg(long, value_name = "COL")]
    target: Option<String>,
    /// The columns to predict from [default: all others, but for identifiers]
    #[arg(long, value_name = "A,B")]
    features: Vec<String>,
    /// Columns not to use
    #[arg(long, value_name = "A,B")]
    ignore: Vec<String>,
    /// Columns whose numbers are categories, such as postcodes
    #[arg(long, value_name = "A,B")]
    categories: Vec<String>,
    /// A column of frequency weights: a weight of 2 is the row twice
    #[arg(long, value_name = "COL")]
    weights: Option<String>,
    /// A column of precisions: 1/variance
    #[arg(long, value_name = "COL")]
    precision: Option<String>,
}

impl ColumnFlags {
    pub(crate) fn reading_options(&self, mut options: Options) -> Options {
        options.kinds.extend(Names(&self.categories).candidates().map(|name| (name, Kind::Categories)));
        options
    }

    pub(crate) fn selection(&self, table: &Table, options: &Options) -> Result<Selection, tabular::Error> {
        Names(&self.categories).in_table(table)?;
        Ok(Selection {
            target: self.target.clone(),
            features: Some(Names(&self.features).in_table(table)?).filter(|names| !names.is_empty()),
            ignore: Names(&self.ignore).in_table(table)?,
            weights: self.weights.clone(),
            precision: self.precision.clone(),
            missing: options.missing.clone(),
            ..Selection::default()
        })
    }
}

/// The values of a flag that lists columns. Commas separate names, unless a column has just that name.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a>(pub(crate) &'a [String]);

impl Names<'_> {
    /// Every name that may be meant, for use before the header is known.
    pub(crate) fn candidates(self) -> impl Iterator<Item = String> {
        self.0.iter().flat_map(|list| list.split(',').chain([list.as_str()])).map(str::to_owned)
    }

    /// The names as the table spells them.
    pub(crate) fn in_table(self, table: &Table) -> Result<Vec<String>, tabular::Error> {
        let names = self.0.iter().flat_map(|list| match table.column(list) {
            Ok(_) => vec![list.as_str()],
            Err(_) => list.split(',').filter(|name| !name.trim().is_empty()).collect(),
        });
        names.map(|name| Ok(table.column(name)?.name().to_owned())).collect()
    }
}
