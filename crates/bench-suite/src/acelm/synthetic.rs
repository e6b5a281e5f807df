//! Figures 2–5 and Table 2: two functions under six noises.

use datasets::{Dataset, Function, Reading};
use figures::{Cell, Chart, Colour, Figure, Series};
use regressors::Predictor;
use regressors::papers::Method;

use super::grid::{self, Block};
use super::noise::{ROWS, Synthetic, file_suffix, under_both_readings};
use super::scoreboard;
use crate::report::checks::{Check, by_reading, claim};
use crate::{Context, Error, Published, Section};

/// The most that an RMSE may exceed the printed one, as a factor.
pub(super) const RMSE_FACTOR: f64 = 1.15;

pub(super) fn run(context: &Context, section: &mut Section) -> Result<(), Error> {
    let published = Published::table("acelm_table2")?;
    let mut measured = Vec::new();
    let [stated, other] = under_both_readings(Synthetic::all, |case| {
        context.progress(&case.name());
        let block =
            Block::measure(context, &published, case.key(), &case.name(), |seed| case.holdout(ROWS, seed))?;
        measured.push((case, block.clone()));
        Ok(block)
    })?;
    measured.sort_by_key(|(case, _)| case.reading != Reading::Stated);

    section.page.paragraph(
        "Both functions use sinc(t) = sin(πt)/(πt), the form that gives the targets the spread which the printed \
         errors imply. As stated, noises E and F are draws from t(5) and t(10), whose standard deviations of 1.29 and \
         1.12 no method can get below. The printed errors fit another reading: the t density at x is added, with no \
         randomness. Both are run.",
    );
    draw_data(context, section, &measured)?;

    section.page.subsection("Table 2").paragraph(grid::describe(context));
    let [stated_file, other_file] =
        [(Reading::Stated, &stated), (Reading::FitsTables, &other)].map(|(reading, blocks)| {
            scoreboard::write(section, &format!("acelm_table2{}", file_suffix(reading)), &published, blocks)
        });
    let only_other =
        measured.iter().filter(|(case, _)| case.reading != Reading::Stated).map(|(_, block)| block);
    section
        .page
        .paragraph(
            Cell::from("Table 2 as stated. The printed SSR/SST of sinc D repeats sinc E's. ")
                .then(stated_file?),
        )
        .table(&scoreboard::table(&stated))
        .paragraph(Cell::from("Noises E and F under the other reading. ").then(other_file?))
        .table(&scoreboard::table(only_other))
        .paragraph(scoreboard::count_fits(measured.iter().map(|(_, block)| block)));

    draw_fits(context, section, &measured)?;
    judge(section, &stated, &other);
    Ok(())
}

fn draw_data(context: &Context, section: &mut Section, measured: &[(Synthetic, Block)]) -> Result<(), Error> {
    for (number, function) in (2..).zip(Function::ALL) {
        let sample = |case: Synthetic| case.sample(ROWS, context.seed_of(0));
        let noisy = panels(measured, function, |case, _, chart| {
            Ok(chart.with(scatter("noisy target", &sample(case), 5)).with(truth(function)))
        })?;
        let caption = format!(
            "Figure {number}: the {} function under each noise, at every fifth point.",
            lower(function)
        );
        section.figure(&format!("acelm_figure{number}"), &caption, &noisy)?;
        if function == Function::Sinc {
            let noises = panels(measured, function, |case, _, chart| {
                let mut data = sample(case);
                vecmath::zip_in_place(&mut data.targets, &data.features, |y, x| y - function.value(x));
                Ok(chart.with(scatter("noise", &data, 5)))
            })?;
            section.figure("acelm_figure2_noise", "Figures 2 and 3: the noises by themselves.", &noises)?;
        }
    }
    Ok(())
}

