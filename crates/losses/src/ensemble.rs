//! A weighted sum of losses (RELF, Eq. 5).

use std::sync::Arc;

use crate::error::positive;
use crate::{Error, Loss, Quantity, Shape};

/// Residuals that pass through all members together, few enough to stay in the first-level cache.
const CHUNK: usize = 256;

/// One term λ·ρ of an [`Ensemble`].
#[derive(Clone, Debug)]
pub struct Member {
    name: String,
    coefficient: f64,
    loss: Arc<dyn Loss>,
}

impl Member {
    /// The term `coefficient`·`loss`, which reports call `name`. The coefficient must be positive.
    pub fn new(name: impl Into<String>, coefficient: f64, loss: Arc<dyn Loss>) -> Result<Self, Error> {
        Ok(Self { name: name.into(), coefficient: positive("the coefficient", coefficient)?, loss })
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its λ.
    pub fn coefficient(&self) -> f64 {
        self.coefficient
    }

    /// Its ρ.
    pub fn loss(&self) -> &dyn Loss {
        &*self.loss
    }
}

/// The loss Σ λₖρₖ, with at least one member. The λₖ need not sum to 1.
#[derive(Clone, Debug)]
pub struct Ensemble {
    members: Vec<Member>,
}

impl Ensemble {
    /// The ensemble of one loss, to be extended with [`and`](Self::and).
    pub fn of(name: impl Into<String>, coefficient: f64, loss: impl Loss + 'static) -> Result<Self, Error> {
        Ok(Member::new(name, coefficient, Arc::new(loss))?.into())
    }

    /// Adds a loss.
    pub fn and(
        self,
        name: impl Into<String>,
        coefficient: f64,
        loss: impl Loss + 'static,
    ) -> Result<Self, Error> {
        Ok(self.with(Member::new(name, coefficient, Arc::new(loss))?))
    }

    /// Adds a ready member.
    #[must_use]
    pub fn with(mut self, member: Member) -> Self {
        self.members.push(member);
        self
    }

    /// The ensemble of these members, or `None` of none.
    pub fn from_members(members: Vec<Member>) -> Option<Self> {
        (!members.is_empty()).then_some(Self { members })
    }

    /// The members, in the order given.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    fn sum(&self, f: impl Fn(&dyn Loss) -> f64) -> f64 {
        self.members.iter().fold(0.0, |sum, member| member.coefficient.mul_add(f(member.loss()), sum))
    }
}

impl From<Member> for Ensemble {
    fn from(member: Member) -> Self {
        Self { members: vec![member] }
    }
}

impl Loss for Ensemble {
    fn rho(&self, u: f64) -> f64 {
        self.sum(|loss| loss.rho(u))
    }

    fn psi(&self, u: f64) -> f64 {
        self.sum(|loss| loss.psi(u))
    }

    fn weight(&self, u: f64) -> f64 {
        self.sum(|loss| loss.weight(u))
    }

    fn psi_prime(&self, u: f64) -> f64 {
        self.sum(|loss| loss.psi_prime(u))
    }

    fn shift(&self, u: f64) -> f64 {
        self.sum(|loss| loss.shift(u))
    }

    fn opposite_weight(&self, u: f64) -> f64 {
        self.sum(|loss| loss.opposite_weight(u))
    }

    fn shape(&self) -> Shape {
        let shapes = || self.members.iter().map(|member| member.loss.shape());
        Shape {
            symmetric: shapes().all(|shape| shape.symmetric),
            convex: shapes().all(|shape| shape.convex),
            quadratic: shapes().all(|shape| shape.quadratic),
            bound: self
                .members
                .iter()
                .map(|member| Some(member.coefficient * member.loss.shape().bound?))
                .sum(),
            curvature: self.sum(|loss| loss.shape().curvature),
        }
    }

    fn rounded(&self, width: f64) -> Option<Arc<dyn Loss>> {
        let mut copy = None;
        for (index, member) in self.members.iter().enumerate() {
            if let Some(rounded) = member.loss.rounded(width) {
                copy.get_or_insert_with(|| self.clone()).members[index].loss = rounded;
            }
        }
        Some(Arc::new(copy?))
    }

    fn map(&self, quantity: Quantity, u: &[f64], out: &mut [f64]) {
        let mut term = [0.0; CHUNK];
        for (u, out) in u.chunks(CHUNK).zip(out.chunks_mut(CHUNK)) {
            let len = u.len().min(out.len());
            out[..len].fill(0.0);
            for member in &self.members {
                member.loss.map(quantity, u, &mut term);
                vecmath::axpy(out, member.coefficient, &term[..len]);
            }
        }
    }

    fn rho_and_psi(&self, u: &[f64], rho: &mut [f64], psi: &mut [f64]) {
        if let [Member { coefficient: 1.0, loss, .. }] = self.members.as_slice() {
            return loss.rho_and_psi(u, rho, psi);
        }
        let (mut rho_term, mut psi_term) = ([0.0; CHUNK], [0.0; CHUNK]);
        for ((u, rho), psi) in u.chunks(CHUNK).zip(rho.chunks_mut(CHUNK)).zip(psi.chunks_mut(CHUNK)) {
            let len = u.len().min(rho.len()).min(psi.len());
            rho[..len].fill(0.0);
            psi[..len].fill(0.0);
            for member in &self.members {
                member.loss.rho_and_psi(u, &mut rho_term, &mut psi_term);
                vecmath::axpy(rho, member.coefficient, &rho_term[..len]);
                vecmath::axpy(psi, member.coefficient, &psi_term[..len]);
            }
        }
    }
}
