//! Reading an agent, and making sense of it in the domain as it is now.

use super::extras::{Extra, Findings};
use super::step::{ReadStep, SavedStep};
use super::{FIRST_VERSION, GoalNote, LATEST_VERSION, Rest};
use crate::__private::{Bits, List};
use crate::agent::goals::{Goals, order_number};
use crate::agent::route::Course;
use crate::agent::step::{Mark, narrow};
use crate::journeys::Journeys;
use crate::save::{
    Change, Fields, Load, Loadable, Loader, Maybe, Name, ReadActions, ReadFacts, Record, load_list, load_strictly,
};
use crate::time::nanos;
use crate::{ActionSet, Agent, Domain, Named, Phase, PlanReason};
use core::time::Duration;
use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer};

/// Loads an agent without calling its actor: an action that was entered goes on to `tick`.
impl<'de, D: Domain, T: Deserialize<'de>> Deserialize<'de> for Agent<D, T> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        load_strictly(reader)
    }
}

impl<D: Domain, T> Loadable for Agent<D, T> {
    type Handle = T;
}

impl<'de, D: Domain, T: Deserialize<'de>> Load<'de> for Agent<D, T> {
    fn __load<R: Deserializer<'de>>(reader: R, loader: &mut Loader<'_>) -> Result<(Self, Option<T>), R::Error> {
        let mut draft = Draft::new(loader.checked_domain()?, loader);
        let read = Record(&mut draft).deserialize(reader);
        draft.check_version();
        read.map(|()| draft.finish())
    }
}

/// The fields that version 1 lacks, each with the first version that has it.
const ADDED_FIELDS: [(&str, u32); 2] = [("extras", 2), ("claimed", 3)];

/// An agent as far as it has been read. Text formats may give the fields in any order.
struct Draft<'a, 'l, D: Domain, T> {
    domain: D,
    loader: &'a mut Loader<'l>,
    agent: Agent<D, T>,
    version: Option<u32>,
    rules: u32,
    last_seen: Option<D::Bits>,
    has_goal: bool,
    step: Option<SavedStep<D, T>>,
    has_next: bool,
    has_rests: bool,
    is_plan_lost: bool,
    /// Reading came as far as `paused`, so `extras` was not lost to an earlier error.
    has_last_field: bool,
    has_extras: bool,
    /// `None` if the save has no such field.
    claimed: Option<Option<D::Bits>>,
    findings: Findings<D>,
}

impl<'de, D: Domain, T: Deserialize<'de>> Fields<'de> for Draft<'_, '_, D, T> {
    const NAME: &'static str = "Agent";
    const FIELDS: &'static [&'static str] = &[
        "version",
        "rules",
        "state",
        "last_seen",
        "goal",
        "step",
        "next",
        "plan_cost",
        "replan",
        "goals",
        "on_request",
        "provisional",
        "margin",
        "actions",
        "rests",
        "interval_ns",
        "interval_left_ns",
        "check_plan",
        "paused",
        "extras",
        "claimed",
    ];

    fn has(&self, field: &'static str) -> bool {
        let added_in = ADDED_FIELDS.iter().find(|added| added.0 == field).map(|added| added.1);
        added_in.is_none_or(|added_in| self.version.is_some_and(|version| version >= added_in))
    }

    fn read<R: Deserializer<'de>>(&mut self, field: &'static str, reader: R) -> Result<(), R::Error> {
        let (domain, agent, loader) = (self.domain, &mut self.agent, &mut *self.loader);
        loader.place = Some(field);
        match field {
            "version" => return self.read_version(reader),
            "rules" => self.rules = Deserialize::deserialize(reader)?,
            "state" => agent.state = domain.__unpack(ReadFacts::<D>::new(loader).deserialize(reader)?),
            "last_seen" => self.last_seen = Maybe(ReadFacts::<D>::copy(loader)).deserialize(reader)?,
            "goal" => {
                let name = Option::<Name<D::Goal>>::deserialize(reader)?;
                self.has_goal = name.is_some();
                agent.goals.current = name
                    .and_then(|name| loader.goal(name.among(domain.goals())))
                    .map(|goal| narrow::<D>(goal.__index()));
            }
            "step" => {
                let mut read = ReadStep { step: SavedStep::blank(domain), loader };
                self.step = Maybe(Record(&mut read)).deserialize(reader)?.map(|()| read.step);
            }
            "next" => load_list(reader, |name| self.add_step(name))?,
            "plan_cost" => agent.route.cost = Deserialize::deserialize(reader)?,
            "replan" => agent.broken = Deserialize::deserialize(reader)?,
            "goals" => {
                let mut listed = D::GoalBits::ZERO;
                load_list(reader, |note| self.add_note(note, &mut listed))?;
            }
            "on_request" => agent.goals.on_request = Deserialize::deserialize(reader)?,
            "provisional" => agent.goals.provisional = Deserialize::deserialize(reader)?,
            "margin" => agent.goals.margin = Deserialize::deserialize(reader)?,
            "actions" => {
                agent.allowed =
                    Maybe(ReadActions::new(loader)).deserialize(reader)?.unwrap_or(ActionSet::__all_of(domain))
            }
            "rests" => load_list(reader, |rest| self.add_rest(rest))?,
            "interval_ns" => agent.goals.interval = Deserialize::deserialize(reader)?,
            "interval_left_ns" => agent.goals.interval_left = Deserialize::deserialize(reader)?,
            "check_plan" => agent.check_due = Deserialize::deserialize(reader)?,
            "paused" => (agent.paused, self.has_last_field) = (Deserialize::deserialize(reader)?, true),
            "claimed" => self.claimed = Some(Maybe(ReadFacts::<D>::copy(loader)).deserialize(reader)?),
            _ => {
                self.has_extras = true;
                load_list(reader, |extra: Extra<D>| extra.apply(agent, &mut self.findings, loader))?;
            }
        }
        Ok(())
    }
}

