//! How exactly a model's curvature B is worked out. It steers the steps, and never changes the optimum.

/// Multiplications in a Gram matrix from which single precision saves more than a wasted try costs.
const WORTH_SINGLE: usize = 100_000_000;

/// From the cheapest to the most exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precision {
    /// The Gram matrix of a sample of the rows, in single precision.
    Single,
    /// The same in double precision.
    Sampled,
    /// The Gram matrix of all rows.
    Gram,
    /// A QR of all rows and, where nothing else settles dependent columns, an SVD.
    Exact,
}

impl Precision {
    /// This precision, or a better one that costs no more at this size.
    pub(super) fn suited_to(self, rows: usize, columns: usize) -> Self {
        let is_large = columns >= 32 && rows >= 4 * columns && rows * columns * columns >= WORTH_SINGLE;
        match self {
            Self::Single if !is_large => Self::Sampled.suited_to(rows, columns),
            Self::Sampled if self.stride(rows, columns) == 1 => Self::Gram,
            _ => self,
        }
    }

    /// One row in this many makes the Gram matrix cost about a pass, and leaves it enough rows for each column.
    pub(super) fn stride(self, rows: usize, columns: usize) -> usize {
        let rows_per_column = match self {
            Self::Single => 40,
            Self::Sampled => 20,
            Self::Gram | Self::Exact => return 1,
        };
        ((columns + 32) / 12).min(rows / (rows_per_column * columns).max(1000)).max(1)
    }

    /// What a row costs, against one of a Gram matrix in double precision.
    pub(super) fn cost(self) -> f64 {
        match self {
            Self::Single => 0.5,
            Self::Sampled | Self::Gram => 1.0,
            Self::Exact => 3.0,
        }
    }
}
