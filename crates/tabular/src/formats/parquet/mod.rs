//! Apache Parquet, read column by column within each row group.

mod meaning;
mod pages;

use std::{
    fmt::Display,
    io::Read,
    panic::{self, AssertUnwindSafe},
};

use parquet::{
    column::reader::{ColumnReader, ColumnReaderImpl},
    data_type::{AsBytes, DataType},
    file::reader::{FileReader, SerializedFileReader},
};

use self::{meaning::Meaning, pages::CheckedPages};
use super::{Heading, Source};
use crate::{Error, Kind, cell::Cell, limits, text::stream::Stream, typing::Draft};

/// Rows of one column that are decoded at a time.
const CHUNK_ROWS: usize = 8192;

pub(super) struct Parquet {
    file: SerializedFileReader<CheckedPages>,
    headings: Vec<Heading>,
    /// For each column, its place among the file's leaves, unless it is a list, map or record.
    leaves: Vec<Option<usize>>,
    next_group: usize,
}

impl Parquet {
    pub(super) fn open(mut stream: Stream) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes)?;
        let packed = bytes.len();
        let file = guarded(|| SerializedFileReader::new(CheckedPages(bytes.into())).map_err(damaged))?;
        let schema = file.metadata().file_metadata().schema_descr();
        let fields = schema.root_schema().get_fields();
        if fields.is_empty() {
            return Err(Error::Empty);
        }
        let groups = file.metadata().row_groups();
        limits::check_shape(total(groups.iter().map(|group| group.num_rows())), fields.len())?;
        let chunks = groups.iter().flat_map(|group| group.columns());
        limits::check_unpacked(total(chunks.map(|chunk| chunk.uncompressed_size())), packed)?;

        let mut leaves = vec![None; fields.len()];
        for (leaf, column) in schema.columns().iter().enumerate() {
            if column.path().parts().len() == 1 && column.max_rep_level() == 0 {
                leaves[schema.get_column_root_idx(leaf)] = Some(leaf);
            }
        }
        // Declared as numbers, a nested column is an error for a caller who uses it, and for no other.
        let kinds = leaves.iter().map(|leaf| leaf.is_none().then_some(Kind::Numbers));
        let headings =
            fields.iter().zip(kinds).map(|(field, kind)| Heading::new(field.name(), kind)).collect();
        Ok(Self { file, headings, leaves, next_group: 0 })
    }

    fn read_group(&self, draft: &mut Draft) -> Result<(), Error> {
        let group = self.file.get_row_group(self.next_group).map_err(damaged)?;
        let rows = group.metadata().num_rows() as usize;
        draft.reserve(rows)?;
        for (column, leaf) in self.leaves.iter().enumerate() {
            let mut push = |cell: Cell| draft.push(column, cell);
            let Some(leaf) = *leaf else {
                (0..rows).try_for_each(|_| push(Cell::Text(b"(a list or record)")))?;
                continue;
            };
            let about = group.metadata().column(leaf).column_descr();
            let meaning = Meaning::of(about);
            let mut chunk = Chunk { rows, is_optional: about.max_def_level() > 0, push: &mut push };
            match group.get_column_reader(leaf).map_err(damaged)? {
                ColumnReader::BoolColumnReader(reader) => {
                    chunk.copy(reader, |&truth| Cell::Text(if truth { b"True" } else { b"False" }))
                }
                ColumnReader::Int32ColumnReader(reader) => {
                    chunk.copy(reader, |&value| meaning.integer(value.into(), (value as u32).into()))
                }
                ColumnReader::Int64ColumnReader(reader) => {
                    chunk.copy(reader, |&value| meaning.integer(value.into(), value as u64))
                }
                ColumnReader::Int96ColumnReader(reader) => {
                    chunk.copy(reader, |value| Meaning::Time(1_000_000).integer(value.to_micros().into(), 0))
                }
                ColumnReader::FloatColumnReader(reader) => {
                    chunk.copy(reader, |&value| Cell::Number(value.into()))
                }
                ColumnReader::DoubleColumnReader(reader) => chunk.copy(reader, |&value| Cell::Number(value)),
                ColumnReader::ByteArrayColumnReader(reader) => {
                    chunk.copy(reader, |value| meaning.bytes(value.as_bytes()))
                }
                ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                    chunk.copy(reader, |value| meaning.bytes(value.as_bytes()))
                }
            }?;
        }
        Ok(())
    }
}

impl Source for Parquet {
    fn headings(&self) -> &[Heading] {
        &self.headings
    }

    fn fill(&mut self, draft: &mut Draft, rows: usize) -> Result<(), Error> {
        while draft.rows() < rows && self.next_group < self.file.num_row_groups() {
            guarded(|| self.read_group(draft))?;
            self.next_group += 1;
        }
        Ok(())
    }
}

/// One column of one row group, and where its cells go.
struct Chunk<'a> {
    rows: usize,
    is_optional: bool,
    push: &'a mut dyn FnMut(Cell) -> Result<(), Error>,
}

impl Chunk<'_> {
    fn copy<T: DataType>(
        &mut self,
        mut reader: ColumnReaderImpl<T>,
        cell: impl Fn(&T::T) -> Cell<'_>,
    ) -> Result<(), Error> {
        let (mut levels, mut values) = (Vec::new(), Vec::new());
        while self.rows > 0 {
            levels.clear();
            let wanted = self.rows.min(CHUNK_ROWS);
            let (rows, ..) =
                reader.read_records(wanted, Some(&mut levels), None, &mut values).map_err(damaged)?;
            if rows != wanted {
                return Err(damaged("a column has fewer rows than the file declares"));
            }
            let mut present = values.iter().map(&cell);
            for row in 0..rows {
                let is_null = self.is_optional && levels.get(row) == Some(&0);
                (self.push)(if is_null { None } else { present.next() }.unwrap_or(Cell::EMPTY))?;
            }
            values.clear();
            self.rows -= rows;
        }
        Ok(())
    }
}

/// The library's decoders panic on some damaged pages.
fn guarded<T>(decode: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    panic::catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| Err(damaged("its data are damaged")))
}

/// The sum of declared sizes, in which a negative one is past any limit.
fn total(sizes: impl Iterator<Item = i64>) -> usize {
    sizes.map(|size| usize::try_from(size).unwrap_or(usize::MAX)).fold(0, usize::saturating_add)
}

fn damaged(reason: impl Display) -> Error {
    Error::damaged("Parquet", reason)
}
