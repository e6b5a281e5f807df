//! Merging repeated rows, so that a row is never predicted from a copy of itself.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

use crate::columns::{median, spread_evenly};
use crate::{Data, OwnedData};

/// Inputs are coarse if two rows share all of them by chance at least this often.
const COARSE: f64 = 1.0 / 16.0;
/// Rows on which that chance is estimated.
const SAMPLE: usize = 1000;
/// The rows that a sample should have of each category.
const RARE: usize = 12;

/// The different rows of positive weight, in the order of their first appearance.
pub(super) struct Distinct {
    /// Each row's weight is the sum over its copies.
    pub(super) data: OwnedData,
    /// How much of its weight goes when a row is held out: all, unless its copies are separate observations.
    pub(super) held_out: Vec<f64>,
    /// Where each of the original rows went, if it counts.
    pub(super) places: Vec<Option<usize>>,
}

impl Distinct {
    pub(super) fn new(data: &Data<'_>) -> Self {
        let counted = data.rows.counted();
        let of_inputs = |&row: &usize| fingerprint(data.x.row(row).iter().copied());
        let blocks = vecmath::tasks::map(counted.chunks(4096), 20 * counted.len() * data.x.ncols(), |rows| {
            rows.iter().map(of_inputs).collect::<Vec<u64>>()
        });
        let (mut seen, mut places) = (HashMap::with_capacity(counted.len()), vec![None; data.x.nrows()]);
        let (mut firsts, mut weights, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
        for (&row, key) in counted.iter().zip(blocks.into_iter().flatten()) {
            let whole = (key, (data.y()[row] + 0.0).to_bits(), data.rows.root_precision(row).to_bits());
            let place = *seen.entry(whole).or_insert(firsts.len());
            if place == firsts.len() {
                firsts.push(row);
                weights.push(0.0);
                inputs.push(key);
            }
            weights[place] += data.rows.weight(row);
            places[row] = Some(place);
        }
        let mut merged = data.rows.gather(&data.x, &firsts);
        merged.weights = Some(weights.clone());
        Self { held_out: held_out(&merged.as_data(), weights, &inputs), data: merged, places }
    }

    /// The places of about `count` rows spread evenly, and of enough more to show every rare category.
    pub(super) fn sample(&self, count: usize) -> Vec<usize> {
        let (all, x) = (self.data.as_data().rows.counted(), &self.data.x);
        let mut places = spread_evenly(&all, count);
        if places.len() < all.len() {
            let even = places.clone();
            for column in x.col_iter() {
                let usual = median(&even.iter().map(|&row| column[row]).collect::<Vec<f64>>(), None);
                let is_unusual = |row: &&usize| column[**row] != usual;
                if even.iter().filter(is_unusual).nth(RARE).is_none() && places.len() < 2 * count {
                    places.extend(all.iter().filter(is_unusual).take(RARE));
                }
            }
            places.sort_unstable();
            places.dedup();
        }
        places
    }
}

/// Equal rows are copies, unless they are likely to arise by chance: where the inputs are coarse, or where the
/// target is, as a rating is, and the same inputs also come with another target.
fn held_out(data: &Data<'_>, mut weights: Vec<f64>, inputs: &[u64]) -> Vec<f64> {
    if weights.iter().all(|&weight| weight <= 1.0) {
        return weights;
    }
    let sample = spread_evenly(&data.rows.counted(), SAMPLE);
    let tie_chance = |value: &dyn Fn(usize) -> f64| {
        let mut values: Vec<f64> = sample.iter().map(|&row| value(row)).collect();
        values.sort_by(f64::total_cmp);
        values
            .chunk_by(|a, b| a == b)
            .map(|ties| (ties.len() as f64 / sample.len() as f64).powi(2))
            .sum::<f64>()
    };
    let coarse_inputs =
        data.x.col_iter().map(|column| tie_chance(&|row| column[row])).product::<f64>() >= COARSE;
    let coarse_target = tie_chance(&|row| data.y()[row]) * sample.len() as f64 >= 4.0;
    let mut targets_of = HashMap::<u64, usize>::new();
    inputs.iter().for_each(|&key| *targets_of.entry(key).or_default() += 1);
    for (weight, key) in weights.iter_mut().zip(inputs) {
        if coarse_inputs || coarse_target && targets_of[key] > 1 {
            *weight = weight.min(1.0);
        }
    }
    weights
}

/// 64 bits, so that among a million rows two different ones are confused once in 40 million tables.
fn fingerprint(values: impl Iterator<Item = f64>) -> u64 {
    let mut hasher = DefaultHasher::new();
    values.for_each(|value| hasher.write_u64((value + 0.0).to_bits()));
    hasher.finish()
}
