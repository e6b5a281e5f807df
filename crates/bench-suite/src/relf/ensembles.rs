//! Table 9 and Figure 7: RELF against locally linear and nonlinear methods.

use datasets::catalogue::{ABALONE, CPUSMALL, RELF_TABLE_9};
use stats::Metric;

use super::protocol::Protocol;
use super::summary::{Row, Summary, TrialLog, describe_methods};
use crate::methods::{Forest, LocalEnsemble, LocallyWeighted, Network, Relf};
use crate::report::checks::{Check, claim};
use crate::{Context, Error, Published, Section, Sheet, Value};

const PROTOCOL: Protocol = Protocol {
    methods: &[&LocallyWeighted, &LocalEnsemble, &Network, &Forest, &Relf],
    metric: Metric::Rmse,
    scales_target: true,
    outliers: None,
    repeats: 1,
};

pub(super) fn run(context: &Context, section: &mut Section) -> Result<(), Error> {
    let published = Published::table("relf_table9")?;
    let (mut sheet, mut shapes) = (Sheet::new(published.headings()), Vec::new());
    let (mut summary, mut log) = (Summary::new(&PROTOCOL, "rmse", &[], None), TrialLog::new());
    for data in context.load_all(&RELF_TABLE_9)? {
        context.progress(&data.name);
        let (key, rows, columns) = ([data.name.as_str()], data.rows() as f64, data.columns() as f64);
        let printed = (published.number(&key, "n_samples")?, published.number(&key, "n_features")?);
        let source = published.texts(&key, "source")?.concat();
        sheet.row([
            key[0].into(),
            source.into(),
            Value::Beside(rows, printed.0),
            Value::Beside(columns, printed.1),
        ]);
        shapes.push(Check::new(format!("{} {rows} × {columns}", data.name), (rows, columns) == printed));

        let trials = PROTOCOL.run(context, &data)?;
        summary.push(&data.name, &[], trials.errors())?;
        log.record(&data.name, "none", &trials);
    }

    section.table("relf_table9", "Table 9: the data sets.", &sheet)?;
    section.page.paragraph("Features and target are scaled to [−1, 1], and errors are in those units.");
    describe_methods(section, &PROTOCOL);
    if !summary.rows.is_empty() {
        let caption = "Figure 7: test RMSE, with whiskers of one standard deviation over the splits.";
        section.figure("relf_figure7", caption, &summary.bars("test RMSE").size(760, 360).draw()?)?;
    }
    let caption = format!(
        "Figure 7's numbers, the lowest in bold; the paper prints none. {}",
        PROTOCOL.describe(context)
    );
    summary.show(section, "relf_figure7", &caption)?;
    log.show(section, "relf_figure7_splits")?;

    let (conceded, claimed): (Vec<&Row>, Vec<&Row>) =
        summary.rows.iter().partition(|row| [ABALONE.name, CPUSMALL.name].contains(&row.set.as_str()));
    section.claim(claim("RELF Table 9: the sets' rows and features", "Exact", shapes));
    section.claim(claim(
        "RELF Figure 7: RELF has the lowest RMSE on BodyFat, Cadata, Housing and Mg",
        "Lowest of the five methods on each",
        claimed.into_iter().map(Row::relf_is_lowest),
    ));
    section.claim(claim(
        "RELF Figure 7: the network or the forest has the lowest RMSE on Abalone and Cpusmall",
        "One of the two is lowest on each",
        conceded.into_iter().map(|row| row.lowest_is_among(&["ANN", "RF"])),
    ));
    Ok(())
}
