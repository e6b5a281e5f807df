//! The estimators against other tools' answers, closed forms and invariances.
#![cfg(test)]

mod elm;
mod intervals;
mod linear;
mod online;
mod paper_elms;
mod paper_tuning;
mod relf;
mod tuning;
