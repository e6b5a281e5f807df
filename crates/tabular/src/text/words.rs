//! Words that spaces separate and quotes hold together, as in aligned columns and ARFF.

use crate::{Error, grid::Row};

/// Moves the first word of `text` into a new cell of `row`, and returns the rest without its leading spaces.
///
/// A word that starts with one of the `quotes` runs to the same quote, and a backslash escapes that quote or
/// itself. Any other word runs up to the first byte for which `ends` holds.
pub(crate) fn take<'a>(
    text: &'a [u8],
    quotes: &[u8],
    ends: impl Fn(u8) -> bool,
    row: &mut Row,
) -> Result<&'a [u8], Error> {
    let text = text.trim_ascii_start();
    let Some((&quote, mut rest)) = text.split_first().filter(|(first, _)| quotes.contains(first)) else {
        let (word, rest) = text.split_at(text.iter().position(|&byte| ends(byte)).unwrap_or(text.len()));
        row.push_text(word.trim_ascii_end());
        return Ok(rest.trim_ascii_start());
    };
    let start = row.bytes.len();
    loop {
        let (byte, after) = match rest {
            [] => return Err(unclosed_quote(row)),
            [b'\\', byte, after @ ..] if *byte == quote || *byte == b'\\' => (byte, after),
            [first, byte, after @ ..] if *first == quote && *byte == quote => (byte, after),
            [byte, after @ ..] if *byte == quote => {
                row.end_cell(start);
                return Ok(after.trim_ascii_start());
            }
            [byte, after @ ..] => (byte, after),
        };
        row.bytes.push(*byte);
        rest = after;
    }
}

pub(crate) fn unclosed_quote(row: &Row) -> Error {
    Error::syntax(row.line, format!("the quote that opens cell {} is never closed", row.len() + 1))
}
