//! A copy of enough rows to stand for all, on which searches cost the same however long the data is.

use faer::{Mat, MatRef};
use hq_solver::Design;

use crate::OwnedData;
use crate::columns::{Profile, mad_about, median, spread_evenly};
use crate::data::Targets;

const LEAST_ROWS: usize = 2000;
const ROWS_PER_COLUMN: usize = 10;
/// Standardised values are held below this size, so that sums of their squares stay finite.
const LARGEST: f64 = 1e100;

pub(crate) struct Sample {
    /// Where each row came from. All have a positive weight.
    pub(crate) rows: Vec<usize>,
    pub(crate) data: OwnedData,
    pub(crate) columns: Vec<Profile>,
    /// Whether no row that counts was left out.
    pub(crate) is_whole: bool,
}

impl Sample {
    pub(crate) fn new(design: &dyn Design, targets: &Targets<'_>) -> Self {
        let counted = targets.counted();
        let rows = spread_evenly(&counted, LEAST_ROWS.max(ROWS_PER_COLUMN * design.ncols()));
        let data = targets.gather(design, &rows);
        let columns = Profile::of_columns(&data.x, data.as_data().weights());
        Self { is_whole: rows.len() == counted.len(), rows, data, columns }
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn targets(&self) -> Targets<'_> {
        self.data.as_data().rows
    }

    /// Whether most values of a column differ from each other. In others, such as indicators, rare is not remote.
    pub(crate) fn is_continuous(&self, column: usize) -> bool {
        2 * self.columns[column].others > self.len()
    }

    /// Rows of the same design, with each column centred on its median and divided by its unit.
    pub(crate) fn standardise(&self, x: MatRef<'_, f64>) -> Mat<f64> {
        let mut standard = x.to_owned();
        for (j, profile) in self.columns.iter().enumerate() {
            let (centre, factor) = (profile.median, profile.unit().recip());
            vecmath::map_in_place(standard.col_as_slice_mut(j), move |value| {
                ((value - centre) * factor).clamp(-LARGEST, LARGEST)
            });
        }
        standard
    }

    /// The squared length of each standardised row. An indicator adds to it only if its value is wild.
    pub(crate) fn squared_distances(&self, standard: &Mat<f64>) -> Vec<f64> {
        let mut sums = vec![0.0; standard.nrows()];
        for j in 0..standard.ncols() {
            let free = if self.is_continuous(j) { 0.0 } else { 3.0 };
            vecmath::zip_in_place(&mut sums, standard.col_as_slice(j), move |sum, z| {
                sum + (z.abs() - free).max(0.0).powi(2)
            });
        }
        sums
    }

    /// The squared distance beyond which a row is remote, given those of the sample's rows.
    pub(crate) fn remote_beyond(&self, squared_distances: &[f64]) -> f64 {
        let distances: Vec<f64> = squared_distances.iter().map(|square| square.sqrt()).collect();
        let weights = self.targets().weights;
        let centre = median(&distances, weights);
        (centre + 3.5 * mad_about(centre, &distances, weights)).max(1.2 * centre).max(1.0).powi(2)
    }
}
