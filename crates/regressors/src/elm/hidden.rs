//! A hidden layer's features as a design for the solver.

use std::ops::Range;

use elm_features::Layer;
use faer::{Mat, MatMut, MatRef};
use hq_solver::Design;

use crate::Error;
use crate::error::check_count;

/// Features beyond this many bytes are recomputed block by block, so that memory does not grow with rows × nodes.
const CACHE_BYTES: usize = 512 << 20;

pub(crate) enum Hidden<'a> {
    Cached(Mat<f64>),
    Recomputed { inputs: Mat<f64>, shortcuts: Mat<f64>, layer: &'a Layer },
}

impl<'a> Hidden<'a> {
    pub(crate) fn new(inputs: Mat<f64>, layer: &'a Layer) -> Result<Self, Error> {
        Self::with_shortcuts(inputs, None, layer)
    }

    /// The columns of `shortcuts` follow the nodes.
    pub(super) fn with_shortcuts(
        inputs: Mat<f64>,
        shortcuts: Option<Mat<f64>>,
        layer: &'a Layer,
    ) -> Result<Self, Error> {
        check_count("inputs", inputs.ncols(), layer.inputs())?;
        let shortcuts = shortcuts.unwrap_or_else(|| Mat::zeros(inputs.nrows(), 0));
        let columns = layer.nodes() + shortcuts.ncols();
        if inputs.nrows() * columns * size_of::<f64>() > CACHE_BYTES {
            return Ok(Self::Recomputed { inputs, shortcuts, layer });
        }
        let mut features = Mat::zeros(inputs.nrows(), columns);
        let (nodes, mut rest) = features.as_mut().split_at_col_mut(layer.nodes());
        layer.map_into(inputs.as_ref(), nodes)?;
        rest.copy_from(shortcuts);
        Ok(Self::Cached(features))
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
            Self::Recomputed { layer, shortcuts, .. } => layer.nodes() + shortcuts.ncols(),
        }
    }

    fn block<'a>(&'a self, rows: Range<usize>, scratch: &'a mut Vec<f64>) -> MatRef<'a, f64> {
        let (inputs, shortcuts, layer) = match self {
            Self::Cached(features) => return features.block(rows, scratch),
            Self::Recomputed { inputs, shortcuts, layer } => (inputs, shortcuts, layer),
        };
        layer.map_block(inputs.subrows(rows.start, rows.len()), scratch).expect("the inputs were counted");
        scratch.resize(rows.len() * self.ncols(), 0.0);
        MatMut::from_column_major_slice_mut(scratch, rows.len(), self.ncols())
            .subcols_mut(layer.nodes(), shortcuts.ncols())
            .copy_from(shortcuts.subrows(rows.start, rows.len()));
        MatRef::from_column_major_slice(scratch, rows.len(), self.ncols())
    }
}
