//! What the benchmarks and the measurements share: seeded data, and the way to the other tools.

pub mod synthetic;
