//! Tables 3 and 4: the losses' weights λ and the slope, on the line y = 2x.

use datasets::{Corruption, toy_line};
use losses::{Ensemble, Member};
use regressors::{Data, Regressor, papers};

use crate::report::checks::{Check, claim};
use crate::spread::Spread;
use crate::{Context, Error, Published, Section, Sheet, Value};

type Constructor = fn(f64) -> Result<Member, losses::Error>;

/// The losses in the tables' order, each with the name of its column.
const LOSSES: [(&str, Constructor); 5] = [
    ("lambda_welsch", losses::relf::welsch),
    ("lambda_l1l2", losses::relf::l1_l2),
    ("lambda_huber", losses::relf::huber),
    ("lambda_fair", losses::relf::fair),
    ("lambda_logcosh", losses::relf::log_cosh),
];
const FAIR: usize = 3;
/// The paper gives no constants.
const ONES: [f64; 5] = [1.0; 5];
/// Constants chosen to match Table 4, which therefore cannot count as reproducing it.
const FITTED_TO_TABLE_4: [f64; 5] = [1.44, 0.1, 0.125, 0.55, 1.2];
const NOISES: [&str; 2] = ["Gaussian", "Outlier"];
const DRAWS: usize = 200;
const LAMBDA_TOLERANCE: f64 = 0.05;

/// One row of either table, over all draws.
struct Row {
    noise: &'static str,
    /// Each loss's λ, with the printed one.
    lambdas: Vec<(Spread, f64)>,
    slope: Spread,
}

impl Row {
    fn measure(context: &Context, constants: &[f64], noise: &'static str) -> Result<Self, Error> {
        let members = LOSSES.iter().zip(constants).map(|((_, loss), &constant)| loss(constant));
        let loss = Ensemble::from_members(members.collect::<Result<_, _>>()?);
        let relf = papers::Relf { loss, intercept: false, ..papers::relf().as_printed() };
        let fit = |draw: usize| {
            let mut data = toy_line(context.seed_of(draw));
            if noise == "Outlier" {
                Corruption::AddNormal(30.0).apply(&mut data.targets, 0.1, context.seed_of(draw))?;
            }
            Ok(relf.fit(&Data::from_rows(&data.features, &data.targets)?)?)
        };
        let fits = (0..DRAWS).map(fit).collect::<Result<Vec<_>, Error>>()?;

        let count = constants.len().to_string();
        let (table, key) = if constants.len() == 2 {
            ("relf_table3", vec![noise])
        } else {
            ("relf_table4", vec![&count, noise])
        };
        let published = Published::table(table)?;
        let lambda = |place: usize| {
            let measured = Spread::of(fits.iter().map(|fit| fit.training.loss_weights[place].1));
            Ok((measured, published.number(&key, LOSSES[place].0)?))
        };
        let lambdas = (0..constants.len()).map(lambda).collect::<Result<_, Error>>()?;
        Ok(Self { noise, lambdas, slope: Spread::of(fits.iter().map(|fit| fit.model.coefficients[0])) })
    }

    fn lambda_cells(&self) -> impl Iterator<Item = Value> {
        self.lambdas.iter().map(|&(measured, printed)| Value::Beside(measured.mean, printed))
    }

    fn largest_lambda_sd(&self) -> Value {
        self.lambdas.iter().map(|(measured, _)| measured.sd).fold(0.0, f64::max).into()
    }

    /// How far the worst λ lies from the printed one.
    fn miss(&self) -> f64 {
        self.lambdas.iter().map(|(measured, printed)| (measured.mean - printed).abs()).fold(0.0, f64::max)
    }

    fn name(&self) -> String {
        format!("{} losses, {}", self.lambdas.len(), self.noise)
    }

    fn lambdas_match(&self) -> Check {
        Check::new(format!("{}: off by {:.2}", self.name(), self.miss()), self.miss() <= LAMBDA_TOLERANCE)
    }
}

