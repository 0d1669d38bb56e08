//! A*, the one search loop behind every kind of query.
//!
//! Estimates are consistent, so a node is final once it is expanded and each state takes one node.

use super::answers::World;
use super::narrow::narrow;
use super::order::{Order, Pass};
use super::pool::{Node, Pool, ROOT};
use super::search::Search;
use crate::__private::{Bits, DEAD_END, Word, applicable, successor};
use crate::Domain;
use crate::query::Aim;

/// Narrowing costs about as much as this many expansions, so shorter searches go without.
const NARROW_AFTER: u32 = 12;

/// Why a pass stopped.
pub enum Stop {
    Found(u32),
    Exhausted,
    /// Out of nodes, while expanding one with this estimated total.
    Full(u32),
    Paused,
}

impl<D: Domain> Search<D> {
    /// [`Self::explore`], compiled without the branches that the commonest query never takes.
    #[inline(never)]
    pub fn explore_plainly(&mut self, pool: &mut Pool<'_, D::Bits>, goal: usize, limit: u32) -> Stop {
        let mut own = pool.reborrow();
        let stop = self.explore(&mut own, &Aim::One(goal), None, Pass::Cheapest, limit);
        pool.extent = own.extent;
        stop
    }

    #[inline(always)]
    pub fn explore(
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
