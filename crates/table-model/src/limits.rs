//! The sizes past which a design or a model file is refused.

/// Categories in one input. Each takes a column of the design.
pub const LEVELS: usize = 2_000;

/// Rows times columns of a design, once categories have become indicators.
pub const DESIGN_CELLS: usize = tabular::limits::CELLS;

/// The smaller of a design's rows and columns. A fit factorises a square matrix of that size, here 800 MB.
pub const RANK: usize = 10_000;

/// Bytes of a model file.
pub const MODEL_BYTES: usize = 128 << 20;
