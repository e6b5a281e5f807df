//! Separators, quotes, titles and headers; and that the fast path agrees with reading row by row.
#![no_main]

use tabular::{Options, Table};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // The fast path starts after the first hundred rows.
    let file = if file.len() % 8 == 0 && file.len() < 200 { file.repeat(110) } else { file.to_vec() };
    let Some(fast) = tabular_fuzz::read(&file, &Options::default()) else { return };
    let Some(first) = fast.columns().first() else { return };
    let by_row = Options { as_written: vec![first.name().to_owned()], ..Options::default() };
    let slow = Table::from_reader(file.as_slice(), &by_row).expect("the fast path read it");
    let cells =
        |table: &Table| format!("{:?}", table.columns().iter().map(|c| c.values()).collect::<Vec<_>>());
    assert_eq!(cells(&fast), cells(&slow));
});
