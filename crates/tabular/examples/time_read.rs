//! Times the reading of a file: `cargo run --release -p tabular --example time_read -- FILE [BATCH_ROWS]`.

use std::{
    error::Error,
    io::{self, Write},
    time::Instant,
};

use tabular::{Options, Reader};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("name a file")?;
    let batch_rows = arguments.next().map_or(Ok(usize::MAX), |rows| rows.parse())?;
    let start = Instant::now();
    let mut reader = Reader::from_path(path, &Options::default())?;
    let mut rows = 0;
    while let Some(batch) = reader.next_batch(batch_rows)? {
        rows += batch.rows();
    }
    Ok(writeln!(io::stdout(), "{rows} rows in {:.2?}", start.elapsed())?)
}