fn draw_fits(context: &Context, section: &mut Section, measured: &[(Synthetic, Block)]) -> Result<(), Error> {
    for (number, function) in (4..).zip(Function::ALL) {
        let fits = panels(measured, function, |case, block, chart| {
            let test = case.holdout(ROWS, context.seed_of(0))?.test;
            let chart = chart.with(scatter("test row", &test, 2)).with(truth(function));
            Ok(block.entries.iter().fold(chart, |chart, entry| {
                let at = |x: f64| entry.model.as_ref()?.predict_one(&[x]).ok();
                let points =
                    (-75..=75).map(|step| f64::from(step) / 25.0).map(|x| (x, at(x).unwrap_or(f64::NAN)));
                chart.with(Series::line(entry.method.name(), points))
            }))
        })?;
        let caption = format!(
            "Figure {number}: the four fits of the {} function, over every second test row. Curves that coincide \
             hide each other. The density of the other reading is part of the target, so fits follow it.",
            lower(function)
        );
        section.figure(&format!("acelm_figure{number}"), &caption, &fits)?;
    }
    Ok(())
}

/// One panel for each noise of a function.
fn panels(
    measured: &[(Synthetic, Block)],
    function: Function,
    fill: impl Fn(Synthetic, &Block, Chart) -> Result<Chart, Error>,
) -> Result<Figure, Error> {
    let charts = measured.iter().filter(|(case, _)| case.function == function).map(|(case, block)| {
        let suffix = if case.reading == Reading::Stated { "" } else { " as a density" };
        fill(
            *case,
            block,
            Chart::new(format!("Noise {}{suffix}", case.noise.name()), "x", "y").size(275, 230),
        )
    });
    Ok(figures::grid(&charts.collect::<Result<Vec<_>, _>>()?, 4)?)
}

fn scatter(name: &str, data: &Dataset, stride: usize) -> Series {
    let points = data.features.iter().copied().zip(data.targets.iter().copied());
    Series::points(name, points.step_by(stride)).colour(Colour::Grey)
}

fn truth(function: Function) -> Series {
    Series::curve("true function", -3.0, 3.0, |x| function.value(x)).colour(Colour::Black).dashed()
}

fn lower(function: Function) -> String {
    function.name().to_lowercase()
}

fn judge(section: &mut Section, stated: &[Block], other: &[Block]) {
    let reached = |noises: &str, letters: &str, blocks: &[Block]| {
        let blocks = blocks.iter().filter(|block| letters.contains(&block.key[1]));
        claim(
            &format!("L1-ACELM Table 2: the printed RMSEs under noises {noises} are reached"),
            &format!("Each at most {RMSE_FACTOR} times the printed value"),
            blocks.flat_map(|block| {
                block.entries.iter().map(|entry| {
                    let finding = format!("{} on {} ×{:.2}", entry.method.name(), block.name, entry.ratio());
                    Check::new(finding, entry.ratio() <= RMSE_FACTOR)
                })
            }),
        )
    };
    section.claim(reached("A–D", "ABCD", stated));
    section.claim(by_reading(reached("E and F", "EF", stated), reached("E and F", "EF", other)));

    let own = Method::L1Acelm as usize;
    let leads = |blocks: &[Block]| {
        let is_printed_lowest = |block: &&Block| {
            block.entries.iter().all(|entry| entry.printed_scores[0] >= block.entries[own].printed_scores[0])
        };
        claim(
            "L1-ACELM §4.2: L1-ACELM has the lowest RMSE on the synthetic sets",
            "Lowest wherever Table 2 prints it lowest",
            blocks.iter().filter(is_printed_lowest).map(|block| {
                let rank = block.ranks(0)[own];
                Check::new(format!("rank {rank} on {}", block.name), rank == 1.0)
            }),
        )
    };
    section.claim(by_reading(leads(stated), leads(other)));

    let printed_parameters = |blocks: &[Block]| {
        claim(
            "L1-ACELM Table 2: L1-ACELM's printed γ, σ and τ give its printed RMSE",
            &format!("At most {RMSE_FACTOR} times the printed value"),
            blocks.iter().map(|block| {
                let entry = &block.entries[own];
                let (ratio, gamma) =
                    (entry.rmse_at_printed / entry.printed_scores[0], entry.printed_at.gamma);
                Check::new(
                    format!("{} ×{ratio:.2} at log₂ γ = {}", block.name, gamma.log2()),
                    ratio <= RMSE_FACTOR,
                )
            }),
        )
    };
    section.claim(by_reading(printed_parameters(stated), printed_parameters(other)));
}
