//! A hidden layer's features as a design for the solver.

use std::ops::Range;

use elm_features::Layer;
use faer::{Mat, MatRef};
use hq_solver::Design;

use crate::Error;
use crate::error::check_count;

/// Features beyond this many bytes are recomputed block by block, so that memory does not grow with rows × nodes.
const CACHE_BYTES: usize = 512 << 20;

pub(crate) enum Hidden<'a> {
    Cached(Mat<f64>),
    Recomputed { inputs: Mat<f64>, layer: &'a Layer },
}

impl<'a> Hidden<'a> {
    pub(crate) fn new(inputs: Mat<f64>, layer: &'a Layer) -> Result<Self, Error> {
        check_count("inputs", inputs.ncols(), layer.inputs())?;
        if inputs.nrows() * layer.nodes() * size_of::<f64>() <= CACHE_BYTES {
            return Ok(Self::Cached(layer.map(inputs.as_ref())?));
        }
        Ok(Self::Recomputed { inputs, layer })
    }
}

impl Design for Hidden<'_> {
    fn nrows(&self) -> usize {
        let (Self::Cached(matrix) | Self::Recomputed { inputs: matrix, .. }) = self;
        matrix.nrows()
    }

    fn ncols(&self) -> usize {
        match self {
            Self::Cached(features) => features.ncols(),
            Self::Recomputed { layer, .. } => layer.nodes(),
        }
    }

    fn block<'a>(&'a self, rows: Range<usize>, scratch: &'a mut Vec<f64>) -> MatRef<'a, f64> {
        match self {
            Self::Cached(features) => features.block(rows, scratch),
            Self::Recomputed { inputs, layer } => layer
                .map_block(inputs.subrows(rows.start, rows.len()), scratch)
                .expect("`new` checked the inputs' count"),
        }
    }
}
