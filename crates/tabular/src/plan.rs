//! The columns' names, and what the options say about each.

use std::collections::HashMap;

use crate::{Error, Options, formats::Heading, limits, names, typing::Conventions};

/// What is known of a column apart from its cells.
pub(crate) struct Plan {
    pub(crate) name: String,
    pub(crate) origin: Origin,
    pub(crate) conventions: Conventions,
    pub(crate) as_written: bool,
    /// Settled by the first batch.
    pub(crate) kept: Option<bool>,
}

#[derive(PartialEq)]
pub(crate) enum Origin {
    /// The header names the column, or the caller asks for it.
    Named,
    /// It stands where pandas and R write their row numbers.
    Index,
    Unnamed,
}

/// Names the columns and applies the options to them.
pub(crate) fn plan(headings: &[Heading], options: &Options) -> Result<Vec<Plan>, Error> {
    limits::check_shape(0, headings.len())?;
    let has_header = headings.iter().any(|heading| !heading.name.is_empty());
    let mut places: HashMap<String, usize> = HashMap::new();
    for (place, Heading { name, .. }) in headings.iter().enumerate() {
        limits::check("bytes in a column's name", name.len(), limits::CELL_BYTES)?;
        if let Some(first) = places.insert(name.clone(), place).filter(|_| !name.is_empty()) {
            return Err(Error::DuplicateName { name: name.clone(), first: first + 1, second: place + 1 });
        }
    }

    let mut plans = Vec::new();
    let mut is_leftmost = has_header;
    for (place, heading) in headings.iter().enumerate() {
        let mut name = heading.name.clone();
        let origin = match name.as_str() {
            "" if is_leftmost => Origin::Index,
            "" => Origin::Unnamed,
            name if name.starts_with("Unnamed: 0") || name.starts_with("__index_level_") => Origin::Index,
            _ => Origin::Named,
        };
        is_leftmost &= origin == Origin::Index;
        if name.is_empty() {
            name = names::positional(place);
            if places.contains_key(&name) {
                name = format!("(column {})", place + 1);
            }
        }
        let conventions =
            Conventions { kind: heading.kind, mark: options.decimal_mark, order: options.date_order };
        plans.push(Plan { name, origin, conventions, as_written: false, kept: None });
    }

    let index = names::Index::new(plans.iter().map(|plan| plan.name.as_str()));
    for (name, kind) in &options.kinds {
        if let Some(place) = index.find(name) {
            plans[place].conventions.kind = Some(*kind);
            // The name that was made up for row numbers must not pass for a model's `x1`.
            if plans[place].origin == Origin::Unnamed {
                plans[place].origin = Origin::Named;
            }
        }
    }
    for place in options.as_written.iter().filter_map(|name| index.find(name)) {
        plans[place].as_written = true;
        plans[place].origin = Origin::Named;
    }
    Ok(plans)
}
