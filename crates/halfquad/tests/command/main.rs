//! The command, run as users run it.
#![cfg(test)]

mod answers;
mod benchmarks;
mod comparing;
mod folder;
mod manual;
mod online;
mod outputs;
mod predicting;
mod refusals;
mod tables;
