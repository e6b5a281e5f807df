//! Okabe and Ito's colours, which readers with any common colour blindness can tell apart.

use plotters::style::RGBColor;

/// A colour of the palette.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Blue,
    Vermilion,
    Green,
    Orange,
    Purple,
    SkyBlue,
    Black,
    Grey,
}

impl Colour {
    /// The order in which series take their colours.
    pub(crate) const ALL: [Self; 8] = [
        Self::Blue,
        Self::Vermilion,
        Self::Green,
        Self::Orange,
        Self::Purple,
        Self::SkyBlue,
        Self::Black,
        Self::Grey,
    ];

    pub(crate) fn rgb(self) -> RGBColor {
        match self {
            Self::Blue => RGBColor(0x00, 0x72, 0xB2),
            Self::Vermilion => RGBColor(0xD5, 0x5E, 0x00),
            Self::Green => RGBColor(0x00, 0x9E, 0x73),
            Self::Orange => RGBColor(0xE6, 0x9F, 0x00),
            Self::Purple => RGBColor(0xCC, 0x79, 0xA7),
            Self::SkyBlue => RGBColor(0x56, 0xB4, 0xE9),
            Self::Black => RGBColor(0x22, 0x22, 0x22),
            Self::Grey => RGBColor(0x90, 0x90, 0x90),
        }
    }
}
