//! What a paper says, and whether the run bears it out.

use figures::Cell;

/// One statement, judged against a tolerance that was fixed before the run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// What the paper says, and where.
    pub statement: String,
    /// What the run must show for that to count as reproduced.
    pub tolerance: String,
    /// What the run showed.
    pub measured: String,
    /// The judgement.
    pub verdict: Verdict,
}

impl Claim {
    /// The same for a claim that was tried only under a reading that goes against the paper's words.
    #[must_use]
    pub fn under_another_reading(self) -> Self {
        let verdict =
            if self.verdict == Verdict::Reproduced { Verdict::AnotherReading } else { self.verdict };
        Self { verdict, ..self }
    }
}

/// The judgement of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It holds as the paper states it.
    Reproduced,
    /// It holds only if a passage is read against its words.
    AnotherReading,
    /// It holds under no reading tried.
    NotReproduced,
    /// Its data is unavailable.
    NotRun,
}

impl Verdict {
    /// All four, from the best on.
    pub const ALL: [Self; 4] = [Self::Reproduced, Self::AnotherReading, Self::NotReproduced, Self::NotRun];

    /// For a claim with one reading.
    pub fn of(holds: bool) -> Self {
        Self::of_readings(holds, false)
    }

    /// For a claim that was tried as stated and under another reading.
    pub fn of_readings(holds_as_stated: bool, holds_otherwise: bool) -> Self {
        match (holds_as_stated, holds_otherwise) {
            (true, _) => Self::Reproduced,
            (false, true) => Self::AnotherReading,
            (false, false) => Self::NotReproduced,
        }
    }

    /// The verdict in words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reproduced => "reproduced",
            Self::AnotherReading => "reproduced under another reading",
            Self::NotReproduced => "not reproduced",
            Self::NotRun => "not run",
        }
    }

    pub(super) fn badge(self) -> Cell {
        let kind = match self {
            Self::Reproduced => figures::Verdict::Good,
            Self::AnotherReading => figures::Verdict::Mixed,
            Self::NotReproduced => figures::Verdict::Bad,
            Self::NotRun => figures::Verdict::Neutral,
        };
        Cell::badge(kind, self.name())
    }
}
