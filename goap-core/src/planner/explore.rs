//! A*, the one search loop behind every kind of query and explanation (Hart, Nilsson and Raphael,
//! "A Formal Basis for the Heuristic Determination of Minimum Cost Paths", 1968).

use super::answers::World;
use super::estimate::{Bound, Estimate, Veto};
use super::open::{Arrival, OpenList};
use super::order::{Order, Pass};
use super::pool::{Node, Place, Pool, ROOT};
use super::twist::Twist;
use crate::__private::{Bits, DEAD_END, Word, applicable, passes_sieve, successor};
use crate::Domain;
use crate::query::Aim;
use crate::site::has_candidates;
use core::num::NonZero;

/// Why a pass stopped.
pub enum Stop {
    Found(u32),
    Exhausted,
    /// Out of nodes, while expanding one with this estimated total.
    Full(u32),
    /// It has gone on for long enough to try splitting the query, and no plan costs less than this.
    Stalled(u32),
    Vetoed(Veto),
    Paused,
}

/// What a search has done, and what its present pass leaves out.
pub struct Progress {
    pub expansions: u32,
    /// No plan dearer than this is of interest.
    pub ceiling: u32,
    /// The least total, saturated, that this pass has dropped as too dear.
    pub least_dropped: Option<NonZero<u32>>,
}

impl Progress {
    /// Whether a path with this estimated total is dropped.
    #[inline(always)]
    fn drops(&mut self, total: u64) -> bool {
        let is_dropped = total > self.ceiling.into();
        if is_dropped {
            let total = u32::try_from(total).unwrap_or(u32::MAX);
            self.least_dropped = NonZero::new(self.least_dropped.map_or(total, |least| least.get().min(total)));
        }
        is_dropped
    }
}

/// The graph that a search runs over.
pub struct Space<'a, 'w, D: Domain, T> {
    pub aim: &'a Aim<'a, D>,
    /// The facts that can matter. The others are blanked, so that they tell no states apart.
    pub facts: D::Bits,
    /// Whether a plan that is not the cheapest, or only its beginning, will do in place of an error.
    pub is_lenient: bool,
    pub world: Option<&'a mut World<'w, D>>,
    pub twist: &'a mut T,
}

impl<D: Domain, T: Twist<D>> Space<'_, '_, D, T> {
    /// How many candidates `action` can be taken at.
    #[inline(always)]
    pub fn slots(&mut self, action: usize) -> usize {
        self.world.as_mut().map_or(1, |world| world.slots(action))
    }

    /// Where an action that has passed the sieve leads, at the candidate `slot`, and its whole cost.
    #[inline(always)]
    pub fn step(&mut self, action: usize, slot: usize, from: Place<D::Bits>) -> Option<(Place<D::Bits>, u64)> {
        let (mut next, cost) = successor::<D>(D::OPS.get(action)?, from.state)?;
        let mut cost = u64::from(cost);
        if let Some(world) = &mut self.world {
            let mut last_site = D::LAST_TARGET.get(&from.state) as usize;
            cost = cost.wrapping_add(world.surcharge(action, slot, &mut last_site)?);
            if !D::TARGETS.is_empty() {
                D::LAST_TARGET.set(&mut next, last_site as i32);
            }
        }
        let is_marked = from.is_marked || self.twist.owed() == Some(action);
        Some((Place { state: next.and(self.facts), is_marked }, self.twist.cost(action, cost)))
    }

    /// The same for any action.
    pub fn try_step(&mut self, action: usize, slot: usize, from: Place<D::Bits>) -> Option<(Place<D::Bits>, u64)> {
        passes_sieve::<D>(action, &from.state).then(|| self.step(action, slot, from))?
    }

    #[inline(always)]
    pub fn is_end(&mut self, place: Place<D::Bits>) -> bool {
        place.is_marked == self.twist.owed().is_some() && self.twist.is_end(self.aim, place.state)
    }

    /// A place that a glimpse sends down the open list may never come up again, so its bound can wait.
    #[inline(always)]
    fn first_bound(
        &mut self,
        estimate: &mut impl Estimate<D>,
        action: usize,
        next: Place<D::Bits>,
        inherited: u32,
    ) -> Bound {
        match estimate.glimpse(action, next, self.world.as_deref_mut()) {
            cost if cost > inherited => Bound { cost, is_final: false },
            _ => estimate.bound(next, self.world.as_deref_mut()),
        }
    }

