//! Models over named columns, and their files.
#![cfg(test)]

mod damage;
mod exercise;
mod learning;
mod saved;
