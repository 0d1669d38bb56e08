//! The running step in a save.

use super::Facts;
use crate::agent::step::Mark;
use crate::save::{Clipped, Fields, Loader, Name, ReadFacts};
use crate::{Domain, Named, Phase, Step};
use serde::de::value::UnitDeserializer;
use serde::de::{DeserializeSeed, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};

/// `H` is the handle, or a reference to it.
#[derive(Serialize)]
#[serde(rename = "Step", bound = "H: Serialize")]
pub(super) struct SavedStep<D: Domain, H> {
    pub action: Name<D::Action>,
    pub claim: Handle<H>,
    start: Facts<D>,
    pub phase: Phase,
    elapsed_ns: u64,
    performed: bool,
    interruptible: bool,
    stage: u16,
    stage_begun: bool,
    stage_elapsed_ns: u64,
}

/// Not an `Option`, because text formats write `Some(())` and `None` alike.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", bound(deserialize = "H: Deserialize<'de>"))]
pub(super) enum Handle<H> {
    Nothing,
    Granted(#[serde(deserialize_with = "load_handle")] H),
}

/// Under `flatten` or a tagged enum `serde` buffers what it reads, and passes that off as text. A format
/// that writes `()` as null then offers `None`, which `()` would refuse.
fn load_handle<'de, H: Deserialize<'de>, R: Deserializer<'de>>(reader: R) -> Result<H, R::Error> {
    if size_of::<H>() == 0
        && reader.is_human_readable()
        && let Ok(unit) = H::deserialize(UnitDeserializer::<R::Error>::new())
    {
        return IgnoredAny::deserialize(reader).map(|_| unit);
    }
    H::deserialize(reader)
}

impl<H> Handle<H> {
    pub fn into_option(self) -> Option<H> {
        if let Self::Granted(handle) = self { Some(handle) } else { None }
    }
}

impl<'a, D: Domain, T> SavedStep<D, &'a T> {
    pub fn of(step: &'a Step<D, T>) -> Self {
        Self {
            action: Name::Known(step.action),
            claim: step.handle.as_ref().map_or(Handle::Nothing, Handle::Granted),
            start: Facts(step.domain().__unpack(step.start)),
            phase: step.phase,
            elapsed_ns: step.elapsed,
            performed: step.has(Mark::Performed),
            interruptible: step.is_interruptible(),
            stage: step.stage,
            stage_begun: step.has(Mark::StageBegun),
            stage_elapsed_ns: step.stage_elapsed,
        }
    }
}

impl<D: Domain, T> SavedStep<D, T> {
    /// For [`ReadStep`] to fill in.
    pub fn blank(domain: D) -> Self {
        Self {
            action: Name::Gone(Clipped::of("")),
            claim: Handle::Nothing,
            start: Facts(domain.__unpack(domain.defaults())),
            phase: Phase::Claiming,
            elapsed_ns: 0,
            performed: false,
            interruptible: true,
            stage: 0,
            stage_begun: false,
            stage_elapsed_ns: 0,
        }
    }

    pub fn contradiction(&self) -> Option<&'static str> {
        Some(match (self.phase, &self.claim) {
            (Phase::Claiming, Handle::Granted(_)) => "a step that is `claiming` has its claim `granted`",
            (Phase::Claiming, _) if !self.interruptible => "a step that is `claiming` is not `interruptible`",
            (Phase::Claiming | Phase::Approaching, _) if self.performed => {
                "a step is `performed` before it is `acting`"
            }
            _ => return None,
        })
    }

    pub fn restore(self, action: D::Action) -> Step<D, T> {
        let mut step = Step::new(action, action.__index(), D::__pack(self.start.0));
        (step.handle, step.phase, step.elapsed) = (self.claim.into_option(), self.phase, self.elapsed_ns);
        (step.stage, step.stage_elapsed) = (self.stage, self.stage_elapsed_ns);
        step.mark(Mark::Performed, self.performed);
        step.mark(Mark::StageBegun, self.stage_begun);
        step.set_interruptible(self.interruptible);
        step
    }
}

pub(super) struct ReadStep<'a, 'l, D: Domain, T> {
    pub step: SavedStep<D, T>,
    pub loader: &'a mut Loader<'l>,
}

impl<'de, D: Domain, T: Deserialize<'de>> Fields<'de> for ReadStep<'_, '_, D, T> {
    const NAME: &'static str = "Step";
    const FIELDS: &'static [&'static str] = &[
        "action",
        "claim",
        "start",
        "phase",
        "elapsed_ns",
        "performed",
        "interruptible",
        "stage",
        "stage_begun",
        "stage_elapsed_ns",
    ];

    fn read<R: Deserializer<'de>>(&mut self, field: &'static str, reader: R) -> Result<(), R::Error> {
        let step = &mut self.step;
        match field {
            "action" => step.action = Deserialize::deserialize(reader)?,
            "claim" => step.claim = Deserialize::deserialize(reader)?,
            "start" => {
                step.start.0 =
                    self.loader.domain::<D>().__unpack(ReadFacts::<D>::copy(self.loader).deserialize(reader)?)
            }
            "phase" => step.phase = Deserialize::deserialize(reader)?,
            "elapsed_ns" => step.elapsed_ns = Deserialize::deserialize(reader)?,
            "performed" => step.performed = Deserialize::deserialize(reader)?,
            "interruptible" => step.interruptible = Deserialize::deserialize(reader)?,
            "stage" => step.stage = Deserialize::deserialize(reader)?,
            "stage_begun" => step.stage_begun = Deserialize::deserialize(reader)?,
            _ => step.stage_elapsed_ns = Deserialize::deserialize(reader)?,
        }
        Ok(())
    }
}
