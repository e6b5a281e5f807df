//! Input past the stated limits.

use std::io;

use tabular::{Options, Table, limits};

use crate::{gzip, read};

#[test]
fn the_widest_table_is_read_and_a_wider_one_refused() {
    let row = |columns| vec!["1"; columns].join(",") + "\n";
    let table = Table::from_reader(row(limits::COLUMNS).as_bytes(), &Options::default()).unwrap();
    assert_eq!(table.columns().len(), limits::COLUMNS);
    assert_eq!(read(row(limits::COLUMNS + 1)), "line 1: too many columns: the limit is 100000");
}

#[test]
fn long_cells_and_endless_lines_are_refused() {
    let file = format!("a,b\n1,x\n2,{}\n", "x".repeat(limits::CELL_BYTES + 1));
    assert_eq!(read(file), "line 3: too many bytes in one cell: the limit is 1048576");
    let error = Table::from_reader(io::repeat(b'x'), &Options::default()).unwrap_err();
    assert_eq!(error.to_string(), "line 1: too many bytes in one row: the limit is 33554432");
}

#[test]
fn a_small_file_cannot_claim_a_huge_table() {
    assert_eq!(read("1 4000000000:1\n"), "line 1: too many columns: the limit is 100000");
    assert!(read("1 90000:1\n".repeat(2_000)).starts_with("too many cells that the file leaves out"));

    let megabyte = gzip(format!("1,{}\n", "x".repeat(1_022)).repeat(1_024).as_bytes());
    assert!(read(megabyte.repeat(10_000)).starts_with("too many bytes after decompression"));
}
