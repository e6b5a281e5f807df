//! Lines with any of the three line ends, numbered and bounded in length.

use std::io::{BufRead, BufReader, ErrorKind};

use super::stream::Stream;
use crate::{Error, limits};

pub(crate) struct Lines<'a> {
    input: BufReader<Stream<'a>>,
    number: usize,
    /// Whether a line feed that comes next belongs to the last line's end.
    after_return: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(stream: Stream<'a>) -> Self {
        Self { input: BufReader::with_capacity(64 << 10, stream), number: 0, after_return: false }
    }

    /// The number of the line that was read last, from 1.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// Overwrites `line` with the next one, less its end, and tells whether there was one.
    pub(crate) fn read(&mut self, line: &mut Vec<u8>) -> Result<bool, Error> {
        line.clear();
        self.number += 1;
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok([]) => return Ok(!line.is_empty()),
                buffer => buffer?,
            };
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            limits::check("bytes in one row", line.len(), limits::ROW_BYTES)
                .map_err(|error| error.at_line(self.number))?;
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}
