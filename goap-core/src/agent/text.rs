//! Events and their reasons in words.

use super::{Agent, Event, GoalEnd, Phase, PlanReason, Standing, StepEnd, Waypoint};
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
            Self::GoalBlocked(goal, action) => write!(f, "cannot plan for {goal} while {action} is resting"),
            Self::Unproved { cost, lower_bound } => write!(f, "the plan is {}", Unproved(*cost, *lower_bound)),
            Self::OtherDomain => f.write_str("ignored a value of another domain: look its names up again"),
            Self::OrderStarted => f.write_str("order taken up"),
            Self::OrderEnded(GoalEnd::Withdrawn) => f.write_str("order dropped: it was cancelled or replaced"),
            Self::OrderEnded(GoalEnd::Outranked) => f.write_str("order put off: a goal has a higher priority"),
            Self::OrderEnded(why) => write!(f, "order {why}"),
            Self::OrderPlanned(why) => write!(f, "planned for the order: {why}"),
            Self::OrderSearchFailed(error) => write!(f, "cannot plan for the order: {error}"),
            Self::OrderBlocked(action) => write!(f, "cannot plan for the order while {action} is resting"),
        }
    }
}

/// A plan's cost and its lower bound.
struct Unproved(u32, u32);

impl Display for Unproved {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Self(cost, lower_bound) = *self;
        write!(f, "not proved cheapest: its cost of {cost} may be up to {} too high", cost.saturating_sub(lower_bound))
    }
}

impl<D: Domain, T> Agent<D, T> {
    /// An event of its latest call as a line for a log, with what the event itself has no room for:
    /// the new plan, the goal that won, the order's conditions.
    pub fn describe(&self, event: Event<D>) -> impl Display {
        Description { agent: self, event }
    }
}

struct Description<'a, D: Domain, T> {
    agent: &'a Agent<D, T>,
    event: Event<D>,
}

impl<D: Domain, T> Display for Description<'_, D, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Self { agent, event } = *self;
        let goal = agent.goal();
        let winner: &dyn Display = match &goal {
            Some(goal) => goal,
            None if agent.is_on_order() => &"the order",
            None => &"another",
        };
        match (event, agent.order()) {
            (Event::GoalEnded(goal, GoalEnd::Outranked), _) => write!(f, "goal {goal} dropped: {winner} outranks it"),
            (Event::GoalEnded(goal, GoalEnd::Undercut), _) => write!(f, "goal {goal} dropped: {winner} is cheaper"),
            (Event::OrderEnded(GoalEnd::Outranked), _) => write!(f, "order put off: {winner} outranks it"),
            (Event::Planned(..) | Event::OrderPlanned(_), _) => {
                write!(f, "{event}: ")?;
                agent.latest_plan().write(f, |f, step, site| {
                    let id = agent.route.candidate(agent.route.steps.len().wrapping_sub(step).wrapping_sub(1));
                    Waypoint::<D>::new(site.target(), id).fmt(f)
                })
            }
            (Event::OrderStarted, Some(order)) => write!(f, "{event}: {order}"),
            _ => event.fmt(f),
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
            Self::Continued => "the last plan went only part of the way",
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
            Self::BetterTarget => "interrupted: there is a better target now",
            Self::Lapsed => "not entered: its conditions no longer hold",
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
            Self::Blocked { action } => return write!(f, "it has no plan while {action} is resting"),
            Self::Unproved { cost, lower_bound } => {
                return write!(f, "being pursued, with a plan that is {}", Unproved(*cost, *lower_bound));
            }
            Self::TooCostly => "its priority is higher, but not by enough to make up for its plan's cost",
        })
    }
}
