//! The checksum of a JSON value, as `docs/model-file.md` defines it.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// Taken over the values, not their spelling, so that a file survives new line ends or a JSON formatter. It is
/// computed while parsing and stores nothing, whatever the file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Checksum(pub(crate) u32);

impl Checksum {
    fn of(bytes: &[u8]) -> Self {
        Self(crc32fast::hash(bytes))
    }

    /// The checksum of this one followed by `next`.
    fn then(self, next: Self) -> Self {
        Self::of(&(u64::from(next.0) << 32 | u64::from(self.0)).to_le_bytes())
    }
}

impl<'de> Deserialize<'de> for Checksum {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Checksum;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E: Error>(self) -> Result<Checksum, E> {
        Ok(Checksum::of(b"null"))
    }

    fn visit_bool<E: Error>(self, truth: bool) -> Result<Checksum, E> {
        Ok(Checksum::of(&[u8::from(truth)]))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Checksum, E> {
        // Adding 0 turns −0 into 0, as some formatters do.
        Ok(Checksum::of(&(number + 0.0).to_le_bytes()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Checksum, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Checksum, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Checksum, E> {
        Ok(Checksum::of(text.as_bytes()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Checksum, A::Error> {
        let mut checksum = Checksum(0);
        while let Some(item) = items.next_element()? {
            checksum = checksum.then(item);
        }
        Ok(checksum)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Checksum, A::Error> {
        // A sum does not depend on the order of the keys.
        let mut sum = 0_u32;
        while let Some((key, value)) = fields.next_entry::<Checksum, Checksum>()? {
            sum = sum.wrapping_add(key.then(value).0);
        }
        Ok(Checksum(sum))
    }
}
