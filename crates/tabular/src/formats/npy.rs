//! A NumPy array of numbers with one or two dimensions.

use std::{
    fmt::Display,
    io::{self, BufReader, ErrorKind, Read},
};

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

/// The library asks the stream for one value at a time.
const BUFFER_BYTES: usize = 64 << 10;

type Numbers<'a> = Box<dyn Iterator<Item = io::Result<f64>> + 'a>;

/// Memory grows with the values that arrive, not with the shape that the header claims.
pub(super) struct Array<'a> {
    numbers: Numbers<'a>,
    order: Order,
    headings: Vec<Heading>,
    rows: usize,
    rows_read: usize,
}

impl<'a> Array<'a> {
    pub(super) fn open(stream: Stream<'a>) -> Result<Self, Error> {
        let (head, stream) = stream::peek(stream, HEADER_BYTES)?;
        check_header(&head)?;
        let file = NpyFile::new(BufReader::with_capacity(BUFFER_BYTES, stream)).map_err(damaged)?;
        let (rows, columns) = match *file.shape() {
            [rows] => (rows as usize, 1),
            [_, 0] => return Err(Error::Empty),
            [rows, columns] => (rows as usize, columns as usize),
            ref shape => {
                return Err(damaged(format!("it has {} dimensions, and a table has two", shape.len())));
            }
        };
        limits::check_shape(0, columns)?;
        let headings = (0..columns).map(|_| Heading::new("", None)).collect();
        Ok(Self { order: file.order(), numbers: numbers(file)?, headings, rows, rows_read: 0 })
    }
}

impl Source for Array<'_> {
    fn headings(&self) -> &[Heading] {
        &self.headings
    }

    fn fill(&mut self, draft: &mut Draft, rows: usize) -> Result<(), Error> {
        let (columns, left) = (self.headings.len(), self.rows - self.rows_read);
        let by_rows = self.order == Order::C;
        let rows = if by_rows { rows.min(left) } else { left };
        limits::check_shape(rows, columns)?;
        for (place, number) in self.numbers.by_ref().take(rows * columns).enumerate() {
            let number = number.map_err(|error| match error.kind() {
                ErrorKind::UnexpectedEof => {
                    let found = self.rows_read * columns + place;
                    damaged(format!("it ends after {found} of {} × {columns} values", self.rows))
                }
                _ => error.into(),
            })?;
            draft.push(if by_rows { place % columns } else { place / rows }, Cell::Number(number))?;
        }
        self.rows_read += rows;
        Ok(())
    }
}

fn numbers<'a>(file: NpyFile<impl Read + 'a>) -> Result<Numbers<'a>, Error> {
    let DType::Plain(element) = file.dtype() else { return Err(not_plain()) };
    match (element.type_char(), element.size_field()) {
        (TypeChar::Float, 8) => widened(file, |value: f64| value),
        (TypeChar::Float, 4) => widened(file, |value: f32| value.into()),
        (TypeChar::Int, 8) => widened(file, |value: i64| value as f64),
        (TypeChar::Int, 4) => widened(file, |value: i32| value.into()),
        (TypeChar::Int, 2) => widened(file, |value: i16| value.into()),
        (TypeChar::Int, 1) => widened(file, |value: i8| value.into()),
        (TypeChar::Uint, 8) => widened(file, |value: u64| value as f64),
        (TypeChar::Uint, 4) => widened(file, |value: u32| value.into()),
        (TypeChar::Uint, 2) => widened(file, |value: u16| value.into()),
        (TypeChar::Uint, 1) => widened(file, |value: u8| value.into()),
        (TypeChar::Bool, 1) => widened(file, |value: bool| value.into()),
        _ => Err(damaged(format!("it holds {element}; save it with astype(float)"))),
    }
}

fn widened<'a, T: Deserialize + 'a>(
    file: NpyFile<impl Read + 'a>,
    widen: impl Fn(T) -> f64 + 'a,
) -> Result<Numbers<'a>, Error> {
    Ok(Box::new(file.data::<T>().map_err(damaged)?.map(move |value| value.map(&widen))))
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
