//! The ways to write that a cell has no value.

use super::number;

const USUAL: [&str; 10] = ["", "?", "na", "n/a", "#n/a", "<na>", "nan", "-nan", "null", "nat"];

/// Spellings of those that are more often words: sodium and two given names.
const WORDS: [&str; 3] = ["Na", "Nan", "Nat"];

/// The usual codes and the user's own.
#[derive(Clone, Debug, Default)]
pub(crate) struct MissingCodes {
    texts: Vec<String>,
    numbers: Vec<f64>,
}

impl MissingCodes {
    pub(crate) fn new(codes: &[String]) -> Self {
        Self {
            texts: codes.iter().map(|code| code.trim().to_owned()).collect(),
            numbers: codes.iter().filter_map(|code| Some(number::parse(code.as_bytes())?.0)).collect(),
        }
    }

    pub(crate) fn has_text(&self, text: &str) -> bool {
        let matches = |code: &str| code.eq_ignore_ascii_case(text);
        (USUAL.into_iter().any(matches) && !WORDS.contains(&text))
            || self.texts.iter().any(|code| matches(code))
    }

    pub(crate) fn has_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    pub(crate) fn has_number(&self, number: f64) -> bool {
        self.numbers.contains(&number)
    }
}
