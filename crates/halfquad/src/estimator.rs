//! The estimator that the flags chose.

use anyhow::ensure;
use regressors::papers::{PaperElm, Relf};
use regressors::{Data, Elm, Error, Fit, Linear, Model, Online, Regressor};

use crate::failure::Usage;

/// So many weights of a hidden layer still fit in a model file.
const MOST_WEIGHTS: usize = 5_000_000;

pub(crate) enum Estimator {
    Linear(Linear),
    Elm(Elm),
    PaperElm(PaperElm),
    Relf(Relf),
}

impl Estimator {
    /// Whether the prediction is a linear function of the columns without a constant.
    pub(crate) fn through_origin(&self) -> bool {
        matches!(
            self,
            Self::Linear(Linear { intercept: false, .. }) | Self::Relf(Relf { intercept: false, .. })
        )
    }

    /// Refuses a layer that is too large for `inputs` inputs, before it is drawn.
    pub(crate) fn check_size(&self, inputs: usize) -> anyhow::Result<()> {
        if let Self::Elm(Elm { nodes: Some(nodes), .. }) | Self::PaperElm(PaperElm { nodes, .. }) = self {
            ensure!(
                nodes * inputs <= MOST_WEIGHTS,
                "{nodes} nodes on {inputs} inputs are past the limit of {MOST_WEIGHTS} weights"
            );
        }
        Ok(())
    }

    /// What starts the online form of this estimator, given the number of inputs.
    pub(crate) fn online(&self) -> Result<impl FnOnce(usize) -> Result<Online, Error>, Usage> {
        let start: Box<dyn Fn(usize) -> Result<Online, Error>> = match self {
            Self::Linear(linear) => Box::new(|inputs| Online::linear(linear, inputs)),
            Self::Elm(elm) => Box::new(|inputs| Online::elm(elm, inputs)),
            Self::PaperElm(_) | Self::Relf(_) => {
                return Err(Usage("--online needs --model linear or elm".to_owned()));
            }
        };
        // Settings that no stream can follow are wrong whatever the data.
        start(1).map_err(|error| Usage(format!("--online: {error}")))?;
        Ok(start)
    }
}

impl Regressor for Estimator {
    type Model = Model;

    fn fit(&self, data: &Data<'_>) -> Result<Fit<Model>, Error> {
        match self {
            Self::Linear(linear) => linear.fit(data).map(Fit::into_any),
            Self::Elm(elm) => elm.fit(data).map(Fit::into_any),
            Self::PaperElm(paper) => paper.fit(data).map(Fit::into_any),
            Self::Relf(relf) => relf.fit(data).map(Fit::into_any),
        }
    }
}
