//! Figure 1: the asymmetric C-loss.

use figures::{Chart, Series};
use losses::{AsymmetricC, Loss};

use crate::report::checks::{Check, claim};
use crate::{Context, Error, Section};

const TAUS: [f64; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];
const SIGMAS: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];

pub(super) fn run(_: &Context, section: &mut Section) -> Result<(), Error> {
    let mut charts =
        ["σ = 1", "τ = 0.7"].map(|title| Chart::new(title, "residual y − f(x)", "loss")).to_vec();
    let mut shapes = Vec::new();
    for (tau, sigma) in TAUS.into_iter().zip(SIGMAS) {
        let (by_tau, by_sigma) = (ac_loss(1.0, tau)?, ac_loss(sigma, 0.7)?);
        charts[0] = charts[0].clone().with(Series::curve(format!("τ = {tau}"), -10.0, 10.0, &by_tau));
        charts[1] = charts[1].clone().with(Series::curve(format!("σ = {sigma}"), -10.0, 10.0, by_sigma));

        let is_bounded = [-1e9, 1e9].into_iter().all(|far| (by_tau(far) - 1.0).abs() < 1e-12);
        let is_concave_far_out = by_tau(6.0) > by_tau(4.0).midpoint(by_tau(8.0));
        let tilt = by_tau(1e-3) / by_tau(-1e-3);
        let holds = is_bounded && is_concave_far_out && (tilt * (1.0 - tau) / tau - 1.0).abs() < 1e-5;
        shapes.push(Check::new(format!("τ = {tau}: the sides differ {tilt:.2}-fold"), holds));
    }
    let caption = "Figure 1: the AC-loss of Eq. 15, for several asymmetries τ and widths σ.";
    section.figure("acelm_figure1", caption, &figures::grid(&charts, 2)?)?;
    section.claim(claim(
        "L1-ACELM §3.1: the AC-loss is bounded, non-convex and asymmetric",
        "It tends to 1, lies above a chord, and near zero its sides are as τ to 1 − τ",
        shapes,
    ));
    Ok(())
}

/// The library's loss, at the paper's height.
fn ac_loss(sigma: f64, tau: f64) -> Result<impl Fn(f64) -> f64, Error> {
    let loss = AsymmetricC::from_sigma(sigma, tau)?;
    Ok(move |residual| loss.rho(residual) / (2.0 * sigma * sigma))
}
