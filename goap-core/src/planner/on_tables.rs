//! A search for a cheapest plan on the domain's own states, guided by the compiler's tables: a state machine over its passes.
//!
//! | After a pass that | The search |
//! |---|---|
//! | Finds a plan that fits | Ends |
//! | Finds one with too many steps | Goes on to [`Pass::Shortest`] |
//! | Runs out of nodes | Tries [`Pass::Capped`] under rising ceilings |
//! | Drops only what overflows | Goes on to [`Pass::Any`] |

use super::answers::slot_in;
use super::estimate::{Tables, Trust};
use super::explore::{Progress, Space, Stop};
use super::order::{Order, Pass};
use super::pool::{Extent, Place, Pool, ROOT};
use super::radix::Radix;
use super::search::Errand;
use super::storage::Memory;
use super::twist::Twist;
use crate::__private::{Bits, DEAD_END, List};
use crate::mechanism::Mechanism;
use crate::query::Aim;
use crate::task::fitted;
use crate::tuning::Distances;
use crate::{Domain, Plan, PlanError, Query};
use core::ops::ControlFlow::{self, Break, Continue};
use core::task::Poll;

/// On bare metal a second copy of the loop is not worth its flash.
const SPECIALISE: bool = !cfg!(optimize_for_size);

pub type Answer = Result<(), PlanError>;

// In this order, since a small core reaches only the first bytes of a struct in one instruction.
#[repr(C)]
pub struct OnTables<D: Domain> {
    is_running: bool,
    /// The capped passes that it has made.
    retries: u8,
    order: Order,
    pub progress: Progress,
    pub peak_nodes: u32,
    extent: Extent,
    start: D::Bits,
    facts: D::Bits,
    pub actions: D::ActionBits,
    radix: Radix,
}

impl<D: Domain> OnTables<D> {
    pub const IDLE: Self = Self {
        is_running: false,
        retries: 0,
        order: Order { pass: Pass::Cheapest, least_cost: 0 },
        progress: Progress { expansions: 0, ceiling: 0, least_dropped: None },
        peak_nodes: 0,
        extent: Extent::EMPTY,
        start: Bits::ZERO,
        facts: Bits::ZERO,
        actions: Bits::ZERO,
        radix: Radix::EMPTY,
    };

    /// For a search that looks only at these facts and actions.
    #[inline(always)]
    pub fn prepare(&mut self, query: &Query<'_, D>, facts: D::Bits, actions: D::ActionBits) {
        self.facts = facts.or(query.domain().last_target().bits());
        (self.start, self.actions) = (query.start.and(self.facts), actions);
        (self.progress.expansions, self.retries) = (0, 0);
        self.begin(Pass::Cheapest, u32::MAX);
    }

    #[inline(always)]
    fn begin(&mut self, pass: Pass, ceiling: u32) {
        (self.order.pass, self.is_running) = (pass, false);
        (self.progress.ceiling, self.progress.least_dropped) = (ceiling, None);
    }

    /// How high a bound must be to tell a paused search something new.
    pub fn bound_to_beat(&self) -> u32 {
        match self.order.pass {
            Pass::Cheapest => fitted(self.radix.least_key().saturating_add(self.order.least_cost.into())),
            Pass::Capped => self.progress.ceiling,
            Pass::Shortest | Pass::Any => u32::MAX,
        }
    }

    /// Searches until it has the answer, or has made `until` expansions in all. `is_alone` if the hooks add nothing.
    #[inline(always)]
    pub fn run<T: Twist<D>>(
        &mut self,
        memory: Memory<'_, D>,
        errand: &mut Errand<'_, '_, D, T>,
        is_alone: bool,
        until: u32,
        plan: &mut Plan<D>,
    ) -> Poll<Answer> {
        let (query, distances) = (errand.query, errand.distances);
        let mut pool = Pool::new(memory.cells, memory.slots, self.extent, !T::IS_NONE);
        let mut space = Space {
            domain: query.domain(),
            aim: &query.aim,
            facts: self.facts,
            world: errand.world.as_deref_mut(),
            twist: &mut *errand.twist,
        };
        let is_alone = is_alone || space.world.is_none();
        loop {
            let stop = self.run_pass(&mut pool, &mut space, (query, distances), is_alone, until);
            self.extent = pool.extent;
            let outcome = match stop {
                Break(answer) => Break(answer.map(|()| plan.goal = query.aim.goal_met(query.domain(), self.start))),
                Continue(Stop::Paused) => return Poll::Pending,
                Continue(stop) => self.after(stop, &pool, &space, query.is_lenient, plan),
            };
            if let Break(answer) = outcome {
                return Poll::Ready(answer);
            }
        }
    }

