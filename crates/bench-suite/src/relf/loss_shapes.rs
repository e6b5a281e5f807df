//! Figures 1, 2 and 6, and Figure 3's table of δ-functions.

use figures::{Chart, Series};
use losses::margin::{Margin, MarginLoss};
use losses::{Ensemble, Loss, Member};

use crate::report::checks::{Check, claim};
use crate::{Context, Error, Section, Sheet, Value};

/// One row of Figure 3: a loss as it is usually written, and the library's form of it.
struct Estimator {
    name: &'static str,
    phi_text: &'static str,
    delta_text: &'static str,
    additive_text: &'static str,
    /// φ with a constant of 1.
    phi: fn(f64) -> f64,
    member: fn(f64) -> Result<Member, losses::Error>,
}

const ESTIMATORS: [Estimator; 5] = [
    Estimator {
        name: "Welsch",
        phi_text: "1 − exp(−t²/s²)",
        delta_text: "exp(−t²/s²)",
        additive_text: "t − t·exp(−t²/s²)",
        phi: |t| 1.0 - (-t * t).exp(),
        member: losses::relf::welsch,
    },
    Estimator {
        name: "L1-L2",
        phi_text: "√(a + t²)",
        delta_text: "1/√(a + t²)",
        additive_text: "t − t/√(a + t²)",
        phi: |t| t.hypot(1.0),
        member: losses::relf::l1_l2,
    },
    Estimator {
        name: "Huber",
        phi_text: "t²/2 up to k, then k|t| − k²/2",
        delta_text: "min(1, k/|t|)",
        additive_text: "0 up to k, then t − k·sign(t)",
        phi: |t| if t.abs() <= 1.0 { t * t / 2.0 } else { t.abs() - 0.5 },
        member: losses::relf::huber,
    },
    Estimator {
        name: "Fair",
        phi_text: "|t|/c − ln(1 + |t|/c)",
        delta_text: "1/(c(c + |t|))",
        additive_text: "t − t/(c(c + |t|))",
        phi: |t| t.abs() - t.abs().ln_1p(),
        member: losses::relf::fair,
    },
    Estimator {
        name: "Log-cosh",
        phi_text: "ln cosh(bt)",
        delta_text: "b·tanh(bt)/t",
        additive_text: "t − b·tanh(bt)",
        phi: |t| t.cosh().ln(),
        member: losses::relf::log_cosh,
    },
];

/// The residuals at which the table evaluates δ.
const RESIDUALS: [f64; 3] = [0.5, 1.5, 3.0];

pub(super) fn run(_: &Context, section: &mut Section) -> Result<(), Error> {
    use Margin::{Exponential, Hinge, Logistic, Savage, Square};
    let first = margin_chart(&[Hinge, Square, Logistic, Exponential]);
    section.figure(
        "relf_figure1",
        "Figure 1: four Bayes-consistent losses, all unbounded.",
        &first.draw()?,
    )?;
    let second = margin_chart(&[Exponential, Logistic, Savage]);
    section.figure(
        "relf_figure2",
        "Figure 2: two unbounded losses, and the bounded Savage loss.",
        &second.draw()?,
    )?;

    let empty = |y_label| Chart::new("", "residual t", y_label);
    let curve = |loss: &Estimator| Series::curve(loss.name, -4.0, 4.0, loss.phi);
    let sixth = ESTIMATORS[..2].iter().map(curve).fold(empty("loss φ(t)"), Chart::with);
    section.figure("relf_figure6", "Figure 6: Welsch is bounded, and L1-L2 is not.", &sixth.draw()?)?;

    let mut weights = empty("multiplicative δ(t)");
    let mut sheet = Sheet::new([
        "loss",
        "φ(t)",
        "multiplicative δ(t)",
        "additive δ(t)",
        "δ(0.5)",
        "δ(1.5)",
        "δ(3)",
        "additive δ(3)",
        "(φ′(t)/t) ÷ δ(t)",
    ]);
    let mut proportional = Vec::new();
    for estimator in &ESTIMATORS {
        let loss = Ensemble::from((estimator.member)(1.0)?);
        weights = weights.with(Series::curve(estimator.name, -4.0, 4.0, |t| loss.weight(t)));
        let slope = |t: f64| ((estimator.phi)(t + 1e-4) - (estimator.phi)(t - 1e-4)) / 2e-4;
        let factors = RESIDUALS.map(|t| slope(t) / t / loss.weight(t));
        let texts = [estimator.name, estimator.phi_text, estimator.delta_text, estimator.additive_text]
            .map(Value::from);
        let numbers = RESIDUALS.map(|t| loss.weight(t)).into_iter().chain([loss.shift(3.0), factors[0]]);
        sheet.row(texts.into_iter().chain(numbers.map(Value::from)));
        let constant = factors.iter().all(|factor| (factor / factors[0] - 1.0).abs() < 1e-6);
        proportional.push(Check::new(format!("{} ×{:.3}", estimator.name, factors[0]), constant));
    }
    section.figure(
        "relf_figure3",
        "Figure 3's δ-functions: the weight that each loss gives a row.",
        &weights.draw()?,
    )?;
    let caption = "Figure 3's table, with constants of 1. The formulas are our reading, after He et al. (2014), whom \
        the paper cites for them. Welsch's δ lacks the factor 2/s² of φ′(t)/t, so the \
        cost that falls counts that loss s²/2 times.";
    section.table("relf_figure3", caption, &sheet)?;

    section.claim(claim(
        "RELF Figure 3: each δ is a half-quadratic weight of its loss",
        "The numerical φ′(t)/t is a constant multiple of δ, to 10⁻⁶",
        proportional,
    ));
    let weight = losses::relf::ensemble()?.weight(1e9);
    section.claim(claim(
        "RELF Theorem 4.2: the ensemble's weight of a distant row vanishes",
        "Below 10⁻⁶ at a residual of 10⁹, for Welsch, L1-L2 and Huber together",
        [Check::new(format!("A weight of {weight:.0e}"), weight < 1e-6)],
    ));
    Ok(())
}

fn margin_chart(losses: &[Margin]) -> Chart {
    let curve =
        |&loss: &Margin| Series::curve(format!("{loss:?}"), -3.0, 3.0, move |margin| loss.phi(margin));
    losses.iter().map(curve).fold(Chart::new("", "margin y·f(x)", "loss").y_range(0.0, 5.0), Chart::with)
}
