//! Parquet's logical types, as cells.

use parquet::{
    basic::{ConvertedType, LogicalType, TimeUnit},
    schema::types::ColumnDescriptor,
};

use crate::cell::{Cell, date::SECONDS_A_DAY};

/// What a column's stored integers or bytes stand for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Themselves,
    Unsigned,
    /// A number with this many decimal places.
    Decimal(i32),
    HalfFloat,
    Date,
    /// A time with this many ticks a second.
    Time(i128),
}

impl Meaning {
    pub(super) fn of(column: &ColumnDescriptor) -> Self {
        use ConvertedType::*;
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(time) | LogicalType::Time(time)), _) => {
                Self::Time(match time.unit {
                    TimeUnit::MILLIS => 1_000,
                    TimeUnit::MICROS => 1_000_000,
                    TimeUnit::NANOS => 1_000_000_000,
                })
            }
            (Some(LogicalType::Float16), _) => Self::HalfFloat,
            (_, TIMESTAMP_MILLIS | TIME_MILLIS) => Self::Time(1_000),
            (_, TIMESTAMP_MICROS | TIME_MICROS) => Self::Time(1_000_000),
            (_, DATE) => Self::Date,
            (_, DECIMAL) => Self::Decimal(column.type_scale()),
            (_, UINT_32 | UINT_64) => Self::Unsigned,
            _ => Self::Themselves,
        }
    }

    pub(super) fn integer(self, signed: i128, unsigned: u64) -> Cell<'static> {
        match self {
            Self::Unsigned => Cell::Number(unsigned as f64),
            Self::Decimal(places) => Cell::Number(signed as f64 / 10_f64.powi(places)),
            Self::Date => Cell::Time(signed as f64),
            Self::Time(ticks) => {
                Cell::Time(((signed / ticks) as f64 + (signed % ticks) as f64 / ticks as f64) / SECONDS_A_DAY)
            }
            Self::Themselves | Self::HalfFloat => Cell::Number(signed as f64),
        }
    }

    pub(super) fn bytes(self, bytes: &[u8]) -> Cell<'_> {
        match (self, bytes) {
            // Two's complement, with the most significant byte first.
            (Self::Decimal(_), [first, rest @ ..]) => self.integer(
                rest.iter().fold((*first as i8).into(), |high: i128, &low| high << 8 | i128::from(low)),
                0,
            ),
            (Self::HalfFloat, &[low, high]) => Cell::Number(half::f16::from_le_bytes([low, high]).into()),
            _ => Cell::Text(bytes),
        }
    }
}
