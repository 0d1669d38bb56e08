//! An agent's save. `docs/agents.md` describes the format, which only a new `VERSION` may change.

mod parts;

use super::goals::Goals;
use super::rests::Rests;
use super::route::Course;
use super::{Agent, Phase, PlanReason, Step};
use crate::__private::Bits;
use crate::save::{ActionName, GoalName, damaged};
use crate::{ActionSet, Domain, Named};
use parts::{Facts, Route, Version};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// `H` is the handle, or a reference to it. `deserialize_with` makes a missing field an error,
/// where `serde` would take it for `None`.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Agent", deny_unknown_fields, bound(serialize = "H: Serialize", deserialize = "H: Deserialize<'de>"))]
struct Saved<D: Domain, H> {
    version: Version,
    rules: u32,
    state: Facts<D>,
    #[serde(deserialize_with = "Option::deserialize")]
    last_seen: Option<Facts<D>>,
    #[serde(deserialize_with = "Option::deserialize")]
    goal: Option<GoalName<D>>,
    #[serde(deserialize_with = "Option::deserialize")]
    step: Option<SavedStep<D, H>>,
    next: Route<D>,
    plan_cost: u32,
    #[serde(deserialize_with = "Option::deserialize")]
    replan: Option<PlanReason>,
    goals: Goals<D>,
    on_request: bool,
    provisional: bool,
    margin: u16,
    /// `None` for all, so that an agent without limits gains the actions that its domain gains.
    #[serde(deserialize_with = "Option::deserialize")]
    actions: Option<ActionSet<D>>,
    rests: Rests<D>,
    interval_ns: u64,
    interval_left_ns: u64,
    check_plan: bool,
    paused: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Step", deny_unknown_fields, bound(serialize = "H: Serialize", deserialize = "H: Deserialize<'de>"))]
struct SavedStep<D: Domain, H> {
    action: ActionName<D>,
    claim: Handle<H>,
    start: Facts<D>,
    phase: Phase,
    elapsed_ns: u64,
    performed: bool,
    interruptible: bool,
    stage: u16,
    stage_begun: bool,
    stage_elapsed_ns: u64,
}

/// Not an `Option`, because text formats write `Some(())` and `None` alike.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Handle<H> {
    Nothing,
    Granted(H),
}

/// Saves all that the agent knows, even in mid-action. A search that is pending starts over after loading.
impl<D: Domain, T: Serialize> Serialize for Agent<D, T> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        Saved::of(self).serialize(writer)
    }
}

/// Loads an agent without calling its actor: an action that was entered goes on to `tick`.
impl<'de, D: Domain, T: Deserialize<'de>> Deserialize<'de> for Agent<D, T> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        let saved = Saved::<D, T>::deserialize(reader)?;
        saved.contradiction().map_or_else(|| Ok(saved.restore()), |fault| Err(damaged(fault)))
    }
}

impl<'a, D: Domain, T> Saved<D, &'a T> {
    fn of(agent: &'a Agent<D, T>) -> Self {
        Self {
            version: Version,
            rules: D::FINGERPRINT,
            state: Facts(agent.bits()),
            last_seen: (agent.seen != agent.bits()).then_some(Facts(agent.seen)),
            goal: agent.goal().map(GoalName),
            step: agent.step.as_ref().map(SavedStep::of),
            next: Route(agent.route.clone()),
            plan_cost: agent.cost,
            replan: agent.broken,
            goals: agent.goals.clone(),
            on_request: agent.goals.on_request,
            provisional: agent.goals.provisional,
            margin: agent.goals.margin,
            actions: (agent.allowed != ActionSet::all()).then_some(agent.allowed),
            rests: agent.rests.clone(),
            interval_ns: agent.interval,
            interval_left_ns: agent.interval_left,
            check_plan: agent.check_due,
            paused: agent.paused,
        }
    }
}

impl<D: Domain, T> Saved<D, T> {
    fn contradiction(&self) -> Option<&'static str> {
        let has_plan = self.step.is_some() || !self.next.0.is_empty() || self.replan.is_some();
        let step = self.step.as_ref().map(|step| (step.phase, &step.claim, step.performed, step.interruptible));
        Some(match step {
            _ if has_plan && self.goal.is_none() => "it has a `step`, `next` or `replan`, but no `goal`",
            _ if self.replan.is_some() && !self.next.0.is_empty() => "it has both `next` steps and a `replan`",
            _ if !self.on_request && !self.goals.requested.is_zero() => "a goal is `requested` without `on_request`",
            _ if self.interval_left_ns > self.interval_ns => "`interval_left_ns` is more than `interval_ns`",
            Some((Phase::Claiming, Handle::Granted(_), ..)) => "a step that is `claiming` has its claim `granted`",
            Some((Phase::Claiming, _, _, false)) => "a step that is `claiming` is not `interruptible`",
            Some((Phase::Claiming | Phase::Approaching, _, true, _)) => "a step is `performed` before it is `acting`",
            _ => return None,
        })
    }

    fn restore(self) -> Agent<D, T> {
        let current = self.goal.map(|goal| goal.0.__index() as u16);
        let mut agent = Agent {
            seen: self.last_seen.map_or(self.state.0, |seen| seen.0),
            goals: Goals {
                current,
                on_request: self.on_request,
                provisional: self.provisional,
                margin: self.margin,
                ..self.goals
            },
            step: self.step.map(SavedStep::restore),
            route: self.next.0,
            cost: self.plan_cost,
            search_start: self.state.0,
            broken: self.replan,
            check_due: self.check_plan,
            paused: self.paused,
            allowed: self.actions.unwrap_or(ActionSet::all()),
            rests: self.rests,
            interval: self.interval_ns,
            interval_left: self.interval_left_ns,
            ..Agent::new(D::__unpack(self.state.0))
        };
        // What it concluded under other rules, or a plan that has been edited, cannot be trusted.
        if self.rules != D::FINGERPRINT {
            agent.doubt_all();
        } else if let (Some(goal), None) = (agent.goals.current(), agent.broken) {
            let course = Course { goal, step: agent.step.as_ref(), route: &agent.route };
            agent.check_due |= course.follow(agent.seen, agent.allowed - agent.resting()).is_err();
        }
        agent
    }
}

impl<'a, D: Domain, T> SavedStep<D, &'a T> {
    fn of(step: &'a Step<D, T>) -> Self {
        Self {
            action: ActionName(step.action),
            claim: step.handle.as_ref().map_or(Handle::Nothing, Handle::Granted),
            start: Facts(step.start),
            phase: step.phase,
            elapsed_ns: step.elapsed,
            performed: step.performed,
            interruptible: step.interruptible,
            stage: step.stage,
            stage_begun: step.stage_begun,
            stage_elapsed_ns: step.stage_elapsed,
        }
    }
}

impl<D: Domain, T> SavedStep<D, T> {
    fn restore(self) -> Step<D, T> {
        Step {
            handle: if let Handle::Granted(handle) = self.claim { Some(handle) } else { None },
            phase: self.phase,
            elapsed: self.elapsed_ns,
            performed: self.performed,
            interruptible: self.interruptible,
            stage: self.stage,
            stage_begun: self.stage_begun,
            stage_elapsed: self.stage_elapsed_ns,
            ..Step::new(self.action.0, self.action.0.__index(), self.start.0)
        }
    }
}
