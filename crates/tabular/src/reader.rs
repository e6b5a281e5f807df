//! From a file's cells to tables, whole or in batches.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::{
    Column, DecimalMark, Error, Options, Table,
    cell::MissingCodes,
    formats::{self, Heading, Source},
    limits, names,
    typing::{Context, Conventions, Draft, DraftColumn},
};

/// Reads a file in batches of rows.
///
/// Delimited text and ARFF take constant memory. Parquet comes a row group at a time, and NumPy and LIBSVM as
/// one batch. The first batch settles which columns there are. The first that has cells in a column settles
/// its kind, and later batches are held to that.
pub struct Reader<'a> {
    source: Box<dyn Source + 'a>,
    plans: Vec<Plan>,
    missing: MissingCodes,
    /// The decimal mark that the file's cells have shown so far.
    shown_mark: Option<DecimalMark>,
    rows_read: usize,
}

/// What is known of a column apart from its cells.
struct Plan {
    name: String,
    origin: Origin,
    conventions: Conventions,
    as_written: bool,
    /// Settled by the first batch.
    kept: Option<bool>,
}

#[derive(PartialEq)]
enum Origin {
    /// The header names the column, or the caller asks for it.
    Named,
    /// It stands where pandas and R write their row numbers.
    Index,
    Unnamed,
}

impl<'a> Reader<'a> {
    /// Opens the file at `path`, or standard input if that is `-`.
    pub fn from_path(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        match path.as_ref() {
            path if path == Path::new("-") => Self::new(io::stdin().lock(), options),
            path => Self::new(File::open(path)?, options),
        }
    }

    /// Opens a stream, such as a `&[u8]`, and reads as far as its header.
    pub fn new(input: impl Read + 'a, options: &Options) -> Result<Self, Error> {
        let source = formats::open(Box::new(input), options)?;
        let plans = plan(source.headings(), options)?;
        Ok(Self {
            source,
            plans,
            missing: MissingCodes::new(&options.missing),
            shown_mark: None,
            rows_read: 0,
        })
    }

    /// The next `rows` rows or so, or `None` after the last.
    pub fn next_batch(&mut self, rows: usize) -> Result<Option<Table>, Error> {
        let mut draft = self.new_draft();
        self.source.fill(&mut draft, rows.max(1))?;
        Ok((draft.rows() > 0).then(|| self.finish(draft)))
    }

    /// All the rows that are left.
    pub fn into_table(mut self) -> Result<Table, Error> {
        let mut draft = self.new_draft();
        self.source.fill(&mut draft, usize::MAX)?;
        if draft.ends_with_totals() {
            return Err(Error::Totals { row: self.rows_read + draft.rows() });
        }
        Ok(self.finish(draft))
    }

    fn new_draft(&self) -> Draft {
        Draft::new(self.plans.iter().map(|plan| DraftColumn::new(plan.as_written)), self.missing.clone())
    }

    fn finish(&mut self, draft: Draft) -> Table {
        let (rows, first_row) = (draft.rows(), self.rows_read + 1);
        self.rows_read += rows;
        self.shown_mark = draft.shown_mark().or(self.shown_mark);
        let context = Context {
            missing: &self.missing,
            shown_mark: self.shown_mark,
            points_may_group: self.source.points_may_group(),
        };
        let mut columns = Vec::new();
        for (plan, mut cells) in self.plans.iter_mut().zip(draft.into_columns()) {
            let kept = plan.kept.get_or_insert_with(|| match plan.origin {
                Origin::Named => true,
                Origin::Index => !cells.holds_only_counts(),
                Origin::Unnamed => !cells.is_empty(),
            });
            if *kept {
                let as_written = cells.take_as_written();
                let values = cells.resolve(&mut plan.conventions, &context);
                let values = values.map_err(|fault| fault.locate(&plan.name, first_row));
                columns.push(Column { name: plan.name.clone(), values, as_written, first_row });
            }
        }
        Table::new(columns, rows, first_row)
    }
}

/// Names the columns and applies the options to them.
fn plan(headings: &[Heading], options: &Options) -> Result<Vec<Plan>, Error> {
    limits::check_shape(0, headings.len())?;
    let has_header = headings.iter().any(|heading| !heading.name.is_empty());
    let mut places: HashMap<String, usize> = HashMap::new();
    for (place, Heading { name, .. }) in headings.iter().enumerate() {
        limits::check("bytes in a column's name", name.len(), limits::CELL_BYTES)?;
        if let Some(first) = places.insert(name.clone(), place).filter(|_| !name.is_empty()) {
            return Err(Error::DuplicateName { name: name.clone(), first: first + 1, second: place + 1 });
        }
    }

    let mut plans = Vec::new();
    let mut is_leftmost = has_header;
    for (place, heading) in headings.iter().enumerate() {
        let mut name = heading.name.clone();
        let origin = match name.as_str() {
            "" if is_leftmost => Origin::Index,
            "" => Origin::Unnamed,
            name if name.starts_with("Unnamed: 0") || name.starts_with("__index_level_") => Origin::Index,
            _ => Origin::Named,
        };
        is_leftmost &= origin == Origin::Index;
        if name.is_empty() {
            name = names::positional(place);
            if places.contains_key(&name) {
                name = format!("(column {})", place + 1);
            }
        }
        let conventions =
            Conventions { kind: heading.kind, mark: options.decimal_mark, order: options.date_order };
        plans.push(Plan { name, origin, conventions, as_written: false, kept: None });
    }

    let index = names::Index::new(plans.iter().map(|plan| plan.name.as_str()));
    for (name, kind) in &options.kinds {
        if let Some(place) = index.find(name) {
            plans[place].conventions.kind = Some(*kind);
            // The name that was made up for row numbers must not pass for a model's `x1`.
            if plans[place].origin == Origin::Unnamed {
                plans[place].origin = Origin::Named;
            }
        }
    }
    for place in options.as_written.iter().filter_map(|name| index.find(name)) {
        plans[place].as_written = true;
        plans[place].origin = Origin::Named;
    }
    Ok(plans)
}
