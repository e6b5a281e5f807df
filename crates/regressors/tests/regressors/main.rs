//! The estimators against other tools' answers, closed forms and invariances.
#![cfg(test)]

mod linear;
mod intervals;
mod online;
mod tuning;
