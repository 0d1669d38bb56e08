//! Whether a stored plan still works, and what it would cost now.

use super::step::outcome_of;
use super::{Actor, Phase, PlanReason, Step, Turn};
use crate::__private::{Bits, List};
use crate::{ActionSet, Domain, Named};

/// `actions` as a route; `None` if they are too many.
pub(super) fn route_of<D: Domain>(actions: &[D::Action]) -> Option<D::Route> {
    let mut route = D::Route::EMPTY;
    for action in actions.iter().rev() {
        route.try_add(action.__index().try_into().ok()?).then_some(())?;
    }
    Some(route)
}

/// A plan for `goal`: perhaps the running step, and then a route.
pub(super) struct Course<'a, D: Domain, T> {
    pub goal: usize,
    pub step: Option<&'a Step<D, T>>,
    pub route: &'a [D::ActionNumber],
}

impl<D: Domain, T> Course<'_, D, T> {
    /// The domain's cost for it from `state`, or why it does not reach the goal.
    #[inline(never)]
    pub fn follow(&self, mut state: D::Bits, usable: ActionSet<D>) -> Result<u32, PlanReason> {
        let mut total = 0u32;
        let mut take = |action, outcome: Option<(D::Bits, u32)>| {
            if !usable.members.contains(action) {
                return Err(PlanReason::ActionUnavailable);
            }
            let (next, cost) = outcome.ok_or(PlanReason::FactsChanged)?;
            total = total.saturating_add(cost);
            Ok(next)
        };
        if let Some(step) = self.step {
            state = take(step.number(), step.completed(state))?;
        }
        for &action in self.route.iter().rev() {
            state = take(action.into(), outcome_of::<D>(action.into(), state))?;
        }
        match (D::wants(self.goal, state), self.step, self.route) {
            (true, ..) => Ok(total),
            (false, None, []) => Err(PlanReason::FellShort),
            (false, ..) => Err(PlanReason::FactsChanged),
        }
    }

    /// Its cost with what the actor adds, or `None` for a veto. A step that holds its claim cannot be
    /// vetoed, since it may hold the last of something, and once entered it has no way left to go.
    #[inline(never)]
    pub fn price(&self, state: D::Bits, actor: &mut (impl Actor<D, T> + ?Sized)) -> Option<u32> {
        let (mut total, mut from) = (self.follow(state, ActionSet::all()).ok()?, None);
        let mut phase = self.step.map_or(Phase::Claiming, Step::phase);
        for action in self.step.map(Step::number).into_iter().chain(self.route.iter().rev().map(|&each| each.into())) {
            let action = *D::ACTIONS.get(action)?;
            let to = D::target(action);
            let travel = to.filter(|_| phase != Phase::Acting).map_or(Some(0), |to| actor.travel(from, to));
            for cost in [actor.added_cost(action), travel] {
                total = total.saturating_add(if phase == Phase::Claiming { cost? } else { cost.unwrap_or(0) });
            }
            (from, phase) = (to.or(from), Phase::Claiming);
        }
        Some(total)
    }
}

impl<D: Domain, T, A: Actor<D, T> + ?Sized> Turn<'_, D, T, A> {
    /// The actions that a plan for `goal` may use now.
    #[inline]
    pub(super) fn usable(&mut self, goal: usize) -> ActionSet<D> {
        let serving = D::GOALS.get(goal).map_or(ActionSet::all(), |&goal| self.actor.actions_for(goal));
        (self.agent.allowed & serving) - self.agent.resting()
    }

    #[inline(never)]
    pub(super) fn check_plan(&mut self) {
        self.agent.check_due = false;
        let Some(goal) = self.agent.goals.current().filter(|_| self.agent.broken.is_none()) else { return };
        let usable = self.usable(goal);
        let agent = &mut *self.agent;
        let course = Course { goal, step: agent.step.as_ref(), route: &agent.route };
        if let Err(why) = course.follow(agent.bits(), usable) {
            agent.break_plan(why);
        }
    }
}
