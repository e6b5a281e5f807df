//! The settings of an estimator, in a form that can be saved.

use elm_features::Activation;
use hq_solver::Penalty;
use serde::{Deserialize, Serialize};

use super::saved_loss::SavedLoss;
use crate::error::require;
use crate::{Elm, Error, LayerKind, Linear, ScaleRule, StartRule, Strength};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    loss: Option<SavedLoss>,
    scale: ScaleRule,
    start: StartRule,
    l1: Strength,
    l2: Strength,
    standardize: bool,
    intercept: bool,
    seed: u64,
    /// None for a linear model.
    hidden: Option<Hidden>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Hidden {
    layer: LayerKind,
    nodes: Option<usize>,
    activation: Option<Activation>,
}

impl Settings {
    pub(super) fn linear(linear: &Linear) -> Self {
        let Linear { loss, scale, start, l1, l2, standardize, intercept, seed, .. } = linear.clone();
        Self { loss: loss.map(SavedLoss), scale, start, l1, l2, standardize, intercept, seed, hidden: None }
    }

    pub(super) fn elm(&Elm { layer, nodes, activation, ref readout }: &Elm) -> Self {
        Self { hidden: Some(Hidden { layer, nodes, activation }), ..Self::linear(readout) }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if [self.l1, self.l2].contains(&Strength::CrossValidated) {
            return Err(Error::TunedOnline);
        }
        let Penalty { l1, l2 } = self.fixed_penalty();
        for (name, value) in [("l1", l1), ("l2", l2)] {
            require(value >= 0.0 && value.is_finite(), name, value, "finite and at least 0")?;
        }
        Ok(())
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed
    }

    fn fixed_penalty(&self) -> Penalty {
        let fixed = |strength| if let Strength::Fixed(value) = strength { value } else { 0.0 };
        Penalty { l1: fixed(self.l1), l2: fixed(self.l2) }
    }

    /// The linear estimator, or the ELM's readout.
    pub(super) fn to_linear(&self) -> Linear {
        let Self { loss, scale, start, l1, l2, standardize, intercept, seed, .. } = self.clone();
        let loss = loss.map(|saved| saved.0);
        Linear { loss, scale, start, l1, l2, standardize, intercept, seed, ..Linear::default() }
    }

    pub(super) fn to_elm(&self) -> Option<Elm> {
        let Hidden { layer, nodes, activation } = self.hidden?;
        Some(Elm { layer, nodes, activation, readout: self.to_linear() })
    }
}
