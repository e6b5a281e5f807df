//! Online learning from a table that comes in batches.

use regressors::{Online, Snapshot};
use tabular::Table;

use crate::model::Parts;
use crate::{Census, Design, Error, LeftOut, Schema, Selection, TableModel};

/// A model that is still taking rows. Categories join it as they appear.
#[derive(Clone, Debug)]
pub struct Learner {
    schema: Schema,
    online: Online,
    left_out: Vec<LeftOut>,
    census: Census,
}

impl Learner {
    /// Chooses the columns by the first batch, and learns from it. `start` is given the number of inputs.
    pub fn new(
        first: Table,
        selection: &Selection,
        start: impl FnOnce(usize) -> Result<Online, regressors::Error>,
    ) -> Result<Self, Error> {
        let (schema, left_out) = selection.resolve(&first, true)?;
        let online = start(schema.width()).map_err(Error::Fit)?;
        let mut learner = Self { schema, online, left_out, census: Census::default() };
        learner.update(first)?;
        Ok(learner)
    }

    /// Continues a model that a learner has made.
    pub fn resume(model: TableModel) -> Result<Self, Error> {
        let Parts { columns: schema, online, .. } = model.parts;
        Ok(Self {
            schema,
            online: online.ok_or(Error::NotOnline)?,
            left_out: Vec::new(),
            census: Census::default(),
        })
    }

    /// Learns from more rows, read with [`Schema::reading_options`]. After an error, drop the learner.
    pub fn update(&mut self, table: Table) -> Result<(), Error> {
        for term in self.schema.admit_categories(&table)? {
            self.online.insert_input(term).map_err(Error::Fit)?;
        }
        let design = Design::with_schema(table, self.schema.clone())?;
        self.census.absorb(design.census());
        if design.counted().next().is_some() {
            self.online.update(&design.data()?).map_err(|error| design.explain(error))?;
        }
        Ok(())
    }

    /// The columns in use.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The columns that the first batch showed to be of no use.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    /// The rows since this learner was made or resumed.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// All rows that the model has learned from, before it was resumed too.
    pub fn rows(&self) -> u64 {
        self.online.rows()
    }

    /// The model so far, which can be saved and resumed, and the record of its fit.
    pub fn model(&self) -> Result<(TableModel, Snapshot), Error> {
        if self.rows() == 0 {
            return Err(self.census.why_no_rows());
        }
        let snapshot = self.online.snapshot().map_err(Error::Fit)?;
        let parts = Parts {
            columns: self.schema.clone(),
            function: snapshot.fit.model.clone(),
            intervals: snapshot.intervals.clone(),
            online: Some(self.online.clone()),
        };
        Ok((parts.try_into()?, snapshot))
    }
}
