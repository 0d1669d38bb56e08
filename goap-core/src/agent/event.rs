//! What an agent did, and why.

use crate::{Domain, PlanError};

/// One thing that an agent did. It prints as a line for a log, and
/// [`Agent::describe`](super::Agent::describe) gives a fuller one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event<D: Domain> {
    /// It took up a goal. One `GoalEnded` will follow.
    GoalStarted(D::Goal),
    /// It let go of its goal.
    GoalEnded(D::Goal, GoalEnd),
    /// It has a new [plan](super::Agent::latest_plan) for its goal.
    Planned(D::Goal, PlanReason),
    /// It found no plan for a goal.
    SearchFailed(D::Goal, PlanError),
    /// It began a step, by asking for its claim. One `StepEnded` will follow.
    StepStarted(D::Action),
    /// It is at the step's target, if there is one, and has entered the action.
    ActionEntered(D::Action),
    /// The step is over, and its claim released.
    StepEnded(D::Action, StepEnd),
    /// It has no plan for a goal while this action rests.
    GoalBlocked(D::Goal, D::Action),
    /// It took up its [order](super::Order). One `OrderEnded` will follow.
    OrderStarted,
    /// It let go of its order, which still stands if it was outranked or has failed.
    OrderEnded(GoalEnd),
    /// It has a new [plan](super::Agent::latest_plan) for its order.
    OrderPlanned(PlanReason),
    /// It found no plan for its order.
    OrderSearchFailed(PlanError),
    /// It has no plan for its order while this action rests.
    OrderBlocked(D::Action),
    /// The plan just announced is the best that it found, and is not proved to be a cheapest one.
    Unproved {
        /// What the plan costs.
        cost: u32,
        /// No plan costs less than this.
        lower_bound: u32,
    },
    /// It was given a value of another loaded domain than its own, and did not take it. While its very state is of
    /// another, it stands still and reports this on each call.
    OtherDomain,
}

impl<D: Domain> Event<D> {
    /// A failed search for the goal or the order with this number.
    pub(super) fn failure(domain: D, goal: usize, error: PlanError, awaited: Option<usize>) -> Self {
        match (domain.goals().get(goal), awaited.and_then(|action| domain.actions().get(action))) {
            (Some(goal), None) => Self::SearchFailed(goal, error),
            (Some(goal), Some(action)) => Self::GoalBlocked(goal, action),
            (None, None) => Self::OrderSearchFailed(error),
            (None, Some(action)) => Self::OrderBlocked(action),
        }
    }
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
    /// A goal of higher priority has a plan. [`Events::winner`](super::Events::winner) names it.
    Outranked,
    /// Another requested goal has a cheaper plan.
    Undercut,
    /// The game requested other goals, or took back its order.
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
    /// The last plan was known to go only part of the way, and has run to its end.
    Continued,
}

/// How an action ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Outcome {
    /// It succeeded, and its effects apply.
    Done,
    /// It failed, and will rest for a while.
    Failed,
    /// The agent turned to something else, or was stopped.
    Interrupted,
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
    /// A better instance of its target has appeared. The same action starts again, for that one.
    BetterTarget,
    /// When it arrived its `requires` no longer held, or an effect would have left its range.
    Lapsed,
}

impl StepEnd {
    /// What [`Actor::exit`](super::Actor::exit) is told.
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Done => Outcome::Done,
            Self::Failed | Self::ClaimRefused | Self::ApproachFailed | Self::TargetLost | Self::WhileBroken => {
                Outcome::Failed
            }
            Self::Replanned | Self::GoalEnded | Self::Stopped | Self::BetterTarget | Self::Lapsed => {
                Outcome::Interrupted
            }
        }
    }
}
