//! Choosing a goal when more than priorities count: a request, an order, or what plans cost.

use super::terms::{Contest, Usable};
use crate::__private::{Array, Bits, DEAD_END};
use crate::Domain;
use crate::agent::climb::Climb;
use crate::agent::failures::only;
use crate::agent::goals::{Goals, order_number};
use crate::agent::waypoint::Prices;

/// Whether the running step has to end, because the game took its goal back or a patch removed it.
pub fn is_withdrawn<D: Domain>(goals: &Goals<D>) -> bool {
    match goals.current() {
        Some(goal) if goal == order_number(goals.domain) => goals.is_order_withdrawn,
        Some(goal) => goals.on_request && !goals.requested.contains(goal),
        None => true,
    }
}

/// The order if it holds already, or else the first requested goal if all of those do.
pub fn met_unpursued<D: Domain>(goals: &Goals<D>, state: D::Bits) -> Option<usize> {
    if goals.order.is_met(state) {
        return Some(order_number(goals.domain));
    }
    goals.requested.ones().next().filter(|_| unmet_requests(goals, state).is_zero())
}

/// Ends the order or the request that a met goal has fulfilled.
pub fn retire<D: Domain>(goals: &mut Goals<D>, met: usize) {
    if met == order_number(goals.domain) {
        goals.drop_order();
    } else if goals.requested.contains(met) {
        goals.requested = Bits::ZERO;
    }
    forget_costs(goals);
}

/// Lets time pass for the interval, and says whether that calls for reconsidering.
pub fn pass_interval<D: Domain>(goals: &mut Goals<D>, time: u64) -> bool {
    let is_due = goals.interval > 0 && goals.interval_left <= time;
    goals.interval_left = if is_due { goals.interval } else { goals.interval_left.saturating_sub(time) };
    if is_due {
        goals.reconsider();
    }
    is_due
}

/// Forgets what the other goals would cost, now that the agent has moved on. True if costs count.
pub fn forget_costs<D: Domain>(goals: &mut Goals<D>) -> bool {
    let kept = goals.current().map(|goal| (goal, goals.penalty(goal)));
    goals.penalties = Array::ZERO;
    if let Some((goal, penalty)) = kept {
        goals.set_penalty(goal, penalty);
    }
    goals.cost_weight > 0
}

/// The goals to search for next; none if all is well as it is.
pub fn aim<D: Domain>(goals: &mut Goals<D>, state: D::Bits, has_plan: bool) -> D::GoalBits {
    let unsettled = if has_plan { goals.to_compare } else { Bits::FULL };
    let is_on_order = goals.current() == Some(order_number(goals.domain));
    let aim = match goals.on_request {
        false => challenger(goals, state).map_or(goals.pursued().and(unsettled), only::<D>),
        true if is_on_order => goals.pursued().and(unsettled),
        true if is_order_open(goals, state) => only::<D>(order_number(goals.domain)),
        true => open_requests(goals, state).and(unsettled),
    };
    if !aim.contains(order_number(goals.domain)) {
        goals.climb = Climb::START;
    }
    if let Some(first) = aim.ones().next() {
        goals.urgency = goals.contention(first, goals.score(first, state));
    }
    aim
}

/// One search has one set of actions, so goals with other limits than the first take their turns.
pub fn sharing_actions<D: Domain>(mut aim: D::GoalBits, usable: &mut Usable<'_, D>) -> D::GoalBits {
    let mut shared = None;
    for goal in aim.ones() {
        let usable = usable(goal);
        aim.set(goal, *shared.get_or_insert(usable) == usable);
    }
    aim
}

