//! Text in any encoding as UTF-8.

use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::stream::{HEAD_BYTES, Stream, peek};

/// The detector is slow, so it is shown only this many cells, of those that are not ASCII.
const TELLING_CELLS: usize = 500;

/// Chooses the encoding at the first byte beyond ASCII, which in a table of numbers may lie anywhere.
pub(crate) struct Decoded<'a> {
    stream: Stream<'a>,
    is_chosen: bool,
}

impl<'a> Decoded<'a> {
    pub(crate) fn new(stream: Stream<'a>) -> Self {
        Self { stream, is_chosen: false }
    }
}

impl Read for Decoded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.stream.read(buffer)?;
        let ascii = if self.is_chosen { read } else { Encoding::ascii_valid_up_to(&buffer[..read]) };
        if ascii == read {
            return Ok(read);
        }
        let line = memchr::memrchr(b'\n', &buffer[..ascii]).map_or(0, |end| end + 1);
        let rest = std::mem::replace(&mut self.stream, Box::new(io::empty()));
        self.stream = decode(Box::new(Cursor::new(buffer[line..read].to_vec()).chain(rest)))?;
        self.is_chosen = true;
        if line > 0 { Ok(line) } else { self.stream.read(buffer) }
    }
}

fn decode(stream: Stream<'_>) -> io::Result<Stream<'_>> {
    let (head, stream) = peek(stream, HEAD_BYTES)?;
    let cells = head.split_inclusive(|byte| b",;\t\r\n".contains(byte));
    let telling: Vec<&[u8]> = cells.filter(|cell| !cell.is_ascii()).take(TELLING_CELLS).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&telling.concat(), head.len() < HEAD_BYTES);
    // A western domain as the hint: the few letters in a table of numbers seldom settle the code page.
    let encoding = detector.guess(Some(b"de"), Utf8Detection::Allow);
    // UTF-8 passes unchanged, so that a bad byte is reported with its cell.
    let legacy = (encoding != UTF_8).then_some(encoding);
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(Box::new(
        decoder.encoding(legacy).bom_override(true).strip_bom(true).utf8_passthru(true).build(stream),
    ))
}
