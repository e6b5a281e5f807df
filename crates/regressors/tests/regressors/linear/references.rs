use regressors::{Linear, Regressor, ScaleRule, StartRule, Stopping};
use serde::Deserialize;

use super::{DATA, Table, all_of, assert_close, standard_errors, under};

#[derive(Deserialize)]
struct Entry {
    data: String,
    tool: String,
    loss: String,
    c: Option<f64>,
    scale_rule: Option<String>,
    weighting: Option<String>,
    coef: Vec<f64>,
    scale: f64,
    se: Option<Vec<f64>>,
}

fn entries(name: &str) -> Vec<Entry> {
    serde_json::from_str(&std::fs::read_to_string(format!("{DATA}/reference/{name}.json")).unwrap()).unwrap()
}

impl Entry {
    fn settings(&self) -> Linear {
        let settings = match (self.loss.as_str(), self.c) {
            ("welsh", Some(c)) => under(&format!("welsch:{}", c * 2f64.sqrt())),
            (name, Some(c)) => under(&format!("{name}:{c}")),
            (name, None) => under(name),
        };
        let (scale, start) = match self.scale_rule {
            Some(_) => (ScaleRule::Mad, StartRule::LeastSquares),
            None => (settings.scale, settings.start),
        };
        Linear { scale, start, stopping: Stopping::tolerance(1e-8), ..settings }
    }

    fn check(&self, seed: u64) {
        let table = Table::reference(&self.data);
        let cycle: Vec<f64> = (0..table.y.len()).map(|i| (i % 3 + 1) as f64).collect();
        let data = match self.weighting.as_deref() {
            Some("precision") => table.data().with_precisions(&cycle).unwrap(),
            Some(_) => table.data().with_weights(&cycle).unwrap(),
            None => table.data(),
        };
        let what = format!("{} {} {} {:?}, seed {seed}", self.data, self.tool, self.loss, self.weighting);
        let fit = Linear { seed, ..self.settings() }.fit(&data).unwrap();
        assert_close(&what, &all_of(&fit.model), &self.coef, 1e-5, 0.01);
        assert_close(&what, &[fit.training.scale], &[self.scale], 1e-5, 0.0);
        assert_close(&what, &standard_errors(&fit, &data), self.se.as_ref().unwrap(), 1e-3, 0.0);
    }
}

#[test]
fn mm_estimates_match_lmrob_whatever_the_seed() {
    let all = entries("mm_estimates");
    assert_eq!(all.len(), 8);
    all.iter().for_each(|entry| (0..20).for_each(|seed| entry.check(seed)));
}

#[test]
fn weighted_fits_match_r() {
    let all = entries("weighted");
    assert_eq!(all.len(), 10);
    all.iter().for_each(|entry| entry.check(0));
}

#[test]
fn m_estimates_and_their_standard_errors_match_rlm() {
    let mut all = entries("m_estimates");
    all.retain(|entry| entry.tool == "MASS::rlm" && entry.scale_rule.as_deref() == Some("mad"));
    assert_eq!(all.len(), 28);
    all.iter().for_each(|entry| entry.check(0));
}

/// The figures are those of `summary(lm(stack.loss ~ ., stackloss))` and `hatvalues` in R.
#[test]
fn least_squares_has_the_textbook_inference() {
    let table = Table::reference("stackloss");
    let fit = table.fit(&under("squared"));
    let water = fit.inference(&table.data()).unwrap().unwrap().coefficients[1];
    assert_close("t and p", &[water.t(), water.p_value()], &[3.5196, 0.002_630], 1e-3, 0.0);
    let (low, high) = water.interval(0.95).unwrap();
    assert_close("the interval", &[low, high], &[0.518_823, 2.071_749], 1e-5, 0.0);
    let leverages = fit.leverages(&table.data()).unwrap().unwrap();
    assert_close("leverages", &[leverages[0], leverages[16]], &[0.301_555, 0.412_123], 1e-5, 0.0);
    assert_close("R²", &[fit.diagnose(&table.data()).unwrap().r_squared], &[0.9136], 1e-4, 0.0);
}

/// Rousseeuw and Leroy (1987) name the giants, and Hawkins, Bradu and Kass (1984) built the first ten rows wrong.
#[test]
fn the_default_finds_the_known_outliers() {
    let stars = Table::reference("starsCYG");
    let (fit, diagnostics) = stars.fit_default();
    assert_eq!(diagnostics.outliers, [10, 19, 29, 33]);
    assert_close("the slope", &fit.model.coefficients, &[2.25], 0.03, 0.0);

    let hbk = Table::reference("hbk");
    let (fit, diagnostics) = hbk.fit_default();
    assert_eq!(diagnostics.outliers, (0..10).collect::<Vec<usize>>());
    let leverages = fit.leverages(&hbk.data()).unwrap().unwrap();
    let (remote, ordinary) = leverages.split_at(14);
    assert!(remote.iter().all(|far| ordinary.iter().all(|near| far > near)), "{leverages:?}");
}
