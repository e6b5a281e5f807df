//! What `halfquad fit` does without flags, beside the papers' methods.

use std::time::Instant;

use datasets::catalogue::{ABALONE, AIRFOIL, BUILDING, ENERGY, L1_ACELM, RED_WINE, WHITE_WINE};
use datasets::{Corruption, Dataset, Function, Noise, Reading};
use figures::{Cell, Table};
use regressors::papers::{self, PaperElm};
use regressors::{Elm, Linear};
use stats::{Better, Comparison, Metric};

use crate::holdout::Holdout;
use crate::ranking::{ALPHA, compare, diagram, ranks};
use crate::spread::Spread;
use crate::{Context, Effort, Error, Experiment, Section, Sheet, Value};

pub(crate) const EXPERIMENT: Experiment =
    Experiment { name: "defaults", title: "halfquad's defaults beside the papers' methods", run };

/// A method's name, and its test MAE on a split.
type Contender = (&'static str, fn(&Holdout) -> Result<f64, Error>);

const CONTENDERS: [Contender; 7] = [
    ("default ELM", |holdout| {
        holdout.error_of(&Elm { readout: linear(holdout), ..Elm::default() }, Metric::Mae)
    }),
    ("default linear", |holdout| holdout.error_of(&linear(holdout), Metric::Mae)),
    ("ELM", |holdout| paper_machine(holdout, papers::elm())),
    ("RELM", |holdout| paper_machine(holdout, papers::relm(None))),
    ("CELM", |holdout| paper_machine(holdout, papers::celm(None, None))),
    ("L1-ACELM", |holdout| paper_machine(holdout, papers::l1_acelm(None, None, None))),
    ("RELF", |holdout| holdout.error_of(&papers::relf(), Metric::Mae)),
];

fn linear(holdout: &Holdout) -> Linear {
    Linear { seed: holdout.seed, ..Linear::default() }
}

fn paper_machine(holdout: &Holdout, machine: PaperElm) -> Result<f64, Error> {
    holdout.error_of(&PaperElm { seed: holdout.seed, ..machine }, Metric::Mae)
}

/// What happens to the training targets.
struct Condition {
    file: &'static str,
    title: &'static str,
    share: f64,
}

const GROSS: Corruption = Corruption::AddUniformDeviations(2.0, 8.0);
const CONDITIONS: [Condition; 2] = [
    Condition { file: "defaults_clean", title: "Clean targets", share: 0.0 },
    Condition {
        file: "defaults_corrupted",
        title: "A fifth of the training targets raised by 2 to 8 sd",
        share: 0.2,
    },
];

/// One method on one data set.
struct Outcome {
    /// Over the splits. It is NaN if a fit failed.
    mae: Spread,
    seconds: f64,
}

fn run(context: &Context, section: &mut Section) -> Result<(), Error> {
    let (splits, cap) = match context.effort {
        Effort::Quick => (1, Some(100)),
        Effort::Full => (3, Some(1000)),
        Effort::Exhaustive => (10, None),
    };
    let mut sets = context.load_all(&L1_ACELM)?;
    sets.extend(context.load_all(&[AIRFOIL, ENERGY, RED_WINE, WHITE_WINE, ABALONE, BUILDING])?);
    sets.extend(Function::ALL.map(|function| function.sample(2000, Noise::A, Reading::Stated, context.seed)));

    let rows = cap.map_or("all training rows".to_owned(), |cap| format!("at most {cap} training rows"));
    section.page.paragraph(format!(
        "This section tests no claim of the papers. Each method runs as halfquad fit --model NAME does with no other \
         flag: the papers' machines have their 30 nodes, and choose γ, σ and τ by a score that wrong targets cannot \
         steer; RELF scales its residuals and runs to convergence. The default ELM sizes its own, larger layer. A cell \
         is the mean MAE on clean test rows, the lowest in bold. Random 80/20 splits: {splits}, with {rows}."
    ));
    for condition in &CONDITIONS {
        context.progress(condition.title);
        let measure = |data: &Dataset| {
            let draw = |split| {
                Holdout::random(data, context.seed_of(split))?.capped(cap)?.corrupted(GROSS, condition.share)
            };
            let holdouts: Vec<Holdout> = (0..splits).map(draw).collect::<Result<_, _>>()?;
            CONTENDERS.iter().map(|contender| Outcome::measure(contender, &holdouts)).collect()
        };
        let outcomes: Vec<Vec<Outcome>> =
            vecmath::tasks::map(&sets, usize::MAX, measure).into_iter().collect::<Result<_, Error>>()?;
        condition.show(section, &sets, &outcomes)?;
    }
    Ok(())
}

impl Outcome {
    fn measure((_, error): &Contender, holdouts: &[Holdout]) -> Result<Self, Error> {
        let start = Instant::now();
        let errors: Vec<f64> = holdouts.iter().map(error).collect::<Result<_, _>>()?;
        Ok(Self { mae: Spread::of(errors), seconds: start.elapsed().as_secs_f64() / holdouts.len() as f64 })
    }
}

impl Condition {
    fn show(&self, section: &mut Section, sets: &[Dataset], outcomes: &[Vec<Outcome>]) -> Result<(), Error> {
        let names = CONTENDERS.map(|(name, _)| name);
        let rank = |row: &Vec<Outcome>| ranks(row.iter().map(|outcome| outcome.mae.mean), Better::Lower);
        let ranked: Vec<Vec<f64>> = outcomes.iter().map(rank).collect();
        let headings = || ["dataset"].into_iter().chain(names);
        let (mut sheet, mut table) = (Sheet::new(headings()), Table::new(headings()));
        for ((data, row), ranks) in sets.iter().zip(outcomes).zip(&ranked) {
            let errors = || row.iter().map(|outcome| outcome.mae.mean);
            sheet.row([data.name.as_str().into()].into_iter().chain(errors().map(Value::from)));
            let cells = errors().map(Cell::from).zip(ranks);
            let cells = cells.map(|(cell, &rank)| if rank == 1.0 { cell.strong() } else { cell });
            table.row([Cell::from(&data.name)].into_iter().chain(cells));
        }
        let link = section.csv(self.file, &sheet)?;
        let caption =
            Cell::from("Test MAE, in a file that ").then(Cell::code("halfquad compare")).then(" reads: ");
        section.page.subsection(self.title).paragraph(caption.then(link)).table(&table);

        let Some(comparison) = compare(&names, &ranked)? else { return Ok(()) };
        let Comparison { friedman, critical_f, critical_difference, .. } = comparison;
        let caption = format!(
            "Friedman's test: F = {:.1} against a critical {critical_f:.2}, so the methods {}. Two of them differ if \
             their mean ranks lie more than {critical_difference:.2} apart.",
            friedman.iman_davenport_f,
            if friedman.rejects(ALPHA) { "differ" } else { "cannot be told apart" },
        );
        section.table(&format!("{}_ranks", self.file), &caption, &summary(&comparison, outcomes))?;
        let caption = "Mean ranks. A bar joins methods that Nemenyi's test cannot tell apart.";
        section.figure(self.file, caption, &diagram(&comparison)?)
    }
}

fn summary(comparison: &Comparison, outcomes: &[Vec<Outcome>]) -> Sheet {
    let mut sheet =
        Sheet::new(["method", "mean rank", "median of MAE ÷ default ELM's", "sd ÷ MAE", "seconds"]);
    for (place, (method, &rank)) in comparison.methods.iter().zip(&comparison.mean_ranks).enumerate() {
        let own = || outcomes.iter().map(|row| &row[place]);
        // A mean would be all about the one set that a linear model fits exactly.
        let mut ratios = Vec::from_iter(outcomes.iter().map(|row| row[place].mae.mean / row[0].mae.mean));
        let numbers = [
            rank,
            vecmath::median(&mut ratios).unwrap_or(f64::NAN),
            Spread::of(own().map(|outcome| outcome.mae.sd / outcome.mae.mean)).mean,
            Spread::of(own().map(|outcome| outcome.seconds)).mean,
        ];
        sheet.row([method.as_str().into()].into_iter().chain(numbers.map(Value::from)));
    }
    sheet
}
