//! Losses by name.

use crate::catalogue::ENTRIES;
use crate::error::asymmetry;
use crate::{Ensemble, Error, Member};

/// The names that [`parse`] knows.
pub fn names() -> impl Iterator<Item = &'static str> {
    ENTRIES.iter().map(|entry| entry.name)
}

/// Reads `huber`, `huber:2`, `huber+welsch` or `0.3*huber:2+0.7*welsch`. `tau` goes to the asymmetric losses.
///
/// A term without a coefficient gets one over the number of terms. Members are named as they were spelt, in
/// lower case.
pub fn parse(spelling: &str, tau: f64) -> Result<Ensemble, Error> {
    asymmetry(tau)?;
    let spelling = spelling.to_lowercase();
    let share = 1.0 / spelling.split('+').count() as f64;
    let members =
        spelling.split('+').map(|term| parse_term(term.trim(), share, tau)).collect::<Result<_, _>>()?;
    Ensemble::from_members(members).ok_or(Error::UnknownName(spelling))
}

fn parse_term(term: &str, share: f64, tau: f64) -> Result<Member, Error> {
    let number = |text: &str| {
        text.trim()
            .parse::<f64>()
            .map_err(|_| Error::NotANumber { text: text.to_owned(), term: term.to_owned() })
    };
    let (coefficient, label) = match term.split_once('*') {
        Some((coefficient, label)) => (number(coefficient)?, label.trim()),
        None => (share, term),
    };
    let (name, constant) = match label.split_once(':') {
        Some((name, constant)) => (name.trim(), Some(number(constant)?)),
        None => (label, None),
    };
    let bare_name = name.replace(['-', '_'], "");
    let entry = ENTRIES
        .iter()
        .find(|entry| entry.name == bare_name)
        .ok_or_else(|| Error::UnknownName(name.to_owned()))?;
    if constant.is_some() && entry.default_constant.is_none() {
        return Err(Error::NoConstant(entry.name));
    }
    let constant = constant.or(entry.default_constant).unwrap_or_default();
    Member::new(label, coefficient, (entry.build)(constant, tau)?)
}
