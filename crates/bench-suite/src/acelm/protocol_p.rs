//! Protocol P: Tables 4–6 as means over many splits, each with a search of its own on a small grid.
//!
//! One split of 74 rows says little. This says what the printed errors and ranks are worth on average.

use datasets::catalogue::{BIKE_SHARING, L1_ACELM};
use datasets::{Dataset, Reading};
use regressors::papers::Method;
use stats::{Better, Metric};

use super::benchmarks::MEAN_TOLERANCE;
use super::grid::{Choice, machine, on_small_grid};
use super::method_names;
use super::noise::{Level, under_both_readings};
use super::rank_tables::printed_mean_ranks;
use crate::ranking::ranks;
use crate::report::checks::{Check, by_reading, claim};
use crate::spread::{Spread, geometric_mean};
use crate::{Claim, Context, Error, Published, Section, Sheet, Value};

const LOG2_GAMMAS: [i32; 7] = [-30, -20, -14, -10, -7, -4, -1];
const CELL_FACTOR: f64 = 1.5;

/// One method on one data set, over all splits.
#[derive(Clone, Copy)]
struct Mean {
    rmse: Spread,
    printed: f64,
    failures: usize,
}

/// One level of noise: each data set's name, with the four methods' results.
#[derive(Clone)]
struct Means {
    level: Level,
    sets: Vec<(String, Vec<Mean>)>,
}

/// The work that an effort allows.
#[derive(Clone, Copy)]
struct Size {
    splits: usize,
    searched_rows: usize,
}

pub(super) fn run(context: &Context, section: &mut Section) -> Result<(), Error> {
    let size =
        context.sized(Size { splits: 2, searched_rows: 150 }, Size { splits: 40, searched_rows: 1500 });
    let sets = context.load_all(&L1_ACELM)?;
    let [stated, other] =
        under_both_readings(Level::all, |level| Means::measure(context, size, &sets, level))?;

    section.page.paragraph(format!(
        "Protocol P is ours, not the paper's: the mean test RMSE over {} random 80/20 splits, each with its own noise, \
         layer and search. The search is three-fold, by squared error, on at most {} training rows, over log₂ γ in \
         {LOG2_GAMMAS:?}, σ = ¼ or 1 and τ = 0.3, 0.5 or 0.7. Features are scaled by the training rows alone. Bodyfat has \
         wild rows that then fall far outside [0, 1] when tested, which raises its errors by about a quarter.",
        size.splits, size.searched_rows
    ));
    let all: Vec<&Means> = stated.iter().chain(&other[1..]).filter(|_| !sets.is_empty()).collect();
    let caption = "Over the data sets: the geometric mean of our RMSE ÷ the printed one, the same ÷ our ELM's, and \
        the mean rank of the mean RMSE.";
    section.table("acelm_protocol_p_summary", caption, &summary(&all)?)?;
    let caption = "Each set's mean RMSE, and the standard deviation of one split.";
    section.folded_table("acelm_protocol_p", caption, &details(&all))?;

    section.claim(stated[0].errors_match());
    for (stated, other) in stated.iter().zip(&other).skip(1) {
        section.claim(by_reading(stated.errors_match(), other.errors_match()));
    }
    let is_bike = |set: &str| set == BIKE_SHARING.name;
    section.claim(claim(
        "L1-ACELM Table 4: the RMSEs on Bike Sharing, over many splits",
        "Each within 15% of the printed value",
        stated[0].cells().filter(|(set, ..)| is_bike(set)).map(|(_, method, mean)| {
            Check::near(method.name(), mean.rmse.mean, mean.printed, MEAN_TOLERANCE)
        }),
    ));
    section.claim(stated[2].robust_losses_win());
    section.claim(by_reading(ranks_first(&stated), ranks_first(&other)));
    Ok(())
}

impl Means {
    fn measure(context: &Context, size: Size, sets: &[Dataset], level: Level) -> Result<Self, Error> {
        context.progress(&level.name());
        let (published, percent) =
            (Published::table(&format!("acelm_table{}", level.table()))?, level.percent.to_string());
        let of_set = |data: &Dataset| {
            let splits = vecmath::tasks::map(0..size.splits, usize::MAX, |split| {
                trial(data, level, size, context.seed_of(split))
            });
            let splits: Vec<Vec<(f64, usize)>> = splits.into_iter().collect::<Result<_, _>>()?;
            let of_method = |method: Method| {
                let trials = || splits.iter().map(|split| split[method as usize]);
                Ok(Mean {
                    rmse: Spread::of(trials().map(|(rmse, _)| rmse).filter(|rmse| !rmse.is_nan())),
                    printed: published.number(&[&data.name, &percent, method.name()], "rmse")?,
                    failures: trials().map(|(rmse, failures)| failures + usize::from(rmse.is_nan())).sum(),
                })
            };
            Ok((data.name.clone(), Method::ALL.into_iter().map(of_method).collect::<Result<_, Error>>()?))
        };
        Ok(Self { level, sets: sets.iter().map(of_set).collect::<Result<_, Error>>()? })
    }

    fn cells(&self) -> impl Iterator<Item = (&str, Method, &Mean)> {
        self.sets.iter().flat_map(|(set, means)| {
            Method::ALL.into_iter().zip(means).map(|(method, mean)| (set.as_str(), method, mean))
        })
    }

