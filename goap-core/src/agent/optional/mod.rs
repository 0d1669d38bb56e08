//! Requests, orders, weighing costs and comparing plans: the parts that only some games ask for.
//!
//! An agent reaches them through a table of functions, which it gets from the first call that needs
//! one. A program that makes no such call never names the table, so the linker drops all of this.

mod choice;
mod orders;
mod terms;

pub(super) use terms::{Contest, Present};

use super::Order;
use super::errand::{Answer, Errand};
use super::goals::{Goals, Relevant};
use super::waypoint::Prices;
use crate::Domain;
use terms::{Planner, Usable};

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

impl<D: Domain> Optional<D> {
    pub const TABLE: &'static Self = &Self {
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
    };
}