impl<'a, 'l, D: Domain, T> Draft<'a, 'l, D, T> {
    fn new(domain: D, loader: &'a mut Loader<'l>) -> Self {
        let mut agent = Agent::new(domain.__unpack(domain.defaults()));
        agent.bind();
        Self {
            domain,
            loader,
            agent,
            version: None,
            rules: 0,
            last_seen: None,
            has_goal: false,
            step: None,
            has_next: false,
            has_rests: false,
            is_plan_lost: false,
            has_last_field: false,
            has_extras: false,
            claimed: None,
            findings: Findings::default(),
        }
    }

    /// A binary save ends here if it is too new, before any of it is misread.
    fn read_version<'de, R: Deserializer<'de>>(&mut self, reader: R) -> Result<(), R::Error> {
        match *self.version.insert(u32::deserialize(reader)?) {
            FIRST_VERSION..=LATEST_VERSION => Ok(()),
            _ => Err(Error::custom("unknown format version")),
        }
    }

    fn check_version(&mut self) {
        match self.version {
            Some(version @ 2..=LATEST_VERSION) if !self.has_extras && self.has_last_field => {
                self.loader.refuse_above_all(format_args!(
                    "the save is damaged: it claims format version {version}, but has a missing field `extras`"
                ))
            }
            Some(FIRST_VERSION) if self.has_extras => self.loader.damaged("format version 1 has no `extras`"),
            Some(FIRST_VERSION | 2) if self.claimed.is_some() => {
                self.loader.damaged("only format version 3 has `claimed`")
            }
            Some(FIRST_VERSION..=LATEST_VERSION) | None => {}
            Some(other) => self.loader.refuse_above_all(format_args!(
                "the save has format version {other}, and this release of goap-core reads versions up to \
                 {LATEST_VERSION}: load it with the release that wrote it, or a later one"
            )),
        }
    }

    fn add_step(&mut self, name: Name<D::Action>) {
        self.has_next = true;
        let Some(action) = self.loader.action(name.among(self.domain.actions())) else {
            return self.is_plan_lost = true;
        };
        if self.agent.route.try_add(action.__index()) {
            return;
        }
        self.is_plan_lost = true;
        if self.loader.is_strict() {
            self.loader.refuse(
                "the saved plan has more steps than the domain's `max_steps`: raise that option, or load the save \
                 as `Migrated`",
            );
        }
    }

    fn add_note(&mut self, note: GoalNote<D>, listed: &mut D::GoalBits) {
        let Some(goal) = self.loader.goal(note.goal.among(self.domain.goals())).map(Named::__index) else { return };
        if listed.contains(goal) {
            self.loader.damaged("`goals` lists a goal twice");
        }
        listed.set(goal, true);
        let goals = &mut self.agent.goals;
        if let Some(shift) = goals.shifts.as_mut().get_mut(goal) {
            *shift = note.shift;
        }
        goals.requested.set(goal, note.requested);
        goals.to_compare.set(goal, note.compare);
        goals.doubted.set(goal, note.retry);
        if let Some(error) = note.failed {
            goals.failures.record(goal, error);
        }
    }

    fn add_rest(&mut self, rest: Rest<D>) {
        self.has_rests = true;
        let Some(action) = self.loader.action(rest.action.among(self.domain.actions())) else { return };
        if self.agent.resting().contains(action) {
            self.loader.damaged("`rests` lists an action twice");
        }
        self.agent.rests.set(
            self.domain,
            ActionSet::<D>::empty().with(action).members,
            nanos(Duration::from_nanos(rest.left_ns)),
        );
    }

