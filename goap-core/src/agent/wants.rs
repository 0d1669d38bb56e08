//! What a goal or the order wants, and what can matter to it. For the order, the optional parts say.

use super::Agent;
use super::goals::{Relevant, order_number};
use super::optional::Optional;
use crate::__private::Bits;
use crate::Domain;
use crate::journeys::Journeys;

impl<D: Domain, T> Agent<D, T> {
    /// The parts that only some games ask for, if this agent has them.
    #[inline(always)]
    pub(super) fn optional(&self) -> Option<&'static Optional<D>> {
        if D::LEAN_AGENTS { None } else { self.optional }
    }

    pub(super) fn link_optional(&mut self) {
        if !D::LEAN_AGENTS {
            self.optional = Some(Optional::TABLE);
        }
    }

    #[inline]
    pub(super) fn is_met(&self, goal: usize, state: D::Bits) -> bool {
        if goal < order_number(self.goals.domain) {
            return self.goals.domain.wants(goal, state);
        }
        self.optional().is_some_and(|optional| (optional.is_order_met)(&self.goals, state))
    }

    /// The facts that decide whether `goal` is met.
    #[inline]
    pub(super) fn wanted(&self, goal: usize) -> D::Bits {
        match (self.goals.domain.goal_masks(goal), self.optional()) {
            (Some(masks), _) => masks.wanted,
            (None, Some(optional)) => (optional.wanted_by_order)(&self.goals.order),
            (None, None) => Bits::ZERO,
        }
    }

    pub(super) fn relevant(&self, goal: usize) -> Relevant<D> {
        let relevant = match (self.goals.domain.goal_masks(goal), self.optional()) {
            (Some(masks), _) => Relevant { facts: masks.facts, actions: masks.actions },
            (None, Some(optional)) => (optional.relevant_to_order)(&self.goals.order),
            (None, None) => Relevant { facts: Bits::ZERO, actions: Bits::ZERO },
        };
        // Any step may be of use for the sake of its journey.
        if Journeys::of(self.goals.domain).is_some() { Relevant { facts: Bits::FULL, ..relevant } } else { relevant }
    }
}
