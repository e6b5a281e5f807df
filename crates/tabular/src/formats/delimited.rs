//! Lines of cells with a separator between them.

use csv_core::ReadFieldResult;

use super::bulk::Bulk;
use crate::{
    Error, Separator,
    grid::{Row, Rows, Slot},
    limits,
    text::{Lines, words},
    typing::Draft,
};

pub(super) struct Delimited<'a> {
    lines: Lines<'a>,
    /// `None` for a single column.
    separator: Option<Separator>,
    /// Built at the first quote, since its tables take as long as a small file does.
    unquoter: Option<csv_core::Reader>,
    line: Vec<u8>,
    bulk: Bulk,
}

impl Separator {
    pub(super) fn byte(self) -> u8 {
        match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
            Self::Tab => b'\t',
            Self::Bar => b'|',
            Self::Spaces => b' ',
        }
    }
}

impl<'a> Delimited<'a> {
    pub(super) fn new(lines: Lines<'a>, separator: Option<Separator>) -> Self {
        Self { lines, separator, unquoter: None, line: Vec::new(), bulk: Bulk::default() }
    }

    /// No text holds ASCII's own unit separator, so it leaves a single column whole.
    fn delimiter(&self) -> u8 {
        self.separator.map_or(0x1f, Separator::byte)
    }

    fn split_aligned(&self, row: &mut Row) -> Result<(), Error> {
        let mut rest = self.line.trim_ascii();
        while !rest.is_empty() && row.len() <= limits::COLUMNS {
            rest = words::take(rest, b"\"", |byte| byte.is_ascii_whitespace(), row)?;
        }
        Ok(())
    }

    /// A line without quotes needs no state machine, and no copy.
    fn split_bare(&mut self, delimiter: u8, row: &mut Row) {
        std::mem::swap(&mut row.bytes, &mut self.line);
        let mut start = 0;
        for end in memchr::memchr_iter(delimiter, &row.bytes).take(limits::COLUMNS) {
            row.slots.push(Slot::Text(start as u32..end as u32));
            start = end + 1;
        }
        row.end_cell(start);
    }

    /// A quoted cell may go on over further lines.
    fn split_quoted(&mut self, delimiter: u8, row: &mut Row) -> Result<(), Error> {
        let unquoter =
            self.unquoter.get_or_insert_with(|| csv_core::ReaderBuilder::new().delimiter(delimiter).build());
        let (mut start, mut written) = (0, 0);
        loop {
            self.line.push(b'\n');
            row.bytes.resize(written + self.line.len() + 1, 0);
            let mut rest = self.line.as_slice();
            while !rest.is_empty() {
                if written == start {
                    // Spaces after the separator would hide an opening quote.
                    let spaces = rest.iter().take_while(|&&byte| byte == b' ').count();
                    rest = &rest[if rest.get(spaces) == Some(&b'"') { spaces } else { 0 }..];
                }
                let (result, read, wrote) = unquoter.read_field(rest, &mut row.bytes[written..]);
                (rest, written) = (&rest[read..], written + wrote);
                if let ReadFieldResult::Field { record_end } = result {
                    row.slots.push(Slot::Text(start as u32..written as u32));
                    start = written;
                    if record_end || row.len() > limits::COLUMNS {
                        return Ok(());
                    }
                }
            }
            if written - start > limits::CELL_BYTES || !self.lines.read(&mut self.line)? {
                return Err(words::unclosed_quote(row));
            }
            limits::check("bytes in one row", written, limits::ROW_BYTES)?;
        }
    }
}

impl Rows for Delimited<'_> {
    fn read(&mut self, row: &mut Row) -> Result<bool, Error> {
        row.clear();
        if !self.lines.read(&mut self.line)? {
            return Ok(false);
        }
        row.line = self.lines.number();
        let delimiter = self.delimiter();
        // Ctrl-Z ends the files of some old programs.
        let is_blank = self.line.iter().all(|&byte| matches!(byte, b' ' | b'\t' | 0x1a) && byte != delimiter);
        if self.separator == Some(Separator::Spaces) && !is_blank {
            self.split_aligned(row)?;
        } else if memchr::memchr(b'"', &self.line).is_some() {
            self.split_quoted(delimiter, row).map_err(|error| error.at_line(row.line))?;
        } else if !is_blank {
            self.split_bare(delimiter, row);
        }
        limits::check("columns", row.len(), limits::COLUMNS).map_err(|error| error.at_line(row.line))?;
        Ok(true)
    }

    fn read_full_rows(&mut self, draft: &mut Draft, rows: usize) -> Result<(), Error> {
        match self.delimiter() {
            b' ' => Ok(()),
            delimiter => self.bulk.read(&mut self.lines, delimiter, draft, rows),
        }
    }

    fn separator(&self) -> Option<Separator> {
        self.separator
    }
}
