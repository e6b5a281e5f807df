//! The file formats, and how to tell them by their content.

mod arff;
mod bulk;
mod delimited;
mod libsvm;
#[cfg(feature = "npy")]
mod npy;
#[cfg(feature = "parquet")]
mod parquet;
mod separator;
#[cfg(feature = "xlsx")]
mod xlsx;

use crate::{
    Error, Kind, Options,
    grid::Grid,
    names,
    text::{
        Decoded, Gunzip, Lines,
        stream::{self, Stream},
    },
    typing::Draft,
};

/// An open file that has been read as far as its first row of data.
pub(crate) trait Source {
    fn headings(&self) -> &[Heading];

    /// Adds rows until `draft` has at least `rows` or the file ends.
    fn fill(&mut self, draft: &mut Draft, rows: usize) -> Result<(), Error>;

    /// Whether such files often come from countries where `1.234` is 1234.
    fn points_may_group(&self) -> bool {
        false
    }
}

/// What a file declares about a column.
pub(crate) struct Heading {
    /// Empty if the file gives none.
    pub(crate) name: String,
    pub(crate) kind: Option<Kind>,
}

impl Heading {
    pub(crate) fn new(name: &str, kind: Option<Kind>) -> Self {
        Self { name: names::tidy(name), kind }
    }
}

/// How other files start. The first three are reached only without their cargo feature.
const FOREIGN: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "an xlsx workbook, which needs the `xlsx` feature"),
    (b"PAR1\x15", "Parquet, which needs the `parquet` feature"),
    (b"\x93NUMPY", "a NumPy array, which needs the `npy` feature"),
    (b"\xd0\xcf\x11\xe0", "an old .xls workbook or one with a password; save it as plain xlsx or CSV"),
    (b"%PDF-", "a PDF document"),
    (b"\xfd7zXZ", "an xz archive; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive; unpack it first"),
    (b"\x1f\x8b", "gzip within gzip; unpack it first"),
];

pub(crate) fn open<'a>(stream: Stream<'a>, options: &Options) -> Result<Box<dyn Source + 'a>, Error> {
    let (mut magic, mut stream) = stream::peek(stream, 8)?;
    if magic.starts_with(b"\x1f\x8b") {
        (magic, stream) = stream::peek(Box::new(Gunzip::new(stream)), 8)?;
    }
    match magic.as_slice() {
        #[cfg(feature = "xlsx")]
        [b'P', b'K', 3, 4, ..] => Ok(Box::new(Grid::new(xlsx::Sheet::open(stream, options)?, options)?)),
        #[cfg(feature = "parquet")]
        [b'P', b'A', b'R', b'1', 0x15, ..] => Ok(Box::new(parquet::Parquet::open(stream)?)),
        #[cfg(feature = "npy")]
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Ok(Box::new(npy::Array::open(stream)?)),
        _ => match FOREIGN.iter().find(|(start, _)| magic.starts_with(start)) {
            Some((_, description)) => Err(Error::Unsupported(description)),
            None => open_text(Box::new(Decoded::new(stream)), options),
        },
    }
}

fn open_text<'a>(stream: Stream<'a>, options: &Options) -> Result<Box<dyn Source + 'a>, Error> {
    let (head, stream) = stream::peek(stream, stream::HEAD_BYTES)?;
    refuse_other_text(&head)?;
    let lines = Lines::new(stream);
    if arff::starts(&head) {
        return Ok(Box::new(arff::Arff::open(lines)?));
    }
    if options.separator.is_none() && libsvm::starts(&head) {
        return Ok(Box::new(libsvm::Libsvm::open(lines, options)?));
    }
    let separator = options.separator.or_else(|| separator::detect(&head, options));
    Ok(Box::new(Grid::new(delimited::Delimited::new(lines, separator), options)?))
}

fn refuse_other_text(head: &[u8]) -> Result<(), Error> {
    let start = &head[..head.len().min(1024)];
    let controls = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
    let letters: Vec<u8> =
        start.iter().filter(|byte| !byte.is_ascii_whitespace()).map(u8::to_ascii_lowercase).collect();
    let starts_with =
        |openings: &[&str]| openings.iter().any(|opening| letters.starts_with(opening.as_bytes()));
    if controls > 2 && 20 * controls > start.len() {
        Err(Error::Unsupported("binary data, or UTF-16 text without a byte-order mark"))
    } else if starts_with(&["<!doctype", "<html", "<?xml"]) {
        Err(Error::Unsupported("HTML or XML"))
    } else if starts_with(&["{\"", "[{", "[["]) {
        Err(Error::Unsupported("JSON"))
    } else {
        Ok(())
    }
}

/// The lines of a file's head that are neither blank nor start with `comment`.
fn significant_lines(head: &[u8], comment: u8) -> impl Iterator<Item = &[u8]> {
    let lines = head.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
    lines.filter(move |line| line.first().is_some_and(|&first| first != comment))
}
