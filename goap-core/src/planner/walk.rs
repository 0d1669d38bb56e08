//! Planning without a search, where an exact table names the best action for every state.

use super::answers::World;
use crate::__private::{Bits, List, policy, successor};
use crate::{Domain, Named, Plan, PlanError, Query};

/// Fills the empty `plan` by following the goal's table. `None` if there is none for this start.
#[inline(always)]
pub fn follow<D: Domain>(goal: usize, mut state: D::Bits, plan: &mut Plan<D>) -> Option<Result<(), PlanError>> {
    loop {
        let code = D::policy(goal, state);
        let action = code.wrapping_sub(policy::FIRST_ACTION) as usize;
        let Some((op, &step)) = D::OPS.get(action).zip(D::ACTIONS.get(action)) else {
            return match code {
                policy::ARRIVED => Some(Ok(())),
                policy::NO_PLAN => Some(Err(PlanError::NoPlan)),
                policy::TOO_LONG => Some(Err(PlanError::PlanTooLong)),
                policy::OVERFLOW => Some(Err(PlanError::CostOverflow)),
                _ => None,
            };
        };
        let (next, cost) = successor::<D>(op, state)?;
        // The table has already ruled out a plan that is too long or too dear.
        plan.steps.try_add(step).then_some(())?;
        plan.cost = plan.cost.wrapping_add(cost);
        state = next;
    }
}

/// The table's answer, if it stands in spite of the query's limits and the hooks.
///
/// They only make plans dearer, so a cheapest plan that they leave alone is still a cheapest plan.
#[inline]
pub fn follow_if_unhindered<D: Domain>(
    goal: usize,
    query: &Query<'_, D>,
    mut world: Option<&mut World<'_, D>>,
    plan: &mut Plan<D>,
) -> Option<Result<(), PlanError>> {
    plan.goal = D::GOALS.get(goal).copied();
    if let Err(error) = follow(goal, query.start, plan)? {
        let unlimited = world.is_none() && query.actions.members.same(D::ALL_ACTIONS);
        return (unlimited || error == PlanError::NoPlan).then_some(Err(error));
    }
    let mut last_target = 0;
    let unhindered = plan.actions().iter().map(|action| action.__index()).all(|action| {
        query.actions.members.contains(action)
            && world.as_mut().is_none_or(|world| world.surcharge(action, &mut last_target) == Some(0))
    });
    unhindered.then_some(Ok(()))
}
