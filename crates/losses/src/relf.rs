//! The five losses of RELF's Figure 3, each with the coefficient that makes its weight the paper's δ.

use std::sync::Arc;

use crate::{Ensemble, Error, Fair, Huber, L1L2, LogCosh, Member, Welsch};

/// δ = exp(−t²/s²).
pub fn welsch(s: f64) -> Result<Member, Error> {
    Member::new("welsch", 1.0, Arc::new(Welsch::new(s)?))
}

/// δ = 1/√(a + t²).
pub fn l1_l2(a: f64) -> Result<Member, Error> {
    Member::new("l1l2", 1.0 / a.sqrt(), Arc::new(L1L2::from_a(a)?))
}

/// δ = min(1, k/|t|).
pub fn huber(k: f64) -> Result<Member, Error> {
    Member::new("huber", 1.0, Arc::new(Huber::new(k)?))
}

/// δ = 1/(c·(c + |t|)).
pub fn fair(c: f64) -> Result<Member, Error> {
    Member::new("fair", 1.0 / (c * c), Arc::new(Fair::new(c)?))
}

/// δ = b·tanh(b·t)/t.
pub fn log_cosh(b: f64) -> Result<Member, Error> {
    Member::new("logcosh", b * b, Arc::new(LogCosh::from_b(b)?))
}

/// The ensemble of the paper's experiments: Welsch, L1-L2 and Huber. It gives no constants, so each is 1.
pub fn ensemble() -> Result<Ensemble, Error> {
    Ok(Ensemble::from(welsch(1.0)?).with(l1_l2(1.0)?).with(huber(1.0)?))
}
