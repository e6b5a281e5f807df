//! Table 2 without a search, over many draws: what its errors owe to scaling, and how low they can go.

use datasets::{Function, Reading};
use regressors::papers::{Method, PaperElm, Parameters, Range};
use stats::Metric;

use super::grid::machine;
use super::noise::{ROWS, Synthetic};
use super::synthetic::RMSE_FACTOR;
use crate::report::checks::{Check, claim};
use crate::spread::Spread;
use crate::{Context, Error, Published, Section, Sheet, Value};

/// Each column's name, its method, and where its x is scaled to. Targets stay as they are.
const COLUMNS: [(&str, Method, Range); 6] = [
    ("ELM, x in [0, 1]", Method::Elm, Range::Unit),
    ("ELM, x in [−1, 1]", Method::Elm, Range::Symmetric),
    ("ELM, raw x", Method::Elm, Range::Raw),
    ("RELM", Method::Relm, Range::Raw),
    ("CELM", Method::Celm, Range::Raw),
    ("L1-ACELM", Method::L1Acelm, Range::Raw),
];

pub(super) fn run(context: &Context, section: &mut Section) -> Result<(), Error> {
    let published = Published::table("acelm_table2")?;
    let at = Parameters { gamma: 2_f64.powi(-30), sigma: 1.0, tau: 0.5 };
    let draws = |method: Method| context.sized(4, if method == Method::Elm { 40 } else { 20 });
    let headings = ["data", "noise floor"].into_iter().chain(COLUMNS.map(|column| column.0));
    let mut sheet = Sheet::new(headings.chain(["failed_fits"]));
    let (mut elm, mut penalised, mut floors) = (Vec::new(), Vec::new(), Vec::new());
    for case in Synthetic::all(Reading::FitsTables) {
        let (mut row, mut failures) = (vec![case.name().into(), case.floor().unwrap_or(f64::NAN).into()], 0);
        for (_, method, inputs) in COLUMNS {
            let errors = vecmath::tasks::map(0..draws(method), usize::MAX, |draw| {
                let seed = context.seed_of(draw);
                let machine = PaperElm { inputs, target: Range::Raw, ..machine(method, seed).at(at) };
                case.holdout(ROWS, seed)?.error_of(&machine, Metric::Rmse)
            });
            let errors: Vec<f64> = errors.into_iter().collect::<Result<_, _>>()?;
            failures += errors.iter().filter(|error| error.is_nan()).count();
            let rmse = Spread::of(errors.into_iter().filter(|error| !error.is_nan())).mean;
            let printed = published.number(&[case.key()[0], case.key()[1], method.name()], "rmse")?;
            row.push(Value::Beside(rmse, printed));

            match (method, inputs, case.floor()) {
                (Method::Elm, Range::Symmetric, floor) => {
                    let share = match (case.function, floor) {
                        (Function::Sinc, _) => 0.15,
                        (Function::SelfDefining, Some(_)) => 0.1,
                        (Function::SelfDefining, None) => 0.35,
                    };
                    elm.push(Check::near(&case.name(), rmse, printed, share));
                }
                (Method::Elm, Range::Raw, Some(floor)) => {
                    floors.push(Check::near(&case.name(), rmse, floor, 0.05))
                }
                (Method::Elm, ..) => {}
                (_, _, floor) => {
                    let allowed = 0.95 * floor.unwrap_or(0.0)..=RMSE_FACTOR * printed;
                    let finding = format!("{} on {} ×{:.2}", method.name(), case.name(), rmse / printed);
                    penalised.push(Check::new(finding, allowed.contains(&rmse)));
                }
            }
        }
        sheet.row(row.into_iter().chain([failures.into()]));
    }

    let caption = format!(
        "Mean test RMSE over {} draws for ELM and {} for the others, which run on raw x at γ = 2⁻³⁰, σ = 1 and \
         τ = 0.5. Noises E and F are densities. The paper gives no scaling. On a narrow range of x, 30 sigmoids are \
         so nearly dependent that round-off decides how many of them count, so differences on sinc measure numerical \
         rank more than robustness.",
        draws(Method::Elm),
        draws(Method::Relm)
    );
    section.table("acelm_table2_fixed_settings", &caption, &sheet)?;
    section.claim(
        claim(
            "L1-ACELM Table 2: ELM's RMSEs, with x in [−1, 1] and noises E and F as densities",
            "The mean over the draws within 15% on sinc; on the other function 10%, and 35% under E and F",
            elm,
        )
        .under_another_reading(),
    );
    section.claim(
        claim(
            "L1-ACELM Table 2: the other three methods' RMSEs, with raw x and noises E and F as densities",
            &format!(
                "The mean at most {RMSE_FACTOR} times the printed value, and at least 0.95 of the noise floor"
            ),
            penalised,
        )
        .under_another_reading(),
    );
    section.claim(claim(
        "L1-ACELM Table 1: noises A–D have their stated sizes, which plain ELM reaches on raw x",
        "ELM's mean RMSE within 5% of the noise's standard deviation",
        floors,
    ));
    Ok(())
}
