//! Tables 7 and 8: how much each method's test error grows when training targets are outliers.

use datasets::Corruption;
use datasets::catalogue::{BUILDING, RELF_TABLE_5, WHITE_WINE};

use super::accuracy;
use super::protocol::{Protocol, Trials};
use super::summary::{Row, Summary, TrialLog, cells};
use crate::report::checks::{Check, claim, either};
use crate::spread::Spread;
use crate::{Context, Error, Published, Section};

const CLEAN: Protocol = Protocol { repeats: 1, ..accuracy::PROTOCOL };

/// One of the two tables.
struct Level {
    table: usize,
    percent: usize,
    /// The largest ratio that RELF may have under outliers of either sign: the printed range, rounded up.
    relf_bound: f64,
}

const LEVELS: [Level; 2] =
    [Level { table: 7, percent: 10, relf_bound: 1.1 }, Level { table: 8, percent: 30, relf_bound: 1.3 }];

/// A way to make outliers. The paper gives none.
struct Recipe {
    name: &'static str,
    file_suffix: &'static str,
    corruption: Corruption,
}

const EITHER_SIGN: Recipe =
    Recipe { name: "±5 sd", file_suffix: "", corruption: Corruption::AddSignedDeviations(5.0) };
const ONE_SIDED: Recipe =
    Recipe { name: "+5 sd", file_suffix: "_one_sided", corruption: Corruption::AddDeviations(5.0) };

pub(super) fn run(context: &Context, section: &mut Section) -> Result<(), Error> {
    section.page.paragraph(format!(
        "The paper does not say how large its outliers are, so two recipes of ours are shown: five standard \
         deviations of the target added with a random sign (±5 sd), or always added (+5 sd). Training and validation \
         rows are corrupted; test rows are not. A cell is the test MAE over that of the same method on clean rows, \
         and the lowest is in bold. The methods are those of Table 5. {}",
        CLEAN.describe(context)
    ));
    let (sets, mut log) = (context.load_all(&RELF_TABLE_5)?, TrialLog::new());
    let clean = sets.iter().map(|data| CLEAN.run(context, data)).collect::<Result<Vec<_>, _>>()?;
    sets.iter().zip(&clean).for_each(|(data, trials)| log.record(&data.name, "none", trials));

    for level in &LEVELS {
        let mut measure = |recipe: &Recipe| {
            let (name, outliers) = (format!("relf_table{}", level.table), level.with(recipe));
            context.progress(&outliers);
            let protocol =
                Protocol { outliers: Some((recipe.corruption, level.percent as f64 / 100.0)), ..CLEAN };
            let mut summary =
                Summary::new(&protocol, "ratio", &["outlier_percent"], Some(Published::table(&name)?));
            for (data, clean) in sets.iter().zip(&clean) {
                let trials = protocol.run(context, data)?;
                summary.push(&data.name, &[level.percent], growth(&trials, clean))?;
                log.record(&data.name, &outliers, &trials);
            }
            let caption = format!("Table {}, with {outliers} of the training rows.", level.table);
            summary.show(section, &(name + recipe.file_suffix), &caption)?;
            Ok::<_, Error>(summary.rows)
        };
        let (either_sign, one_sided) = (measure(&EITHER_SIGN)?, measure(&ONE_SIDED)?);
        level.judge(section, &either_sign, &one_sided);
    }
    section.page.paragraph(
        "RELF's constants are in the target's units. Building's target has a standard deviation of 0.1, so its \
         outliers lie inside the losses' quadratic part, and RELF is close to least squares there.",
    );
    log.show(section, "relf_outlier_splits")
}

/// For each method, the ratio of the mean errors, and the spread of that ratio over the splits.
fn growth(dirty: &Trials, clean: &Trials) -> Vec<Spread> {
    let ratios = dirty.errors().into_iter().zip(clean.errors()).map(|(dirty, clean)| dirty.mean / clean.mean);
    let splits = dirty.by_method.iter().zip(&clean.by_method).map(|((_, dirty), (_, clean))| {
        Spread::of(dirty.iter().zip(clean).map(|(dirty, clean)| dirty.error / clean.error))
    });
    ratios.zip(splits).map(|(mean, Spread { sd, .. })| Spread { mean, sd }).collect()
}

impl Level {
    fn with(&self, recipe: &Recipe) -> String {
        format!("{} in {}%", recipe.name, self.percent)
    }

    fn judge(&self, section: &mut Section, either_sign: &[Row], one_sided: &[Row]) {
        let Self { table, percent, relf_bound } = self;
        section.claim(claim(
            &format!("RELF Table {table}, pattern only: {percent}% of outliers hardly raise RELF's error"),
            &format!("A ratio of at most {relf_bound} on every set, under ±5 sd"),
            either_sign.iter().map(|row| {
                Check::new(format!("{} {:.2}", row.set, row.mean("RELF")), row.mean("RELF") <= *relf_bound)
            }),
        ));
        section.claim(claim(
            &format!("RELF Table {table}, pattern only: RELF suffers less than Lasso and LARS"),
            "A lower ratio under +5 sd on every set but Building, whose outliers are smaller than RELF's constants",
            one_sided.iter().filter(|row| row.set != BUILDING.name).map(|row| below_linear(row, "RELF")),
        ));

        // These stand if they hold under either recipe.
        let mut under_either = |statement: &str, tolerance: &str, checks: &dyn Fn(&[Row]) -> Vec<Check>| {
            let [first, second] =
                [either_sign, one_sided].map(|rows| claim(statement, tolerance, checks(rows)));
            section.claim(either((EITHER_SIGN.name, first), (ONE_SIDED.name, second)));
        };
        under_either(
            &format!("RELF §5.2: with {percent}% of outliers, RELF suffers least of the four methods"),
            &format!("Lowest ratio on every set where Table {table} prints it lowest, under either recipe"),
            &|rows| rows.iter().filter(|row| row.printed_best() == "RELF").map(Row::relf_is_lowest).collect(),
        );
        under_either(
            &format!("RELF Table {table}, cell by cell"),
            "Each within 10% of the printed value under either recipe; white wine's copied cells excepted",
            &|rows| cells(rows, |set, method| set != WHITE_WINE.name || !self.copies(method), 0.1),
        );
        if *table == 8 {
            under_either(
                "RELF §5.2: with 30% of outliers, SVR suffers less than Lasso and LARS",
                "A lower ratio on every set, under either recipe",
                &|rows| rows.iter().map(|row| below_linear(row, "SVR")).collect(),
            );
        }
    }

    /// Whether the table repeats Energy's cell of this method for white wine.
    fn copies(&self, method: &str) -> bool {
        method == "SVR" || (method == "LARS" && self.table == 8)
    }
}

fn below_linear(row: &Row, method: &str) -> Check {
    let (own, linear) = (row.mean(method), row.mean("Lasso").min(row.mean("LARS")));
    Check::new(format!("{} {own:.2} against {linear:.2}", row.set), own < linear)
}
