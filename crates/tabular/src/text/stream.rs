//! Streams that look ahead, unpack and decode.

use std::io::{self, Cursor, Read, Take};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::{Error, limits};

pub(crate) type Stream<'a> = Box<dyn Read + 'a>;

/// How much of a text is searched for its encoding, format and separator.
pub(crate) const HEAD_BYTES: usize = 256 << 10;

/// The first `length` bytes, and the stream with them put back.
pub(crate) fn peek(mut stream: Stream<'_>, length: usize) -> Result<(Vec<u8>, Stream<'_>), Error> {
    let mut head = Vec::with_capacity(length);
    stream.by_ref().take(length as u64).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}

/// Text in any encoding as UTF-8.
pub(crate) fn decode(stream: Stream<'_>) -> Result<Stream<'_>, Error> {
    let (head, stream) = peek(stream, HEAD_BYTES)?;
    // The detector is slow on text that is not ASCII, so valid UTF-8 is spared it.
    let is_whole = head.len() < HEAD_BYTES;
    let legacy =
        str::from_utf8(&head).is_err_and(|error| is_whole || error.error_len().is_some()).then(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&head, is_whole);
            // A western domain as the hint: the few letters in a table of numbers seldom settle the code page.
            detector.guess(Some(b"de"), Utf8Detection::Deny)
        });
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(Box::new(
        decoder.encoding(legacy).bom_override(true).strip_bom(true).utf8_passthru(true).build(stream),
    ))
}

/// Unpacks gzip within [`limits::unpacked_bytes`].
pub(crate) struct Gunzip<'a> {
    /// The `Take` only counts the packed bytes.
    decoder: MultiGzDecoder<Take<Stream<'a>>>,
    unpacked: usize,
}

impl<'a> Gunzip<'a> {
    pub(crate) fn new(stream: Stream<'a>) -> Self {
        Self { decoder: MultiGzDecoder::new(stream.take(u64::MAX)), unpacked: 0 }
    }
}

impl Read for Gunzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self
            .decoder
            .read(buffer)
            .map_err(|error| io::Error::new(error.kind(), Error::damaged("gzip", error)))?;
        self.unpacked += read;
        let packed = u64::MAX - self.decoder.get_ref().limit();
        limits::check_unpacked(self.unpacked, packed as usize).map_err(io::Error::other)?;
        Ok(read)
    }
}
