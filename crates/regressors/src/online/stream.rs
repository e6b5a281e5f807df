//! All rows but the last few: a sample of them, and summaries of the rest.

use losses::Loss;
use serde::{Deserialize, Serialize};

use super::anchor::{Anchor, Drawn, design};
use super::pilot::Pilot;
use super::rows::Rows;
use super::sample::Sample;
use super::settings::Settings;
use super::summary::Summary;
use crate::{Error, LinearModel};

/// The anchor is fitted again when the stream has grown by this factor. An ELM's costs more.
const LINEAR_GROWTH: f64 = 1.25;
const ELM_GROWTH: f64 = 1.6;
/// Older epochs are merged, once they have stood through this many anchors.
const EPOCHS: usize = 4;
/// An epoch that was judged on a scale this many times today's has let in wrong values.
const TOO_LENIENT: f64 = 1.5;

/// The rows that passed between two anchors.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Epoch {
    summary: Summary,
    scale: f64,
}

/// Each row is in the sample or in one epoch, unless that epoch has been dropped.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stream {
    /// The caller's place of each input in use, in the order in which they first differed from 0. Everything below
    /// has only those, in that order, so it does not matter when an input was inserted.
    pub(super) places: Vec<usize>,
    pub(super) sample: Sample,
    drawn: Option<Drawn>,
    pilot: Option<Pilot>,
    /// From the oldest to the one that is being added to.
    epochs: Vec<Epoch>,
    /// The length of the stream at the last anchor.
    anchored_at: u64,
}

impl Stream {
    pub(super) fn check(&self, settings: &Settings, inputs: usize) -> Result<(), Error> {
        self.sample.check()?;
        let mut places = self.places.clone();
        places.sort_unstable();
        let layer_inputs = self.drawn.as_ref().map(|drawn| drawn.network.layer().inputs());
        let sound = places.iter().chain([&inputs]).is_sorted_by(|a, b| a < b)
            && self.sample.0.inputs() == places.len()
            && self.has_begun() == (self.sample.0.len() > 0)
            && self.has_begun() != self.epochs.is_empty()
            && self.epochs.len() <= EPOCHS + 1
            && layer_inputs == (self.has_begun() && settings.to_elm().is_some()).then_some(places.len())
            && self
                .drawn
                .as_ref()
                .is_none_or(|drawn| drawn.network.features() == drawn.network.layer().nodes() + places.len());
        if !sound {
            return Err(Error::Damaged("the online state"));
        }
        self.pilot.iter().try_for_each(|pilot| pilot.check(self.features()))?;
        self.epochs.iter().try_for_each(|epoch| epoch.summary.check(self.features()))
    }

    pub(super) fn has_begun(&self) -> bool {
        self.pilot.is_some()
    }

    fn features(&self) -> usize {
        self.drawn.as_ref().map_or(self.places.len(), |drawn| drawn.network.features())
    }

    /// The caller's input `j` is now at `moved[j]`.
    pub(super) fn move_inputs(&mut self, moved: &[usize]) {
        self.places.iter_mut().for_each(|place| *place = moved[*place]);
    }

    /// Takes in `block`, which brings the stream to `rows` rows. After an error none of its rows is in.
    pub(super) fn absorb(&mut self, settings: &Settings, block: &Rows, rows: u64) -> Result<(), Error> {
        self.take_up_inputs(block)?;
        let (sample, passed) = self.sample.offered(&block.gathered(&self.places));
        let growth = if self.drawn.is_some() { ELM_GROWTH } else { LINEAR_GROWTH };
        // A category that has become common needs its effect known, or its rows would pass for outliers.
        if rows as f64 >= growth * self.anchored_at as f64
            || sample.common_inputs() > self.sample.common_inputs()
            || !self.has_begun()
        {
            let mut next = Self { sample, ..self.clone() };
            next.anchor(settings, rows)?;
            next.summarise(&passed)?;
            *self = next;
        } else {
            self.summarise(&passed)?;
            self.sample = sample;
        }
        Ok(())
    }

