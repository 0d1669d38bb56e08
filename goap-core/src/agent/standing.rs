//! Why an agent is, or is not, pursuing a goal.

use super::Agent;
use super::goals::order_number;
use crate::__private::Bits;
use crate::{Domain, PlanError};

/// Why an agent is, or is not, pursuing a goal. It prints as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Standing {
    /// It is the current goal.
    Pursued,
    /// The game chooses the goals, and has not asked for this one.
    NotRequested,
    /// Its `wants` holds already, and its `then` is not due.
    Satisfied,
    /// Its `when` does not hold.
    NotRelevant,
    /// A search for it is waiting for the planner's budget.
    Searching,
    /// Its latest search failed. It is tried again when a fact that matters to it changes, when a
    /// rest ends, or on [`reconsider`](Agent::reconsider). After `OutOfNodes` or `LimitReached` only the last
    /// acts at once. One in which the actor vetoed something is also repeated from time to time.
    SearchFailed(PlanError),
    /// Its priority is no higher than the current goal's.
    Outranked,
    /// Its priority is higher than the current goal's, but not by more than the switch margin.
    WithinMargin,
    /// It is requested, but had no cheaper plan than the current goal when they were last compared.
    NotCheaper,
    /// It would be tried, but the current step is uninterruptible.
    Deferred,
    /// Nothing speaks against it, and the agent has yet to weigh it.
    Due,
    /// It has no plan while an action rests, and is tried again when the rest ends.
    Blocked {
        /// The action as it prints, which `parse` reads.
        action: &'static str,
    },
    /// Its priority is higher than the current goal's, but not once their plans' costs are
    /// [weighed](Agent::set_cost_weight).
    TooCostly,
    /// It is the current goal, with a plan that is not proved to be a cheapest one.
    Unproved {
        /// What the whole plan cost when it was made.
        cost: u32,
        /// No plan cost less than this.
        lower_bound: u32,
    },
}

impl<D: Domain, T> Agent<D, T> {
    /// Why the agent is, or is not, pursuing `goal`.
    pub fn standing(&self, goal: D::Goal) -> Standing {
        let Some(goal) = self.domain().goals().position(goal) else { return Standing::NotRelevant };
        let (goals, state) = (&self.goals, self.bits());
        match goal {
            _ if goals.current() == Some(goal) => self.pursuit(),
            _ if goals.on_request && !goals.requested.contains(goal) => Standing::NotRequested,
            _ if goals.on_request && self.domain().wants(goal, state) => Standing::Satisfied,
            _ if goals.is_satisfied(goal, state) => Standing::Satisfied,
            _ if !goals.on_request && !self.domain().when(goal, state) => Standing::NotRelevant,
            _ => self.contention(goal),
        }
    }

    /// Why the agent is, or is not, pursuing its order; `None` if it has none.
    pub fn order_standing(&self) -> Option<Standing> {
        Some(match self.order()? {
            _ if self.is_on_order() && !self.goals.is_order_withdrawn => self.pursuit(),
            order if order.is_met(self.bits()) => Standing::Satisfied,
            _ => self.contention(order_number(self.domain())),
        })
    }

    fn pursuit(&self) -> Standing {
        self.route.doubt().map_or(Standing::Pursued, |(cost, lower_bound)| Standing::Unproved { cost, lower_bound })
    }

    /// The standing of a goal that the agent wants, but is not pursuing.
    fn contention(&self, goal: usize) -> Standing {
        if self.goals.searching.contains(goal) {
            return Standing::Searching;
        }
        let waiting = if self.is_interruptible() { Standing::Due } else { Standing::Deferred };
        self.failure(goal).or_else(|| self.defeat(goal)).unwrap_or(waiting)
    }

    fn failure(&self, goal: usize) -> Option<Standing> {
        let error = self.goals.failures.of(goal)?;
        if !self.goals.blocked.contains(goal) {
            return Some(Standing::SearchFailed(error));
        }
        Some(Standing::Blocked { action: D::lasting(self.domain().action_name(self.awaited(goal)?)?) })
    }

    /// How `goal` loses to the current one, if it does.
    fn defeat(&self, goal: usize) -> Option<Standing> {
        let (goals, state) = (&self.goals, self.bits());
        let current = goals.current().filter(|_| !goals.is_order_withdrawn)?;
        if goals.on_request {
            return match goal {
                _ if self.is_on_order() => Some(Standing::Outranked),
                _ if goal == order_number(self.domain()) || goals.to_compare.contains(goal) => None,
                _ => Some(Standing::NotCheaper),
            };
        }
        let score = goals.score(goal, state);
        match score {
            _ if Some(score) > goals.bar(|goal| goals.score(goal, state)) => None,
            _ if score > goals.score(current, state) => Some(Standing::WithinMargin),
            _ if goals.any_priority(goal, state) > goals.any_priority(current, state) => Some(Standing::TooCostly),
            _ => Some(Standing::Outranked),
        }
    }
}