    /// Searches until it stops, or `progress` has `limit` expansions.
    #[inline(always)]
    pub fn explore<O: OpenList<D::Bits>>(
        &mut self,
        pool: &mut Pool<'_, D::Bits>,
        open: &mut O,
        estimate: &mut impl Estimate<D>,
        order: Order,
        progress: &mut Progress,
        limit: u32,
    ) -> Stop {
        let root = pool.place(ROOT);
        loop {
            if progress.expansions >= limit {
                return Stop::Paused;
            }
            let Some(parent) = open.pop(pool, order, |place| estimate.bound(place, None).cost) else {
                return Stop::Exhausted;
            };
            let (node, place) = (pool.get(parent), pool.place(parent));
            if self.is_end(place) {
                return Stop::Found(parent);
            }
            let expansion = progress.expansions;
            progress.expansions = expansion.wrapping_add(1);
            let kept = O::kept_bound(&node, order);
            if let Some(Bound { cost: known, is_final: false }) = kept {
                let (sharper, expansions) = estimate.sharpen(place, known, self.world.as_deref_mut());
                progress.expansions = progress.expansions.saturating_add(expansions);
                let has_risen = sharper > known;
                let is_dropped = sharper == DEAD_END || progress.drops(u64::from(node.cost) + u64::from(sharper));
                open.revise(pool, order, parent, sharper, has_risen && !is_dropped);
                if has_risen {
                    continue;
                }
            }
            let steps = order.steps(pool, parent).wrapping_add(1);
            if steps as usize > D::MAX_STEPS {
                continue;
            }
            let actions = match estimate.actions(place, expansion) {
                Ok(actions) => actions,
                Err(veto) => return Stop::Vetoed(veto),
            };
            for block in 0..D::ActionBits::WORDS {
                let mut moves = Moves::new(block, applicable::<D>(&place.state, block, actions.word(block)));
                while let Some((action, candidate)) = moves.next(self) {
                    let Some((next, step_cost)) = self.step(action, candidate, place) else { continue };
                    if next.is(root) {
                        continue;
                    }
                    let cost = if order.pass == Pass::Any { 0 } else { step_cost.wrapping_add(node.cost.into()) };
                    let (slot, known) = pool.find(next);
                    if known != ROOT && !is_better::<_, O>(pool, order, known, cost, steps, parent) {
                        continue;
                    }
                    let bound = match kept {
                        None => estimate.bound(next, None),
                        Some(kept) => {
                            let stored = if known == ROOT { None } else { O::kept_bound(&pool.get(known), order) };
                            // What is left from here is at least what was left before, less this step.
                            let inherited = u64::from(kept.cost).saturating_sub(step_cost) as u32;
                            let bound = stored.unwrap_or_else(|| self.first_bound(estimate, action, next, inherited));
                            Bound { cost: bound.cost.max(inherited), ..bound }
                        }
                    };
                    if bound.cost == DEAD_END || progress.drops(cost.wrapping_add(bound.cost.into())) {
                        continue;
                    }
                    let arrival =
                        Arrival { node: Node::new(next, cost as u32, parent, action), bound, steps, slot, known };
                    if open.push(pool, order, arrival).is_none() {
                        let left = kept.unwrap_or_else(|| estimate.bound(place, None)).cost;
                        return Stop::Full(node.cost.saturating_add(left));
                    }
                    pool.grow_if_crowded();
                }
            }
        }
    }
}

/// The actions in one word of a set, each at each of its candidates.
struct Moves<D: Domain> {
    block: usize,
    actions: <D::ActionBits as Bits>::Word,
    action: usize,
    slots_left: usize,
}

impl<D: Domain> Moves<D> {
    #[inline(always)]
    fn new(block: usize, actions: <D::ActionBits as Bits>::Word) -> Self {
        Self { block, actions, action: 0, slots_left: 0 }
    }

    /// The last slot comes first, so that among equals the first is the newest node, and is chosen.
    #[inline(always)]
    fn next<T: Twist<D>>(&mut self, space: &mut Space<'_, '_, D, T>) -> Option<(usize, usize)> {
        while self.slots_left == 0 {
            let bit = self.actions.pop_lowest()?;
            self.action = self.block * <D::ActionBits as Bits>::Word::BITS as usize + bit as usize;
            if !has_candidates::<D>() {
                return Some((self.action, 0));
            }
            self.slots_left = space.slots(self.action);
        }
        self.slots_left -= 1;
        Some((self.action, self.slots_left))
    }
}

/// Whether a path by way of `parent` beats the one that node `known` has.
#[inline(always)]
fn is_better<B: Bits, O: OpenList<B>>(
    pool: &Pool<'_, B>,
    order: Order,
    known: u32,
    cost: u64,
    steps: u32,
    parent: u32,
) -> bool {
    let known_cost = u64::from(pool.get(known).cost);
    // A parent is expanded again only if its own path has become shorter, and then so has this one.
    let follows_parent = || O::REOPENS && order.pass == Pass::Shortest && pool.get(known).parent() == parent;
    cost < known_cost || cost == known_cost && (order.is_shorter(steps, pool, known) || follows_parent())
}
