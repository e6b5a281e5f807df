//! The model file: JSON with a version and a checksum, as `docs/model-file.md` describes.

use std::io::{self, Read};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::error::Category;

use crate::checksum::Checksum;
use crate::{TableModel, limits};

const FORMAT: &str = "halfquad model";
const VERSION: u64 = 1;
/// Nobody reads a larger model, and indenting would double it.
const MOST_INDENTED_BYTES: usize = 64 << 10;

/// Why a model cannot be loaded or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The bytes could not be had.
    #[error(transparent)]
    Io(io::Error),
    /// The JSON stops short.
    #[error("the model file is truncated: it ends too early, at line {0}")]
    Truncated(usize),
    /// The text is no longer JSON.
    #[error("the model file is damaged: it is not valid JSON ({0})")]
    NotJson(serde_json::Error),
    /// The file is something else.
    #[error("this is not a model file, which is JSON with \"format\": {FORMAT:?} and a version")]
    OtherFormat,
    /// A later release wrote the file.
    #[error(
        "the model file has version {0}, which is newer than this program reads ({VERSION}); update halfquad"
    )]
    Newer(u64),
    /// The content is not what was saved.
    #[error("the model file was edited or damaged: its content does not match its checksum")]
    Edited,
    /// The content is no model that could predict.
    #[error("the model is not valid: {0}")]
    Invalid(String),
    /// The file is past [`limits::MODEL_BYTES`].
    #[error("the model file is too large: the limit is {} MiB", limits::MODEL_BYTES >> 20)]
    TooLarge,
}

/// A whole file. `M` is the model, or on a first reading only its checksum.
#[derive(Serialize, Deserialize)]
struct Envelope<M> {
    format: String,
    version: u64,
    checksum: u32,
    model: M,
}

/// The part of a file that no version changes.
#[derive(Deserialize)]
struct Label {
    format: String,
    version: u64,
}

impl TableModel {
    /// The text of the model's file.
    pub fn to_json(&self) -> Result<String, FileError> {
        let content = serde_json::to_vec(self).map_err(invalid)?;
        // JSON turns an infinity into null. That must show now, and not when the model is next needed.
        parse::<Self>(&content, invalid)?;
        let Checksum(checksum) = parse(&content, invalid)?;
        let envelope = Envelope { format: FORMAT.to_owned(), version: VERSION, checksum, model: self };
        let write = if content.len() > MOST_INDENTED_BYTES {
            serde_json::to_string
        } else {
            serde_json::to_string_pretty
        };
        let text = write(&envelope).map_err(invalid)? + "\n";
        if text.len() > limits::MODEL_BYTES { Err(FileError::TooLarge) } else { Ok(text) }
    }

    /// Reads a model's file. The model predicts the same bits as the one that was saved.
    pub fn from_json(file: impl Read) -> Result<Self, FileError> {
        let mut bytes = Vec::new();
        file.take(limits::MODEL_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(FileError::Io)?;
        // Windows editors add a byte-order mark.
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        if text.trim_ascii_start().first().is_some_and(|&first| first != b'{') {
            return Err(FileError::OtherFormat);
        }
        if bytes.len() > limits::MODEL_BYTES {
            return Err(FileError::TooLarge);
        }
        match parse(text, |_| FileError::OtherFormat)? {
            Label { format, version } if format != FORMAT || version == 0 => {
                return Err(FileError::OtherFormat);
            }
            Label { version, .. } if version > VERSION => return Err(FileError::Newer(version)),
            Label { .. } => {}
        }
        let sealed: Envelope<Checksum> = parse(text, |_| FileError::Edited)?;
        if sealed.model != Checksum(sealed.checksum) {
            return Err(FileError::Edited);
        }
        Ok(parse::<Envelope<Self>>(text, invalid)?.model)
    }
}

/// `misshapen` explains valid JSON that is no `T`.
fn parse<T: DeserializeOwned>(
    text: &[u8],
    misshapen: fn(serde_json::Error) -> FileError,
) -> Result<T, FileError> {
    serde_json::from_slice(text).map_err(|error| match error.classify() {
        Category::Eof => FileError::Truncated(error.line()),
        // A file may end within a number.
        Category::Syntax if text.last().is_some_and(|last| b"+-.eE".contains(last)) => {
            FileError::Truncated(error.line())
        }
        Category::Syntax | Category::Io => FileError::NotJson(error),
        Category::Data => misshapen(error),
    })
}

fn invalid(reason: impl ToString) -> FileError {
    FileError::Invalid(reason.to_string())
}
