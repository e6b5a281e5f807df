//! Gzip, with a bound on what it unpacks to.

use std::io::{self, Read, Take};

use flate2::read::MultiGzDecoder;

use super::stream::Stream;
use crate::{Error, limits};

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
