//! Reads a table as people save it into named, typed columns.
//!
//! The format is told from the content: delimited text, ARFF and LIBSVM, and with the cargo feature of the
//! same name `xlsx`, `parquet` and `npy`. Any of them may be gzipped.
//!
//! ```
//! use tabular::{Options, Table, Values};
//!
//! let file = "Spring sales\n\nTown;Price;Note\nOslo;1.250,5;12\n oslo ;;ask\nBergen;980;7\n";
//! let table = Table::from_reader(file.as_bytes(), &Options::default())?;
//!
//! let price = table.column("price")?.numbers()?;
//! assert!(price[0] == 1250.5 && price[1].is_nan());
//!
//! let Values::Categories(towns) = table.column("town")?.values()? else { panic!("towns are words") };
//! assert_eq!(towns.levels(), ["Bergen", "Oslo"]);
//!
//! // A bad cell is an error only for a caller who uses its column.
//! let error = table.column("note")?.values().unwrap_err();
//! assert_eq!(error.to_string(), r#"row 2, column "Note": "ask" is not a number"#);
//! # Ok::<(), tabular::Error>(())
//! ```
//!
//! [`Reader`] gives a long file in batches of rows. [`Options`] settles what a file leaves open, and
//! [`Error::setting`] tells which option that takes. [`limits`] lists what is refused.

mod cell;
mod column;
mod error;
mod formats;
mod grid;
pub mod limits;
mod names;
mod options;
mod plan;
mod reader;
mod table;
mod text;
mod typing;

pub use cell::date::spell as spell_time;
pub use column::{Categories, Column, Kind, Values};
pub use error::{CellError, CellProblem, Error, Setting};
pub use names::fold;
pub use options::{DateOrder, DecimalMark, Options, Separator};
pub use reader::Reader;
pub use table::Table;
