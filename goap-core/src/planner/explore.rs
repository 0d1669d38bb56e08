//! A* on the domain's own states. Its bounds are consistent and take a few instructions, so it is compiled for each domain.

use super::answers::World;
use super::estimate::Tables;
use super::order::{Order, Pass};
use super::pool::{Node, Place, Pool, ROOT};
use super::radix::{Arrival, Radix};
use super::twist::Twist;
use crate::__private::{Bits, DEAD_END, Word};
use crate::Domain;
use crate::journeys::Journeys;
use crate::query::Aim;

use core::num::NonZero;

/// Why a pass stopped.
pub enum Stop {
    Found(u32),
    Exhausted,
    /// Out of nodes, while expanding one with this estimated total.
    Full(u32),
    /// Narrowing has proved that there is no plan.
    Hopeless,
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
    pub domain: D,
    pub aim: &'a Aim<'a, D>,
    /// The facts that can matter. The others are blanked, so that they tell no states apart.
    pub facts: D::Bits,
    pub world: Option<&'a mut World<'w, D>>,
    pub twist: &'a mut T,
}

impl<D: Domain, T: Twist<D>> Space<'_, '_, D, T> {
    /// How many candidates `action` can be taken at.
    #[inline(always)]
    pub fn slots(&mut self, action: usize, state: &D::Bits) -> usize {
        self.world.as_mut().map_or(1, |world| world.slots(action, state))
    }

    /// Without hooks, no step has a journey.
    #[inline(always)]
    fn journeys(&self) -> Option<Journeys<D>> {
        self.world.as_ref().and_then(|_| Journeys::of(self.domain))
    }

    /// Where an action that has passed the sieve leads, at the candidate `slot`, and its whole cost.
    #[inline(always)]
    pub fn step(&mut self, action: usize, slot: usize, from: Place<D::Bits>) -> Option<(Place<D::Bits>, u64)> {
        let (next, cost) = match self.journeys() {
            Some(journeys) => {
                let (arrival, added) = self.world.as_mut()?.go(journeys, action, slot, from.state)?;
                let (next, cost) = self.domain.outcome(action, arrival)?;
                (next, added.wrapping_add(cost.into()))
            }
            None => self.step_plainly(action, slot, from.state)?,
        };
        let is_marked = from.is_marked || self.twist.owed() == Some(action);
        Some((Place { state: next.and(self.facts), is_marked }, self.twist.cost(action, cost)))
    }

    #[inline(always)]
    fn step_plainly(&mut self, action: usize, slot: usize, state: D::Bits) -> Option<(D::Bits, u64)> {
        let (mut next, cost) = self.domain.successor(action, state)?;
        let mut cost = u64::from(cost);
        if let Some(world) = &mut self.world {
            let mut last_site = self.domain.last_target().get(&state) as usize;
            cost = cost.wrapping_add(world.surcharge(action, slot, &mut last_site)?);
            if !self.domain.targets().is_empty() {
                self.domain.last_target().set(&mut next, last_site as i32);
            }
        }
        Some((next, cost))
    }

    #[inline(always)]
    pub fn is_end(&mut self, place: Place<D::Bits>) -> bool {
        place.is_marked == self.twist.owed().is_some() && self.twist.is_end(self.domain, self.aim, place.state)
    }

    /// Searches until it stops, or `progress` has `limit` expansions.
    #[inline(always)]
    pub fn explore(
        &mut self,
        pool: &mut Pool<'_, D>,
        open: &mut Radix,
        tables: &mut Tables<'_, D>,
        order: Order,
        progress: &mut Progress,
        limit: u32,
    ) -> Stop {
        let (domain, root) = (self.domain, pool.place(ROOT));
        let (max_steps, blocks) = (domain.max_steps(), domain.action_words());
        // After a journey, conditions are tested in another state than the one that the sieve would see.
        let is_sifted = self.journeys().is_none();
        loop {
            if progress.expansions >= limit {
                return Stop::Paused;
            }
            let Some(parent) = open.pop(pool, order, |state| tables.bound(state)) else {
                return Stop::Exhausted;
            };
            let (node, place) = (pool.get(parent), pool.place(parent));
            if self.is_end(place) {
                return Stop::Found(parent);
            }
            let expansion = progress.expansions;
            progress.expansions = expansion.wrapping_add(1);
            let steps = order.steps(pool, parent).wrapping_add(1);
            if steps as usize > max_steps {
                continue;
            }
            let Some(actions) = tables.actions(expansion) else { return Stop::Hopeless };
            for block in 0..blocks {
                let sifted = match is_sifted {
                    true => domain.applicable(&place.state, block, actions.word(block)),
                    false => actions.word(block) & domain.all_actions().word(block),
                };
                let mut moves = Moves::new(block, sifted);
                while let Some((action, candidate)) = moves.next(self, &place.state) {
                    let Some((next, step_cost)) = self.step(action, candidate, place) else { continue };
                    if next.is(root) {
                        continue;
                    }
                    let cost = if order.pass == Pass::Any { 0 } else { step_cost.wrapping_add(node.cost.into()) };
                    let (slot, known) = pool.find(next);
                    if known != ROOT && !is_better(pool, order, known, cost, steps) {
                        continue;
                    }
                    let bound = tables.bound(next.state);
                    if bound == DEAD_END || progress.drops(cost.wrapping_add(bound.into())) {
                        continue;
                    }
                    let arrival =
                        Arrival { node: Node::new(next, cost as u32, parent, action), bound, steps, slot, known };
                    if open.push(pool, order, arrival).is_none() {
                        return Stop::Full(node.cost.saturating_add(tables.bound(place.state)));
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
    fn next<T: Twist<D>>(&mut self, space: &mut Space<'_, '_, D, T>, state: &D::Bits) -> Option<(usize, usize)> {
        while self.slots_left == 0 {
            let bit = self.actions.pop_lowest()?;
            self.action = self.block * <D::ActionBits as Bits>::Word::BITS as usize + bit as usize;
            // Without hooks, each target is one site.
            if !D::MAY_HAVE_CANDIDATES || D::IS_LOADED && space.world.is_none() {
                return Some((self.action, 0));
            }
            self.slots_left = space.slots(self.action, state);
        }
        self.slots_left -= 1;
        Some((self.action, self.slots_left))
    }
}

/// Whether a path beats the one that node `known` has.
#[inline(always)]
fn is_better<D: Domain>(pool: &Pool<'_, D>, order: Order, known: u32, cost: u64, steps: u32) -> bool {
    let known_cost = u64::from(pool.get(known).cost);
    cost < known_cost || cost == known_cost && order.is_shorter(steps, pool, known)
}
