//! Regression models over named columns: from a table to a matrix, and from a fitted model to a file and back.
//!
//! ```
//! use regressors::{Linear, Regressor};
//! use table_model::{Design, Selection, TableModel};
//! use tabular::{Options, Table};
//!
//! let file = "size,town,price\n1,Oslo,12\n2,Oslo,14\n3,Oslo,16\n4,Oslo,18\n,Oslo,9\n1,Bergen,7\n3,Bergen,11\n";
//! let table = Table::from_reader(file.as_bytes(), &Options::default())?;
//!
//! // The last column is the target, words become indicators, and the row with a hole is dropped.
//! let design = Design::new(table, &Selection::default())?;
//! assert_eq!(design.schema().terms(), ["size", "town=Bergen"]);
//! assert_eq!(design.census().dropped, 1);
//!
//! let fit = Linear::default().fit(&design.data()?).map_err(|error| design.explain(error))?;
//! let saved = TableModel::new(design.schema().clone(), fit.model.into(), None)?.to_json()?;
//!
//! // Columns are matched by name. A row that cannot be predicted gets NaN.
//! let model = TableModel::from_json(saved.as_bytes())?;
//! let options = model.schema().reading_options(Options::default());
//! let new_rows = Table::from_reader("Town,Size\nbergen,5\nParis,5\n".as_bytes(), &options)?;
//! let predictions = model.predict(new_rows)?.values;
//! assert!((predictions[0] - 15.0).abs() < 1e-6 && predictions[1].is_nan());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod categories;
mod census;
mod checksum;
mod codes;
mod design;
mod error;
mod file;
mod learner;
pub mod limits;
mod matrix;
mod model;
mod schema;
mod selection;

pub use census::{Census, Gaps};
pub use codes::SuspectedCode;
pub use design::Design;
pub use error::Error;
pub use file::FileError;
pub use learner::Learner;
pub use model::{Predictions, TableModel};
pub use schema::{Encoding, Entry, Input, Schema};
pub use selection::{LeftOut, Selection, Uselessness};
