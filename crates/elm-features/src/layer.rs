//! A layer's weights: drawing, checking and pruning them.

use faer::MatRef;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::error::check_count;
use crate::{Activation, Error};

/// The most nodes in a layer. A fit's Gram matrix is then 800 MB.
pub const MAX_NODES: usize = 10_000;

/// A hidden layer. It is saved as its weights, not its seed, since samplers change between library versions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Layer {
    activation: Activation,
    inputs: usize,
    /// All nodes' weights on the first input, then on the second, and so on.
    weights: Vec<f64>,
    biases: Vec<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    activation: Activation,
    inputs: usize,
    weights: Vec<f64>,
    biases: Vec<f64>,
}

impl TryFrom<Unchecked> for Layer {
    type Error = Error;

    fn try_from(Unchecked { activation, inputs, weights, biases }: Unchecked) -> Result<Self, Error> {
        check_nodes(biases.len())?;
        check_count("weights", weights.len(), inputs.saturating_mul(biases.len()))?;
        if let Some((place, &value)) =
            weights.iter().chain(&biases).enumerate().find(|(_, value)| !value.is_finite())
        {
            return Err(Error::NotFinite { node: place % biases.len(), value });
        }
        Ok(Self { activation, inputs, weights, biases })
    }
}

pub(crate) fn check_nodes(nodes: usize) -> Result<(), Error> {
    if nodes > MAX_NODES { Err(Error::TooManyNodes(nodes)) } else { Ok(()) }
}

impl Layer {
    /// The layer with the given weights, one row an input and one column a node.
    pub fn new(weights: MatRef<'_, f64>, biases: &[f64], activation: Activation) -> Result<Self, Error> {
        check_count("biases", biases.len(), weights.ncols())?;
        let by_input = weights.row_iter().flat_map(|row| row.iter().copied()).collect();
        Unchecked { activation, inputs: weights.nrows(), weights: by_input, biases: biases.to_vec() }
            .try_into()
    }

    /// The papers' layer: weights and biases from U(−1, 1). With the same seed, a larger layer extends a smaller.
    pub fn uniform(inputs: usize, nodes: usize, activation: Activation, seed: u64) -> Result<Self, Error> {
        check_nodes(nodes)?;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let draws: Vec<f64> = (0..nodes * (inputs + 1)).map(|_| rng.random_range(-1.0..1.0)).collect();
        let biases: Vec<f64> = draws.iter().step_by(inputs + 1).copied().collect();
        Self::new(
            MatRef::from_column_major_slice(&draws, inputs + 1, nodes).subrows(1, inputs),
            &biases,
            activation,
        )
    }

    /// This layer's nodes and then those of `other`, under this layer's activation.
    pub fn joined(&self, other: &Self) -> Result<Self, Error> {
        check_count("inputs", other.inputs, self.inputs)?;
        let weights = faer::concat![[self.weights(), other.weights()]];
        Self::new(weights.as_ref(), &[self.biases(), other.biases()].concat(), self.activation)
    }

    /// The layer of the nodes, counted from 0, that `keep` accepts. It may be empty.
    #[must_use]
    pub fn pruned(&self, keep: impl Fn(usize) -> bool) -> Self {
        let kept = |values: &[f64]| {
            values
                .iter()
                .enumerate()
                .filter(|(place, _)| keep(place % self.nodes()))
                .map(|(_, &value)| value)
                .collect()
        };
        Self { weights: kept(&self.weights), biases: kept(&self.biases), ..*self }
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// The number of nodes.
    pub fn nodes(&self) -> usize {
        self.biases.len()
    }

    /// The nodes' function.
    pub fn activation(&self) -> Activation {
        self.activation
    }

    /// The weights, one row an input and one column a node.
    pub fn weights(&self) -> MatRef<'_, f64> {
        MatRef::from_row_major_slice(&self.weights, self.inputs, self.nodes())
    }

    /// The biases, one a node.
    pub fn biases(&self) -> &[f64] {
        &self.biases
    }

    /// All nodes' weights on each input in turn.
    pub(crate) fn weights_by_input(&self) -> impl Iterator<Item = &[f64]> {
        self.weights.chunks(self.nodes().max(1))
    }
}
