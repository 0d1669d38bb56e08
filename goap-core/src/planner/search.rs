//! A*, the one search loop behind every kind of query.
//!
//! Estimates are consistent, so a node is final once it is expanded and each state takes one node.

use super::Outcome;
use super::answers::World;
use super::narrow::narrow;
use super::open::Open;
use super::pool::{Extent, Node, Parts, Pool, ROOT};
use crate::__private::{Bits, DEAD_END, List, Word, applicable, successor};
use crate::query::Aim;
use crate::{Domain, Plan, PlanError, Query};
use core::task::Poll;

/// Narrowing costs about as much as this many expansions, so shorter searches go without.
const NARROW_AFTER: u32 = 12;

/// On bare metal a second copy of the loop is not worth its flash.
const SPECIALISE: bool = !cfg!(target_os = "none");

/// Once the nodes have run out, the ceiling on cost is raised this many times before giving up.
const MOST_RETRIES: u8 = 8;

/// Room for `max_steps` under the cost in a key.
const STEP_BITS: u32 = 13;

/// The later passes run only to tell one error from another.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Cheapest,
    /// The first plan had too many steps: look for one as cheap, in order of cost and then steps.
    Shortest,
    /// No plan fits a `u32`: ignore costs, to learn whether there is any.
    Any,
}

/// All that a paused search keeps, beside its nodes.
pub struct Search<D: Domain> {
    pub expansions: u32,
    pub peak_nodes: u32,
    asked: Asked<D>,
    facts: D::Bits,
    actions: D::ActionBits,
    pass: Pass,
    /// The least total, saturated, that this pass has dropped as too dear; zero if none.
    least_dropped: u32,
    /// The passes made under a ceiling since the nodes ran out.
    retries: u8,
    /// The estimate at the start, from which keys are counted.
    least_cost: u32,
    /// No plan dearer than this is of interest.
    most_cost: u32,
    extent: Extent,
    open: Open,
}

/// Enough of a query to tell it from another.
#[derive(PartialEq, Eq)]
struct Asked<D: Domain> {
    start: D::Bits,
    goals: D::GoalBits,
    actions: D::ActionBits,
    conditions: u64,
}

impl<D: Domain> Asked<D> {
    #[inline]
    fn new(query: &Query<'_, D>) -> Self {
        let conditions = if let Aim::Conditions(conditions) = query.aim { conditions } else { &[] };
        let parts = conditions.iter().flat_map(|each| {
            [i32::from_le_bytes([each.field.word, each.field.shift, each.inside.into(), 1]), each.low, each.high]
        });
        let conditions = parts
            .fold(0u64, |hash, part| (hash ^ u64::from(part as u32)).wrapping_mul(0x100_0000_01B3).rotate_left(29));
        Self { start: query.start, goals: query.aim.goals(), actions: query.actions.members, conditions }
    }
}

/// Why a pass stopped.
enum Stop {
    Found(u32),
    Exhausted,
    /// Out of nodes, while expanding one with this estimated total.
    Full(u32),
    Paused,
}