    /// Begins the present pass, or goes on with it. It breaks off if the start alone gives the answer.
    #[inline(always)]
    fn run_pass<T: Twist<D>>(
        &mut self,
        pool: &mut Pool<'_, D>,
        space: &mut Space<'_, '_, D, T>,
        (query, distances): (&Query<'_, D>, Distances<'_, D>),
        is_alone: bool,
        until: u32,
    ) -> ControlFlow<Answer, Stop> {
        let (domain, trust) = (space.domain, space.twist.trust());
        if !self.is_running {
            self.start_pass(pool, space, trust.of(distances.to(space.aim, self.start)))?;
        }
        let may_narrow = trust == Trust::All && (!SPECIALISE || query.mechanisms.has(Mechanism::Narrowing));
        let is_plain = SPECIALISE
            && T::IS_NONE
            && is_alone
            && may_narrow
            && matches!(self.order.pass, Pass::Cheapest | Pass::Capped);
        let stop = match *space.aim {
            Aim::One(goal) if is_plain && !distances.are_rebuilt() => {
                self.explore_plainly(pool, goal, move || Distances::compiled(domain), until)
            }
            Aim::One(goal) if D::MAY_REBUILD && is_plain => self.explore_plainly(pool, goal, move || distances, until),
            _ => {
                let mut tables = Tables {
                    aim: space.aim,
                    distances,
                    start: self.start,
                    actions: &mut self.actions,
                    trust,
                    may_narrow,
                };
                space.explore(pool, &mut self.radix, &mut tables, self.order, &mut self.progress, until)
            }
        };
        self.peak_nodes = self.peak_nodes.max(pool.extent.nodes);
        Continue(stop)
    }

    /// Makes the start the only node, unless that answers the query.
    #[inline(always)]
    fn start_pass<T: Twist<D>>(
        &mut self,
        pool: &mut Pool<'_, D>,
        space: &mut Space<'_, '_, D, T>,
        bound: u32,
    ) -> ControlFlow<Answer> {
        if bound == DEAD_END {
            return Break(Err(PlanError::NoPlan));
        }
        if space.is_end(Place::unmarked(self.start)) {
            return Break(Ok(()));
        }
        if !pool.restart(self.start) {
            return Break(Err(PlanError::OutOfNodes));
        }
        (self.order.least_cost, self.is_running) = (bound, true);
        self.radix.restart();
        Continue(())
    }

    /// The loop, compiled without the branches that the commonest query never takes. `distances` is a closure so that
    /// each kind gets a copy of its own.
    #[inline(never)]
    fn explore_plainly<'a>(
        &mut self,
        pool: &mut Pool<'_, D>,
        goal: usize,
        distances: impl FnOnce() -> Distances<'a, D>,
        until: u32,
    ) -> Stop {
        let (aim, distances, mut own) = (&Aim::One(goal), distances(), pool.reborrow(false));
        let mut space =
            Space::<D, ()> { domain: distances.domain, aim, facts: self.facts, world: None, twist: &mut () };
        let mut tables = Tables {
            aim,
            distances,
            start: self.start,
            actions: &mut self.actions,
            trust: Trust::All,
            may_narrow: true,
        };
        let order = Order { pass: Pass::Cheapest, ..self.order };
        let stop = space.explore(&mut own, &mut self.radix, &mut tables, order, &mut self.progress, until);
        pool.extent = own.extent;
        stop
    }

    /// Ends the search, or begins its next pass.
    #[inline(always)]
    fn after<T: Twist<D>>(
        &mut self,
        stop: Stop,
        pool: &Pool<'_, D>,
        space: &Space<'_, '_, D, T>,
        is_lenient: bool,
        plan: &mut Plan<D>,
    ) -> ControlFlow<Answer> {
        let Progress { ceiling, least_dropped, .. } = self.progress;
        match (stop, self.order.pass, least_dropped) {
            (Stop::Found(_), ..) if !space.twist.wants_steps() => return Break(Ok(())),
            (Stop::Found(_), Pass::Any, _) => return Break(Err(PlanError::CostOverflow)),
            (Stop::Found(last), ..) => {
                if trace(space.domain, pool, last, space.aim, is_lenient, plan).is_some() {
                    return Break(Ok(()));
                }
                plan.steps.clear();
                self.begin(Pass::Shortest, plan.cost);
            }
            (Stop::Exhausted, Pass::Shortest, _) => return Break(Err(PlanError::PlanTooLong)),
            (Stop::Hopeless, ..) | (Stop::Exhausted, _, None) => return Break(Err(PlanError::NoPlan)),
            (Stop::Exhausted, ..) if ceiling == u32::MAX => self.begin(Pass::Any, u32::MAX),
            (Stop::Exhausted, _, Some(least)) if self.retries < crate::search::MOST_RETRIES => self.retry(least.get()),
            // A search for a state, or one that the tables cannot guide, has too many totals for a few ceilings to help.
            (Stop::Full(total), Pass::Cheapest, _) if space.twist.trust() == Trust::All => self.retry(total),
            _ => return Break(Err(PlanError::OutOfNodes)),
        }
        Continue(())
    }

    #[inline(always)]
    fn retry(&mut self, ceiling: u32) {
        self.retries = self.retries.wrapping_add(1);
        self.begin(Pass::Capped, ceiling);
    }
}

/// Writes the path to node `last` into `plan`. `None` if it has too many steps, unless its beginning will do.
#[inline(always)]
fn trace<D: Domain>(
    domain: D,
    pool: &Pool<'_, D>,
    last: u32,
    aim: &Aim<'_, D>,
    may_cut: bool,
    plan: &mut Plan<D>,
) -> Option<()> {
    let end = pool.get(last);
    (plan.cost, plan.goal) = (end.cost, aim.goal_met(domain, end.state));
    let mut left_out = if may_cut { (pool.depth(last) as usize).saturating_sub(domain.max_steps()) } else { 0 };
    plan.is_partial = left_out > 0;
    let mut index = last;
    while index != ROOT {
        let node = pool.get(index);
        match left_out.checked_sub(1) {
            Some(fewer) => left_out = fewer,
            None => plan
                .try_add(domain.actions().get(node.action())?, slot_in(domain, node.action(), node.state))
                .then_some(())?,
        }
        index = node.parent();
    }
    plan.reverse();
    Some(())
}
