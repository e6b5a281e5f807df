//! The experiments of L1-ACELM, one a module, and what they share: its noise, its grid and its tables.

mod algorithm;
mod benchmarks;
mod fixed_settings;
mod grid;
mod loss_shape;
mod noise;
mod printed_ranks;
mod protocol_p;
mod rank_tables;
mod scoreboard;
mod synthetic;

use stats::Metric;

use crate::Experiment;

pub(crate) const EXPERIMENTS: &[Experiment] = &[
    Experiment { name: "acelm-loss", title: "L1-ACELM: the loss (Figure 1)", run: loss_shape::run },
    Experiment {
        name: "acelm-synthetic",
        title: "L1-ACELM: synthetic functions (Figures 2–5, Table 2)",
        run: synthetic::run,
    },
    Experiment {
        name: "acelm-fixed",
        title: "L1-ACELM: Table 2 at fixed settings",
        run: fixed_settings::run,
    },
    Experiment {
        name: "acelm-benchmarks",
        title: "L1-ACELM: benchmark sets (Tables 3–10)",
        run: benchmarks::run,
    },
    Experiment {
        name: "acelm-protocol-p",
        title: "L1-ACELM: Tables 4–6 over many splits (Protocol P)",
        run: protocol_p::run,
    },
    Experiment {
        name: "acelm-statistics",
        title: "L1-ACELM: Tables 7–10 from the printed numbers",
        run: printed_ranks::run,
    },
    Experiment {
        name: "acelm-algorithm",
        title: "L1-ACELM: Algorithm 1 beside the converged solver",
        run: algorithm::run,
    },
];

/// The paper's four measures, each with the name of its column. RMSE is the first.
const METRICS: [(Metric, &str); 4] =
    [(Metric::Rmse, "rmse"), (Metric::Mae, "mae"), (Metric::SseSst, "sse_sst"), (Metric::SsrSst, "ssr_sst")];

/// The paper's four methods, in its order.
fn method_names() -> [&'static str; 4] {
    regressors::papers::Method::ALL.map(regressors::papers::Method::name)
}
