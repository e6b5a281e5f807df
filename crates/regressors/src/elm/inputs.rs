//! Learning how to bring each input into the range where nodes respond.

use elm_features::Layer;
use faer::{Mat, MatRef};

use super::network::Network;
use super::scaling::{Affine, InputScaling, mapped};
use super::warp::Warp;
use crate::Data;
use crate::columns::{ColumnSummary, is_round_off, spread_evenly};

/// Rows from which the ranks are taken.
const SAMPLE: usize = 4000;
/// Standard deviations beyond which an input is taken as wild, and held.
const WILD: f64 = 15.0;
/// Standard deviations beyond which the nodes see an input compressed.
const BULK: f64 = 3.0;
/// The slope there.
const TAIL_SLOPE: f64 = 0.2;
/// How far beyond the training range, as a share of it, a trend is followed before predictions level off.
const MARGIN: f64 = 0.1;

/// A standardisation and a warp for each input.
#[derive(Clone, Debug)]
pub(super) struct InputMaps {
    scaling: InputScaling,
    warps: Vec<Warp>,
}

/// Some rows' inputs as the nodes see them, and as the shortcuts do.
#[derive(Clone)]
pub(super) struct Inputs {
    pub(super) warped: Mat<f64>,
    pub(super) scaled: Mat<f64>,
}

impl InputMaps {
    /// Each warp mixes the standardised input with its rank, which gets `rank_share`.
    pub(super) fn new(data: &Data<'_>, rank_share: f64) -> Self {
        let columns = ColumnSummary::new(&data.x, &data.rows);
        let affine = |(&origin, &unit): (&f64, &f64)| Affine { origin, unit };
        let scaling = InputScaling(columns.medians.iter().zip(&columns.scales).map(affine).collect());
        let counted = data.rows.counted();
        let sample = spread_evenly(&counted, if rank_share > 0.0 { SAMPLE } else { 1 });
        let work = data.x.ncols() * (4 * data.x.nrows() + 100 * sample.len());
        let warps = vecmath::tasks::map(0..data.x.ncols(), work, |j| {
            let (affine, column) = (scaling.0[j], data.x.col(j));
            let widen = |(low, high): (f64, f64), &row: &usize| (low.min(column[row]), high.max(column[row]));
            let (low, high) = counted.iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen);
            if is_round_off(high - low, affine.origin) {
                return Warp::through([0.0], |_| 0.0);
            }
            let scale = |value: f64| affine.apply(value).clamp(-WILD, WILD);
            let values = sample.iter().map(|&row| (scale(column[row]), data.rows.weight(row))).collect();
            warp(values, [scale(low), scale(high)], rank_share)
        });
        Self { scaling, warps }
    }

    pub(super) fn network(&self, layer: Layer, shortcuts: bool) -> Network {
        Network::new(self.scaling.clone(), self.warps.clone(), layer, shortcuts)
    }

    pub(super) fn apply(&self, x: MatRef<'_, f64>) -> Inputs {
        let scale = |j: usize, value: f64| self.scaling.0[j].apply(value);
        let scaled = mapped(x, |j, value| self.warps[j].hold(scale(j, value)));
        Inputs { warped: mapped(scaled.as_ref(), |j, value| self.warps[j].apply(value)), scaled }
    }
}

/// `values` are standardised, each with its weight.
fn warp(mut values: Vec<(f64, f64)>, [low, high]: [f64; 2], rank_share: f64) -> Warp {
    values.sort_by(|a, b| a.0.total_cmp(&b.0));
    let total: f64 = values.iter().map(|&(_, weight)| weight).sum();
    // Few rows give few knots, since each bend that is mere chance makes a smooth target rough.
    let step = 1.0 / (values.len() as f64).sqrt().mul_add(0.5, 1.0).min(32.0).floor();
    let (mut below, mut ranks) = (0.0, Vec::<(f64, f64)>::new());
    let mut groups = values.chunk_by(|a, b| a.0 == b.0).peekable();
    while let Some(ties) = groups.next() {
        let weight: f64 = ties.iter().map(|&(_, weight)| weight).sum();
        let rank = (below + 0.5 * weight) / total;
        let is_due = |&(_, last): &(f64, f64)| rank - last >= step * (1.0 - 1e-9) && rank < 1.0 - 0.3 * step;
        if ranks.last().is_none_or(is_due) || groups.peek().is_none() {
            ranks.push((ties[0].0, rank));
        }
        below += weight;
    }
    let rank = Warp::new(&ranks);
    let margin = MARGIN * (high - low).min(2.0 * BULK);
    let ends = [low - margin, high + margin];
    let bends = [-BULK, BULK].into_iter().filter(|bend| (ends[0]..ends[1]).contains(bend));
    let quantiles = ranks.iter().map(|&(value, _)| value).filter(|_| rank_share > 0.0);
    Warp::through(ends.into_iter().chain(bends).chain(quantiles), |z| {
        let compressed = z.clamp(-BULK, BULK) * (1.0 - TAIL_SLOPE) + z * TAIL_SLOPE;
        // A uniform variable has the variance 1/12.
        (1.0 - rank_share) * compressed + rank_share * 12f64.sqrt() * (rank.apply(z) - 0.5)
    })
}
