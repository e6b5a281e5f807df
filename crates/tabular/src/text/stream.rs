//! Streams of bytes, and looking ahead in them.

use std::io::{self, Cursor, Read};

pub(crate) type Stream<'a> = Box<dyn Read + 'a>;

/// How much of a text is searched for its encoding, format and separator.
pub(crate) const HEAD_BYTES: usize = 256 << 10;

/// The first `length` bytes, and the stream with them put back.
pub(crate) fn peek(mut stream: Stream<'_>, length: usize) -> io::Result<(Vec<u8>, Stream<'_>)> {
    let mut head = Vec::with_capacity(length);
    stream.by_ref().take(length as u64).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}
