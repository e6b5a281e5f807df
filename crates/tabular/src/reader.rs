//! From a file's cells to tables, whole or in batches.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::{
    Column, DecimalMark, Error, Options, Table,
    cell::MissingCodes,
    formats::{self, Source},
    plan::{Origin, Plan, plan},
    typing::{Context, Draft, DraftColumn},
};

/// Reads a file in batches of rows.
///
/// Delimited text, ARFF and NumPy arrays in row order take constant memory. Parquet comes a row group at a
/// time, and LIBSVM as one batch. The first batch settles which columns there are. The first that has cells in a
/// column settles its kind, and later batches are held to that.
pub struct Reader<'a> {
    source: Box<dyn Source + 'a>,
    plans: Vec<Plan>,
    missing: MissingCodes,
    /// The decimal mark that the file's cells have shown so far.
    shown_mark: Option<DecimalMark>,
    rows_read: usize,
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
        let (mut table, headings) = (Table::new(columns, rows, first_row), self.source.headings());
        table.unnamed_width =
            headings.iter().all(|heading| heading.name.is_empty()).then_some(headings.len());
        table
    }
}
