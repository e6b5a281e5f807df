//! A fitted extreme learning machine.

use elm_features::Layer;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::network::Network;
use super::scaling::InputScaling;
use crate::error::check_count;
use crate::{Error, LinearModel, Predictor};

/// Scaled inputs, a hidden layer, and one linear function of its features for each output.
///
/// Deserialising checks that the parts fit together. With up to 1,024 inputs and 16 outputs, a row is predicted
/// on the stack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct ElmModel {
    network: Network,
    outputs: Vec<LinearModel>,
    /// The least and the greatest prediction of each output, or of none.
    limits: Vec<[f64; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    network: Network,
    outputs: Vec<LinearModel>,
    limits: Vec<[f64; 2]>,
}

impl TryFrom<Unchecked> for ElmModel {
    type Error = Error;

    fn try_from(Unchecked { network, outputs, limits }: Unchecked) -> Result<Self, Error> {
        check_count("outputs", outputs.len(), outputs.len().max(1))?;
        for output in &outputs {
            check_count("output weights", output.coefficients.len(), network.features())?;
        }
        if !limits.is_empty() {
            check_count("output limits", limits.len(), outputs.len())?;
        }
        if !limits.iter().all(|[low, high]| low <= high) {
            return Err(Error::Damaged("an output's range"));
        }
        Ok(Self { network, outputs, limits })
    }
}

impl ElmModel {
    /// A model without warps or shortcuts, as in the papers.
    pub(crate) fn new(scaling: InputScaling, layer: &Layer, outputs: Vec<LinearModel>) -> Self {
        Self::on(Network::new(scaling, Vec::new(), layer.clone(), false), outputs)
    }

    /// Each output has a coefficient for each of the network's features. Nodes that no output uses are left out.
    pub(crate) fn on(network: Network, mut outputs: Vec<LinearModel>) -> Self {
        let used: Vec<bool> = (0..network.layer().nodes())
            .map(|node| outputs.iter().any(|output| output.coefficients[node] != 0.0))
            .collect();
        for output in &mut outputs {
            let mut used = used.iter();
            output.coefficients.retain(|_| used.next() != Some(&false));
        }
        Self { network: network.pruned(|node| used[node]), outputs, limits: Vec::new() }
    }

    /// Each output's linear function of the features.
    pub fn readouts(&self) -> &[LinearModel] {
        &self.outputs
    }

    /// The hidden nodes in use.
    pub fn layer(&self) -> &Layer {
        self.network.layer()
    }
}

impl Predictor for ElmModel {
    fn inputs(&self) -> usize {
        self.layer().inputs()
    }

    fn outputs(&self) -> usize {
        self.outputs.len()
    }

    fn evaluate(&self, row: &[f64], outputs: &mut [f64]) -> Result<(), Error> {
        check_count("inputs", row.len(), self.inputs())?;
        check_count("outputs", outputs.len(), self.outputs())?;
        let (mut scaled, mut warped) = (SmallVec::<[f64; 1024]>::new(), SmallVec::<[f64; 1024]>::new());
        for (j, &value) in row.iter().enumerate() {
            let both = self.network.input(j, value);
            scaled.push(both.0);
            warped.push(both.1);
        }
        let mut weights = SmallVec::<[&[f64]; 16]>::new();
        for (sum, output) in outputs.iter_mut().zip(&self.outputs) {
            let (of_nodes, of_shortcuts) = output.coefficients.split_at(self.layer().nodes());
            *sum = output.intercept + vecmath::dot(of_shortcuts, &scaled);
            weights.push(of_nodes);
        }
        self.layer().weighted_sums(&warped, &weights, outputs)?;
        outputs.iter_mut().zip(&self.limits).for_each(|(sum, &[low, high])| *sum = sum.clamp(low, high));
        Ok(())
    }
}
