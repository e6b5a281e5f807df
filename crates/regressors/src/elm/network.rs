//! Everything between a row of inputs and the features that the outputs are linear in.

use elm_features::Layer;
use faer::{Mat, MatRef};
use serde::{Deserialize, Serialize};

use super::hidden::Hidden;
use super::scaling::{InputScaling, mapped};
use super::warp::Warp;
use crate::Error;
use crate::error::check_count;

/// Scaled inputs and a hidden layer. Once drawn it is fixed, and maps any later rows alike.
///
/// Its features are the nodes and then, with shortcuts, the scaled inputs themselves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub(crate) struct Network {
    scaling: InputScaling,
    /// One for each input, between the scaling and the nodes, or none at all.
    warps: Vec<Warp>,
    layer: Layer,
    shortcuts: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    scaling: InputScaling,
    warps: Vec<Warp>,
    layer: Layer,
    shortcuts: bool,
}

impl TryFrom<Unchecked> for Network {
    type Error = Error;

    fn try_from(Unchecked { scaling, warps, layer, shortcuts }: Unchecked) -> Result<Self, Error> {
        check_count("input scalings", scaling.0.len(), layer.inputs())?;
        if !warps.is_empty() {
            check_count("input warps", warps.len(), layer.inputs())?;
        }
        if !scaling.0.iter().all(|affine| affine.is_valid()) || !warps.iter().all(Warp::is_valid) {
            return Err(Error::Damaged("an input's scaling"));
        }
        Ok(Self { scaling, warps, layer, shortcuts })
    }
}

impl Network {
    /// There is one scaling for each of the layer's inputs, and one warp for each or none.
    pub(crate) fn new(scaling: InputScaling, warps: Vec<Warp>, layer: Layer, shortcuts: bool) -> Self {
        Self { scaling, warps, layer, shortcuts }
    }

    pub(crate) fn layer(&self) -> &Layer {
        &self.layer
    }

    /// The same with the scaled inputs among the features.
    pub(crate) fn with_shortcuts(self) -> Self {
        Self { shortcuts: true, ..self }
    }

    /// Each input moved to its place among `inputs`. No node reads the others, and their shortcuts are unscaled.
    pub(crate) fn scattered(&self, places: &[usize], inputs: usize) -> Result<Self, Error> {
        let mut scaling = vec![super::Affine { origin: 0.0, unit: 1.0 }; inputs];
        let mut warps = vec![
            Warp::through([-1e100, 1e100], |value| value);
            if self.warps.is_empty() { 0 } else { inputs }
        ];
        let mut weights = Mat::zeros(inputs, self.layer.nodes());
        for (j, &place) in places.iter().enumerate() {
            scaling[place] = self.scaling.0[j];
            weights.row_mut(place).copy_from(self.layer.weights().row(j));
        }
        places.iter().zip(&self.warps).for_each(|(&place, warp)| warps[place] = warp.clone());
        let layer = Layer::new(weights.as_ref(), self.layer.biases(), self.layer.activation())?;
        Ok(Self::new(InputScaling(scaling), warps, layer, self.shortcuts))
    }

    /// The number of features.
    pub(crate) fn features(&self) -> usize {
        self.layer.nodes() + if self.shortcuts { self.layer.inputs() } else { 0 }
    }

    /// The features of the rows of `x`, whose entries are finite.
    pub(crate) fn design(&self, x: MatRef<'_, f64>) -> Result<Hidden<'_>, Error> {
        let warped = self.layer_inputs(x)?;
        let shortcuts = self.shortcuts.then(|| mapped(x, |j, value| self.scaled(j, value)));
        Hidden::with_shortcuts(warped, shortcuts, &self.layer)
    }

    pub(super) fn layer_inputs(&self, x: MatRef<'_, f64>) -> Result<Mat<f64>, Error> {
        check_count("inputs", x.ncols(), self.layer.inputs())?;
        Ok(mapped(x, |j, value| self.warped(j, self.scaled(j, value))))
    }

    /// Input `j` as its shortcut sees it.
    #[inline]
    pub(super) fn scaled(&self, j: usize, value: f64) -> f64 {
        let scaled = self.scaling.0[j].apply(value);
        self.warps.get(j).map_or(scaled, |warp| warp.hold(scaled))
    }

    /// The `scaled` input `j` as the nodes see it.
    #[inline]
    pub(super) fn warped(&self, j: usize, scaled: f64) -> f64 {
        self.warps.get(j).map_or(scaled, |warp| warp.apply(scaled))
    }

    pub(super) fn pruned(self, keep: impl Fn(usize) -> bool) -> Self {
        Self { layer: self.layer.pruned(keep), ..self }
    }
}
