use losses::Loss;
use losses::margin::{Margin, MarginEnsemble, MarginLoss};
use proptest::prelude::*;

use crate::assert_close;

fn best_score(loss: &dyn MarginLoss, eta: f64) -> f64 {
    let scores = (-4000..=4000).map(|i| f64::from(i) * 1e-3);
    scores.map(|f| (loss.conditional_risk(eta, f), f)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}

#[test]
fn margin_losses_have_their_known_best_scores() {
    let (eta, log_odds) = (0.8, 4f64.ln());
    for (loss, best) in Margin::ALL.into_iter().zip([0.6, 1.0, log_odds / 2.0, log_odds, log_odds / 2.0]) {
        assert_close(best_score(&loss, eta), best, 1e-3);
    }
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    /// RELF's Theorem 4.1.
    #[test]
    fn ensembles_of_bayes_consistent_losses_are_bayes_consistent(
        members in prop::collection::vec((0.01..1.0, prop::sample::select(&Margin::ALL)), 1..5),
        eta in prop_oneof![0.02..0.49, 0.51..0.98f64],
    ) {
        let ensemble = members.into_iter().fold(MarginEnsemble::default(), |sum, (lambda, loss)| sum.and(lambda, loss).unwrap());
        prop_assert!(best_score(&ensemble, eta) * (eta - 0.5) > 0.0);
    }

    /// RELF's Theorem 4.2: the weight of a distant row vanishes, unless a member's does not.
    #[test]
    fn ensembles_of_robust_losses_are_robust(
        ensemble in crate::ensemble_of(losses::names().filter(|name| !["squared", "expectile"].contains(name)).collect()),
    ) {
        prop_assert!(ensemble.weight(1e12) < 1e-9 && ensemble.weight(-1e12) < 1e-9);
        prop_assert!(ensemble.and("squared", 0.1, losses::Squared).unwrap().weight(1e12) >= 0.1);
    }
}
