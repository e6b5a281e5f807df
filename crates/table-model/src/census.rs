//! Which rows could not be used, and why.

/// The rows of a table, or of several batches, and the holes in them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The data rows.
    pub rows: usize,
    /// The rows with a missing cell or an unknown category.
    pub dropped: usize,
    /// The columns to blame. One row may count in several.
    pub gaps: Vec<Gaps>,
}

/// The cells of one column that a model cannot use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gaps {
    /// The column's name.
    pub column: String,
    /// Its missing cells.
    pub missing: usize,
    /// Its cells with a category that the model does not know.
    pub unknown: usize,
    /// The first such category.
    pub first_unknown: Option<String>,
}

impl Census {
    /// Adds the counts of a later batch.
    pub fn absorb(&mut self, later: &Self) {
        self.rows += later.rows;
        self.dropped += later.dropped;
        for more in &later.gaps {
            match self.gaps.iter_mut().find(|gaps| gaps.column == more.column) {
                Some(gaps) => {
                    gaps.missing += more.missing;
                    gaps.unknown += more.unknown;
                    gaps.first_unknown = gaps.first_unknown.take().or_else(|| more.first_unknown.clone());
                }
                None => self.gaps.push(more.clone()),
            }
        }
    }
}
