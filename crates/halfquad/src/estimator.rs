//! The estimator that the flags chose.

use regressors::papers::{PaperElm, Relf};
use regressors::{Data, Elm, Error, Fit, Linear, Model, Regressor};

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
