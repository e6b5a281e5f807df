//! Table 5: the test error of RELF, the lasso, LARS and SVR on clean data.

use datasets::catalogue::{ABALONE, AIRFOIL, ENERGY, RELF_TABLE_5, WHITE_WINE};
use stats::Metric;

use super::protocol::Protocol;
use super::summary::{Row, Summary, TrialLog, cells, describe_methods};
use crate::methods::{Lars, Lasso, Relf, Svr};
use crate::report::checks::{Check, claim};
use crate::{Context, Error, Published, Section};

pub(super) const PROTOCOL: Protocol = Protocol {
    methods: &[&Lasso, &Lars, &Svr, &Relf],
    metric: Metric::Mae,
    scales_target: false,
    outliers: None,
    repeats: 3,
};

/// The sets whose printed errors are on the scale of their usual targets.
const ON_PRINTED_SCALE: [&str; 3] = [AIRFOIL.name, ENERGY.name, ABALONE.name];

pub(super) fn run(context: &Context, section: &mut Section) -> Result<(), Error> {
    let published = Published::table("relf_table5")?;
    let mut summary = Summary::new(&PROTOCOL, "mae", &["n_samples", "n_features"], Some(published));
    let mut log = TrialLog::new();
    for data in context.load_all(&RELF_TABLE_5)? {
        context.progress(&data.name);
        let trials = PROTOCOL.run(context, &data)?;
        summary.push(&data.name, &[data.rows(), data.columns()], trials.errors())?;
        log.record(&data.name, "none", &trials);
    }

    section.page.paragraph("Features are scaled to [−1, 1]. The target keeps its own units.");
    describe_methods(section, &PROTOCOL);
    let caption = format!("Table 5: test MAE, the lowest in bold. {}", PROTOCOL.describe(context));
    summary.show(section, "relf_table5", &caption)?;
    section.page.paragraph(
        "The paper names no targets and does not define its scaling. Its figures for the wines, Bodyfat and \
         Building are not on the scale of those sets' usual targets. Its Lasso, LARS and SVR cells for white wine \
         repeat Energy's, and are not judged.",
    );
    log.show(section, "relf_table5_splits")?;
    judge(section, &summary.rows);
    Ok(())
}

fn judge(section: &mut Section, rows: &[Row]) {
    let is_relf_cell = |set: &str, method: &str| method == "RELF" && ON_PRINTED_SCALE.contains(&set);
    let is_linear_cell = |set: &str, method: &str| {
        ["Lasso", "LARS"].contains(&method) && [AIRFOIL.name, ENERGY.name].contains(&set)
    };
    let is_other_cell = |set: &str, method: &str| {
        let copied = set == WHITE_WINE.name && method != "RELF";
        !(copied || is_relf_cell(set, method) || is_linear_cell(set, method))
    };
    section.claim(claim(
        "RELF Table 5: RELF's MAE on Airfoil, Energy and Abalone",
        "Each within 8% of the printed value",
        cells(rows, is_relf_cell, 0.08),
    ));
    section.claim(claim(
        "RELF Table 5: the MAE of Lasso and LARS on Airfoil and Energy",
        "Each within 20% of the printed value",
        cells(rows, is_linear_cell, 0.2),
    ));
    section.claim(claim(
        "RELF Table 5: the other cells",
        "Each within 20% of the printed value",
        cells(rows, is_other_cell, 0.2),
    ));
    let (known, others): (Vec<&Row>, Vec<&Row>) =
        rows.iter().partition(|row| ON_PRINTED_SCALE.contains(&row.set.as_str()));
    for (sets, rows) in [("Airfoil, Energy and Abalone", known), ("the other sets", others)] {
        section.claim(claim(
            &format!("RELF Table 5: RELF is more accurate than Lasso and LARS on {sets}"),
            "RELF's MAE ÷ the better one's is below 1 on each",
            rows.iter().map(|row| {
                let ratio = row.mean("RELF") / row.mean("Lasso").min(row.mean("LARS"));
                Check::new(format!("{} {ratio:.3}", row.set), ratio < 1.0)
            }),
        ));
    }
    section.claim(claim(
        "RELF §5: RELF is the most accurate of the four methods",
        "Lowest MAE on every set where Table 5 prints it lowest",
        rows.iter().filter(|row| row.printed_best() == "RELF").map(Row::relf_is_lowest),
    ));
}