    fn contradiction(&self) -> Option<&'static str> {
        let (agent, goals, findings) = (&self.agent, &self.agent.goals, &self.findings);
        let has_plan = self.step.is_some() || self.has_next || agent.broken.is_some();
        let owners =
            [self.has_goal, findings.is_on_order, findings.is_goal_gone].into_iter().filter(|&owns| owns).count();
        let has_terms = goals.has_order() || findings.is_order_lost;
        Some(match () {
            () if has_plan && owners == 0 => "it has a `step`, `next` or `replan`, but no `goal`",
            () if owners > 1 => "it has more than one of `goal`, `on_order` and `goal_gone`",
            () if agent.broken.is_some() && self.has_next => "it has both `next` steps and a `replan`",
            () if !goals.on_request && !goals.requested.is_zero() => "a goal is `requested` without `on_request`",
            () if agent.goals.interval_left > agent.goals.interval => "`interval_left_ns` is more than `interval_ns`",
            () if findings.has_order != has_terms => "it has only one of `order` and `wants`",
            () if findings.is_on_order && !has_terms && !goals.is_order_withdrawn => {
                "it is `on_order` without an `order`"
            }
            () if !self.is_plan_lost && !findings.candidates.fit(self.step.is_some(), agent.route.steps.len()) => {
                "it has a `candidate` for a step that it lacks"
            }
            () => return self.step.as_ref()?.contradiction(),
        })
    }

    /// The agent, and the handle of a step that had to be dropped.
    fn finish(mut self) -> (Agent<D, T>, Option<T>) {
        if let Some(fault) = self.contradiction() {
            self.loader.damaged(fault);
        }
        self.restore_order();
        if D::LEAN_AGENTS {
            self.make_lean();
        }
        let handle = self.restore_step();
        self.restore_plan();
        self.findings.journeys.restore(&mut self.agent);
        self.findings.candidates.restore(&mut self.agent, self.loader);
        let Self { domain, mut agent, loader, .. } = self;
        (agent.seen, agent.search_start) = (self.last_seen.unwrap_or(agent.bits()), agent.bits());
        agent.is_timing = true;
        agent.link_optional();
        // An older save does not say which failures came of a veto.
        if self.claimed.is_none() && !D::LEAN_AGENTS && !agent.goals.failures.goals.is_zero() {
            agent.goals.lull.begin(agent.goals.failures.goals, false, true);
        }
        // What it concluded under other rules, or a plan that has been edited, cannot be trusted.
        if self.rules != domain.fingerprint() || loader.has_changes {
            agent.goals.backoff.left = 0;
            agent.doubt_all();
        } else if let Some(goal) = agent.planned_goal().filter(|_| Journeys::of(domain).is_none()) {
            let course = Course { goal, step: agent.underway(), route: &agent.route };
            agent.check_due |= agent.fault(&course, agent.seen, agent.allowed - agent.resting(), None).is_some();
        }
        (agent, handle)
    }

    fn restore_order(&mut self) {
        if self.findings.is_on_order {
            self.agent.goals.current = Some(narrow::<D>(order_number(self.domain)));
        }
        if self.findings.is_order_lost {
            self.agent.cancel_order();
        }
    }

    /// Takes out the settings that a lean agent has no code for.
    fn make_lean(&mut self) {
        let goals = &mut self.agent.goals;
        let has_allowance = goals.allowance.effort > 0 || goals.allowance.limit > 0;
        if goals.on_request || goals.interval > 0 || goals.cost_weight > 0 || has_allowance || self.has_rests {
            self.loader.adapt(
                Change::SettingsDropped,
                "the save has rests, a request or other settings that lean agents lack: load it as `Migrated`",
            );
        }
        *goals = Goals {
            current: goals.current.filter(|&goal| goal.into() != order_number(self.domain)),
            failures: goals.failures,
            doubted: goals.doubted,
            backoff: goals.backoff,
            shifts: goals.shifts,
            margin: goals.margin,
            ..Goals::FRESH
        };
    }

    /// A step whose action remains is kept even if its plan is not, so that the actor sees it end.
    fn restore_step(&mut self) -> Option<T> {
        let step = self.step.take()?;
        let name = match step.action.among(self.domain.actions()) {
            Ok(action) => {
                let mut step = step.restore(action);
                // An older save does not say what the claim changed, so it gets the credit for all that has.
                let may_have_changed = step.handle.is_some() && !self.domain.sensed().is_zero();
                let in_older_save = if may_have_changed { self.agent.bits() } else { step.start };
                step.set_claimed(self.claimed.map_or(in_older_save, |claimed| claimed.unwrap_or(step.start)));
                step.mark(Mark::FreshClaim, self.findings.is_claim_fresh);
                self.agent.step = Some(step);
                return None;
            }
            Err(name) => name,
        };
        self.loader.action::<D::Action>(Err(name));
        self.loader.note(Change::StepDropped { name: name.as_str(), was_entered: step.phase == Phase::Acting });
        self.is_plan_lost = true;
        step.claim.into_option()
    }

    fn restore_plan(&mut self) {
        let agent = &mut self.agent;
        let has_goal = agent.goals.current.is_some();
        if self.is_plan_lost || self.has_goal && !has_goal {
            self.loader.note(Change::PlanDropped);
            agent.broken = agent.broken.or(Some(PlanReason::ActionUnavailable));
        }
        if agent.broken.is_some() || !has_goal {
            agent.route.steps.clear();
        }
        agent.route.steps.reverse();
        agent.route.left = agent.route.steps.len() as u16;
    }
}