    fn over_printed(&self, method: Method) -> f64 {
        let means = self.sets.iter().map(|(_, means)| means[method as usize]);
        geometric_mean(means.map(|mean| mean.rmse.mean / mean.printed))
    }

    fn over_elm(&self, method: Method) -> f64 {
        geometric_mean(
            self.sets.iter().map(|(_, means)| means[method as usize].rmse.mean / means[0].rmse.mean),
        )
    }

    fn mean_rank(&self, method: Method) -> f64 {
        let rank =
            |means: &[Mean]| ranks(means.iter().map(|mean| mean.rmse.mean), Better::Lower)[method as usize];
        Spread::of(self.sets.iter().map(|(_, means)| rank(means))).mean
    }

    fn errors_match(&self) -> Claim {
        let Level { percent, .. } = self.level;
        let methods = Method::ALL.into_iter().filter(|_| !self.sets.is_empty());
        let means =
            methods.map(|method| Check::near(method.name(), self.over_printed(method), 1.0, MEAN_TOLERANCE));
        let judged = self.cells().filter(|&(set, ..)| percent > 0 || set != BIKE_SHARING.name);
        let cells = judged.map(|(set, method, mean)| {
            let ratio = mean.rmse.mean / mean.printed;
            Check::new(
                format!("{} on {set} ×{ratio:.2}", method.name()),
                ratio.ln().abs() <= CELL_FACTOR.ln(),
            )
        });
        claim(
            &format!(
                "L1-ACELM Table {}: the RMSEs at {percent}% noise, over many splits",
                self.level.table()
            ),
            &format!(
                "Each method's geometric mean within 15%, and each cell within a factor of {CELL_FACTOR}{}",
                if percent == 0 { "; Bike Sharing's cells are judged apart" } else { "" }
            ),
            means.chain(cells),
        )
    }

    fn robust_losses_win(&self) -> Claim {
        use Method::{Celm, Elm, L1Acelm, Relm};
        let pairs =
            [(L1Acelm, Relm), (Celm, Relm), (Relm, Elm)].into_iter().filter(|_| !self.sets.is_empty());
        claim(
            "L1-ACELM §4.3: bounded losses resist the stated noise",
            "At 10%, by the geometric mean of RMSE ÷ ELM's: CELM and L1-ACELM below RELM, and RELM below ELM",
            pairs.map(|(better, worse)| {
                let (low, high) = (self.over_elm(better), self.over_elm(worse));
                Check::new(
                    format!("{} {low:.2} against {} {high:.2}", better.name(), worse.name()),
                    low < high,
                )
            }),
        )
    }
}

/// Each method's test RMSE on one split, and how many fits of its search failed.
fn trial(data: &Dataset, level: Level, size: Size, seed: u64) -> Result<Vec<(f64, usize)>, Error> {
    let holdout = level.holdout(data, seed)?;
    let searched = holdout.sample(Some(size.searched_rows))?;
    let of_method = |method: Method| {
        let machine = on_small_grid(machine(method, seed), &LOG2_GAMMAS);
        let choice = Choice::on(&searched, &machine)?;
        Ok((holdout.error_of(&machine.at(choice.at), Metric::Rmse)?, choice.failures))
    };
    Method::ALL.into_iter().map(of_method).collect()
}

fn ranks_first(levels: &[Means]) -> Claim {
    claim(
        "L1-ACELM Tables 7–9: L1-ACELM ranks first by RMSE, over many splits",
        "The lowest mean rank at each level of noise; the paper prints 1.0 to 1.1",
        levels.iter().filter(|means| !means.sets.is_empty()).map(|means| {
            let own = means.mean_rank(Method::L1Acelm);
            let is_first = Method::ALL.into_iter().all(|method| means.mean_rank(method) >= own);
            Check::new(format!("{own:.1} at {}%", means.level.percent), is_first)
        }),
    )
}

fn summary(levels: &[&Means]) -> Result<Sheet, Error> {
    let mut sheet = Sheet::new(["noise", "quantity"].into_iter().chain(method_names()));
    for means in levels {
        let printed = printed_mean_ranks(means.level.percent, "rmse")?;
        let mut row = |quantity: &str, value: &dyn Fn(Method) -> Value| {
            sheet.row([means.level.name().into(), quantity.into()].into_iter().chain(Method::ALL.map(value)));
        };
        row("RMSE ÷ printed", &|method| means.over_printed(method).into());
        row("RMSE ÷ ELM's", &|method| means.over_elm(method).into());
        row("mean rank", &|method| Value::Beside(means.mean_rank(method), printed[method as usize]));
    }
    Ok(sheet)
}

fn details(levels: &[&Means]) -> Sheet {
    let mut sheet =
        Sheet::new(["dataset", "noise_percent", "reading", "algorithm", "rmse", "sd_rmse", "failed_fits"]);
    for means in levels {
        let reading = if means.level.reading == Reading::Stated { "stated" } else { "other" };
        for (set, method, &Mean { rmse, printed, failures }) in means.cells() {
            let labels = [set.into(), means.level.percent.into(), reading.into(), method.name().into()];
            sheet.row(labels.into_iter().chain([
                Value::Beside(rmse.mean, printed),
                rmse.sd.into(),
                failures.into(),
            ]));
        }
    }
    sheet
}
