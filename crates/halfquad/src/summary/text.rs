//! The summary for people, in pieces that the terminal and the report both show.

use regressors::Model;
use table_model::Encoding;

use super::{Hindsight, NAMED_OUTLIERS, Summary, Term, confidence_interval, gaps, notes};
use crate::flags::ModelName;
use crate::output::terminal;
use crate::output::wording::{counted, listed, p_value, percent, significant};

/// Beyond this many coefficients, those that are zero are not listed.
const MANY_TERMS: usize = 30;
const MOST_TERMS: usize = 100;

/// Labels and their texts.
type Facts = Vec<(&'static str, String)>;

impl Summary {
    pub(crate) fn text(&self) -> String {
        let notes = Vec::from_iter(self.notes.iter().map(|note| ("Note:", note.clone())));
        let parts = [
            terminal::printable(&self.title()) + "\n",
            terminal::facts(&self.data_facts()),
            terminal::table(&self.coefficient_table(), 1),
            terminal::facts(&self.fit_facts()),
            terminal::facts(&notes),
        ];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n")
    }

    pub(crate) fn title(&self) -> String {
        let kind = match self.name {
            ModelName::Linear => "Linear".to_owned(),
            other => other.spelling().to_uppercase(),
        };
        let manner = if self.hindsight.is_some() { "" } else { ", learned online" };
        format!("{kind} model of {}{manner}", self.schema.target)
    }

    pub(crate) fn data_facts(&self) -> Facts {
        let Self { schema, census, rows, .. } = self;
        let weightless = census.rows - census.dropped - rows;
        let of_all = if *rows < census.rows { format!(" of {}", census.rows) } else { String::new() };
        let mut facts = vec![("Target", schema.target.clone()), ("Rows used", format!("{rows}{of_all}"))];
        let mut add =
            |label: &'static str, text: String| facts.extend((!text.is_empty()).then_some((label, text)));
        if census.dropped > 0 {
            add("Dropped", format!("{}: {}", counted(census.dropped, "row"), gaps(census)));
        }
        if weightless > 0 {
            add("Weightless", counted(weightless, "row"));
        }
        if self.earlier_rows > 0 {
            add("Rows in all", (self.earlier_rows + rows).to_string());
        }
        add("Missing codes", listed(&schema.missing, 10));
        add("Weights", schema.weights.clone().unwrap_or_default());
        add("Precision", schema.precision.clone().unwrap_or_default());
        add("Left out", listed(self.left_out.iter().map(notes::left_out), 10));
        if let Model::Elm(_) = self.model {
            add("Inputs", listed(schema.inputs.iter().map(|input| &input.name), 20));
            return facts;
        }
        let baselines = schema.inputs.iter().filter_map(|input| match &input.encoding {
            Encoding::Category { baseline: Some(baseline), .. } => Some(format!("{}={baseline}", input.name)),
            _ => None,
        });
        add("Baselines", listed(baselines, 10));
        let times = schema.inputs.iter().filter(|input| input.encoding == Encoding::Time);
        add("Times", listed(times.map(|input| format!("{} in days since 1970", input.name)), 10));
        facts
    }

    /// The first row holds the headings. An ELM has no rows at all.
    pub(crate) fn coefficient_table(&self) -> Vec<Vec<String>> {
        let mut terms = self.terms();
        let count = terms.len();
        if count == 0 {
            return Vec::new();
        }
        terms.retain(|term| count <= MANY_TERMS || term.value != 0.0);
        let headings = ["Term", "Estimate", "Std. error", "95% from", "to", "p-value"];
        let columns = if self.inference.is_some() { headings.len() } else { 2 };
        let mut table = vec![Vec::from_iter(headings[..columns].iter().map(|&heading| heading.to_owned()))];
        for Term { name, value, uncertainty } in terms.iter().take(MOST_TERMS) {
            let mut row = vec![name.clone(), significant(*value, 5)];
            if let Some(estimate) = uncertainty {
                row.push(significant(estimate.standard_error, 3));
                row.extend(confidence_interval(estimate).map(|end| significant(end, 4)));
                row.push(p_value(estimate.p_value()));
            }
            table.push(row);
        }
        if terms.len() > MOST_TERMS {
            table.push(vec![format!("({} more)", terms.len() - MOST_TERMS), "see --json".to_owned()]);
        }
        if terms.len() < count {
            table.push(vec![format!("({})", counted(count - terms.len(), "other")), "0".to_owned()]);
        }
        table
    }

    pub(crate) fn fit_facts(&self) -> Facts {
        let mut facts = Vec::new();
        if let Model::Elm(elm) = &self.model {
            let layer = elm.layer();
            facts.push(("Layer", counted(layer.nodes(), &format!("{} node", layer.activation().name()))));
        }
        facts.push(("Loss", self.loss()));
        let penalties = [("l1", self.penalty.l1), ("l2", self.penalty.l2)];
        let penalties =
            penalties.into_iter().filter(|(name, value)| *value > 0.0 || self.cross_validated.contains(name));
        // The papers' models state their penalty in their own terms.
        let penalties = penalties.filter(|_| matches!(self.name, ModelName::Linear | ModelName::Elm));
        let settings = penalties.chain(self.parameters.iter().copied()).map(|(name, value)| {
            let origin = if self.cross_validated.contains(&name) { " (cross-validated)" } else { "" };
            format!("{name} = {}{origin}", significant(value, 4))
        });
        facts.extend(Some(("Settings", listed(settings, 10))).filter(|(_, text)| !text.is_empty()));
        facts.push(("Scale", significant(self.scale, 4)));
        if let Some(hindsight) = &self.hindsight {
            facts.push(("Robust R²", significant((hindsight.r_squared * 1e4).round() / 1e4, 4)));
            facts.push(("Outliers", self.outliers(hindsight)));
        }
        facts
    }

    fn loss(&self) -> String {
        if let [(only, _)] = self.loss_weights.as_slice() {
            return only.clone();
        }
        let members =
            self.loss_weights.iter().map(|(name, weight)| format!("{} × {name}", significant(*weight, 3)));
        Vec::from_iter(members).join(" + ")
    }

    fn outliers(&self, Hindsight { outliers, worst, .. }: &Hindsight) -> String {
        let count = format!("{} ({})", outliers.len(), percent(outliers.len() as f64 / self.rows as f64));
        match outliers.as_slice() {
            [] => "none".to_owned(),
            [only] => format!("{count}: row {only}"),
            few if few.len() <= NAMED_OUTLIERS => format!("{count}: rows {}", listed(few, NAMED_OUTLIERS)),
            _ => format!("{count}; the worst are rows {}; --rows lists all", listed(worst, NAMED_OUTLIERS)),
        }
    }
}
