//! From bytes to lines of UTF-8, and from a line to its words.

mod lines;
pub(crate) mod stream;
pub(crate) mod words;

pub(crate) use lines::Lines;
