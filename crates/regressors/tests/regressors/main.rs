//! The estimators against other tools' answers, closed forms and invariances.
#![cfg(test)]

mod intervals;
mod linear;
mod online;
mod paper_elms;
mod paper_tuning;
mod tuning;
