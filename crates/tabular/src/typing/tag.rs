//! What is remembered of a cell besides its value.

use crate::{
    DecimalMark::{Comma, Point},
    cell::number::Spelling,
};

/// How to take a cell's entry in a draft column's values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tag {
    Missing,
    /// A number that says nothing about the decimal mark.
    Neutral,
    ShowsPoint,
    ShowsComma,
    /// Like `1.234`.
    EitherPoint,
    /// Like `1,234`.
    EitherComma,
    /// Days since 1970.
    Time,
    /// The place of a text among the column's distinct ones.
    Text,
}

impl Tag {
    pub(super) const NUMBERS: [Self; 5] =
        [Self::Neutral, Self::ShowsPoint, Self::ShowsComma, Self::EitherPoint, Self::EitherComma];

    pub(super) fn is_number(self) -> bool {
        Self::NUMBERS.contains(&self)
    }

    pub(super) fn of(spelling: Spelling) -> Self {
        match spelling {
            Spelling::Neutral => Self::Neutral,
            Spelling::Shows(Point) => Self::ShowsPoint,
            Spelling::Shows(Comma) => Self::ShowsComma,
            Spelling::Either(Point) => Self::EitherPoint,
            Spelling::Either(Comma) => Self::EitherComma,
        }
    }
}