pub(super) fn run(context: &Context, section: &mut Section) -> Result<(), Error> {
    section.page.paragraph(format!(
        "The paper gives no noise sizes and no constants. Here the noise is N(0, 1), outliers add N(0, 30²) to 8 of \
         the 81 points, and every constant is 1. Each cell is a mean over {DRAWS} draws, and sd is the spread of one \
         draw (for λ, the largest in its row). The weights λ are divided by their sum, and w is the slope."
    ));
    table_3(context, section)?;
    let stated = table_4(context, section, ONES, "relf_table4", "Table 4, with constants of 1.")?;
    let caption = "Table 4 with constants FITTED TO THIS TABLE: s = 1.44, a = 0.1, k = 0.125, c = 0.55, b = 1.2. It \
        shows that some constants give these weights, and does not count as reproducing them.";
    let fitted = table_4(context, section, FITTED_TO_TABLE_4, "relf_table4_fitted_constants", caption)?;

    let mut weights = claim(
        "RELF Table 4: the weights λ of three to five losses",
        "Each within 0.05, with constants of 1",
        stated.iter().map(Row::lambdas_match),
    );
    let miss = fitted.iter().map(Row::miss).fold(0.0, f64::max);
    weights.measured +=
        &format!(" Constants fitted to the table, which do not count, are off by {miss:.3} at most.");
    section.claim(weights);
    section.claim(claim(
        "RELF §4.4: Fair has the largest weight",
        "In every ensemble that holds it, with constants of 1",
        stated.iter().filter(|row| row.lambdas.len() > FAIR).map(|row| {
            let largest = row.lambdas.iter().map(|(lambda, _)| lambda.mean).fold(0.0, f64::max);
            let fair = row.lambdas[FAIR].0.mean;
            Check::new(format!("{}: {fair:.2} against {largest:.2}", row.name()), fair == largest)
        }),
    ));
    section.claim(claim(
        "RELF §4.4: the slope stays above 1.99 with three to five losses",
        "The mean over the draws, in every row",
        stated
            .iter()
            .map(|row| Check::new(format!("{}: {:.4}", row.name(), row.slope.mean), row.slope.mean > 1.99)),
    ));
    Ok(())
}

fn table_3(context: &Context, section: &mut Section) -> Result<(), Error> {
    let published = Published::table("relf_table3")?;
    let mut sheet = Sheet::new(published.headings().into_iter().chain(["sd_lambda", "sd_w"]));
    let (mut rows, mut slopes) = (Vec::new(), Vec::new());
    for noise in NOISES {
        let (row, printed) = (Row::measure(context, &ONES[..2], noise)?, published.number(&[noise], "w")?);
        let Spread { mean, sd } = row.slope;
        let rest = [Value::Beside(mean, printed), row.largest_lambda_sd(), sd.into()];
        sheet.row([noise.into()].into_iter().chain(row.lambda_cells()).chain(rest));
        slopes.push(Check::new(format!("{noise} {mean:.4}"), (mean - printed).abs() <= 0.01));
        rows.push(row);
    }
    section.table("relf_table3", "Table 3: Welsch with L1-L2.", &sheet)?;

    section.claim(claim(
        "RELF Table 3: the slope is 1.9975, and 1.9969 with outliers",
        "The mean within 0.01",
        slopes,
    ));
    section.claim(claim(
        "RELF Table 3: the weights λ of two losses",
        "Each within 0.05, with constants of 1",
        rows.iter().map(Row::lambdas_match),
    ));
    let (clean, dirty) = (rows[0].lambdas[0].0, rows[1].lambdas[0].0);
    section.claim(claim(
        "RELF §4.4: outliers shift the weight between the two losses (away from Welsch in the text, towards it in \
         Table 3)",
        "Welsch's mean λ moves by more than the sd of one draw, either way",
        [Check::new(
            format!("From {:.3} to {:.3}, with an sd of {:.3}", clean.mean, dirty.mean, clean.sd),
            (dirty.mean - clean.mean).abs() > clean.sd,
        )],
    ));
    Ok(())
}

fn table_4(
    context: &Context,
    section: &mut Section,
    constants: [f64; 5],
    name: &str,
    caption: &str,
) -> Result<Vec<Row>, Error> {
    let published = Published::table("relf_table4")?;
    let mut sheet = Sheet::new(published.headings().into_iter().chain(["sd_lambda", "w"]));
    let mut rows = Vec::new();
    for count in 3..=LOSSES.len() {
        for noise in NOISES {
            let row = Row::measure(context, &constants[..count], noise)?;
            let lambdas = row.lambda_cells().chain(std::iter::repeat(f64::NAN.into())).take(LOSSES.len());
            let rest = [row.largest_lambda_sd(), row.slope.mean.into()];
            sheet.row([count.into(), noise.into()].into_iter().chain(lambdas).chain(rest));
            rows.push(row);
        }
    }
    section.table(name, caption, &sheet)?;
    Ok(rows)
}
