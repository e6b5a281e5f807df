//! Everything that leaves the program: files, CSV, and text for a terminal.

mod carried;
mod csv;
mod destination;
mod progress;
mod results;
pub(crate) mod terminal;
pub(crate) mod wording;

pub(crate) use carried::Carried;
pub(crate) use csv::Csv;
pub(crate) use destination::{Destination, Draft, Guard};
pub(crate) use progress::Progress;
pub(crate) use results::Results;
