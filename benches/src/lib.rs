//! What the benchmarks and the measurements share: seeded data, and the cost of a whole process.

pub mod process;
pub mod synthetic;
