//! Holm's step-down adjustment for testing many hypotheses at once.

/// The adjusted p-values, in the order given. Rejecting those below α errs, anywhere, with chance at most α.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).filter(|&index| !p_values[index].is_nan()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = p_values.to_vec();
    let mut highest: f64 = 0.0;
    for (rejected, &index) in order.iter().enumerate() {
        highest = highest.max((order.len() - rejected) as f64 * p_values[index]);
        adjusted[index] = highest.min(1.0);
    }
    adjusted
}
