//! Planning without a search, where an exact table names the best action for every state.

use super::answers::World;
use crate::__private::{Bits, List, Policy, entry, policy};
use crate::query::Aim;
use crate::tuning::Distances;
use crate::{Domain, Hooks, Named, Plan, PlanError, Query};

/// Fills the empty `plan` by following a goal's table.
#[inline(always)]
pub fn follow<D: Domain>(domain: D, table: Policy<'_>, plan: &mut Plan<D>) -> Result<(), PlanError> {
    let Policy { codes, wide, turns, entry: mut position } = table;
    let code_at = |position| if wide { entry::<2>(codes, position) } else { entry::<1>(codes, position) };
    let (actions, mut code) = (domain.actions(), code_at(position));
    if code == policy::NO_PLAN {
        return Err(PlanError::NoPlan);
    }
    while let Some(turn) = turns.get(code.wrapping_sub(policy::FIRST_TURN) as usize)
        && actions.get(usize::from(turn.action)).is_some_and(|action| plan.steps.try_add(action))
    {
        // The table has already ruled out a plan that is too long or too dear.
        plan.cost = plan.cost.wrapping_add(turn.cost);
        position = position.wrapping_add_signed(turn.shift);
        code = code_at(position);
    }
    match code {
        policy::ARRIVED => Ok(()),
        policy::OVERFLOW => Err(PlanError::CostOverflow),
        _ => Err(PlanError::PlanTooLong),
    }
}

/// The answer of the goal's table, if it has one and that stands in spite of the query's limits and the hooks.
///
/// They only make plans dearer, so a cheapest plan that they leave alone is still a cheapest plan.
#[inline]
pub fn follow_if_unhindered<D: Domain>(
    query: &Query<'_, D>,
    distances: Distances<'_, D>,
    mut world: Option<&mut World<'_, D, impl Hooks<D> + ?Sized>>,
    plan: &mut Plan<D>,
) -> Option<Result<(), PlanError>> {
    let Aim::One(goal) = query.aim else { return None };
    let domain = query.domain();
    let walked = distances.with_policy(
        goal,
        query.start,
        #[inline(always)]
        |table| follow(domain, table, plan),
    )?;
    plan.goal = domain.goals().get(goal);
    if let Err(error) = walked {
        let unlimited = !query.is_lenient && world.is_none() && query.actions.members.same(domain.all_actions());
        return (unlimited || error == PlanError::NoPlan).then_some(Err(error));
    }
    let mut last_target = 0;
    let unhindered = plan.actions().iter().map(|action| action.__index()).all(|action| {
        query.actions.members.contains(action)
            && world.as_mut().is_none_or(|world| world.surcharge(action, 0, &mut last_target) == Some(0))
    });
    unhindered.then_some(Ok(()))
}
