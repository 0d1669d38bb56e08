//! Planning for an order, and finding how far its number can go.

use super::terms::{Planner, Present};
use crate::__private::{Bits, List};
use crate::agent::Order;
use crate::agent::climb::Climb;
use crate::agent::errand::{Answer, Errand};
use crate::agent::goals::{Goals, Relevant, order_number};
use crate::query::Aim;
use crate::{Condition, Domain, PlanError};

/// Works on the search for `aim`.
pub fn ask<D: Domain>(
    goals: &mut Goals<D>,
    aim: D::GoalBits,
    present: Present<D>,
    planner: &mut Planner<D>,
    errand: Errand<'_, D>,
) -> Answer {
    let errand = Errand { allowance: goals.allowance, ..errand };
    let domain = goals.domain;
    if !aim.contains(order_number(domain)) {
        return run(errand, planner, Aim::cheapest(aim));
    }
    let start = errand.start;
    let order = &goals.order;
    let mut conditions = <D::PerCondition<Condition<D>>>::new();
    order.conditions().for_each(|condition| _ = conditions.try_add(condition));
    let Some(extreme) = order.extreme() else { return run(errand, planner, Aim::Conditions(&conditions)) };

    let floor = if order.conditions_hold(start) { extreme.level(domain, start).saturating_add(1) } else { 0 };
    let climb = Climb { limit: goals.climb.limit.min(extreme.top()), ..goals.climb };
    let level = climb.level(floor);
    conditions.try_add(extreme.reaching(domain, level));
    // Where the nodes run out before a proof does, what the agent has achieved is as far as plans go.
    let is_proved = |error| error == PlanError::NoPlan || goals.current() == Some(order_number(domain));
    let is_final = |error| is_proved(error) && relevant(order).actions.and(present.resting).is_zero();
    let (climb, answer) = match run(errand, planner, Aim::Conditions(&conditions)) {
        Answer::Found { .. } if level < climb.limit => (Climb { reached: level, ..climb }, Answer::AskAgain),
        // By the end of this plan the world may allow more, so the agent then asks again.
        Answer::Found { .. } => (Climb::START, Answer::Found { is_partial: true }),
        Answer::Failed(_) if level > floor => {
            let reached = if climb.reached < level { climb.reached } else { 0 };
            (Climb { reached, limit: level.wrapping_sub(1) }, Answer::AskAgain)
        }
        Answer::Failed(error) if floor > 0 && order.conditions_hold(present.state) && is_final(error) => {
            (Climb::START, Answer::NoFurther)
        }
        Answer::Pending => (climb, Answer::Pending),
        answer => (Climb::START, answer),
    };
    goals.climb = climb;
    answer
}

#[inline(never)]
fn run<D: Domain>(errand: Errand<'_, D>, planner: &mut Planner<D>, aim: Aim<'_, D>) -> Answer {
    errand.run(planner, aim)
}

/// Whether the order that the agent is on is met.
pub fn is_met<D: Domain>(goals: &Goals<D>, state: D::Bits) -> bool {
    !goals.is_order_withdrawn && goals.order.is_met(state)
}

/// The order's facts, the actions that write them, the facts that those read, and so on.
pub fn relevant<D: Domain>(order: &Order<D>) -> Relevant<D> {
    let domain = order.domain;
    let mut relevant = Relevant::<D> { facts: order.facts(), actions: Bits::ZERO };
    loop {
        let known = relevant.facts;
        for action in 0..domain.actions().len() {
            if !relevant.actions.contains(action) && !domain.writes(action).and(relevant.facts).is_zero() {
                relevant.facts = relevant.facts.or(domain.reads(action));
                relevant.actions.set(action, true);
            }
        }
        if relevant.facts.same(known) {
            return relevant;
        }
    }
}
