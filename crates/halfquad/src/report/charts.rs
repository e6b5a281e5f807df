//! The report's charts, each with a caption that says how to read it.

use figures::{Chart, Colour, Scale, Series};
use regressors::losses::Loss;
use regressors::{Predictor, Training, TuningCurve};
use stats::distributions::normal_quantile;
use table_model::{Encoding, Input};

use crate::analysis::Analysis;

/// Residuals beyond this many scales would flatten all others on an even axis.
const GROSS: f64 = 30.0;
/// The loss is drawn this many scales to each side.
const LOSS_REACH: f64 = 6.0;
const RESIDUAL: &str = "residual, in scales";

type Captioned = (Chart, &'static str);

/// The rows that count, split by their flag.
struct Rows<'a> {
    analysis: &'a Analysis<'a>,
    ordinary: Vec<usize>,
}

pub(super) fn sections(analysis: &Analysis<'_>) -> Vec<(&'static str, Vec<Captioned>)> {
    let ordinary = analysis.design.counted().filter(|&row| !analysis.is_outlier(row)).collect();
    let (rows, training) = (Rows { analysis, ordinary }, &analysis.fit.training);
    let mut sections = vec![
        ("Fit", vec![rows.curve().unwrap_or_else(|| rows.actual_against_fitted()), rows.residuals()]),
        ("Residuals", std::iter::once(rows.quantiles()).chain(rows.leverages()).collect()),
        ("Loss", loss(training).into()),
        ("Tuning", training.tuning.iter().map(tuning).collect()),
    ];
    sections.retain(|(_, charts)| !charts.is_empty());
    sections
}

impl Rows<'_> {
    /// The fitted function, if there is one input and it is no category.
    fn curve(&self) -> Option<Captioned> {
        let Analysis { design, data, fit, .. } = self.analysis;
        let [Input { name, encoding }] = design.schema().inputs.as_slice() else { return None };
        let (label, origin, unit) = match encoding {
            Encoding::Number => (name.clone(), 0.0, 1.0),
            Encoding::Time => (format!("{name}, in years"), 1970.0, 365.2425),
            Encoding::Category { .. } => return None,
        };
        let x = |row: usize| origin + data.x()[(row, 0)] / unit;
        let chart = Chart::new("The fitted curve", label, &design.schema().target);
        let chart = self.framed(self.scatter(chart, x, |row| data.y()[row]), data.y(), Chart::y_range);
        let all_x = Vec::from_iter((0..data.y().len()).map(x));
        let (low, high) = self.frame(&all_x).unwrap_or_else(|| extent(design.counted().map(x)));
        let function = |x: f64| fit.model.predict_one(&[(x - origin) * unit]).unwrap_or(f64::NAN);
        let chart = self.framed(chart, &all_x, Chart::x_range);
        let chart = chart.with(Series::curve("fit", low, high, function).colour(Colour::Black));
        Some((chart, "A ring on the border stands for a row beyond the axes."))
    }

    fn actual_against_fitted(&self) -> Captioned {
        let Analysis { design, data, diagnostics, .. } = self.analysis;
        let chart = Chart::new("Actual against fitted", "fitted", &design.schema().target);
        let chart = self.scatter(chart, |row| diagnostics.fitted[row], |row| data.y()[row]);
        let chart =
            self.framed(self.framed(chart, &diagnostics.fitted, Chart::x_range), data.y(), Chart::y_range);
        let caption =
            "A perfect fit lies on the line. A ring on the border stands for a row beyond the axes.";
        (chart.with(Series::straight("", 0.0, 1.0)), caption)
    }

    fn residuals(&self) -> Captioned {
        let fitted = &self.analysis.diagnostics.fitted;
        let chart = self.residuals_against("Residuals against fitted", "fitted", fitted);
        let caption =
            "An even band is good. A bend means that the model misfits, and a funnel that the noise varies.";
        (self.framed(chart, fitted, Chart::x_range), caption)
    }

    fn leverages(&self) -> Option<Captioned> {
        let chart = self.residuals_against(
            "Residuals against leverage",
            "leverage",
            self.analysis.leverages.as_ref()?,
        );
        Some((
            chart,
            "Rows on the right have unusual inputs. Those that are also far from zero deserve a look first.",
        ))
    }

    fn quantiles(&self) -> Captioned {
        let sample =
            Vec::from_iter(self.analysis.design.counted().map(|row| self.analysis.standardised(row)));
        let chart = Chart::quantile_quantile(
            "Normal Q-Q plot",
            "normal quantile",
            RESIDUAL,
            &sample,
            normal_quantile,
        );
        (
            chart.y_scale(self.residual_scale()),
            "Normal noise follows the line. Heavy tails bend away from it, and outliers jump off it.",
        )
    }

    fn residuals_against(&self, title: &str, label: &str, x: &[f64]) -> Chart {
        self.scatter(Chart::new(title, label, RESIDUAL), |row| x[row], |row| self.analysis.standardised(row))
            .with(Series::horizontal("", 0.0))
            .y_scale(self.residual_scale())
    }

    fn residual_scale(&self) -> Scale {
        let is_gross = |row: usize| self.analysis.standardised(row).abs() > GROSS;
        if self.analysis.design.counted().any(is_gross) { Scale::SymmetricLog(3.0) } else { Scale::Linear }
    }

    fn scatter(&self, chart: Chart, x: impl Fn(usize) -> f64, y: impl Fn(usize) -> f64) -> Chart {
        let points =
            |name: &str, rows: &[usize]| Series::points(name, rows.iter().map(|&row| (x(row), y(row))));
        let chart = chart.with(points("rows", &self.ordinary).colour(Colour::Blue));
        match self.analysis.diagnostics.outliers.as_slice() {
            [] => chart,
            outliers => chart.with(points("outliers", outliers).colour(Colour::Vermilion)),
        }
    }

    /// The ends for an axis on which outliers would squeeze the ordinary rows into a corner.
    fn frame(&self, values: &[f64]) -> Option<(f64, f64)> {
        let (low, high) = extent(self.ordinary.iter().map(|&row| values[row]));
        let (least, most) = extent(self.analysis.diagnostics.outliers.iter().map(|&row| values[row]));
        let width = high - low;
        let is_squeezed = width > 0.0 && most.max(high) - least.min(low) > 8.0 * width;
        is_squeezed.then_some((low - 0.25 * width, high + 0.25 * width))
    }

    fn framed(&self, chart: Chart, values: &[f64], set_range: fn(Chart, f64, f64) -> Chart) -> Chart {
        match self.frame(values) {
            Some((low, high)) => set_range(chart, low, high),
            None => chart,
        }
    }
}

fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

fn loss(Training { loss, .. }: &Training) -> [Captioned; 2] {
    let chart = |title: &str, label: &str, part: fn(&dyn Loss, f64) -> f64| {
        let whole = Series::curve("", -LOSS_REACH, LOSS_REACH, |u| part(loss, u)).colour(Colour::Black);
        let members = loss.members().iter().filter(|_| loss.members().len() > 1).map(|member| {
            let share = |u: f64| member.coefficient() * part(member.loss(), u);
            Series::curve(member.name(), -LOSS_REACH, LOSS_REACH, share).dashed()
        });
        members.chain([whole]).fold(Chart::new(title, RESIDUAL, label), Chart::with)
    };
    [
        (
            chart("The loss", "ρ", |loss, u| loss.rho(u)),
            "What a residual costs. Dashed lines are the members of an ensemble.",
        ),
        (
            chart("Its pull", "ψ", |loss, u| loss.psi(u)),
            "How hard a row pulls at the fit. Where this is zero, the row is ignored.",
        ),
    ]
}

fn tuning(curve: &TuningCurve) -> Captioned {
    let points = curve.values.iter().copied().zip(curve.errors.iter().copied());
    let (low, high) = extent(curve.values.iter().copied());
    let chart = Chart::new(format!("Choosing {}", curve.parameter), curve.parameter, "held-out error")
        .with(Series::marked_line("", points).spread(curve.standard_errors.iter().copied()))
        .with(Series::vertical("chosen", curve.values[curve.chosen]))
        .x_scale(if low > 0.0 && high > 10.0 * low { Scale::Log } else { Scale::Linear });
    (chart, "The error on rows that the fit did not see, with one standard error to each side.")
}
