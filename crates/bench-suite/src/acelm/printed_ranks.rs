//! Tables 7–10 worked out again from what the paper prints. It needs no data.

use regressors::papers::Method;
use stats::{Friedman, Nemenyi};

use super::rank_tables::{Ranking, Test, metric_name, printed_mean_ranks, table_10};
use super::{METRICS, method_names};
use crate::ranking::{ALPHA, ranks};
use crate::report::checks::{Check, claim};
use crate::{Context, Error, Published, Section};

const PERCENTS: [usize; 3] = [0, 5, 10];
const DATA_SETS: usize = 10;
/// The printed statistics have two decimals, and some were cut rather than rounded.
const LAST_DIGIT: f64 = 0.01;

pub(super) fn run(_: &Context, section: &mut Section) -> Result<(), Error> {
    mean_ranks(section)?;
    friedman(section)?;
    from_values(section)
}

/// One column of Tables 4–6, as a row of four for each data set.
fn printed(percent: usize, column: &str) -> Result<Vec<Vec<f64>>, Error> {
    let table = Published::table(&format!("acelm_table{}", 4 + percent / 5))?;
    Ok(table.numbers(&[], column)?.chunks(Method::ALL.len()).map(<[f64]>::to_vec).collect())
}

fn printed_ranks(percent: usize, metric: usize) -> Result<Vec<Vec<f64>>, Error> {
    printed(percent, &format!("{}_rank", METRICS[metric].1))
}

fn ranks_of_printed_values(percent: usize, metric: usize) -> Result<Vec<Vec<f64>>, Error> {
    let (metric, column) = METRICS[metric];
    Ok(printed(percent, column)?.into_iter().map(|scores| ranks(scores, metric.better())).collect())
}

fn mean_ranks(section: &mut Section) -> Result<(), Error> {
    let (mut cells, mut leads) = (Vec::new(), Vec::new());
    for percent in PERCENTS {
        let ranking = Ranking::new(percent, |metric| printed_ranks(percent, metric))?;
        let number = ranking.table();
        let caption = format!("Table {number}: the means of the ranks printed in Table {}.", number - 3);
        section.table(
            &format!("acelm_table{number}_from_printed_ranks"),
            &caption,
            &ranking.mean_ranks()?,
        )?;
        for (column, tests) in ranking.metrics() {
            for (method, &mean) in Method::ALL.into_iter().zip(&tests.mean_ranks) {
                let printed = printed_mean_ranks(percent, column)?[method as usize];
                let cell =
                    format!("{}'s {} in Table {number} is {mean:.2}", method.name(), metric_name(column));
                let check = Check::new(cell, (mean - printed).abs() < 1e-9);
                if (number, column, method) != (8, "rmse", Method::L1Acelm) {
                    cells.push(check);
                    continue;
                }
                leads.push(check);
                leads.extend([Method::Relm, Method::Celm].map(|rival| {
                    let lead = tests.mean_ranks[rival as usize] - mean;
                    Check::new(
                        format!("it leads {} by {lead:.1}", rival.name()),
                        lead > tests.critical_difference,
                    )
                }));
            }
        }
    }
    section.claim(claim(
        "L1-ACELM Tables 7–9 are the means of the printed ranks, but for the cell of the next claim",
        "Exact",
        cells,
    ));
    section.claim(claim(
        "L1-ACELM Table 8: L1-ACELM's mean RMSE rank is 1.0, significantly ahead of RELM and CELM",
        "The mean of the printed ranks is 1.0, and both leads exceed the critical difference",
        leads,
    ));
    Ok(())
}

fn friedman(section: &mut Section) -> Result<(), Error> {
    let critical_difference = Nemenyi::new(method_names().len(), DATA_SETS)?.critical_difference(ALPHA)?;
    let (mut tests, mut cells) = (Vec::new(), Vec::new());
    for percent in PERCENTS {
        for (_, metric) in METRICS {
            let friedman = Friedman::from_mean_ranks(&printed_mean_ranks(percent, metric)?, DATA_SETS)?;
            let test = Test { percent, metric, friedman, critical_difference };
            let mut compare = |name: &str, ours: f64, column: &str, tolerance: f64| {
                let holds = (ours - test.printed(column)?).abs() <= tolerance;
                cells.push(Check::new(format!("{name} of {} is {ours:.3}", test.name()), holds));
                Ok::<_, Error>(())
            };
            compare("χ²", friedman.chi2, "chi2_f", LAST_DIGIT)?;
            if (percent, metric) != (5, "mae") {
                compare("F", friedman.iman_davenport_f, "f_f", LAST_DIGIT)?;
            }
            compare("CD", critical_difference, "critical_difference", 1e-4)?;
            tests.push(test);
        }
    }
    let caption = "Table 10, by Eq. 44–46 from the printed Tables 7–9. The F of MAE at 5% is misprinted.";
    section.table("acelm_table10_from_printed_ranks", caption, &table_10(&tests)?)?;
    section.claim(claim(
        "L1-ACELM Table 10 follows from the printed mean ranks",
        "χ² and F within 0.01 and CD within 0.0001, but for the misprinted F of MAE at 5%",
        cells,
    ));
    Ok(())
}

fn from_values(section: &mut Section) -> Result<(), Error> {
    let names = Published::table("acelm_table3")?;
    let (mut tests, mut agreeing) = (Vec::new(), Vec::new());
    for percent in PERCENTS {
        tests.extend(Ranking::new(percent, |metric| ranks_of_printed_values(percent, metric))?.tests());
        for (metric, (_, column)) in METRICS.into_iter().enumerate() {
            let pairs =
                printed_ranks(percent, metric)?.into_iter().zip(ranks_of_printed_values(percent, metric)?);
            for (set, (printed, ours)) in names.texts(&[], "dataset")?.into_iter().zip(pairs) {
                agreeing.push(Check::new(
                    format!("{} of {set} at {percent}%", metric_name(column)),
                    printed == ours,
                ));
            }
        }
    }
    let caption = "Table 10 again, with the ranks taken from the printed scores of Tables 4–6.";
    section.table("acelm_table10_from_printed_values", caption, &table_10(&tests)?)?;
    section.claim(claim(
        "L1-ACELM Tables 4–6: the printed ranks follow from the printed scores",
        "Exact",
        agreeing,
    ));
    section.claim(claim(
        "L1-ACELM §4.3: by the printed scores, the four methods differ",
        "Every F above its critical value at 5%",
        tests.iter().map(Test::rejects),
    ));
    Ok(())
}
