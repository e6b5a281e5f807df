//! A table's usable rows as numbers.

use std::collections::HashMap;

use regressors::MatRef;
use tabular::{Categories, Column, Table, Values, fold};

use crate::{Census, Encoding, Error, Gaps, Schema, limits};

/// The encoded inputs of the rows that have no hole, and the way back to the user's row numbers.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    /// Column after column.
    values: Vec<f64>,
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
        width: u32,
    },
}

/// Finds the rows that lack something.
struct Sieve {
    keep: Vec<bool>,
    gaps: Vec<Gaps>,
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
        let (rows, first_row) = (table.rows(), table.row_number(0));
        let names = extras.iter().copied().chain(schema.inputs.iter().map(|input| input.name.as_str()));
        let mut columns = take_columns(table, names)?.into_iter();
        let mut sieve = Sieve { keep: vec![true; rows], gaps: Vec::new() };
        let mut extra_cells = Vec::new();
        for (name, column) in extras.iter().zip(columns.by_ref()) {
            extra_cells.push(sieve.numbers(name, column.into_numbers()?));
        }
        let inputs = schema.inputs.iter().zip(columns).map(|(input, column)| {
            match (&input.encoding, column.into_values()?) {
                (Encoding::Number, Values::Numbers(values)) | (Encoding::Time, Values::Times(values)) => {
                    Ok(Cells::Numbers(sieve.numbers(&input.name, values)))
                }
                (Encoding::Category { baseline, levels }, Values::Categories(words)) => {
                    Ok(sieve.categories(&input.name, &words, baseline.as_ref(), levels))
                }
                _ => Err(Error::OtherKind(input.name.clone())),
            }
        });
        let inputs: Vec<Cells> = inputs.collect::<Result<_, _>>()?;

        let Sieve { keep, gaps } = sieve;
        let dropped = keep.iter().enumerate().filter(|(_, keep)| !**keep);
        let kept_before: Vec<usize> = dropped.enumerate().map(|(earlier, (row, _))| row - earlier).collect();
        let census = Census { rows, dropped: kept_before.len(), gaps };
        let (kept, width) = (rows - census.dropped, schema.width());
        let (mut values, cells) = (Vec::new(), kept.saturating_mul(width));
        if cells > limits::DESIGN_CELLS || values.try_reserve_exact(cells).is_err() {
            return Err(Error::TooLarge { rows: kept, terms: width });
        }
        for cells in inputs {
            match cells {
                Cells::Numbers(numbers) if kept == rows => values.extend(numbers),
                Cells::Numbers(numbers) => values.extend(only_kept(numbers, &keep)),
                Cells::Indicators { set, width } => {
                    let set = only_kept(set, &keep);
                    (0..width).for_each(|level| {
                        values.extend(set.iter().map(|&set| f64::from(set == Some(level))))
                    });
                }
            }
        }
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

impl Sieve {
    fn numbers(&mut self, column: &str, values: Vec<f64>) -> Vec<f64> {
        let mut missing = 0;
        for (keep, value) in self.keep.iter_mut().zip(&values) {
            *keep &= !value.is_nan();
            missing += usize::from(value.is_nan());
        }
        self.record(column, Gaps { missing, ..Gaps::default() });
        values
    }

    fn categories(
        &mut self,
        column: &str,
        words: &Categories,
        baseline: Option<&String>,
        levels: &[String],
    ) -> Cells {
        let indicators = levels.iter().zip((0..).map(Some)).chain(baseline.map(|baseline| (baseline, None)));
        let known: HashMap<String, Option<u32>> = indicators.map(|(level, set)| (fold(level), set)).collect();
        let by_code: Vec<_> = words.levels().iter().map(|word| (word, known.get(&fold(word)))).collect();
        let (mut gaps, mut set) = (Gaps::default(), vec![None; self.keep.len()]);
        for ((code, keep), set) in words.codes().iter().zip(&mut self.keep).zip(&mut set) {
            match code.map(|code| by_code[code as usize]) {
                Some((_, Some(&indicator))) => *set = indicator,
                Some((word, None)) => {
                    (*keep, gaps.unknown) = (false, gaps.unknown + 1);
                    gaps.first_unknown.get_or_insert_with(|| word.clone());
                }
                None => (*keep, gaps.missing) = (false, gaps.missing + 1),
            }
        }
        self.record(column, gaps);
        Cells::Indicators { set, width: levels.len() as u32 }
    }

    fn record(&mut self, column: &str, gaps: Gaps) {
        if gaps.missing + gaps.unknown > 0 {
            self.gaps.push(Gaps { column: column.to_owned(), ..gaps });
        }
    }
}
