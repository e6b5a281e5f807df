//! The sizes in a page's header, which the library allocates on trust.

use bytes::Bytes;
use parquet::{
    errors::{ParquetError, Result},
    file::reader::{ChunkReader, Length},
};

use crate::limits;

/// A file's last bytes, which hold the footer's length and no page.
const TAIL_BYTES: usize = 8;
const DICTIONARY_PAGE: usize = 2;

/// A whole file. The library opens a reader on it at the start of each page.
pub(super) struct CheckedPages(pub(super) Bytes);

impl Length for CheckedPages {
    fn len(&self) -> u64 {
        self.0.len() as u64
    }
}

impl ChunkReader for CheckedPages {
    type T = <Bytes as ChunkReader>::T;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        let header = self.0.get(start as usize..).filter(|rest| rest.len() > TAIL_BYTES);
        limits::check_unpacked(header.and_then(declared_bytes).unwrap_or(0), self.0.len())
            .map_err(|error| ParquetError::General(error.to_string()))?;
        self.0.get_read(start)
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        self.0.get_bytes(start, length)
    }
}

/// A header starts with the page's type, its unpacked and packed sizes and perhaps a checksum. That of a dictionary
/// goes on with a struct, whose first field counts the values.
fn declared_bytes(mut header: &[u8]) -> Option<usize> {
    let (page_type, bytes) = (next_integer(&mut header)?, next_integer(&mut header)?);
    while next_integer(&mut header).is_some() {}
    let values = if page_type == DICTIONARY_PAGE { next_integer(&mut header.get(1..)?)? } else { 0 };
    Some(bytes.max(values.saturating_mul(size_of::<f64>())))
}

/// The size of an `i32` field in Thrift's compact protocol: a marker, then seven bits a byte with the sign lowest.
fn next_integer(fields: &mut &[u8]) -> Option<usize> {
    let rest = fields.strip_prefix(&[0x15])?;
    let (digits, after) = rest.split_at(rest.iter().position(|byte| byte & 0x80 == 0)? + 1);
    *fields = after;
    Some(digits.iter().rfold(0, |high, digit| high << 7 | usize::from(digit & 0x7f)) >> 1)
}
