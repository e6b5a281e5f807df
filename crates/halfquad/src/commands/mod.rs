//! One module for each command: its flags, and what it does with them.

mod compare;
mod evaluate;
mod fit;
mod predict;
mod update;

pub(crate) use compare::Compare;
pub(crate) use evaluate::Evaluate;
pub(crate) use fit::Fit;
pub(crate) use predict::Predict;
pub(crate) use update::Update;
