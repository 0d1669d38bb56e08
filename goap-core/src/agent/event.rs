//! What an agent did, and why.

use super::Outcome;
use super::goals::Failures;
use crate::__private::Bits;
use crate::{Domain, PlanError};
use core::fmt;

/// One thing that an agent did. It prints as a line for a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event<D: Domain> {
    /// It took up a goal. One `GoalEnded` will follow.
    GoalStarted(D::Goal),
    /// It let go of its goal.
    GoalEnded(D::Goal, GoalEnd),
    /// It has a new [plan](super::Agent::plan) for its goal.
    Planned(D::Goal, PlanReason),
    /// It found no plan for a goal.
    SearchFailed(D::Goal, PlanError),
    /// It began a step, by asking for its claim. One `StepEnded` will follow.
    StepStarted(D::Action),
    /// It is at the step's target, if there is one, and has entered the action.
    ActionEntered(D::Action),
    /// The step is over, and its claim released.
    StepEnded(D::Action, StepEnd),
}

/// Why an agent let go of a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GoalEnd {
    /// Its `wants` holds.
    Met,
    /// Its plan broke, and the search for another failed.
    Failed,
    /// A goal of higher priority has a plan.
    Outranked,
    /// Another requested goal has a cheaper plan.
    Undercut,
    /// The game requested other goals.
    Withdrawn,
    /// The game stopped the agent.
    Stopped,
}

/// Why an agent made a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PlanReason {
    /// It took up the goal.
    NewGoal,
    /// A step of the last plan failed, or the game interrupted it.
    StepFailed,
    /// Facts changed, and the rest of the last plan no longer reached the goal.
    FactsChanged,
    /// The last plan needed an action that is resting or no longer allowed.
    ActionUnavailable,
    /// The last plan ran to its end, but the sensors say that the goal is not met.
    FellShort,
    /// It reconsidered, and found a cheaper plan.
    Cheaper,
}

/// Why a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum StepEnd {
    /// The action succeeded.
    Done,
    /// The action failed.
    Failed,
    /// Its claim was refused.
    ClaimRefused,
    /// The approach to its target failed.
    ApproachFailed,
    /// Its target is no longer present.
    TargetLost,
    /// Its `while` does not hold.
    WhileBroken,
    /// A new plan for the same goal does not begin with it.
    Replanned,
    /// Its goal ended.
    GoalEnded,
    /// The game stopped the agent or interrupted the step.
    Stopped,
}

impl StepEnd {
    /// What [`Actor::exit`](super::Actor::exit) is told.
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Done => Outcome::Done,
            Self::Failed | Self::ClaimRefused | Self::ApproachFailed | Self::TargetLost | Self::WhileBroken => {
                Outcome::Failed
            }
            Self::Replanned | Self::GoalEnded | Self::Stopped => Outcome::Interrupted,
        }
    }
}

/// An event without its goal or action, which is kept as a number beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    GoalStarted,
    GoalEnded(GoalEnd),
    Planned(PlanReason),
    /// Stands for every failed search of the tick.
    SearchesFailed,
    StepStarted,
    ActionEntered,
    StepEnded(StepEnd),
}

impl Kind {
    #[inline]
    pub fn about<D: Domain>(self, subject: usize) -> Option<Event<D>> {
        let (goal, action) = (D::GOALS.get(subject).copied(), D::ACTIONS.get(subject).copied());
        Some(match self {
            Self::GoalStarted => Event::GoalStarted(goal?),
            Self::GoalEnded(why) => Event::GoalEnded(goal?, why),
            Self::Planned(why) => Event::Planned(goal?, why),
            Self::SearchesFailed => return None,
            Self::StepStarted => Event::StepStarted(action?),
            Self::ActionEntered => Event::ActionEntered(action?),
            Self::StepEnded(why) => Event::StepEnded(action?, why),
        })
    }
}

/// The fullest tick ends a step and a goal, fails searches, starts a goal, plans, and runs a whole step.
const MOST_PER_TICK: usize = 8;

/// What happened in one call to an agent, in order, except that failed searches stand together.
#[derive(Clone, Copy)]
pub struct Events<D: Domain> {
    entries: [(Kind, u16); MOST_PER_TICK],
    count: u8,
    failures: Failures<D>,
}

impl<D: Domain> Events<D> {
    pub(super) const NONE: Self =
        Self { entries: [(Kind::GoalStarted, 0); MOST_PER_TICK], count: 0, failures: Failures::NONE };

    /// Whether nothing happened, as on most ticks.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The events.
    pub fn iter(&self) -> impl Iterator<Item = Event<D>> + use<D> {
        let failures = self.failures;
        self.entries.into_iter().take(self.count.into()).flat_map(move |(kind, subject)| {
            let failed = if kind == Kind::SearchesFailed { failures.goals } else { Bits::ZERO };
            let searches = failed
                .ones()
                .filter_map(move |goal| Some(Event::SearchFailed(*D::GOALS.get(goal)?, failures.of(goal)?)));
            kind.about(subject.into()).into_iter().chain(searches)
        })
    }

    /// The goal that was met, if one was.
    pub fn met(&self) -> Option<D::Goal> {
        let mut entries = self.entries.iter().take(self.count.into());
        let &(_, goal) = entries.find(|(kind, _)| *kind == Kind::GoalEnded(GoalEnd::Met))?;
        D::GOALS.get(usize::from(goal)).copied()
    }

    #[inline(never)]
    pub(super) fn push(&mut self, kind: Kind, subject: usize) {
        if let Some(entry) = self.entries.get_mut(usize::from(self.count)) {
            *entry = (kind, subject as u16);
            self.count = self.count.wrapping_add(1);
        }
    }

    pub(super) fn push_failures(&mut self, goals: D::GoalBits, error: PlanError) {
        if self.failures.goals.is_zero() && !goals.is_zero() {
            self.push(Kind::SearchesFailed, 0);
        }
        self.failures.record(goals, error);
    }
}

impl<D: Domain> Default for Events<D> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<D: Domain> fmt::Debug for Events<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