/// Whether the new plan wins. It notes what the contest has settled.
pub fn judge<D: Domain>(goals: &mut Goals<D>, contest: &Contest<'_, D>, prices: &mut dyn Prices<D>) -> bool {
    let Contest { new, old, aim, state, turns } = contest;
    let is_requested = goals.requested.contains(new.goal);
    let mut wins = match old {
        // What is left of a plan that goes part of the way has no price to compare.
        Some(old) if old.goal == new.goal && (old.route.is_partial || new.route.is_partial) => *turns,
        Some(old) if old.goal == new.goal || is_requested => new.price(*state, prices) < old.price(*state, prices),
        _ => true,
    };
    if goals.cost_weight > 0 && !goals.on_request {
        if let Some(old) = old {
            goals.set_penalty(old.goal, penalty(goals, old.price(*state, prices)));
        }
        let penalty = penalty(goals, new.price(*state, prices));
        if goals.current() != Some(new.goal) {
            goals.set_penalty(new.goal, penalty.max(goals.penalty(new.goal)));
            wins = challenger(goals, *state) == Some(new.goal);
        } else if wins {
            goals.set_penalty(new.goal, penalty);
        }
    }
    let unsettled = if old.is_some() { goals.to_compare } else { Bits::FULL };
    goals.to_compare =
        if is_requested { unsettled.and(open_requests(goals, *state)).without(*aim) } else { Bits::ZERO };
    if wins {
        goals.provisional = !goals.to_compare.is_zero();
    }
    wins
}

/// The goal or the order that may displace the current one. A score is at its best until a search
/// has shown the cost, so the goal with the highest is the only one worth a search.
fn challenger<D: Domain>(goals: &mut Goals<D>, state: D::Bits) -> Option<usize> {
    let best_declared = |goals: &Goals<D>| goals.challenger(state, |goal| goals.score(goal, state));
    let mut best = best_declared(goals);
    while let Some(goal) = best
        && raise_to_estimate(goals, goal, state)
    {
        best = best_declared(goals);
    }
    let score = goals.score(order_number(goals.domain), state);
    let claim = |goal| (goals.contention(goal, goals.score(goal, state)), goals.is_searching_for(goal));
    let leads = best.is_none_or(|goal| claim(order_number(goals.domain)) >= claim(goal));
    if is_order_open(goals, state) && Some(score) > goals.bar(|goal| goals.score(goal, state)) && leads {
        Some(order_number(goals.domain))
    } else {
        best
    }
}

/// Charges `goal` the least that the compiler's tables say it costs. True if that is more than was known.
fn raise_to_estimate<D: Domain>(goals: &mut Goals<D>, goal: usize, state: D::Bits) -> bool {
    if goals.cost_weight == 0 {
        return false;
    }
    // A dead end is left to the planner, which reports it without a search.
    let least = Some(goals.domain.estimate(goal, state))
        .filter(|&cost| cost != DEAD_END)
        .map_or(0, |cost| penalty(goals, cost));
    let is_news = least > goals.penalty(goal);
    if is_news {
        goals.set_penalty(goal, least);
    }
    is_news
}

fn penalty<D: Domain>(goals: &Goals<D>, cost: u32) -> i16 {
    (cost.saturating_mul(goals.cost_weight.into()) / 100).try_into().unwrap_or(i16::MAX)
}

/// Whether there is an order that may have a plan, and that the agent is not on.
fn is_order_open<D: Domain>(goals: &Goals<D>, state: D::Bits) -> bool {
    let is_passed_over = goals.failures.goals.or(goals.pursued()).contains(order_number(goals.domain));
    goals.has_order() && !is_passed_over && !goals.order.is_met(state)
}

fn unmet_requests<D: Domain>(goals: &Goals<D>, state: D::Bits) -> D::GoalBits {
    let mut unmet = goals.requested;
    goals.requested.ones().for_each(|goal| unmet.set(goal, !goals.domain.wants(goal, state)));
    unmet
}

/// The requested goals that are unmet and may have a plan.
fn open_requests<D: Domain>(goals: &Goals<D>, state: D::Bits) -> D::GoalBits {
    unmet_requests(goals, state).without(goals.failures.goals)
}
