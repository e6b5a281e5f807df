//! A fitted extreme learning machine.

use elm_features::Layer;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::scaling::InputScaling;
use crate::error::check_count;
use crate::{Error, LinearModel, Predictor};

/// Scaled inputs, a hidden layer, and one linear function of its nodes for each output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ElmModel {
    scaling: InputScaling,
    layer: Layer,
    outputs: Vec<LinearModel>,
}

impl ElmModel {
    /// Leaves out the nodes that no output uses.
    pub(crate) fn new(scaling: InputScaling, layer: &Layer, mut outputs: Vec<LinearModel>) -> Self {
        let used: Vec<bool> = (0..layer.nodes())
            .map(|node| outputs.iter().any(|output| output.coefficients[node] != 0.0))
            .collect();
        for output in &mut outputs {
            let mut used = used.iter();
            output.coefficients.retain(|_| used.next() == Some(&true));
        }
        Self { scaling, layer: layer.pruned(|node| used[node]), outputs }
    }

    /// The hidden nodes in use.
    pub fn layer(&self) -> &Layer {
        &self.layer
    }
}

impl Predictor for ElmModel {
    fn inputs(&self) -> usize {
        self.layer.inputs()
    }

    fn outputs(&self) -> usize {
        self.outputs.len()
    }

    fn evaluate(&self, row: &[f64], outputs: &mut [f64]) -> Result<(), Error> {
        check_count("inputs", row.len(), self.inputs())?;
        check_count("outputs", outputs.len(), self.outputs())?;
        let scaled: SmallVec<[f64; 256]> = self.scaling.scale_row(row).collect();
        let weights: SmallVec<[&[f64]; 8]> =
            self.outputs.iter().map(|output| &output.coefficients[..]).collect();
        outputs.iter_mut().zip(&self.outputs).for_each(|(sum, output)| *sum = output.intercept);
        Ok(self.layer.weighted_sums(&scaled, &weights, outputs)?)
    }
}
