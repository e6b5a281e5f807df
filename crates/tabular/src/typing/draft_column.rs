//! The cells of a column that has no type yet, at nine bytes each.

use std::{borrow::Cow, collections::HashMap};

use super::{Fault, tag::Tag};
use crate::{
    CellProblem,
    DecimalMark::{self, Comma, Point},
    Error,
    cell::{Cell, MissingCodes, date, number},
    limits,
};

pub(crate) struct DraftColumn {
    pub(super) values: Vec<f64>,
    pub(super) tags: Vec<Tag>,
    pub(super) counts: [usize; Tag::Text as usize + 1],
    /// Each distinct text, with its place in the order of appearance.
    places: HashMap<Box<str>, u32>,
    /// The first cell that was not valid text. Mended, it might pass for another category.
    pub(super) garbled: Option<usize>,
    pub(super) as_written: Option<Vec<String>>,
}

impl DraftColumn {
    pub(crate) fn new(keep_as_written: bool) -> Self {
        let as_written = keep_as_written.then(Vec::new);
        Self {
            values: Vec::new(),
            tags: Vec::new(),
            counts: [0; _],
            places: HashMap::new(),
            garbled: None,
            as_written,
        }
    }

    pub(super) fn reserve(&mut self, rows: usize) -> Result<(), Error> {
        self.values.try_reserve(rows)?;
        Ok(self.tags.try_reserve(rows)?)
    }

    #[inline]
    pub(super) fn push(&mut self, cell: Cell, missing: &MissingCodes) -> Result<(), Error> {
        if let Some(texts) = &mut self.as_written {
            texts.push(cell.text().into_owned());
        }
        let (value, tag) = match cell {
            Cell::Number(number) if number.is_finite() => (number, Tag::Neutral),
            Cell::Number(_) => self.word(&cell.text(), missing)?,
            Cell::Time(days) => (days, Tag::Time),
            Cell::Text(bytes) => match number::parse(bytes) {
                Some((number, spelling)) => (number, Tag::of(spelling)),
                None => {
                    let text = String::from_utf8_lossy(bytes);
                    if let Cow::Owned(_) = text {
                        self.garbled.get_or_insert(self.tags.len());
                    }
                    self.word(text.trim_matches(is_padding), missing)?
                }
            },
        };
        self.store(value, tag, missing)
    }

    #[inline]
    pub(super) fn store(&mut self, value: f64, tag: Tag, missing: &MissingCodes) -> Result<(), Error> {
        // What `1,234` is, and so whether it is a code, has to wait for the decimal mark.
        let is_code =
            missing.has_number(value) && matches!(tag, Tag::Neutral | Tag::ShowsPoint | Tag::ShowsComma);
        let (value, tag) = if is_code { (f64::NAN, Tag::Missing) } else { (value, tag) };
        if self.values.len() == self.values.capacity() {
            self.reserve(1)?;
        }
        self.values.push(value);
        self.tags.push(tag);
        self.counts[tag as usize] += 1;
        Ok(())
    }

    fn word(&mut self, text: &str, missing: &MissingCodes) -> Result<(f64, Tag), Error> {
        if missing.has_text(text) {
            return Ok((f64::NAN, Tag::Missing));
        }
        if let Some(&place) = self.places.get(text) {
            return Ok((place.into(), Tag::Text));
        }
        limits::check("bytes in one cell", text.len(), limits::CELL_BYTES)?;
        let place = self.places.len() as u32;
        self.places.try_reserve(1)?;
        self.places.insert(text.into(), place);
        Ok((place.into(), Tag::Text))
    }

    pub(crate) fn take_as_written(&mut self) -> Option<Vec<String>> {
        self.as_written.take()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.present() == 0
    }

    /// Whether every cell could be a row's number.
    pub(crate) fn holds_only_counts(&self) -> bool {
        self.numbers() == self.present()
            && self.values.iter().all(|value| value.is_nan() || (*value >= 0.0 && value.fract() == 0.0))
    }

    pub(super) fn count(&self, tag: Tag) -> usize {
        self.counts[tag as usize]
    }

    pub(super) fn present(&self) -> usize {
        self.tags.len() - self.count(Tag::Missing)
    }

    pub(super) fn numbers(&self) -> usize {
        self.present() - self.count(Tag::Time) - self.count(Tag::Text)
    }

    /// The decimal mark that most cells show.
    pub(super) fn shown_mark(&self) -> Option<DecimalMark> {
        match (self.count(Tag::ShowsPoint), self.count(Tag::ShowsComma)) {
            (0, 0) => None,
            (points, commas) => Some(if points >= commas { Point } else { Comma }),
        }
    }

    /// The distinct texts in their order of appearance.
    pub(super) fn texts(&self) -> Vec<&str> {
        let mut texts = vec![""; self.places.len()];
        for (text, &place) in &self.places {
            texts[place as usize] = text;
        }
        texts
    }

    /// The place in [`texts`](Self::texts) of each cell that is one.
    pub(super) fn text_places(&self) -> impl Iterator<Item = usize> {
        let cells = self.tags.iter().zip(&self.values);
        cells.filter(|(tag, _)| **tag == Tag::Text).map(|(_, &place)| place as usize)
    }

    /// The cell as text, for a message. Of a number's spelling, only the decimal mark is remembered.
    pub(super) fn text(&self, index: usize) -> String {
        let value = self.values[index];
        match self.tags[index] {
            Tag::Missing => String::new(),
            Tag::Neutral | Tag::ShowsPoint => value.to_string(),
            Tag::ShowsComma => value.to_string().replace('.', ","),
            Tag::EitherPoint => format!("{value:.3}"),
            Tag::EitherComma => format!("{value:.3}").replace('.', ","),
            Tag::Time => date::spell(value),
            Tag::Text => self.texts()[value as usize].to_owned(),
        }
    }

    pub(super) fn fault(&self, index: usize, problem: CellProblem) -> Fault {
        Fault { index, text: self.text(index), problem }
    }

    /// Fails at the first cell that has one of the tags.
    pub(super) fn forbid(&self, tags: &[Tag], problem: CellProblem) -> Result<(), Fault> {
        let occurs = tags.iter().any(|&tag| self.count(tag) > 0);
        match occurs.then(|| self.tags.iter().position(|tag| tags.contains(tag))).flatten() {
            Some(index) => Err(self.fault(index, problem)),
            None => Ok(()),
        }
    }
}

/// Spaces of every kind, and the NULs with which fixed-width exports fill a field.
fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || letter == '\0'
}
