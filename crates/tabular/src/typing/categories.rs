//! A column of words, and which of them are the same.

use std::{borrow::Cow, cmp::Reverse, collections::HashMap};

use super::{DraftColumn, tag::Tag};
use crate::{
    Categories,
    cell::{MissingCodes, date},
    fold, names,
};

/// A number among the words is named by its value, so that `1`, `1.0` and a sheet's 1 are one level.
pub(super) fn resolve(column: &DraftColumn, missing: &MissingCodes) -> Categories {
    let mut spellings: Vec<Cow<str>> = column.texts().into_iter().map(Cow::from).collect();
    let mut places = HashMap::new();
    let mut place_of = |tag: Tag, value: f64| match tag {
        Tag::Text => Some(value as u32),
        Tag::Missing => None,
        _ if tag.is_number() && missing.has_number(value) => None,
        _ => Some(*places.entry((tag.is_number(), value.to_bits())).or_insert_with(|| {
            spellings.push(if tag.is_number() { value.to_string() } else { date::spell(value) }.into());
            spellings.len() as u32 - 1
        })),
    };
    let mut codes: Vec<Option<u32>> =
        column.tags.iter().zip(&column.values).map(|(&tag, &value)| place_of(tag, value)).collect();

    let mut uses = vec![0_usize; spellings.len()];
    codes.iter().flatten().for_each(|&place| uses[place as usize] += 1);
    let mut sorted: Vec<_> = spellings
        .iter()
        .enumerate()
        .map(|(place, text)| (fold(text), Reverse(uses[place]), text, place))
        .collect();
    sorted.sort_unstable();

    let mut levels = Vec::new();
    let mut level_of = vec![0; spellings.len()];
    for alike in sorted.chunk_by(|a, b| a.0 == b.0) {
        alike.iter().for_each(|&(.., place)| level_of[place] = levels.len() as u32);
        levels.push(names::tidy(alike[0].2));
    }
    codes.iter_mut().flatten().for_each(|code| *code = level_of[*code as usize]);
    Categories { levels, codes }
}