    /// Takes in the last rows. Returns the sample's fit, the whole stream's, and how many rows that rests on.
    pub(super) fn finish(
        &mut self,
        settings: &Settings,
        block: &Rows,
        rows: u64,
    ) -> Result<(Anchor, LinearModel, u64), Error> {
        self.take_up_inputs(block)?;
        let passed;
        (self.sample, passed) = self.sample.offered(&block.gathered(&self.places));
        let anchor = self.anchor(settings, rows)?;
        self.summarise(&passed)?;
        let model = self.combine(settings, &anchor)?;
        let summarised: u64 = self.epochs.iter().map(|epoch| epoch.summary.rows).sum();
        Ok((anchor, model, summarised + self.sample.0.len() as u64))
    }

    /// Makes room for the inputs that first differ from 0 in `block`.
    fn take_up_inputs(&mut self, block: &Rows) -> Result<(), Error> {
        let mut is_new = vec![true; block.inputs()];
        self.places.iter().for_each(|&place| is_new[place] = false);
        let appears = |&j: &usize| is_new[j] && block.iter().any(|row| row.inputs()[j] != 0.0);
        let old: Vec<usize> = (0..self.places.len()).collect();
        self.places.extend((0..block.inputs()).filter(appears));
        if self.places.len() == old.len() {
            return Ok(());
        }
        self.sample.0 = self.sample.0.scattered(&old, self.places.len());
        if let Some(drawn) = &mut self.drawn {
            drawn.network = drawn.network.scattered(&old, self.places.len())?;
        }
        let features = self.features();
        self.pilot.iter_mut().for_each(|pilot| pilot.model.coefficients.resize(features, 0.0));
        self.epochs.iter_mut().for_each(|epoch| epoch.summary.widen(features));
        Ok(())
    }

    fn summarise(&mut self, passed: &Rows) -> Result<(), Error> {
        if let (Some(pilot), Some(epoch), 1..) = (&self.pilot, self.epochs.last_mut(), passed.len()) {
            let passed = passed.with_own_weights();
            let data = passed.data();
            epoch.summary = pilot.add(&epoch.summary, &*design(self.drawn.as_ref(), &data)?, &data.rows)?;
        }
        Ok(())
    }

    /// Fits the sample, drops the epochs that this fit shows to have been misjudged, and begins a new one.
    fn anchor(&mut self, settings: &Settings, rows: u64) -> Result<Anchor, Error> {
        let anchor = Anchor::fit(settings, self.drawn.as_ref(), &self.sample.as_stream().data(), rows)?;
        let (scale, loss) = (anchor.pilot.scale, &anchor.training.loss);
        self.drawn.clone_from(&anchor.drawn);
        self.epochs.retain(|epoch| {
            !anchor.is_redrawn && (loss.shape().quadratic || epoch.scale <= TOO_LENIENT * scale)
        });
        let model = self.combine(settings, &anchor)?;
        if let [oldest, next, _, ..] = self.epochs.as_slice()
            && self.epochs.len() >= EPOCHS
        {
            let summary = oldest.summary.merged(&next.summary)?;
            let share = next.summary.rows as f64 / summary.rows.max(1) as f64;
            let scale = oldest.scale + share * (next.scale - oldest.scale);
            self.epochs.splice(..2, [Epoch { summary, scale }]);
        }
        self.epochs.push(Epoch { summary: Summary::empty(self.features()), scale });
        self.pilot = Some(Pilot { model, ..anchor.pilot.clone() });
        self.anchored_at = rows;
        Ok(anchor)
    }

    /// The fit to the sample and the epochs together. While the sample rejects it, the oldest epoch is dropped:
    /// a burst of wrong values can mislead a pilot only for as long as it is most of the stream.
    fn combine(&mut self, settings: &Settings, anchor: &Anchor) -> Result<LinearModel, Error> {
        let (own, as_stream) = (self.sample.0.with_own_weights(), self.sample.as_stream());
        let data = own.data();
        let design = design(self.drawn.as_ref(), &data)?;
        let of_sample = anchor.pilot.add(&Summary::empty(design.ncols()), &*design, &data.rows)?;
        while !self.epochs.is_empty() {
            let all =
                self.epochs.iter().try_fold(of_sample.clone(), |all, epoch| all.merged(&epoch.summary))?;
            let model =
                all.solve(anchor.training.penalty, settings.to_linear().intercept, &anchor.column_scales)?;
            if anchor.agrees_with(&model, &*design, &as_stream.data().rows)? {
                return Ok(model);
            }
            self.epochs.remove(0);
        }
        Ok(anchor.pilot.model.clone())
    }
}
