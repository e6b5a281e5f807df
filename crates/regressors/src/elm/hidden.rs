//! A hidden layer's features as a design for the solver.

use std::ops::Range;

use elm_features::Layer;
use faer::{Mat, MatMut, MatRef};
use hq_solver::Design;
use vecmath::Buffer;

use crate::Error;
use crate::error::check_count;

/// Features beyond this many bytes are recomputed block by block, so that memory does not grow with rows × nodes.
const CACHE_BYTES: usize = 512 << 20;

pub(crate) enum Hidden<'a> {
    Cached { features: Buffer, rows: usize, columns: usize },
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
        let (rows, columns) = (inputs.nrows(), layer.nodes() + shortcuts.ncols());
        let is_small = rows * columns * size_of::<f64>() <= CACHE_BYTES;
        let Some(mut features) = is_small.then(|| Buffer::zeros(stride(rows) * columns)).flatten() else {
            return Ok(Self::Recomputed { inputs, shortcuts, layer });
        };
        let (nodes, mut rest) =
            MatMut::from_column_major_slice_with_stride_mut(&mut features, rows, columns, stride(rows))
                .split_at_col_mut(layer.nodes());
        layer.map_into(inputs.as_ref(), nodes)?;
        rest.copy_from(shortcuts);
        Ok(Self::Cached { features, rows, columns })
    }
}

/// Each cached column starts on a cache line, and an odd number of them after the one before.
fn stride(rows: usize) -> usize {
    8 * (rows.div_ceil(8) | 1)
}

impl Design for Hidden<'_> {
    fn nrows(&self) -> usize {
        match self {
            Self::Cached { rows, .. } => *rows,
            Self::Recomputed { inputs, .. } => inputs.nrows(),
        }
    }

    fn ncols(&self) -> usize {
        match self {
            Self::Cached { columns, .. } => *columns,
            Self::Recomputed { layer, shortcuts, .. } => layer.nodes() + shortcuts.ncols(),
        }
    }

    fn block<'a>(&'a self, rows: Range<usize>, scratch: &'a mut Vec<f64>) -> MatRef<'a, f64> {
        let (inputs, shortcuts, layer) = match self {
            Self::Cached { features, rows: all, columns } => {
                let features =
                    MatRef::from_column_major_slice_with_stride(features, *all, *columns, stride(*all));
                return features.subrows(rows.start, rows.len());
            }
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
