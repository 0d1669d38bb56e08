//! What a game can tell an agent. The agent acts on it at its next tick.

use crate::agent::{GoapAgent, Mind};
use crate::boundary::{call, list, write};
use crate::domain::Load;
use crate::ids::{GoapAction, GoapGoal};
use crate::query::{GoapCondition, GoapRelation};
use crate::status::{Fallible, GoapStatus};
use crate::{Agent, Domain};
use goap_core::{Order, OrderError};
use std::time::Duration;

/// The priority of an order that comes before every goal.
pub const GOAP_TOP_PRIORITY: i32 = 0x7FFF_FFFF;

unsafe fn try_tell(agent: *mut GoapAgent, tell: impl FnOnce(&mut Agent, &Load) -> Fallible) -> GoapStatus {
    call(|| {
        let Mind { agent, load, .. } = &mut *unsafe { write(agent) }?;
        tell(agent, load)
    })
}

unsafe fn tell(agent: *mut GoapAgent, tell: impl FnOnce(&mut Agent)) -> GoapStatus {
    call(|| unsafe { write(agent) }.map(|mut mind| tell(&mut mind.agent)))
}

fn order_of(load: &Load, conditions: &[GoapCondition]) -> Fallible<Order<Domain>> {
    let refuse = |error: OrderError| GoapStatus::OutOfRange.because(error);
    let Some((&first, rest)) = conditions.split_first() else { return Order::new([]).map_err(refuse) };
    let order = match first.relation()? {
        GoapRelation::Highest => Order::raise(load.name(first.fact)?),
        GoapRelation::Lowest => Order::lower(load.name(first.fact)?),
        _ => Order::new([first.within(load)?]),
    };
    rest.iter().try_fold(order.map_err(refuse)?, |order, next| order.and(next.within(load)?).map_err(refuse))
}

/// Gives it a goal made of conditions, in place of any earlier order. That stands until it is met or cancelled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_set_order(
    agent: *mut GoapAgent,
    conditions: *const GoapCondition,
    count: usize,
    priority: i32,
) -> GoapStatus {
    unsafe {
        try_tell(agent, |agent, load| {
            order_of(load, list(conditions, count, "conditions")?).map(|it| agent.set_order(it.with_priority(priority)))
        })
    }
}

/// Takes back its order, if it has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_cancel_order(agent: *mut GoapAgent) -> GoapStatus {
    unsafe { tell(agent, Agent::cancel_order) }
}

/// Has it pursue the cheapest of `goals`, whatever their `when` and `priority`, and then wait for another request.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_request(agent: *mut GoapAgent, goals: *const GoapGoal, count: usize) -> GoapStatus {
    unsafe { try_tell(agent, |agent, load| load.names(list(goals, count, "goals")?).map(|goals| agent.request(goals))) }
}

/// Undoes a request: it chooses its goals by priority again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_choose_by_priority(agent: *mut GoapAgent) -> GoapStatus {
    unsafe { tell(agent, Agent::choose_by_priority) }
}

/// Adds `shift` to the goal's priority, in place of any earlier shift.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_set_shift(agent: *mut GoapAgent, goal: GoapGoal, shift: i16) -> GoapStatus {
    unsafe { try_tell(agent, |agent, load| load.name(goal).map(|goal| agent.set_shift(goal, shift))) }
}

/// A goal displaces the current one only if its priority is higher by more than `margin`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_set_margin(agent: *mut GoapAgent, margin: u16) -> GoapStatus {
    unsafe { tell(agent, |agent| agent.set_margin(margin)) }
}

/// Takes `percent` of what each goal's plan costs off its priority.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_set_cost_weight(agent: *mut GoapAgent, percent: u16) -> GoapStatus {
    unsafe { tell(agent, |agent| agent.set_cost_weight(percent)) }
}

/// Limits it to `actions`, or lifts the limit if that is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_set_actions(
    agent: *mut GoapAgent,
    actions: *const GoapAction,
    count: usize,
) -> GoapStatus {
    unsafe { try_tell(agent, |agent, load| load.action_set(actions, count).map(|actions| agent.set_actions(actions))) }
}

/// Keeps `action` out of its plans for a time, in place of any earlier rest. 0 ends a rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_rest(agent: *mut GoapAgent, action: GoapAction, nanoseconds: u64) -> GoapStatus {
    let time = Duration::from_nanos(nanoseconds);
    unsafe { try_tell(agent, |agent, load| load.name(action).map(|action| agent.rest(action, time))) }
}

/// Has its searches settle for the best plan found in about so many expansions. With 0 they look for a cheapest one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_set_effort(agent: *mut GoapAgent, expansions: u32) -> GoapStatus {
    unsafe { tell(agent, |agent| if expansions == 0 { agent.clear_effort() } else { agent.set_effort(expansions) }) }
}

/// Ends each of its searches after about so many expansions. With 0 there is no limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_set_limit(agent: *mut GoapAgent, expansions: u32) -> GoapStatus {
    unsafe { tell(agent, |agent| agent.set_limit(if expansions == 0 { u32::MAX } else { expansions })) }
}

/// Has it repeat its failed searches and look for a cheaper plan. Call it when a callback would answer otherwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_reconsider(agent: *mut GoapAgent) -> GoapStatus {
    unsafe { tell(agent, Agent::reconsider) }
}

/// Has it reconsider each time that so long has passed. With 0, the default, it never does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_set_interval(agent: *mut GoapAgent, nanoseconds: u64) -> GoapStatus {
    unsafe { tell(agent, |agent| agent.set_interval((nanoseconds > 0).then(|| Duration::from_nanos(nanoseconds)))) }
}

/// While it is paused, a tick does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_set_paused(agent: *mut GoapAgent, is_paused: bool) -> GoapStatus {
    unsafe { tell(agent, if is_paused { Agent::pause } else { Agent::resume }) }
}
