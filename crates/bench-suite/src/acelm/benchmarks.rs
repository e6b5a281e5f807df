//! Tables 3–10: ten benchmark sets under three levels of noise, and the ranks that follow.

use datasets::catalogue::L1_ACELM;
use datasets::{Dataset, Reading};
use figures::Cell;
use regressors::papers::Method;

use super::grid::{self, Block};
use super::noise::{Level, file_suffix, under_both_readings};
use super::rank_tables::{Ranking, Test, metric_name, table_10};
use super::scoreboard;
use crate::holdout::Holdout;
use crate::ranking::diagram;
use crate::report::checks::{Check, by_reading, claim};
use crate::spread::geometric_mean;
use crate::{Claim, Context, Error, Published, Section, Sheet, Value};

/// How far the geometric mean of RMSE ÷ printed RMSE may lie from 1.
pub(super) const MEAN_TOLERANCE: f64 = 0.15;

/// One of Tables 4–6.
#[derive(Clone)]
struct Scores {
    level: Level,
    blocks: Vec<Block>,
    file: Cell,
}

pub(super) fn run(context: &Context, section: &mut Section) -> Result<(), Error> {
    let sets = context.load_all(&L1_ACELM)?;
    table_3(section, &sets)?;
    let [stated, other] = under_both_readings(Level::all, |level| measure(context, section, &sets, level))?;

    section.page.paragraph(grid::describe(context)).paragraph(format!(
        "Noise is run under two readings. As stated, {}. Under the other reading, {}; only that makes the errors \
         grow as the printed ones do.",
        Level::STATED,
        Level::OTHER
    ));
    let all = || stated.iter().chain(&other[1..]);
    for Scores { level, blocks, file } in all() {
        let title = format!("Table {}: {}", level.table(), level.name());
        section.page.subsection(&title).paragraph(file.clone()).table(&scoreboard::table(blocks));
    }
    section.page.paragraph(scoreboard::count_fits(all().flat_map(|scores| &scores.blocks)));

    let stated_ranks = rank(section, &stated, Reading::Stated)?;
    let other_ranks = rank(section, &other, Reading::FitsTables)?;
    section.claim(errors_match(&stated[0]));
    for (stated, other) in stated.iter().zip(&other).skip(1) {
        section.claim(by_reading(errors_match(stated), errors_match(other)));
    }
    for judge in [methods_differ, ranks_first, leads_significantly] {
        section.claim(by_reading(judge(&stated_ranks), judge(&other_ranks)));
    }
    Ok(())
}

fn table_3(section: &mut Section, sets: &[Dataset]) -> Result<(), Error> {
    let published = Published::table("acelm_table3")?;
    let (mut sheet, mut shapes) =
        (Sheet::new(published.headings().into_iter().chain(["target"])), Vec::new());
    for data in sets {
        let Holdout { train, test, .. } = Holdout::random(data, 0)?;
        let ours = [train.rows(), test.rows(), data.columns()].map(|count| count as f64);
        let [a, b, c] =
            ["n_train", "n_test", "n_features"].map(|column| published.number(&[&data.name], column));
        let printed = [a?, b?, c?];
        let counts = ours.into_iter().zip(printed).map(|(ours, printed)| Value::Beside(ours, printed));
        sheet.row(
            [data.name.as_str().into()].into_iter().chain(counts).chain([data.target_name.as_str().into()]),
        );
        shapes.push(Check::new(
            format!("{} {} + {} × {}", data.name, ours[0], ours[1], ours[2]),
            ours == printed,
        ));
    }
    let caption =
        "Table 3: the data sets. The paper names no targets; these are the ones that fit its errors.";
    section.table("acelm_table3", caption, &sheet)?;
    section.claim(claim("L1-ACELM Table 3: the sets' rows and features", "Exact", shapes));
    Ok(())
}

fn measure(context: &Context, section: &Section, sets: &[Dataset], level: Level) -> Result<Scores, Error> {
    let (name, percent) = (format!("acelm_table{}", level.table()), level.percent.to_string());
    let published = Published::table(&name)?;
    let block = |data: &Dataset| {
        context.progress(&format!("{}: {}", level.name(), data.name));
        Block::measure(context, &published, [&data.name, &percent], &data.name, |seed| {
            level.holdout(data, seed)
        })
    };
    let blocks: Vec<Block> = sets.iter().map(block).collect::<Result<_, _>>()?;
    let file = scoreboard::write(section, &(name + file_suffix(level.reading)), &published, &blocks)?;
    Ok(Scores { level, blocks, file })
}

