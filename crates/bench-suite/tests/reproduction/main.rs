//! The experiments, their comparison methods and the report.
#![cfg(test)]

mod acelm;
mod command;
mod methods;
mod relf;
mod report;
