//! The experiments of RELF, one a module, and what they share: the protocol, its tables and its checks.

mod accuracy;
mod consistency;
mod convergence;
mod ensembles;
mod loss_shapes;
mod outliers;
mod protocol;
mod summary;
mod toy;

use crate::Experiment;

pub(crate) const EXPERIMENTS: &[Experiment] = &[
    Experiment {
        name: "relf-losses", title: "RELF: the losses (Figures 1–3 and 6)", run: loss_shapes::run
    },
    Experiment {
        name: "relf-consistency",
        title: "RELF: Bayes consistency (Figure 5)",
        run: consistency::run,
    },
    Experiment { name: "relf-toy", title: "RELF: the toy line (Tables 3 and 4)", run: toy::run },
    Experiment { name: "relf-accuracy", title: "RELF: accuracy on clean data (Table 5)", run: accuracy::run },
    Experiment { name: "relf-convergence", title: "RELF: convergence (Table 6)", run: convergence::run },
    Experiment { name: "relf-outliers", title: "RELF: outliers (Tables 7 and 8)", run: outliers::run },
    Experiment {
        name: "relf-ensembles",
        title: "RELF: against nonlinear methods (Table 9 and Figure 7)",
        run: ensembles::run,
    },
];
