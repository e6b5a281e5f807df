//! The sizes past which a file is refused.

use crate::Error;

/// Columns of a table.
pub const COLUMNS: usize = 100_000;

/// Cells of a table, or of one batch.
pub const CELLS: usize = 1_000_000_000;

/// Cells that a sparse file (LIBSVM, sparse ARFF, a sheet with gaps) leaves out, since each takes memory.
pub const IMPLIED_CELLS: usize = 100_000_000;

/// Bytes of text in one cell.
pub const CELL_BYTES: usize = 1 << 20;

/// Bytes of text in one row.
pub const ROW_BYTES: usize = 32 << 20;

/// Bytes to which any compressed file may unpack.
pub const UNPACKED_BYTES: usize = 128 << 20;

/// Times its own size to which a compressed file may unpack, where that is more than [`UNPACKED_BYTES`].
pub const UNPACKED_RATIO: usize = 200;

pub(crate) fn check(what: &'static str, size: usize, limit: usize) -> Result<(), Error> {
    if size > limit { Err(Error::TooLarge { what, limit, line: None }) } else { Ok(()) }
}

pub(crate) fn check_shape(rows: usize, columns: usize) -> Result<(), Error> {
    check("columns", columns, COLUMNS)?;
    check("cells", rows.saturating_mul(columns), CELLS)
}

pub(crate) fn check_implied(cells: usize) -> Result<(), Error> {
    check("cells that the file leaves out", cells, IMPLIED_CELLS)
}

/// The most that `packed` compressed bytes may unpack to.
pub(crate) fn unpacked_bytes(packed: usize) -> usize {
    packed.saturating_mul(UNPACKED_RATIO).max(UNPACKED_BYTES)
}

pub(crate) fn check_unpacked(unpacked: usize, packed: usize) -> Result<(), Error> {
    check("bytes after decompression", unpacked, unpacked_bytes(packed))
}
