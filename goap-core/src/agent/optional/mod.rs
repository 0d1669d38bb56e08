//! Requests, orders, weighing costs and comparing plans: the parts that only some games ask for.
//!
//! An agent reaches them through a table of functions, which it gets from the first call that needs
//! one. A program that makes no such call never names the table, so the linker drops all of this.

mod choice;
mod orders;

pub(super) use orders::Climb;

use super::Order;
use super::errand::{Answer, Errand};
use super::goals::{Goals, Relevant};
use super::hooks::Prices;
use super::route::Course;
use crate::{ActionSet, AnyPlanner, Domain, Storage};

/// A planner of any size, for which the table needs no code of its own.
type Planner<D> = AnyPlanner<D, dyn Storage<D>>;
/// The actions that a goal's plan may use.
type Usable<'a, D> = dyn FnMut(usize) -> ActionSet<D> + 'a;

/// Each function is described where it is defined.
#[allow(clippy::type_complexity)]
pub(super) struct Optional<D: Domain> {
    pub is_withdrawn: fn(&Goals<D>) -> bool,
    pub met_unpursued: fn(&Goals<D>, D::Bits) -> Option<usize>,
    pub retire: fn(&mut Goals<D>, usize),
    pub pass_interval: fn(&mut Goals<D>, u64) -> bool,
    pub forget_costs: fn(&mut Goals<D>) -> bool,
    pub aim: fn(&mut Goals<D>, D::Bits, bool) -> D::GoalBits,
    pub sharing_actions: fn(D::GoalBits, &mut Usable<'_, D>) -> D::GoalBits,
    pub judge: fn(&mut Goals<D>, &Contest<'_, D>, &mut dyn Prices<D>) -> bool,
    pub ask: fn(&mut Goals<D>, D::GoalBits, Present<D>, &mut Planner<D>, Errand<'_, D>) -> Answer,
    pub is_order_met: fn(&Goals<D>, D::Bits) -> bool,
    pub wanted_by_order: fn(&Order<D>) -> D::Bits,
    pub relevant_to_order: fn(&Order<D>) -> Relevant<D>,
}

impl<D: Domain> Goals<D> {
    pub(in crate::agent) fn link_optional(&mut self) {
        if D::LEAN_AGENTS {
            return;
        }
        self.optional = Some(
            const {
                &Optional {
                    is_withdrawn: choice::is_withdrawn,
                    met_unpursued: choice::met_unpursued,
                    retire: choice::retire,
                    pass_interval: choice::pass_interval,
                    forget_costs: choice::forget_costs,
                    aim: choice::aim,
                    sharing_actions: choice::sharing_actions,
                    judge: choice::judge,
                    ask: orders::ask,
                    is_order_met: orders::is_met,
                    wanted_by_order: Order::facts,
                    relevant_to_order: orders::relevant,
                }
            },
        );
    }
}

/// How things stand now, which may be some ticks after a search began.
#[derive(Clone, Copy)]
pub(super) struct Present<D: Domain> {
    pub state: D::Bits,
    /// The actions that only a rest keeps from the agent.
    pub resting: D::ActionBits,
}

/// A new plan, and the sound one that it would replace.
pub(super) struct Contest<'a, D: Domain> {
    pub new: Course<'a, D>,
    pub old: Option<Course<'a, D>>,
    /// The goals that were searched for.
    pub aim: D::GoalBits,
    pub state: D::Bits,
    /// The new plan begins with the running action, at a better candidate.
    pub turns: bool,
}
