//! A table's usable rows as numbers.

use std::collections::HashMap;

use regressors::MatRef;
use tabular::{Categories, Column, Table, Values, fold};
use vecmath::Buffer;

use crate::{Census, Encoding, Error, Gaps, Schema, limits};

/// The encoded inputs of the rows that have no hole, and the way back to the user's row numbers.
#[derive(Debug)]
pub(crate) struct Matrix {
    /// Column after column.
    values: Buffer,
    width: usize,
    first_row: usize,
    /// For each dropped row, how many kept rows come before it.
    kept_before: Vec<usize>,
    pub(crate) census: Census,
}

/// One input's cells.
enum Cells {
    Numbers(Vec<f64>),
    /// The indicator that each row sets, out of `width`.
    Indicators {
        set: Vec<Option<u32>>,
        width: usize,
    },
}

/// Finds the rows that lack something.
struct Sieve {
    keep: Vec<bool>,
    census: Census,
}

impl Matrix {
    /// Also returns the kept cells of each of the numeric columns `extras`.
    ///
    /// Each column is freed as soon as it is copied, so the numbers are never held twice.
    pub(crate) fn new(
        table: Table,
        schema: &Schema,
        extras: &[&str],
    ) -> Result<(Self, Vec<Vec<f64>>), Error> {
        if let (Some(found), Some(expected)) = (table.unnamed_width(), schema.unnamed_width)
            && found < expected
        {
            return Err(Error::Shifted { found, expected, target: schema.target.clone() });
        }
        let (rows, first_row) = (table.rows(), table.row_number(0));
        let names = extras.iter().copied().chain(schema.inputs.iter().map(|input| input.name.as_str()));
        let mut columns = take_columns(table, names)?.into_iter();
        let mut sieve = Sieve { keep: vec![true; rows], census: Census::default() };
        let mut extra_cells = Vec::new();
        for (name, column) in extras.iter().zip(columns.by_ref()) {
            sieve.holes(name, column.values()?);
            extra_cells.push(column.into_numbers()?);
        }
        let mut values = Vec::new();
        for (input, column) in schema.inputs.iter().zip(columns) {
            sieve.holes(&input.name, column.values()?);
            values.push(column.into_values()?);
        }
        // A row with a hole is lost anyway, so its category is not held against it.
        let complete = sieve.keep.clone();
        let inputs =
            schema.inputs.iter().zip(values).map(|(input, values)| match (&input.encoding, values) {
                (Encoding::Number, Values::Numbers(values)) | (Encoding::Time, Values::Times(values)) => {
                    Ok(Cells::Numbers(values))
                }
                (Encoding::Category { baseline, levels }, Values::Categories(words)) => {
                    Ok(sieve.categories(&input.name, &words, baseline.as_ref(), levels, &complete))
                }
                _ => Err(Error::OtherKind(input.name.clone())),
            });
        let inputs: Vec<Cells> = inputs.collect::<Result<_, _>>()?;

        let Sieve { keep, census } = sieve;
        let dropped = keep.iter().enumerate().filter(|(_, keep)| !**keep);
        let kept_before: Vec<usize> = dropped.enumerate().map(|(earlier, (row, _))| row - earlier).collect();
        let census = Census { rows, dropped: kept_before.len(), ..census };
        let (kept, width) = (rows - census.dropped, schema.width());
        let cells = Some(kept.saturating_mul(width)).filter(|&cells| cells <= limits::DESIGN_CELLS);
        let mut values = cells.and_then(Buffer::zeros).ok_or(Error::TooLarge { rows: kept, terms: width })?;
        let (work, mut rest) = (values.len(), &mut *values);
        let places = inputs.into_iter().map(|cells| {
            let place = rest.split_off_mut(..kept * cells.width()).unwrap_or_default();
            (cells, place)
        });
        vecmath::tasks::map(places, work, |(cells, place)| cells.write(&keep, place));
        let extras = extra_cells.into_iter().map(|cells| only_kept(cells, &keep)).collect();
        Ok((Self { values, width, first_row, kept_before, census }, extras))
    }

