//! Running experiments, and the page that gathers them: verdicts first, then the evidence, then the run's record.

pub(crate) mod checks;
mod claim;
mod section;
mod sheet;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use figures::{Cell, Page, Table};

pub use self::claim::{Claim, Verdict};
pub use self::section::Section;
pub use self::sheet::{Sheet, Value};
use crate::{Context, Effort, Error, Experiment};

/// What a run found.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The report's page.
    pub index: PathBuf,
    /// Every claim, in the report's order.
    pub claims: Vec<Claim>,
    /// Why each unavailable file was skipped, and the remedy.
    pub skipped: Vec<String>,
}

impl Outcome {
    /// How many claims got this verdict.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.claims.iter().filter(|claim| claim.verdict == verdict).count()
    }

    /// The counts in one line.
    pub fn summary(&self) -> String {
        let given = Verdict::ALL.into_iter().filter(|&verdict| self.count(verdict) > 0);
        let counts = given.map(|verdict| format!("{} {}", self.count(verdict), verdict.name()));
        let mut parts = vec![format!("Claims judged: {}", self.claims.len())];
        parts.extend(counts);
        parts.join("; ") + "."
    }
}

/// Runs the experiments in turn, and writes `index.html` and their files to `folder`.
pub fn reproduce(experiments: &[Experiment], context: &Context, folder: &Path) -> Result<Outcome, Error> {
    std::fs::create_dir_all(folder).map_err(|cause| Error::Write { path: folder.to_owned(), cause })?;
    let (mut sections, mut times) = (Vec::new(), Table::new(["Experiment", "Seconds"]));
    for (index, experiment) in experiments.iter().enumerate() {
        context.progress(&format!("[{}/{}] {}", index + 1, experiments.len(), experiment.title));
        let (start, mut section) = (Instant::now(), Section::new(experiment.title, folder));
        (experiment.run)(context, &mut section)?;
        times.row([Cell::code(experiment.name), start.elapsed().as_secs_f64().into()]);
        sections.push(section);
    }
    let outcome = Outcome {
        index: folder.join("index.html"),
        claims: sections.iter().flat_map(|section| section.claims.clone()).collect(),
        skipped: context.sources().skipped.values().cloned().collect(),
    };

    let mut page = Page::new("L1-ACELM and RELF, reproduced with halfquad");
    page.append(verdicts(context, &outcome, &sections, folder)?.page);
    for section in sections {
        page.append(section.page);
    }
    page.append(record(context, &outcome, &times));
    write(&outcome.index, page.html().as_bytes())?;
    Ok(outcome)
}

fn verdicts(
    context: &Context,
    outcome: &Outcome,
    sections: &[Section],
    folder: &Path,
) -> Result<Section, Error> {
    let mut table = Table::new(["Claim", "Verdict", "Measured", "Tolerance"]);
    let mut sheet = Sheet::new(["section", "claim", "verdict", "measured", "tolerance"]);
    for section in sections {
        for Claim { statement, tolerance, measured, verdict } in &section.claims {
            let link = Cell::section_link(statement, section.title);
            table.row([link, verdict.badge(), measured.into(), tolerance.into()]);
            sheet.row([section.title, statement, verdict.name(), measured, tolerance].map(Value::from));
        }
    }
    let mut opening = Section::new("Verdicts", folder);
    let link = opening.csv("verdicts", &sheet)?;
    let guide = " Each links to its evidence, where a published value follows ours in grey brackets. ";
    opening.page.paragraph(Cell::from(outcome.summary()).strong().then(guide).then(link));
    if context.effort == Effort::Quick {
        opening.page.note("This is a quick run on fewer rows, folds and grid points. Its verdicts may differ from a full run's.");
    }
    if !outcome.skipped.is_empty() {
        let count = format!("Data files that were unavailable: {}. ", outcome.skipped.len());
        opening.page.note(Cell::from(count).then(Cell::section_link("How to supply them.", "Skipped")));
    }
    opening.page.table(&table);
    Ok(opening)
}

fn record(context: &Context, outcome: &Outcome, times: &Table) -> Page {
    let mut page = Page::new("");
    page.section("This run").facts([
        ("Seed", Cell::code(&context.seed.to_string())),
        ("Effort", format!("{:?}", context.effort).to_lowercase().into()),
        ("Commit", commit().map_or_else(|| "unknown".into(), |commit| Cell::code(&commit))),
    ]);
    let mut data = Table::new(["Data set", "Digest of its numbers", "Credit"]);
    for ((name, digest), &credit) in &context.sources().used {
        data.row([(*name).into(), Cell::code(digest), credit.into()]);
    }
    page.table(times).subsection("Data").table(&data);
    if !outcome.skipped.is_empty() {
        page.subsection("Skipped").paragraph("Name the data folder with --data.").list(&outcome.skipped);
    }
    page
}

/// The commit of the source tree, if it is a git checkout.
fn commit() -> Option<String> {
    let describe = ["-C", env!("CARGO_MANIFEST_DIR"), "describe", "--always", "--dirty", "--abbrev=12"];
    let output = Command::new("git").args(describe).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn write(path: &Path, content: &[u8]) -> Result<(), Error> {
    std::fs::write(path, content).map_err(|cause| Error::Write { path: path.to_owned(), cause })
}
