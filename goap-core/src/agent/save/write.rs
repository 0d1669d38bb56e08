//! Writing an agent.

use super::extras::extras;
use super::step::SavedStep;
use super::{Facts, GoalNote, LATEST_VERSION, Rest};
use crate::__private::Bits;
use crate::save::{Name, check_saved, save_list};
use crate::{ActionSet, Agent, Domain, Named, Step};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

/// Saves all that the agent knows, even in mid-action. A search that is pending starts over after loading.
impl<D: Domain, T: Serialize> Serialize for Agent<D, T> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        let domain = self.domain().join(D::of_state(self.state));
        check_saved(domain)?;
        let facts = |bits| Facts::<D>(domain.__unpack(bits));
        // `None` for all, so that an agent without limits gains the actions that its domain gains.
        let actions = Some(self.actions()).filter(|&actions| actions != ActionSet::__all_of(domain));
        let replan = self.broken.filter(|_| self.goals.current.is_some());

        let mut save = writer.serialize_struct("Agent", 21)?;
        save.serialize_field("version", &LATEST_VERSION)?;
        save.serialize_field("rules", &domain.fingerprint())?;
        save.serialize_field("state", &facts(self.bits()))?;
        save.serialize_field("last_seen", &(self.seen != self.bits()).then_some(facts(self.seen)))?;
        save.serialize_field("goal", &self.goal().map(Name::Known))?;
        save.serialize_field("step", &self.step.as_ref().map(SavedStep::of))?;
        save.serialize_field("next", &List(|| self.plan().skip(self.step.iter().len()).map(Name::Known)))?;
        save.serialize_field("plan_cost", &self.route.cost)?;
        save.serialize_field("replan", &replan)?;
        save.serialize_field("goals", &List(|| self.goal_notes()))?;
        save.serialize_field("on_request", &self.goals.on_request)?;
        save.serialize_field("provisional", &self.goals.provisional)?;
        save.serialize_field("margin", &self.goals.margin)?;
        save.serialize_field("actions", &actions)?;
        save.serialize_field("rests", &List(|| self.rest_notes()))?;
        save.serialize_field("interval_ns", &self.goals.interval)?;
        save.serialize_field("interval_left_ns", &self.goals.interval_left)?;
        save.serialize_field("check_plan", &self.check_due)?;
        save.serialize_field("paused", &self.paused)?;
        save.serialize_field("extras", &List(|| extras(self)))?;
        save.serialize_field("claimed", &self.step.as_ref().and_then(Step::claimed).map(facts))?;
        save.end()
    }
}

impl<D: Domain, T> Agent<D, T> {
    fn goal_notes(&self) -> impl Iterator<Item = GoalNote<D>> {
        let goals = &self.goals;
        let note = |(index, goal)| GoalNote::<D> {
            goal: Name::Known(goal),
            shift: goals.shift(index),
            requested: goals.requested.contains(index),
            compare: goals.to_compare.contains(index),
            failed: goals.failures.of(index),
            retry: goals.doubted.and(goals.failures.goals).contains(index),
        };
        let says_something =
            |note: &GoalNote<D>| note.shift != 0 || note.requested || note.compare || note.failed.is_some();
        self.domain().goals().iter().enumerate().map(note).filter(says_something)
    }

    fn rest_notes(&self) -> impl Iterator<Item = Rest<D>> {
        let note = |action: D::Action| Rest { action: Name::Known(action), left_ns: self.rests.left(action.__index()) };
        self.resting().iter().map(note)
    }
}

/// The items that the function lists.
struct List<F>(F);

impl<I: Iterator<Item: Serialize>, F: Fn() -> I> Serialize for List<F> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        save_list(writer, &self.0)
    }
}