/// Shows Tables 7–10 under one reading.
fn rank(section: &mut Section, tables: &[Scores], reading: Reading) -> Result<Vec<Ranking>, Error> {
    let title = if reading == Reading::Stated { "as stated" } else { "other reading" };
    section.page.subsection(&format!("Tables 7–10: {title}"));
    let ranking = |Scores { level, blocks, .. }: &Scores| {
        Ranking::new(level.percent, |metric| Ok(blocks.iter().map(|block| block.ranks(metric)).collect()))
    };
    let rankings: Vec<Ranking> = tables.iter().map(ranking).collect::<Result<_, _>>()?;
    let own = || tables.iter().zip(&rankings).filter(|(scores, _)| scores.level.reading == reading);
    let name = |table: usize| format!("acelm_table{table}{}", file_suffix(reading));
    for (scores, ranking) in own() {
        let caption = format!("Table {}: mean ranks, {}.", ranking.table(), scores.level.name());
        section.table(&name(ranking.table()), &caption, &ranking.mean_ranks()?)?;
    }
    let tests: Vec<Test> = rankings.iter().flat_map(Ranking::tests).collect();
    section.table(&name(10), "Table 10: Friedman's test of our ranks.", &table_10(&tests)?)?;
    for (scores, ranking) in own() {
        let Some(by_rmse) = ranking.by_metric.first() else { continue };
        let caption =
            format!("Mean RMSE ranks, {}. A bar joins methods that do not differ.", scores.level.name());
        section.figure(&(name(ranking.table()) + "_rmse"), &caption, &diagram(by_rmse)?)?;
    }
    Ok(rankings)
}

fn errors_match(Scores { level, blocks, .. }: &Scores) -> Claim {
    claim(
        &format!("L1-ACELM Table {}: the RMSEs at {}% noise, on one split", level.table(), level.percent),
        "For each method, the geometric mean over the sets within 15% of the printed one",
        Method::ALL.into_iter().filter(|_| !blocks.is_empty()).map(|method| {
            let ratio = geometric_mean(blocks.iter().map(|block| block.entries[method as usize].ratio()));
            Check::near(method.name(), ratio, 1.0, MEAN_TOLERANCE)
        }),
    )
}

fn methods_differ(rankings: &[Ranking]) -> Claim {
    claim(
        "L1-ACELM Table 10: the four methods differ",
        "F above its critical value at 5%, for every measure and noise",
        rankings.iter().flat_map(Ranking::tests).map(|test| test.rejects()),
    )
}

fn ranks_first(rankings: &[Ranking]) -> Claim {
    let cases = rankings.iter().flat_map(|ranking| ranking.metrics().map(|case| (ranking.percent, case)));
    claim(
        "L1-ACELM Tables 7–9: L1-ACELM ranks first",
        "The lowest mean rank, for every measure and noise; the paper prints 1.0 to 1.15",
        cases.map(|(percent, (column, tests))| {
            let own = tests.mean_ranks[Method::L1Acelm as usize];
            let is_first = tests.mean_ranks.iter().all(|&rank| rank >= own);
            Check::new(format!("{own:.2} for {} at {percent}%", metric_name(column)), is_first)
        }),
    )
}

fn leads_significantly(rankings: &[Ranking]) -> Claim {
    let noisy = rankings.iter().filter(|ranking| ranking.percent > 0);
    let by_rmse = noisy.filter_map(|ranking| Some((ranking.percent, ranking.by_metric.first()?)));
    claim(
        "L1-ACELM §4.3: under noise, L1-ACELM's RMSE is significantly below that of each other method",
        "Each lead in mean rank above Nemenyi's critical difference",
        by_rmse.flat_map(|(percent, tests)| {
            [Method::Elm, Method::Relm, Method::Celm].map(|rival| {
                let lead = tests.mean_ranks[rival as usize] - tests.mean_ranks[Method::L1Acelm as usize];
                Check::new(
                    format!("{lead:+.1} over {} at {percent}%", rival.name()),
                    lead > tests.critical_difference,
                )
            })
        }),
    )
}