    pub(crate) fn x(&self) -> MatRef<'_, f64> {
        MatRef::from_column_major_slice(&self.values, self.census.rows - self.census.dropped, self.width)
    }

    /// The place in the table of the matrix's row `index`.
    pub(crate) fn table_index(&self, index: usize) -> usize {
        index + self.kept_before.partition_point(|&kept| kept <= index)
    }

    pub(crate) fn row_number(&self, index: usize) -> usize {
        self.first_row + self.table_index(index)
    }

    /// Restates an error in the user's row numbers and column names.
    pub(crate) fn explain(&self, schema: &Schema, error: regressors::Error) -> Error {
        match error {
            regressors::Error::Overflow { row } => Error::Overflow(self.row_number(row)),
            regressors::Error::Solver(hq_solver::Error::NoRows) => Error::NoWeight,
            // `what` reads like "the weight of row" or "the scale of column".
            regressors::Error::Solver(hq_solver::Error::Entry { what, index, value, expected }) => {
                let (what, place) = match what.trim_start_matches("the ").split_once(" of ") {
                    Some((what, "row")) => (what, format!("row {}", self.row_number(index))),
                    Some((what, "column")) if index < self.width => {
                        (what, format!("column {:?}", schema.terms()[index]))
                    }
                    _ => return Error::Fit(error),
                };
                Error::OutOfRange { place, what, value, expected }
            }
            other => Error::Fit(other),
        }
    }
}

impl Cells {
    fn width(&self) -> usize {
        match self {
            Self::Numbers(_) => 1,
            Self::Indicators { width, .. } => *width,
        }
    }

    /// Fills zeroed `columns` from the rows to `keep`.
    fn write(self, keep: &[bool], columns: &mut [f64]) {
        match self {
            Self::Numbers(numbers) if numbers.len() == columns.len() => columns.copy_from_slice(&numbers),
            Self::Numbers(numbers) => columns.copy_from_slice(&only_kept(numbers, keep)),
            Self::Indicators { set, .. } => {
                let set = only_kept(set, keep);
                for (row, level) in set.iter().enumerate().filter_map(|(row, level)| Some((row, (*level)?))) {
                    columns[level as usize * set.len() + row] = 1.0;
                }
            }
        }
    }
}

/// Moves the named columns out of the table, and frees the others.
fn take_columns<'a>(
    table: Table,
    names: impl Iterator<Item = &'a str>,
) -> Result<Vec<Column>, tabular::Error> {
    let places: Vec<_> =
        names.map(|name| table.position(name).map(|place| (name, place))).collect::<Result<_, _>>()?;
    let mut columns: Vec<Option<Column>> = table.into_columns().into_iter().map(Some).collect();
    // A file with only one of a model's `t` and `T` must not serve both from it.
    let absent = |name: &str| tabular::Error::NoSuchColumn { name: name.to_owned(), nearest: None };
    places.into_iter().map(|(name, place)| columns[place].take().ok_or_else(|| absent(name))).collect()
}

fn only_kept<T>(mut cells: Vec<T>, keep: &[bool]) -> Vec<T> {
    let mut keep = keep.iter();
    cells.retain(|_| keep.next() == Some(&true));
    cells
}

/// Calls `found` with each row whose cell is missing.
pub(crate) fn for_each_hole(values: &Values, found: impl FnMut(usize)) {
    match values {
        // A sum is far quicker than a search, and NaN if any term is.
        Values::Numbers(values) | Values::Times(values) if !vecmath::sum(values).is_nan() => {}
        Values::Numbers(values) | Values::Times(values) => {
            (0..values.len()).filter(|&row| values[row].is_nan()).for_each(found);
        }
        Values::Categories(words) => {
            (0..words.codes().len()).filter(|&row| words.codes()[row].is_none()).for_each(found);
        }
    }
}

impl Sieve {
    fn holes(&mut self, column: &str, values: &Values) {
        let mut missing = 0;
        for_each_hole(values, |row| (self.keep[row], missing) = (false, missing + 1));
        self.census.add(Gaps { column: column.to_owned(), missing, ..Gaps::default() });
    }

    fn categories(
        &mut self,
        column: &str,
        words: &Categories,
        baseline: Option<&String>,
        levels: &[String],
        complete: &[bool],
    ) -> Cells {
        let indicators = levels.iter().zip((0..).map(Some)).chain(baseline.map(|baseline| (baseline, None)));
        let known: HashMap<String, Option<u32>> = indicators.map(|(level, set)| (fold(level), set)).collect();
        let by_code: Vec<_> = words.levels().iter().map(|word| (word, known.get(&fold(word)))).collect();
        let (mut gaps, mut set) =
            (Gaps { column: column.to_owned(), ..Gaps::default() }, vec![None; complete.len()]);
        for (row, code) in words.codes().iter().enumerate().filter(|(row, _)| complete[*row]) {
            match code.map(|code| by_code[code as usize]) {
                Some((_, Some(&indicator))) => set[row] = indicator,
                Some((word, None)) => {
                    (self.keep[row], gaps.unknown) = (false, gaps.unknown + 1);
                    gaps.first_unknown.get_or_insert_with(|| word.clone());
                }
                None => {}
            }
        }
        self.census.add(gaps);
        Cells::Indicators { set, width: levels.len() }
    }
}
