//! Lines with any of the three line ends, numbered and bounded in length.

use std::io::{ErrorKind, Read};

use super::stream::Stream;
use crate::{Error, limits};

/// The text that is fetched at a time for single lines.
const FETCH_BYTES: usize = 16 << 10;

pub(crate) struct Lines<'a> {
    stream: Stream<'a>,
    /// Holds the text that is fetched but not yet read, from `start` to `end`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    has_ended: bool,
    number: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(stream: Stream<'a>) -> Self {
        Self { stream, buffer: Vec::new(), start: 0, end: 0, has_ended: false, number: 0 }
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
            let text = self.ahead(FETCH_BYTES)?;
            if text.is_empty() {
                return Ok(!line.is_empty());
            }
            let end = memchr::memchr2(b'\n', b'\r', text);
            let length = end.unwrap_or(text.len());
            line.extend_from_slice(&text[..length]);
            self.start += length;
            limits::check("bytes in one row", line.len(), limits::ROW_BYTES)
                .map_err(|error| error.at_line(self.number))?;
            if end.is_some() {
                self.start += if self.ahead(FETCH_BYTES)?.starts_with(b"\r\n") { 2 } else { 1 };
                return Ok(true);
            }
        }
    }

    /// The text that comes next: at most `bytes`, and at least half of that unless the file ends.
    pub(crate) fn ahead(&mut self, bytes: usize) -> Result<&[u8], Error> {
        if self.end - self.start < bytes / 2 && !self.has_ended {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            while self.end < bytes && !self.has_ended {
                if self.end == self.buffer.len() {
                    self.buffer.resize((2 * self.end).clamp(FETCH_BYTES, bytes), 0);
                }
                match self.stream.read(&mut self.buffer[self.end..]) {
                    Ok(0) => self.has_ended = true,
                    Ok(read) => self.end += read,
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    Err(error) => return Err(error.into()),
                }
            }
        }
        Ok(&self.buffer[self.start..self.end.min(self.start + bytes)])
    }

    /// Passes over `lines` whole lines, which are the first `bytes` of what is [`ahead`](Self::ahead).
    pub(crate) fn skip(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.number += lines;
    }
}
