//! Inputs through a layer: a whole matrix, one block of it, or one row.

use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatMut, MatRef, Par};

use crate::error::check_count;
use crate::{Error, Layer};

/// Nodes computed together: few enough to be activated before they leave the cache, or the registers.
const NODES_AT_ONCE: usize = 64;
/// Rows in one task.
const BLOCK_ROWS: usize = 1024;

impl Layer {
    /// The features of each row of `x`, one column a node, computed in blocks and on threads.
    pub fn map(&self, x: MatRef<'_, f64>) -> Result<Mat<f64>, Error> {
        let mut features = Mat::zeros(x.nrows(), self.nodes());
        self.map_into(x, features.as_mut())?;
        Ok(features)
    }

    /// The same, written into `features`, whose columns must be contiguous.
    pub fn map_into(&self, x: MatRef<'_, f64>, features: MatMut<'_, f64>) -> Result<(), Error> {
        check_count("inputs", x.ncols(), self.inputs())?;
        check_count("rows of features", features.nrows(), x.nrows())?;
        check_count("columns of features", features.ncols(), self.nodes())?;
        check_count("places between a column's entries", features.row_stride() as usize, 1)?;
        let (mut rest, mut blocks) = (features, Vec::new());
        for start in (0..x.nrows()).step_by(BLOCK_ROWS) {
            let (block, later) = rest.split_at_row_mut(BLOCK_ROWS.min(x.nrows() - start));
            blocks.push((x.subrows(start, block.nrows()), block));
            rest = later;
        }
        let work = x.nrows() * self.nodes() * (self.inputs() / 4 + 4);
        vecmath::tasks::map(blocks, work, |(x, block)| self.fill(x, block));
        Ok(())
    }

    /// The features of a block of rows, on this thread, written into `scratch` by columns.
    pub fn map_block<'a>(
        &self,
        x: MatRef<'_, f64>,
        scratch: &'a mut Vec<f64>,
    ) -> Result<MatRef<'a, f64>, Error> {
        check_count("inputs", x.ncols(), self.inputs())?;
        scratch.resize(x.nrows() * self.nodes(), 0.0);
        self.fill(x, MatMut::from_column_major_slice_mut(scratch, x.nrows(), self.nodes()));
        Ok(MatRef::from_column_major_slice(scratch, x.nrows(), self.nodes()))
    }

    /// The gradient of Σⱼ `weights[j]`·g(bⱼ + wⱼ·x) at each row x, one a row.
    pub fn gradients(&self, x: MatRef<'_, f64>, weights: &[f64]) -> Result<Mat<f64>, Error> {
        check_count("inputs", x.ncols(), self.inputs())?;
        check_count("output weights", weights.len(), self.nodes())?;
        let mut slopes = x * self.weights();
        for (node, (&bias, &weight)) in self.biases().iter().zip(weights).enumerate() {
            let column = slopes.col_as_slice_mut(node);
            self.activation().apply_slope(column, bias);
            vecmath::map_in_place(column, move |slope| slope * weight);
        }
        Ok(slopes * self.weights().transpose())
    }

    /// `features` has contiguous columns.
    fn fill(&self, x: MatRef<'_, f64>, mut features: MatMut<'_, f64>) {
        for first in (0..self.nodes()).step_by(NODES_AT_ONCE) {
            let count = NODES_AT_ONCE.min(self.nodes() - first);
            let mut part = features.as_mut().subcols_mut(first, count);
            matmul(part.as_mut(), Accum::Replace, x, self.weights().subcols(first, count), 1.0, Par::Seq);
            let columns = part.col_iter_mut().filter_map(|column| column.try_as_col_major_mut());
            for (column, &bias) in columns.zip(&self.biases()[first..]) {
                self.activation().apply_with_bias(column.as_slice_mut(), bias);
            }
        }
    }

    /// Adds Σⱼ `weights[k][j]`·g(bⱼ + wⱼ·row) to `sums[k]` for each output k.
    ///
    /// It allocates nothing, and its bits depend on the row alone.
    pub fn weighted_sums(
        &self,
        row: &[f64],
        weights: &[impl AsRef<[f64]>],
        sums: &mut [f64],
    ) -> Result<(), Error> {
        check_count("inputs", row.len(), self.inputs())?;
        check_count("outputs", sums.len(), weights.len())?;
        weights
            .iter()
            .try_for_each(|weights| check_count("output weights", weights.as_ref().len(), self.nodes()))?;
        for first in (0..self.nodes()).step_by(NODES_AT_ONCE) {
            let values = &mut [0.0; NODES_AT_ONCE][..NODES_AT_ONCE.min(self.nodes() - first)];
            self.weighted_inputs(row, first, values);
            self.activation().apply(values);
            for (sum, weights) in sums.iter_mut().zip(weights) {
                *sum += vecmath::dot(values, &weights.as_ref()[first..]);
            }
        }
        Ok(())
    }

    /// Writes b + w·row for the nodes from `first` on.
    fn weighted_inputs(&self, row: &[f64], first: usize, out: &mut [f64]) {
        #[inline(always)]
        fn run(layer: &Layer, row: &[f64], first: usize, out: &mut [f64]) {
            out.copy_from_slice(&layer.biases()[first..][..out.len()]);
            for (&input, weights) in row.iter().zip(layer.weights_by_input()) {
                let weights = &weights[first..][..out.len()];
                for (sum, &weight) in out.iter_mut().zip(weights) {
                    *sum = input.mul_add(weight, *sum);
                }
            }
        }
        vecmath::vectorised(
            #[inline(always)]
            || match <&mut [f64; NODES_AT_ONCE]>::try_from(&mut *out) {
                // With the length known, the sums stay in registers.
                Ok(whole) => {
                    let mut sums = [0.0; NODES_AT_ONCE];
                    run(self, row, first, &mut sums);
                    *whole = sums;
                }
                Err(_) => run(self, row, first, out),
            },
        );
    }
}
