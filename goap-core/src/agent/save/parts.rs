//! The parts of a save that are packed in an agent, and spelled out by name in the save.

use crate::__private::{Bits, List};
use crate::agent::goals::{Goals, only};
use crate::agent::rests::Rests;
use crate::save::{ActionName, GoalName, load_list, load_state, save_list, save_state};
use crate::time::nanos;
use crate::{ActionSet, Domain, Named, PlanError};
use core::time::Duration;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const VERSION: u32 = 1;

/// It comes first, so that a newer save is refused before any of it is misread.
pub struct Version;

impl Serialize for Version {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        VERSION.serialize(writer)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        match u32::deserialize(reader)? {
            VERSION => Ok(Self),
            other => Err(Error::custom(format_args!(
                "the save has format version {other}, and this release of goap-core reads version {VERSION}: \
                 load it with the release that wrote it, or a later one"
            ))),
        }
    }
}

pub struct Facts<D: Domain>(pub D::Bits);

impl<D: Domain> Serialize for Facts<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        save_state::<D, W>(D::__unpack(self.0), writer)
    }
}

impl<'de, D: Domain> Deserialize<'de> for Facts<D> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        load_state::<D, R>(reader).map(D::__pack).map(Self)
    }
}

pub struct Route<D: Domain>(pub D::Route);

impl<D: Domain> Serialize for Route<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        let name = |&action: &D::ActionNumber| D::ACTIONS.get(action.into()).copied().map(ActionName::<D>);
        save_list(writer, || self.0.iter().rev().filter_map(name))
    }
}

impl<'de, D: Domain> Deserialize<'de> for Route<D> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        let mut route = D::Route::EMPTY;
        load_list(reader, |ActionName::<D>(action)| {
            let fits = action.__index().try_into().is_ok_and(|action| route.try_add(action));
            fits.then_some(()).ok_or("the saved plan has more steps than the domain's `max_steps`: raise that option")
        })?;
        route.reverse();
        Ok(Self(route))
    }
}

/// What an agent knows of one goal. Those of which it knows nothing are left out.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
struct GoalNote<D: Domain> {
    goal: GoalName<D>,
    shift: i16,
    requested: bool,
    compare: bool,
    #[serde(deserialize_with = "Option::deserialize")]
    failed: Option<PlanError>,
    retry: bool,
}

impl<D: Domain> Serialize for Goals<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        let note = |(index, &goal)| GoalNote::<D> {
            goal: GoalName(goal),
            shift: self.shift(index),
            requested: self.requested.contains(index),
            compare: self.to_compare.contains(index),
            failed: self.failures.of(index),
            retry: self.doubted.and(self.failures.goals).contains(index),
        };
        let says_something =
            |note: &GoalNote<D>| note.shift != 0 || note.requested || note.compare || note.failed.is_some();
        save_list(writer, || D::GOALS.iter().enumerate().map(note).filter(says_something))
    }
}

impl<'de, D: Domain> Deserialize<'de> for Goals<D> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        let (mut goals, mut listed) = (Self::FRESH, D::GoalBits::ZERO);
        load_list(reader, |note: GoalNote<D>| {
            let goal = note.goal.0.__index();
            if listed.contains(goal) {
                return Err("the save is damaged: `goals` lists a goal twice");
            }
            listed.set(goal, true);
            if let Some(shift) = goals.shifts.as_mut().get_mut(goal) {
                *shift = note.shift;
            }
            goals.requested.set(goal, note.requested);
            goals.to_compare.set(goal, note.compare);
            goals.doubted.set(goal, note.retry);
            if let Some(error) = note.failed {
                goals.failures.record(only::<D>(goal), error);
            }
            Ok(())
        })?;
        Ok(goals)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
struct Rest<D: Domain> {
    action: ActionName<D>,
    left_ns: u64,
}

impl<D: Domain> Serialize for Rests<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        let rest = |action: D::Action| Rest::<D> { action: ActionName(action), left_ns: self.left(action.__index()) };
        save_list(writer, || ActionSet::<D> { members: self.resting() }.iter().map(rest))
    }
}

impl<'de, D: Domain> Deserialize<'de> for Rests<D> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        let mut rests = Self::NONE;
        load_list(reader, |Rest::<D> { action: ActionName(action), left_ns }| {
            if rests.resting().contains(action.__index()) {
                return Err("the save is damaged: `rests` lists an action twice");
            }
            rests.set(action.__index(), nanos(Duration::from_nanos(left_ns)));
            Ok(())
        })?;
        Ok(rests)
    }
}
