//! Claims that must hold in each of several cases, such as on each data set.

use crate::{Claim, Verdict};

/// The most cases that a verdict lists.
const LISTED: usize = 3;

/// One case of a claim.
pub(crate) struct Check {
    /// The case and what was measured in it.
    finding: String,
    holds: bool,
}

impl Check {
    pub(crate) fn new(finding: String, holds: bool) -> Self {
        Self { finding, holds }
    }

    /// Whether `measured` lies within a `share` of `printed`.
    pub(crate) fn near(case: &str, measured: f64, printed: f64, share: f64) -> Self {
        let off = measured / printed - 1.0;
        Self::new(format!("{case} {:+.0}%", 100.0 * off), off.abs() <= share)
    }
}

/// Reproduced if every case holds, and not run if there is none. It lists the failing cases, if any.
pub(crate) fn claim(statement: &str, tolerance: &str, checks: impl IntoIterator<Item = Check>) -> Claim {
    let (held, failed): (Vec<Check>, Vec<Check>) = checks.into_iter().partition(|check| check.holds);
    let list = |checks: &[Check]| {
        let findings: Vec<&str> = checks.iter().take(LISTED).map(|check| check.finding.as_str()).collect();
        let more = checks.len().saturating_sub(LISTED);
        findings.join("; ") + &if more > 0 { format!("; and {more} more") } else { String::new() }
    };
    let count = format!("Holds in {} of {}", held.len(), held.len() + failed.len());
    let (verdict, measured) = match (held.is_empty(), failed.is_empty()) {
        (true, true) => (Verdict::NotRun, "Its data is unavailable.".to_owned()),
        (false, true) if held.len() == 1 => (Verdict::Reproduced, list(&held) + "."),
        (true, false) if failed.len() == 1 => (Verdict::NotReproduced, list(&failed) + "."),
        (false, true) => (Verdict::Reproduced, format!("{count}: {}.", list(&held))),
        (_, false) => (Verdict::NotReproduced, format!("{count}. Fails: {}.", list(&failed))),
    };
    Claim { statement: statement.to_owned(), tolerance: tolerance.to_owned(), measured, verdict }
}

/// One claim that was tried in two named ways, between which the paper does not choose.
pub(crate) fn either(first: (&str, Claim), second: (&str, Claim)) -> Claim {
    joined(first, second, |first, second| Verdict::of(first || second))
}

/// One claim that was tried as the paper states it, and under the reading that fits its tables.
pub(crate) fn by_reading(stated: Claim, other: Claim) -> Claim {
    joined(("As stated", stated), ("Other reading", other), Verdict::of_readings)
}

fn joined(
    (first_name, first): (&str, Claim),
    (second_name, second): (&str, Claim),
    verdict: fn(bool, bool) -> Verdict,
) -> Claim {
    if first.verdict == Verdict::NotRun {
        return first;
    }
    Claim {
        verdict: verdict(first.verdict == Verdict::Reproduced, second.verdict == Verdict::Reproduced),
        measured: format!("[{first_name}] {} [{second_name}] {}", first.measured, second.measured),
        ..first
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_failing_case_fails_the_claim_and_is_named() {
        let near = |case, measured| Check::near(case, measured, 2.0, 0.1);
        assert_eq!(claim("", "", []).verdict, Verdict::NotRun);
        assert_eq!(claim("", "", [near("a", 2.1), near("b", 1.9)]).verdict, Verdict::Reproduced);
        assert_eq!(claim("", "", [near("a", f64::NAN)]).verdict, Verdict::NotReproduced);
        let failed = claim("", "", [near("a", 2.1), near("b", 1.5)]);
        assert_eq!(failed.verdict, Verdict::NotReproduced);
        assert_eq!(failed.measured, "Holds in 1 of 2. Fails: b -25%.");
    }
}
