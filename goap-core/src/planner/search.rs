//! One search from start to answer: its passes, and what it keeps between frames.

use super::answers::World;
use super::explore::Stop;
use super::open::Open;
use super::order::Pass;
use super::pool::{Extent, Parts, Pool, ROOT};
use crate::__private::{Bits, DEAD_END, List};
use crate::query::Aim;
use crate::{Domain, Plan, PlanError, Query};
use core::task::Poll;

/// On bare metal a second copy of the loop is not worth its flash.
const SPECIALISE: bool = !cfg!(target_os = "none");

/// Once the nodes have run out, the ceiling on cost is raised this many times before giving up.
const MOST_RETRIES: u8 = 8;

/// All that a paused search keeps, beside its nodes.
pub struct Search<D: Domain> {
    pub expansions: u32,
    pub peak_nodes: u32,
    start: D::Bits,
    pub facts: D::Bits,
    pub actions: D::ActionBits,
    pass: Pass,
    /// The least total, saturated, that this pass has dropped as too dear; zero if none.
    pub least_dropped: u32,
    /// The passes made under a ceiling since the nodes ran out.
    retries: u8,
    /// The estimate at the start, from which keys are counted.
    pub least_cost: u32,
    /// No plan dearer than this is of interest.
    pub most_cost: u32,
    extent: Extent,
    pub open: Open,
}

impl<D: Domain> Search<D> {
    pub const IDLE: Self = Self {
        expansions: 0,
        peak_nodes: 0,
        start: Bits::ZERO,
        facts: Bits::ZERO,
        actions: Bits::ZERO,
        pass: Pass::Cheapest,
        least_dropped: 0,
        retries: 0,
        least_cost: 0,
        most_cost: 0,
        extent: Extent::EMPTY,
        open: Open::EMPTY,
    };

    #[inline]
    pub fn prepare(&mut self, query: &Query<'_, D>) {
        let (facts, actions) = query.aim.relevant();
        self.start = query.start;
        self.facts = facts.or(D::LAST_TARGET.bits());
        self.actions = actions.and(query.actions.members);
        (self.expansions, self.retries) = (0, 0);
        self.begin(Pass::Cheapest, u32::MAX);
    }

    #[inline(always)]
    fn begin(&mut self, pass: Pass, most_cost: u32) {
        (self.pass, self.most_cost, self.least_dropped, self.extent) = (pass, most_cost, 0, Extent::EMPTY);
    }

    /// Most nodes are dearer than the plan and never expanded, so under a ceiling the rest may fit.
    #[inline(always)]
    fn retry(&mut self, ceiling: u32) {
        self.retries = self.retries.wrapping_add(1);
        self.begin(Pass::Cheapest, ceiling);
    }

    /// Searches until it has the answer, or has made `limit` expansions in all.
    ///
    /// A plan goes into `plan`, which must be empty, so that it is never copied on its way out.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    pub fn run(
        &mut self,
        parts: Parts<'_, D::Bits>,
        aim: &Aim<'_, D>,
        mut world: Option<&mut World<'_, D>>,
        limit: u32,
        plan: &mut Plan<D>,
    ) -> Poll<Result<(), PlanError>> {
        let mut pool = Pool::new(parts, self.extent);
        loop {
            if self.extent.nodes == 0 {
                let start = self.start.and(self.facts);
                self.least_cost = aim.estimate(start);
                if self.least_cost == DEAD_END {
                    return Poll::Ready(Err(PlanError::NoPlan));
                }
                if aim.is_met(start) {
                    plan.goal = aim.goal_met(start);
                    return Poll::Ready(Ok(()));
                }
                if !pool.restart(start) {
                    return Poll::Ready(Err(PlanError::OutOfNodes));
                }
                self.open.restart();
            }
            let stop = match (aim, world.as_deref_mut(), self.pass) {
                (&Aim::One(goal), None, Pass::Cheapest) if SPECIALISE => self.explore_plainly(&mut pool, goal, limit),
                (_, world, pass) => self.explore(&mut pool, aim, world, pass, limit),
            };
            self.extent = pool.extent;
            self.peak_nodes = self.peak_nodes.max(pool.extent.nodes);
            let error = match (stop, self.pass) {
                (Stop::Paused, _) => return Poll::Pending,
                (Stop::Full(ceiling), Pass::Cheapest) if self.retries == 0 => {
                    self.retry(ceiling);
                    continue;
                }
                (Stop::Full(_), _) => PlanError::OutOfNodes,
                (Stop::Found(_), Pass::Any) => PlanError::CostOverflow,
                (Stop::Found(last), _) => {
                    if trace(&pool, last, aim, plan).is_some() {
                        return Poll::Ready(Ok(()));
                    }
                    plan.steps.clear();
                    self.begin(Pass::Shortest, plan.cost);
                    continue;
                }
                (Stop::Exhausted, Pass::Shortest) => PlanError::PlanTooLong,
                (Stop::Exhausted, _) if self.least_dropped == 0 => PlanError::NoPlan,
                (Stop::Exhausted, _) if self.most_cost == u32::MAX => {
                    self.begin(Pass::Any, u32::MAX);
                    continue;
                }
                (Stop::Exhausted, _) if self.retries < MOST_RETRIES => {
                    self.retry(self.least_dropped);
                    continue;
                }
                (Stop::Exhausted, _) => PlanError::OutOfNodes,
            };
            return Poll::Ready(Err(error));
        }
    }
}

/// Writes the path to node `last` into `plan`. `None` if it has too many steps.
#[inline(always)]
fn trace<D: Domain>(pool: &Pool<'_, D::Bits>, last: u32, aim: &Aim<'_, D>, plan: &mut Plan<D>) -> Option<()> {
    let end = pool.get(last);
    (plan.cost, plan.goal) = (end.cost, aim.goal_met(end.state));
    let mut index = last;
    while index != ROOT {
        let node = pool.get(index);
        plan.steps.try_add(*D::ACTIONS.get(node.action())?).then_some(())?;
        index = node.parent();
    }
    plan.steps.reverse();
    Some(())
}
