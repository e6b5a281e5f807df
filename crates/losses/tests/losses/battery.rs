use losses::battery::check;
use losses::{Loss, Ramp, Shape, Welsch};
use proptest::prelude::*;

#[test]
fn every_loss_passes() {
    for name in losses::names() {
        for tau in [0.1, 0.5, 0.8] {
            assert_eq!(check(losses::parse(name, tau).unwrap().members()[0].loss()), Ok(()));
        }
    }
    assert_eq!(check(&Ramp::from_edges(0.0, 0.05).unwrap()), Ok(()));
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn random_ensembles_pass(ensemble in crate::ensemble_of(losses::names().collect())) {
        prop_assert_eq!(check(&ensemble), Ok(()));
    }
}

/// Welsch's loss with one thing wrong, named by the words that the battery must say.
#[derive(Debug)]
struct Faulty(&'static str);

impl Faulty {
    fn factor(&self, fault: &str, wrong: f64) -> f64 {
        if self.0 == fault { wrong } else { 1.0 }
    }
}

impl Loss for Faulty {
    fn rho(&self, u: f64) -> f64 {
        let tail = if u.abs() > 1e200 { self.factor("rho is NaN", f64::NAN) } else { 1.0 };
        Welsch::default().rho(u) * self.factor("psi is not the slope", 1.001) * tail
    }
    fn psi(&self, u: f64) -> f64 {
        Welsch::default().psi(u)
    }
    fn weight(&self, u: f64) -> f64 {
        Welsch::default().weight(u) * self.factor("multiplicative surrogate", 0.95)
    }
    fn psi_prime(&self, u: f64) -> f64 {
        Welsch::default().psi_prime(u) * self.factor("psi_prime is not the slope", 0.999)
    }
    fn shift(&self, u: f64) -> f64 {
        Welsch::default().shift(u) * self.factor("additive surrogate", 1.05)
    }
    fn shape(&self) -> Shape {
        let shape = Welsch::default().shape();
        let bound = shape.bound.map(|bound| bound * self.factor("declared bound", 0.99));
        Shape { convex: self.0 == "not convex", quadratic: self.0 == "not quadratic", bound, ..shape }
    }
}

#[test]
fn faults_are_found_and_named() {
    assert_eq!(check(&Faulty("none")), Ok(()));
    for fault in [
        "psi is not the slope",
        "psi_prime is not the slope",
        "multiplicative surrogate",
        "additive surrogate",
        "declared bound",
        "not convex",
        "not quadratic",
        "rho is NaN",
    ] {
        let violation = check(&Faulty(fault)).unwrap_err();
        assert!(violation.property.contains(fault), "{violation}");
    }
}
