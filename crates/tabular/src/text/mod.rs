//! From bytes to lines of UTF-8, and from a line to its words.

mod encoding;
mod gzip;
mod lines;
pub(crate) mod stream;
pub(crate) mod words;

pub(crate) use encoding::Decoded;
pub(crate) use gzip::Gunzip;
pub(crate) use lines::Lines;
