//! Figure 5 and Theorem 4.1: the best score of an ensemble lies between those of its members.

use figures::{Chart, Series};
use losses::margin::{Margin, MarginEnsemble, MarginLoss};

use crate::report::checks::{Check, claim};
use crate::{Context, Error, Section};

/// The convex losses of Table 1.
const CONVEX: [Margin; 4] = [Margin::Square, Margin::Hinge, Margin::Exponential, Margin::Logistic];
/// The probabilities η of the label +1 at which the theorem is checked.
const ETAS: [f64; 8] = [0.05, 0.2, 0.35, 0.45, 0.55, 0.65, 0.8, 0.95];
/// The η of the figure.
const SHOWN: f64 = 0.8;

pub(super) fn run(_: &Context, section: &mut Section) -> Result<(), Error> {
    let (first, second) = (Margin::Square, Margin::Logistic);
    let curves: [(&str, &dyn MarginLoss); 3] =
        [("J₁: square", &first), ("J₂: logistic", &second), ("(J₁ + J₂)/2", &halves(first, second)?)];
    let mut chart = Chart::new("", "score f", "expected loss");
    for (name, loss) in curves {
        chart = chart.with(Series::curve(name, -0.25, 2.0, |f| loss.conditional_risk(SHOWN, f)));
    }
    let minima = curves.map(|(_, loss)| best_score(loss, SHOWN));
    let points = curves.iter().zip(minima).map(|((_, loss), f)| (f, loss.conditional_risk(SHOWN, f)));
    let caption = format!(
        "Figure 5: expected losses where the label is +1 with probability {SHOWN}. The ensemble's minimum, at \
         {:.2}, lies between its members', at {:.2} and {:.2}. The paper does not name its two losses.",
        minima[2], minima[0], minima[1]
    );
    section.figure("relf_figure5", &caption, &chart.with(Series::points("minimum", points)).draw()?)?;

    let mut pairs = Vec::new();
    for (place, &first) in CONVEX.iter().enumerate() {
        for &second in &CONVEX[place + 1..] {
            let ensemble = halves(first, second)?;
            let holds = ETAS.iter().all(|&eta| {
                let (a, b, joint) =
                    (best_score(&first, eta), best_score(&second, eta), best_score(&ensemble, eta));
                (a.min(b)..=a.max(b)).contains(&joint) && joint * (eta - 0.5) > 0.0
            });
            pairs.push(Check::new(format!("{first:?} with {second:?}"), holds));
        }
    }
    section.claim(claim(
        "RELF Theorem 4.1: an ensemble of Bayes-consistent losses is Bayes consistent",
        "For each pair of Table 1's losses at eight η, the best score lies between the members' and has the sign of \
         η − ½",
        pairs,
    ));
    Ok(())
}

fn halves(first: Margin, second: Margin) -> Result<MarginEnsemble, Error> {
    Ok(MarginEnsemble::default().and(0.5, first)?.and(0.5, second)?)
}

/// The score of least expected loss, among the multiples of 0.001 in [−4, 4].
fn best_score(loss: &dyn MarginLoss, eta: f64) -> f64 {
    let risks =
        (-4000..=4000).map(|step| f64::from(step) / 1000.0).map(|f| (loss.conditional_risk(eta, f), f));
    risks.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(f64::NAN, |(_, f)| f)
}
