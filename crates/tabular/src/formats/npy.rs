//! A NumPy array of numbers with one or two dimensions.

use std::{fmt::Display, io::ErrorKind};

use npyz::{DType, Deserialize, NpyFile, Order, TypeChar};

use super::{Heading, Source};
use crate::{
    Error,
    cell::Cell,
    limits,
    text::stream::{self, Stream},
    typing::Draft,
};

/// NumPy pads the header of a plain array to 128 bytes.
const HEADER_BYTES: usize = 4096;

pub(super) struct Array<'a> {
    /// `None` once it has been read.
    file: Option<NpyFile<Stream<'a>>>,
    headings: Vec<Heading>,
    rows: usize,
}

impl<'a> Array<'a> {
    pub(super) fn open(stream: Stream<'a>) -> Result<Self, Error> {
        let (head, stream) = stream::peek(stream, HEADER_BYTES)?;
        check_header(&head)?;
        let file = NpyFile::new(stream).map_err(damaged)?;
        let (rows, columns) = match *file.shape() {
            [rows] => (rows as usize, 1),
            [_, 0] => return Err(Error::Empty),
            [rows, columns] => (rows as usize, columns as usize),
            ref shape => {
                return Err(damaged(format!("it has {} dimensions, and a table has two", shape.len())));
            }
        };
        limits::check_shape(rows, columns)?;
        Ok(Self { file: Some(file), headings: (0..columns).map(|_| Heading::new("", None)).collect(), rows })
    }

    /// Memory grows with the values that arrive, not with the shape that the header claims.
    fn copy<T: Deserialize>(
        &self,
        file: NpyFile<Stream>,
        widen: fn(T) -> f64,
        draft: &mut Draft,
    ) -> Result<(), Error> {
        let (order, columns) = (file.order(), self.headings.len());
        for (place, value) in file.data::<T>().map_err(damaged)?.enumerate() {
            let value = value.map_err(|error| match error.kind() {
                ErrorKind::UnexpectedEof => {
                    damaged(format!("it ends after {place} of {} × {columns} values", self.rows))
                }
                _ => error.into(),
            })?;
            let column = if order == Order::C { place % columns } else { place / self.rows };
            draft.push(column, Cell::Number(widen(value)))?;
        }
        Ok(())
    }
}

impl Source for Array<'_> {
    fn headings(&self) -> &[Heading] {
        &self.headings
    }

    fn fill(&mut self, draft: &mut Draft, _: usize) -> Result<(), Error> {
        let Some(file) = self.file.take() else { return Ok(()) };
        let DType::Plain(element) = file.dtype() else { return Err(not_plain()) };
        match (element.type_char(), element.size_field()) {
            (TypeChar::Float, 8) => self.copy::<f64>(file, f64::from, draft),
            (TypeChar::Float, 4) => self.copy::<f32>(file, f64::from, draft),
            (TypeChar::Int, 8) => self.copy::<i64>(file, |value| value as f64, draft),
            (TypeChar::Int, 4) => self.copy::<i32>(file, f64::from, draft),
            (TypeChar::Int, 2) => self.copy::<i16>(file, f64::from, draft),
            (TypeChar::Int, 1) => self.copy::<i8>(file, f64::from, draft),
            (TypeChar::Uint, 8) => self.copy::<u64>(file, |value| value as f64, draft),
            (TypeChar::Uint, 4) => self.copy::<u32>(file, f64::from, draft),
            (TypeChar::Uint, 2) => self.copy::<u16>(file, f64::from, draft),
            (TypeChar::Uint, 1) => self.copy::<u8>(file, f64::from, draft),
            (TypeChar::Bool, 1) => self.copy::<bool>(file, f64::from, draft),
            _ => Err(damaged(format!("it holds {element}; save it with astype(float)"))),
        }
    }
}

/// The library allocates whatever length the header declares, and parses nested brackets by recursion.
fn check_header(head: &[u8]) -> Result<(), Error> {
    let (start, length) = match *head {
        [_, _, _, _, _, _, 1, _, a, b, ..] => (10, u16::from_le_bytes([a, b]).into()),
        [_, _, _, _, _, _, _, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        _ => (0, usize::MAX),
    };
    let header = head[start..].get(..length).ok_or_else(|| damaged("its header is cut short or too long"))?;
    if header.iter().filter(|byte| b"([{".contains(byte)).count() > 2 { Err(not_plain()) } else { Ok(()) }
}

fn not_plain() -> Error {
    damaged("it holds records; save a plain array of numbers")
}

fn damaged(reason: impl Display) -> Error {
    Error::damaged("NumPy", reason)
}
