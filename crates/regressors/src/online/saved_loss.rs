//! A loss that is saved by its members' spellings.

use losses::{Ensemble, Member};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

#[derive(Clone, Debug)]
pub(super) struct SavedLoss(pub(super) Ensemble);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Term {
    name: String,
    coefficient: f64,
    tau: f64,
}

impl Term {
    /// `None` unless the member's name spells that very loss.
    fn of(member: &Member) -> Option<Self> {
        let term = Self {
            name: member.name().to_owned(),
            coefficient: member.coefficient(),
            tau: member.loss().tau(),
        };
        (format!("{:?}", term.to_member().ok()?.loss()) == format!("{:?}", member.loss())).then_some(term)
    }

    fn to_member(&self) -> Result<Member, losses::Error> {
        match losses::parse(&format!("{}*{}", self.coefficient, self.name), self.tau)?.members() {
            [member] => Ok(member.clone()),
            _ => Err(losses::Error::UnknownName(self.name.clone())),
        }
    }
}

impl Serialize for SavedLoss {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let term = |member: &Member| {
            let refusal =
                || format!("the loss {:?} cannot be saved: its name does not spell it", member.name());
            Term::of(member).ok_or_else(|| ser::Error::custom(refusal()))
        };
        self.0.members().iter().map(term).collect::<Result<Vec<_>, _>>()?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SavedLoss {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let members =
            Vec::<Term>::deserialize(deserializer)?.iter().map(Term::to_member).collect::<Result<_, _>>();
        let ensemble = Ensemble::from_members(members.map_err(de::Error::custom)?);
        ensemble.map(Self).ok_or_else(|| de::Error::custom("a loss needs at least one member"))
    }
}
