//! Events and their reasons in words.

use super::{Event, GoalEnd, Phase, PlanReason, Standing, StepEnd};
use crate::Domain;
use core::fmt::{Display, Formatter, Result};

impl<D: Domain> Display for Event<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::GoalStarted(goal) => write!(f, "goal {goal} taken up"),
            Self::GoalEnded(goal, why) => write!(f, "goal {goal} {why}"),
            Self::Planned(goal, why) => write!(f, "planned for {goal}: {why}"),
            Self::SearchFailed(goal, error) => write!(f, "cannot plan for {goal}: {error}"),
            Self::StepStarted(action) => write!(f, "{action} started"),
            Self::ActionEntered(action) => write!(f, "{action} entered"),
            Self::StepEnded(action, why) => write!(f, "{action} {why}"),
        }
    }
}

impl Display for GoalEnd {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad(match self {
            Self::Met => "met",
            Self::Failed => "failed: no plan is left",
            Self::Outranked => "dropped: another has a higher priority",
            Self::Undercut => "dropped: another requested goal is cheaper",
            Self::Withdrawn => "dropped: it is no longer requested",
            Self::Stopped => "dropped: the agent was stopped",
        })
    }
}

impl Display for PlanReason {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad(match self {
            Self::NewGoal => "the goal is new",
            Self::StepFailed => "a step did not succeed",
            Self::FactsChanged => "facts changed, and the last plan no longer reached the goal",
            Self::ActionUnavailable => "the last plan needed an action that is resting or not allowed",
            Self::FellShort => "the last plan ended short of the goal",
            Self::Cheaper => "there is a cheaper way now",
        })
    }
}

impl Display for StepEnd {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad(match self {
            Self::Done => "done",
            Self::Failed => "failed",
            Self::ClaimRefused => "failed: its claim was refused",
            Self::ApproachFailed => "failed: its target could not be reached",
            Self::TargetLost => "failed: its target is gone",
            Self::WhileBroken => "failed: its `while` does not hold",
            Self::Replanned => "interrupted: the plan changed",
            Self::GoalEnded => "interrupted: its goal ended",
            Self::Stopped => "interrupted by the game",
        })
    }
}

impl Display for Phase {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad(match self {
            Self::Claiming => "waiting for its claim",
            Self::Approaching => "approaching its target",
            Self::Acting => "acting",
        })
    }
}

impl Display for Standing {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad(match self {
            Self::Pursued => "being pursued",
            Self::NotRequested => "not among the requested goals",
            Self::Satisfied => "already satisfied",
            Self::NotRelevant => "its `when` does not hold",
            Self::Searching => "waiting for the planner",
            Self::SearchFailed(error) => return error.fmt(f),
            Self::Outranked => "its priority is no higher than the current goal's",
            Self::WithinMargin => "its priority is higher, but not by more than the switch margin",
            Self::NotCheaper => "it was no cheaper than the current goal",
            Self::Deferred => "put off until the uninterruptible action ends",
            Self::Due => "yet to be weighed",
        })
    }
}
