//! What a single cell says, before its column is known.

pub(crate) mod date;
mod missing;
pub(crate) mod number;

use std::borrow::Cow;

pub(crate) use missing::MissingCodes;

/// A cell as its format gives it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cell<'a> {
    Text(&'a [u8]),
    Number(f64),
    /// Days since 1970.
    #[cfg_attr(not(any(feature = "xlsx", feature = "parquet")), expect(dead_code))]
    Time(f64),
}

/// What a cell looks like, which is enough to find the separator and the header.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Look {
    Missing,
    /// A number or a date.
    Value,
    Word,
}

impl<'a> Cell<'a> {
    pub(crate) const EMPTY: Self = Self::Text(b"");

    pub(crate) fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(bytes) => String::from_utf8_lossy(bytes),
            Self::Number(number) if number.is_nan() => "".into(),
            Self::Number(number) => number.to_string().into(),
            Self::Time(days) => date::spell(days).into(),
        }
    }

    pub(crate) fn is_empty(self) -> bool {
        matches!(self, Self::Text(bytes) if bytes.trim_ascii().is_empty())
    }

    pub(crate) fn number(self) -> Option<f64> {
        match self {
            Self::Text(bytes) => number::parse(bytes).map(|(number, _)| number),
            Self::Number(number) => Some(number),
            Self::Time(_) => None,
        }
    }

    pub(crate) fn look(self, missing: &MissingCodes) -> Look {
        let Self::Text(bytes) = self else { return Look::Value };
        if number::parse(bytes).is_some() {
            return Look::Value;
        }
        match String::from_utf8_lossy(bytes).trim() {
            text if missing.has_text(text) => Look::Missing,
            text if date::parse(text).is_some() => Look::Value,
            _ => Look::Word,
        }
    }
}