impl<D: Domain> Search<D> {
    pub const IDLE: Self = Self {
        expansions: 0,
        peak_nodes: 0,
        asked: Asked { start: Bits::ZERO, goals: Bits::ZERO, actions: Bits::ZERO, conditions: 0 },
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

    pub fn is_for(&self, query: &Query<'_, D>) -> bool {
        self.asked == Asked::new(query)
    }

    #[inline]
    pub fn prepare(&mut self, query: &Query<'_, D>) {
        let (facts, actions) = query.aim.relevant();
        self.asked = Asked::new(query);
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
    #[inline(never)]
    pub fn run(
        &mut self,
        parts: Parts<'_, D::Bits>,
        aim: &Aim<'_, D>,
        mut world: Option<&mut World<'_, D>>,
        limit: u32,
    ) -> Poll<Outcome<D>> {
        let mut pool = Pool::new(parts, self.extent);
        loop {
            if self.extent.nodes == 0 {
                let start = self.asked.start.and(self.facts);
                self.least_cost = aim.estimate(start);
                if self.least_cost == DEAD_END {
                    return Poll::Ready(Err(PlanError::NoPlan));
                }
                if aim.is_met(start) {
                    return Poll::Ready(Ok(Plan { goal: aim.goal_met(start), ..Plan::EMPTY }));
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
                    let mut plan = Plan::EMPTY;
                    if trace(&pool, last, aim, &mut plan).is_some() {
                        return Poll::Ready(Ok(plan));
                    }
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

    /// The same loop, compiled without the branches that the commonest query never takes.
    #[inline(never)]
    fn explore_plainly(&mut self, pool: &mut Pool<'_, D::Bits>, goal: usize, limit: u32) -> Stop {
        let mut own = pool.reborrow();
        let stop = self.explore(&mut own, &Aim::One(goal), None, Pass::Cheapest, limit);
        pool.extent = own.extent;
        stop
    }

    #[inline(always)]
    fn explore(
        &mut self,
        pool: &mut Pool<'_, D::Bits>,
        aim: &Aim<'_, D>,
        mut world: Option<&mut World<'_, D>>,
        pass: Pass,
        limit: u32,
    ) -> Stop {
        let order = Order { pass, least_cost: self.least_cost };
        let root = pool.get(ROOT).state;
        loop {
            if self.expansions >= limit {
                return Stop::Paused;
            }
            if !D::ACTION_LINKS.is_empty() && self.expansions == NARROW_AFTER {
                let Some(actions) = narrow(root, *aim, self.actions) else {
                    self.least_dropped = 0;
                    return Stop::Exhausted;
                };
                self.actions = actions;
            }
            let Some(parent) = self.open.pop(pool, |pool, index| order.key_of(pool, aim, index)) else {
                return Stop::Exhausted;
            };
            let Node { state, cost: cost_so_far, .. } = pool.get(parent);
            if aim.is_met(state) {
                return Stop::Found(parent);
            }
            self.expansions = self.expansions.wrapping_add(1);
            let steps = order.steps(pool, parent).wrapping_add(1);
            if steps as usize > D::MAX_STEPS {
                continue;
            }
            for block in 0..D::ActionBits::WORDS {
                let mut candidates = applicable::<D>(&state, block, self.actions.word(block));
                while let Some(bit) = candidates.pop_lowest() {
                    let action = block * <D::ActionBits as Bits>::Word::BITS as usize + bit as usize;
                    let Some((next, cost)) = step(action, state, world.as_deref_mut()) else { continue };
                    let next = next.and(self.facts);
                    if next.same(root) {
                        continue;
                    }
                    let cost = if order.pass == Pass::Any { 0 } else { cost.wrapping_add(cost_so_far.into()) };
                    let (slot, known) = pool.find(next);
                    let known_cost = u64::from(pool.get(known).cost);
                    if known != ROOT
                        && (cost > known_cost || cost == known_cost && !order.is_shorter(steps, pool, known))
                    {
                        continue;
                    }
                    let estimate = aim.estimate(next);
                    if estimate == DEAD_END {
                        continue;
                    }
                    let total = cost.wrapping_add(estimate.into());
                    if total > self.most_cost.into() {
                        let total = u32::try_from(total).unwrap_or(u32::MAX);
                        self.least_dropped =
                            if self.least_dropped == 0 { total } else { self.least_dropped.min(total) };
                        continue;
                    }
                    let index = if known == ROOT {
                        let Some(index) = pool.claim() else {
                            return Stop::Full(cost_so_far.saturating_add(aim.estimate(state)));
                        };
                        index
                    } else {
                        let key = order.key(known_cost.wrapping_add(estimate.into()), order.steps(pool, known));
                        self.open.remove(pool, known, key)
                    };
                    pool.point(slot, index);
                    self.open.push(pool, index, Node::new(next, cost as u32, parent, action), order.key(total, steps));
                    pool.grow_if_crowded();
                }
            }
        }
    }
}

/// How a pass ranks its nodes.
#[derive(Clone, Copy)]
struct Order {
    pass: Pass,
    least_cost: u32,
}

impl Order {
    /// A node's depth, in the one pass where that counts.
    #[inline(always)]
    fn steps<B: Bits>(self, pool: &Pool<'_, B>, index: u32) -> u32 {
        if self.pass == Pass::Shortest { pool.depth(index) } else { 0 }
    }

    #[inline(always)]
    fn is_shorter<B: Bits>(self, steps: u32, pool: &Pool<'_, B>, than: u32) -> bool {
        steps < self.steps(pool, than)
    }

    #[inline(always)]
    fn key(self, total_cost: u64, steps: u32) -> u64 {
        let excess = total_cost.wrapping_sub(self.least_cost.into());
        match self.pass {
            Pass::Cheapest => excess,
            Pass::Shortest => excess << STEP_BITS | u64::from(steps),
            Pass::Any => 0,
        }
    }

    #[inline(always)]
    fn key_of<D: Domain>(self, pool: &Pool<'_, D::Bits>, aim: &Aim<'_, D>, index: u32) -> u64 {
        let node = pool.get(index);
        self.key(u64::from(node.cost) + u64::from(aim.estimate(node.state)), self.steps(pool, index))
    }
}

/// The state and the whole cost of an action that has passed the sieve.
#[inline(always)]
fn step<D: Domain>(action: usize, state: D::Bits, world: Option<&mut World<'_, D>>) -> Option<(D::Bits, u64)> {
    let (mut next, cost) = successor::<D>(D::OPS.get(action)?, state)?;
    let Some(world) = world else { return Some((next, cost.into())) };
    let mut last_target = D::LAST_TARGET.get(&state) as usize;
    let surcharge = world.surcharge(action, &mut last_target)?;
    if !D::TARGETS.is_empty() {
        D::LAST_TARGET.set(&mut next, last_target as i32);
    }
    Some((next, surcharge.wrapping_add(cost.into())))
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
