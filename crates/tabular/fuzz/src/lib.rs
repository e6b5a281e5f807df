//! What must hold for any bytes.

use tabular::{Options, Reader, Table, Values};

/// Reads `file`, and checks that every column is whole and that batches hold as many rows.
pub fn read(file: &[u8], options: &Options) -> Option<Table> {
    let table = Table::from_reader(file, options).ok()?;
    for column in table.columns() {
        match column.values() {
            Ok(Values::Numbers(values) | Values::Times(values)) => {
                assert_eq!(values.len(), table.rows());
                assert!(!values.iter().any(|value| value.is_infinite()));
            }
            Ok(Values::Categories(words)) => assert_eq!(words.iter().count(), table.rows()),
            Err(error) => assert!((1..=table.rows()).contains(&error.row)),
        }
    }
    let mut reader = Reader::new(file, options).expect("it opened before");
    let batches = std::iter::from_fn(|| reader.next_batch(64).expect("it was read before"));
    assert_eq!(batches.map(|batch| batch.rows()).sum::<usize>(), table.rows());
    Some(table)
}
