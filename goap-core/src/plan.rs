//! The planner's answer.

use crate::__private::{Array, List};

use crate::{Domain, Named, Site};
use core::fmt;

/// A sequence of actions, held inline. It prints as `boil, brew (cost 4)`, and a step with
/// candidates as `chop at tree#2`.
///
/// It is a cheapest one, unless its query had an [`effort`](crate::Query::effort).
#[derive(Clone)]
pub struct Plan<D: Domain> {
    pub(crate) steps: D::Steps,
    /// The candidate that each step is at.
    pub(crate) slots: D::Slots,
    pub(crate) cost: u32,
    /// How much less than `cost` a plan may cost, for all that is proved.
    pub(crate) slack: u32,
    pub(crate) goal: Option<D::Goal>,
    /// Whether `steps` are only the first `max_steps` of it. Only a [lenient](crate::Query::lenient) query gets such a plan.
    pub(crate) is_partial: bool,
}

impl<D: Domain> Plan<D> {
    // A constant would be copied whole, unused steps and all.
    #[inline(always)]
    pub(crate) fn empty(goal: Option<D::Goal>) -> Self {
        Self { steps: List::new(), slots: Array::ZERO, cost: 0, slack: 0, goal, is_partial: false }
    }

    /// The steps in order; none if the goal already holds.
    #[inline]
    pub fn actions(&self) -> &[D::Action] {
        &self.steps
    }

    /// Where step number `step` happens: its target, and the candidate that the plan chose. `None` if it has
    /// no target, or the plan has no such step.
    #[inline]
    pub fn site(&self, step: usize) -> Option<Site<D>> {
        let action = *self.steps.get(step)?;
        Site::planned(D::of(action), action.__index(), self.slots.as_ref().get(step).map_or(0, |&slot| slot.into()))
    }

    /// Adds a step. False if there is no room for it.
    #[inline(always)]
    pub(crate) fn try_add(&mut self, action: D::Action, slot: usize) -> bool {
        self.slots.as_mut().get_mut(self.steps.len()).into_iter().for_each(|place| *place = slot as u8);
        (!D::IS_LOADED || self.steps.len() < D::of(action).max_steps()) && self.steps.try_add(action)
    }

    #[inline(always)]
    pub(crate) fn reverse(&mut self) {
        self.steps.reverse();
        self.slots.as_mut().get_mut(..self.steps.len()).into_iter().for_each(<[u8]>::reverse);
    }

    /// The sum of the steps' costs, with whatever the hooks added.
    #[inline]
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// No plan costs less than this. It equals [`cost`](Self::cost) once the plan is proved to be a
    /// cheapest one, as it always is without an [`effort`](crate::Query::effort).
    #[inline]
    pub fn lower_bound(&self) -> u32 {
        self.cost.saturating_sub(self.slack)
    }

    /// The goal it reaches; `None` if it was planned for conditions.
    #[inline]
    pub fn goal(&self) -> Option<D::Goal> {
        self.goal
    }
}

impl<D: Domain> PartialEq for Plan<D> {
    fn eq(&self, other: &Self) -> bool {
        (self.actions(), self.cost, self.goal) == (other.actions(), other.cost, other.goal)
            && (0..self.steps.len()).all(|step| self.site(step) == other.site(step))
    }
}

impl<D: Domain> Eq for Plan<D> {}

impl<D: Domain> fmt::Debug for Plan<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("actions", &self.actions())
            .field("cost", &self.cost)
            .field("goal", &self.goal)
            .finish()
    }
}

impl<D: Domain> fmt::Display for Plan<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, |f, _, site| site.fmt(f))
    }
}

impl<D: Domain> Plan<D> {
    /// `name` is given the number and the site of each step that has candidates.
    pub(crate) fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        name: impl Fn(&mut fmt::Formatter<'_>, usize, Site<D>) -> fmt::Result,
    ) -> fmt::Result {
        if self.steps.is_empty() {
            f.write_str("nothing to do")?;
        }
        for (step, action) in self.actions().iter().enumerate() {
            write!(f, "{}{action}", if step == 0 { "" } else { ", " })?;
            if let Some(site) = self.site(step).filter(|site| site.is_offered()) {
                f.write_str(" at ")?;
                name(f, step, site)?;
            }
        }
        match self.slack {
            0 => write!(f, " (cost {})", self.cost),
            _ => write!(f, " (cost {}, and none costs less than {})", self.cost, self.lower_bound()),
        }
    }
}
