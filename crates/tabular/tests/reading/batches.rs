//! Long files, whole and in batches.

use tabular::{Options, Reader, Table};

use crate::{read, show};

fn batches(file: &str, rows: usize) -> Vec<Table> {
    let mut reader = Reader::new(file.as_bytes(), &Options::default()).expect("the file has a header");
    std::iter::from_fn(|| reader.next_batch(rows).expect("the rows are whole")).collect()
}

#[test]
fn later_batches_are_held_to_the_first() {
    let file = "g;n;d\nx;1,5;13/01/1970\ny;2;\n1;1,234;02/01/1970\n2;1.000;\nx;oops;\n";
    let shown: Vec<String> = batches(file, 2).iter().map(show).collect();
    assert_eq!(
        shown,
        ["g:x y; n=1.5 2; d@12 _", "g:1 2; n=1.234 1000; d@1 _", "g:x; n!row 5 \"oops\" NotANumber; d@_"]
    );
}

/// Long enough for many pieces and rounds, with a quoted cell whose lines look like rows.
fn long_file() -> String {
    let note = |row| if row % 20_011 == 0 { format!("\"{}\"", "1,2,x\n".repeat(30_000)) } else { "x".into() };
    let rows = (1..=100_000).map(|row| format!("{row},-{row}.5,{}\r\n", note(row)));
    format!("a,b,c\r\n{}", rows.collect::<String>())
}

#[test]
fn a_long_file_keeps_its_rows_in_order() {
    let file = long_file();
    for size in [usize::MAX, 7_000] {
        let tables = batches(&file, size);
        assert!(tables[..tables.len() - 1].iter().all(|table| table.rows() == size));
        assert_eq!(tables.iter().map(Table::rows).sum::<usize>(), 100_000);
        for table in tables {
            let (a, b) = (table.columns()[0].numbers().unwrap(), table.columns()[1].numbers().unwrap());
            assert!(
                (0..table.rows())
                    .all(|row| a[row] == table.row_number(row) as f64 && b[row] == -a[row] - 0.5)
            );
        }
    }
}

#[test]
fn an_error_far_down_names_its_line() {
    let line = 1 + 100_000 + 4 * 30_000 + 1;
    assert_eq!(
        read(long_file() + "1,2\r\n"),
        format!("line {line} has 2 cells, but the table has 3 columns")
    );
}
