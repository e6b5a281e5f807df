//! Narrowing many values down to the few around a rank, in one vectorised pass (Floyd and Rivest, 1975).

use crate::{tasks, vectorised};

/// Fewer values than this are not worth a sample.
const FEWEST: usize = 4096;
/// Consecutive values in the sample, in one mask, in one call of `fill`, and in one task.
const RUN: usize = 8;
const GROUP: usize = u64::BITS as usize;
const BLOCK: usize = 1024;
const SHARE: usize = 32 * BLOCK;

/// Some of the values, and how many of the others are lower.
pub(crate) struct Bracket {
    pub(crate) below: usize,
    pub(crate) inside: Vec<f64>,
}

impl Bracket {
    /// A bracket that holds the values of `rank` and `rank + 1`, or `None` if the sample's one misses them.
    pub(crate) fn around(
        rank: usize,
        len: usize,
        fill: &(impl Fn(usize, &mut [f64]) + Sync),
    ) -> Option<Self> {
        if len < FEWEST {
            return None;
        }
        let runs = (len as f64).powf(2.0 / 3.0) as usize / RUN;
        let mut sample = vec![0.0; runs * RUN];
        sample.chunks_mut(RUN).enumerate().for_each(|(run, values)| fill(run * (len / runs), values));
        // A rank in the sample has a standard deviation of at most half the root of its size.
        let (centre, margin) =
            ((rank as f64 / len as f64 * sample.len() as f64) as usize, 2 * sample.len().isqrt());
        let mut bound = |place: Option<usize>| {
            let place = place.filter(|&place| place < sample.len())?;
            Some(*sample.select_nth_unstable_by(place, f64::total_cmp).1)
        };
        let low = bound(centre.checked_sub(margin)).unwrap_or(f64::NEG_INFINITY);
        let high = bound(Some(centre + margin)).unwrap_or(f64::INFINITY);

        let shares = tasks::map((0..len).step_by(SHARE), 4 * len, |start| {
            let (mut share, mut block) = (Self { below: 0, inside: Vec::new() }, [0.0; BLOCK]);
            for first in (start..len.min(start + SHARE)).step_by(BLOCK) {
                let (values, padding) = block.split_at_mut(BLOCK.min(len - first));
                fill(first, values);
                padding.fill(f64::NAN);
                share.sift(&block, low, high);
            }
            share
        });
        let whole = shares.into_iter().reduce(|mut whole, mut share| {
            whole.inside.append(&mut share.inside);
            Self { below: whole.below + share.below, ..whole }
        })?;
        (whole.below <= rank && rank + 1 < whole.below + whole.inside.len()).then_some(whole)
    }

    fn sift(&mut self, values: &[f64; BLOCK], low: f64, high: f64) {
        vectorised(
            #[inline(always)]
            || {
                for group in values.as_chunks::<GROUP>().0 {
                    let (mut lower, mut not_higher) = (0_u64, 0_u64);
                    for (bit, &value) in group.iter().enumerate() {
                        lower |= u64::from(value < low) << bit;
                        not_higher |= u64::from(value <= high) << bit;
                    }
                    self.below += lower.count_ones() as usize;
                    let mut inside = not_higher & !lower;
                    while inside != 0 {
                        self.inside.push(group[inside.trailing_zeros() as usize]);
                        inside &= inside - 1;
                    }
                }
            },
        );
    }
}
