//! Whether a column holds numbers, times or categories.

use std::collections::HashSet;

use super::{DraftColumn, Fault, tag::Tag};
use crate::{
    CellProblem, Kind,
    cell::{date, number},
};

/// More distinct amounts than this are measurements, where fewer might be the names of grades or doses.
const FEW_LEVELS: usize = 10;

/// The kind of most cells. The others are then strays, which resolving reports.
pub(super) fn infer(column: &DraftColumn) -> Result<Kind, Fault> {
    if 2 * column.numbers() >= column.present() {
        return Ok(Kind::Numbers);
    }
    let texts = column.texts();
    let is_date: Vec<bool> = texts.iter().map(|text| date::parse(text).is_some()).collect();
    let times = column.count(Tag::Time) + column.text_places().filter(|&place| is_date[place]).count();
    if 2 * times >= column.present() {
        return Ok(Kind::Times);
    }
    // Measurements of which most are, say, "<0.1" still vary more than their words do.
    let numbers = column.tags.iter().zip(&column.values).filter(|(tag, _)| tag.is_number());
    let distinct: HashSet<u64> = numbers.map(|(_, number)| number.to_bits()).collect();
    if distinct.len() > texts.len().max(FEW_LEVELS) {
        return Ok(Kind::Numbers);
    }
    let is_varied = texts.len() > FEW_LEVELS || (texts.len() > 2 && texts.len() == column.count(Tag::Text));
    if is_varied && share_a_unit(&texts) {
        column.forbid(&[Tag::Text], CellProblem::Unit)?;
    }
    Ok(Kind::Categories)
}

fn share_a_unit(texts: &[&str]) -> bool {
    let first = texts.first().and_then(|text| number::unit(text));
    first.is_some() && 2 * texts.iter().filter(|text| number::unit(text) == first).count() > texts.len()
}
