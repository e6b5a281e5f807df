//! Ranks with ties.

/// The rank of each value: 1 for the lowest, with equal values sharing their average. NaN ranks last.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let keys: Vec<f64> =
        values.iter().map(|&value| if value.is_nan() { value.abs() } else { value }).collect();
    ranks_tied_by(&keys, |a, b| keys[a] == keys[b] || (keys[a].is_nan() && keys[b].is_nan()))
}

/// Ranks where `tied` says, of the indices of two neighbours in sorted order, whether they share a rank.
pub(super) fn ranks_tied_by(values: &[f64], tied: impl Fn(usize, usize) -> bool) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    let mut ranks = vec![0.0; values.len()];
    let mut before = 0;
    for group in order.chunk_by(|&a, &b| tied(a, b)) {
        for &index in group {
            ranks[index] = before as f64 + (group.len() + 1) as f64 / 2.0;
        }
        before += group.len();
    }
    ranks
}
